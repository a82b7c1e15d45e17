#pragma once

#include <optional>
#include <unordered_map>

#include "diorama/text/glyph.h"

struct hb_font_t;

namespace dio::lettering {

struct FaceFile {
    std::filesystem::path path;
    unsigned index = 0;  ///< In a collection, as fontconfig counts.
    auto operator<=>(const FaceFile&) const = default;
};

/// One font of one file. All faces together are for one thread at a time.
class Face {
public:
    /// Reads each version of a file once, and keeps it. Throws, naming the file, if it is missing or no font.
    [[nodiscard]] static Face& open(const FaceFile& file);
    explicit Face(const FaceFile& file);

    [[nodiscard]] hb_font_t* font() const { return font_.get(); }
    /// Ems to one of the font's units.
    [[nodiscard]] float unit() const { return unit_; }
    [[nodiscard]] bool has(char32_t character) const;
    [[nodiscard]] const Glyph& glyph(std::uint32_t index);

    using Digits = std::array<const Glyph*, 10>;
    /// The glyphs of 0 to 9, if any one can stand in for any other with no change to the rest of a line.
    [[nodiscard]] const std::optional<Digits>& interchangeable_digits();

    float ascent = 0;
    float descent = 0;  ///< Positive below the baseline.
    float line_gap = 0;

private:
    std::shared_ptr<hb_font_t> font_;
    float unit_ = 1;
    std::unordered_map<std::uint32_t, Glyph> glyphs_;
    std::optional<Digits> digits_;
    bool digits_known_ = false;
};

}  // namespace dio::lettering
