#pragma once

#include "diorama/text/font.h"
#include "diorama/text/system_fonts.h"

namespace dio::lettering {

struct PlacedGlyph {
    const Glyph* glyph;
    Vec2 origin;
};

/// A face and its fallbacks, which turn lines into glyphs. All typefaces together are for one thread at a time.
class Typeface {
public:
    /// Leaves the sheet aside. Throws if the family or file is missing or broken.
    [[nodiscard]] static Typeface& of(const Font& font);
    explicit Typeface(const Font& font);

    [[nodiscard]] const Face& face() const { return face_; }
    /// Appends the glyphs of a line of valid UTF-8 from `start` to the right, blanks left out. Returns its width.
    float shape(std::string_view line, const Vec2& start, std::vector<PlacedGlyph>& glyphs);

private:
    struct Line {
        std::vector<PlacedGlyph> glyphs;
        std::vector<std::uint32_t> sources;  ///< For each glyph, the first byte of its cluster.
        float width = 0;
        bool plain_zeros = false;  ///< Each "0" has become the face's own glyph for it, and nothing more.
    };
    struct Run;

    [[nodiscard]] const Line& recall(const std::string& text);
    [[nodiscard]] Line shape_anew(const std::string& text);
    [[nodiscard]] std::vector<Run> split_into_runs(const std::string& text);
    [[nodiscard]] Face& face_for(char32_t character, Face* previous);

    FontRequest request_;
    std::filesystem::path file_;
    Face& face_;
    std::uint64_t noticed_changes_;  ///< Of FileStamps, when the file was last looked at.
    std::optional<FallbackFonts> fallbacks_;
    std::unordered_map<std::string, Line> lines_;
    std::size_t remembered_bytes_ = 0;
    std::string key_;
};

}  // namespace dio::lettering
