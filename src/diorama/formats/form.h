#pragma once

#include <variant>

#include "diorama/formats/source.h"

/// Delphi's and Lazarus' stream of components, which GLScene's forms and scenes are.
namespace dio::glscene {

inline constexpr int deepest_form_value = 32;

class Properties;

struct FormValue {
    struct Word {
        std::string text;  ///< A choice, True or False, or the name of a component.
    };
    struct Blob {
        std::string bytes;
    };
    using List = std::vector<FormValue>;  ///< A list or a set.
    using Items = std::vector<Properties>;

    std::variant<std::monostate, double, std::string, Word, Blob, List, Items> data;  ///< Text is UTF-8.
};

/// The properties of a component or of an item of a collection, by keys such as "Material.Texture.Disabled".
/// Keys and words ignore letter case. Each getter gives `usual` if the key is absent, throws if the value is of
/// another kind or not finite, and notes that the key was asked for.
class Properties {
public:
    void set(std::string key, FormValue value);

    [[nodiscard]] bool has(std::string_view key) const;
    [[nodiscard]] bool has_any(std::string_view prefix) const;
    [[nodiscard]] float number(std::string_view key, float usual) const;
    /// Clamped to the range.
    [[nodiscard]] int integer(std::string_view key, int usual, int least, int most) const;
    [[nodiscard]] bool flag(std::string_view key, bool usual) const;
    /// A string or a word, or a list of strings as lines.
    [[nodiscard]] std::string text(std::string_view key, std::string_view usual = {}) const;
    [[nodiscard]] bool is(std::string_view key, std::string_view word) const;
    /// Where the word stands among `words`.
    [[nodiscard]] std::size_t choice(std::string_view key, std::span<const std::string_view> words,
                                     std::size_t usual = 0) const;
    /// Whether a set has a member.
    [[nodiscard]] bool includes(std::string_view key, std::string_view member, bool usual) const;
    /// A blob; empty if there is none.
    [[nodiscard]] std::string_view bytes(std::string_view key) const;
    /// A blob of up to four floats.
    [[nodiscard]] Vec4 floats(std::string_view key, const Vec4& usual) const;
    /// KEY.Coordinates, or KEY.X and so on.
    [[nodiscard]] Vec3 vector(std::string_view key, const Vec3& usual) const;
    /// KEY.Color or KEY.Red and so on, or a window's color under the key itself.
    [[nodiscard]] Color color(std::string_view key, const Color& usual) const;
    /// Null if there is none.
    [[nodiscard]] SharedImage picture(std::string_view key) const;
    [[nodiscard]] std::span<const Properties> items(std::string_view key) const;

    /// Counts the keys that start so as asked for.
    void ignore(std::string_view prefix) const;
    /// The keys that were never asked for, but for those of empty collections.
    [[nodiscard]] std::vector<std::string> unread() const;

private:
    struct Entry {
        std::string key;
        FormValue value;
        mutable bool read = false;
    };

    [[nodiscard]] const FormValue* find(std::string_view key) const;
    template <class T>
    [[nodiscard]] const T* find(std::string_view key, std::string_view kind) const;

    std::map<std::string, Entry> entries_;  ///< By key in lower case.
};

struct Component : Properties {
    std::string class_name;
    std::string name;
    std::uint32_t parent = no_index;
    std::string place;  ///< For messages, after the file's name: ":12" or ": byte 84".
};

/// Text or binary. The root comes first, and each component before those within it. Throws.
[[nodiscard]] std::vector<Component> read_form(const Source& source);
[[nodiscard]] std::vector<Component> read_text_form(const Source& source);

}  // namespace dio::glscene
