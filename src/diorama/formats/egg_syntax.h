#pragma once

#include "diorama/formats/source.h"

namespace dio::egg {

inline constexpr std::size_t deepest_entry = 256;

/// `<Tag> name { words and entries }`. Its text lies in the source.
struct Entry {
    std::string_view tag{};
    std::string_view name{};
    std::vector<std::string_view> words{};
    std::vector<Entry> children{};

    /// In any letter case, as all these are.
    [[nodiscard]] bool is(std::string_view wanted) const;
    /// The first child with this tag, or null.
    [[nodiscard]] const Entry* find(std::string_view wanted) const;
    /// Its words, joined by spaces.
    [[nodiscard]] std::string text() const;
    /// The text of `<Scalar> wanted { text }`, in which '_' equals '-'; empty if there is none.
    [[nodiscard]] std::string scalar(std::string_view wanted) const;
};

/// The entries of a file. All functions throw "name:line: cause".
class Document {
public:
    explicit Document(const Source& source);

    [[nodiscard]] const Entry& top() const { return top_; }
    [[nodiscard]] const Source& source() const { return source_; }

    [[nodiscard]] double number(std::string_view word) const;
    [[nodiscard]] std::int64_t integer(std::string_view word) const;
    /// At least `least` of the entry's words from `first` on, and then those of `defaults`.
    [[nodiscard]] glm::dvec4 numbers(const Entry& entry, std::size_t least, glm::dvec4 defaults = glm::dvec4(0),
                                     std::size_t first = 0) const;
    /// What a `<Transform>` adds up to. One of UVs acts on X and Y.
    [[nodiscard]] Affine transform(const Entry& entry) const;
    /// `place` is any text of the source.
    [[noreturn]] void fail_at(std::string_view place, std::string_view cause) const;

private:
    std::string_view next_token();
    [[nodiscard]] DMat4 step(const Entry& entry) const;

    const Source& source_;
    std::string_view rest_;
    Entry top_;
};

/// The axes that a file states.
struct Axes {
    bool z_up = false;
    bool left_handed = false;

    [[nodiscard]] static Axes of(const Document& document);
    /// Takes them to ours.
    [[nodiscard]] Transform upright() const;
};

}  // namespace dio::egg
