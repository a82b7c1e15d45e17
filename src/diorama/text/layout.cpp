#include "diorama/text/layout.h"

#include <utf8/unchecked.h>

#include <algorithm>
#include <mutex>

#include "diorama/core/fail.h"

namespace dio::lettering {
namespace {

/// Where a sheet's baseline is taken to be, below the top of its cells.
constexpr float sheet_ascent = 0.8F;
/// Ems between tab stops.
constexpr float tab_width = 2;

void check_text(const char* property, std::string_view text) {
    if (text.size() > most_text_bytes)
        fail("{}: has {} bytes; the limit is {}", property, text.size(), most_text_bytes);
    if (const auto* bad = utf8::find_invalid(text.begin(), text.end()); bad != text.end())
        fail("{}: byte {} is not valid UTF-8", property, bad - text.begin() + 1);
}

/// Finds the cells of a sheet, which must have an image.
class Cells {
public:
    explicit Cells(const GlyphSheet& sheet) : sheet_(sheet) {
        const auto& image = sheet.image->image;
        if (image.empty()) fail("font: the sheet's image {} is missing", sheet.image->file.string());
        if (image.width() % sheet.columns != 0 || image.height() % sheet.rows != 0) {
            fail("font: the sheet's {}x{} pixels do not divide into {} columns and {} rows", image.width(),
                 image.height(), sheet.columns, sheet.rows);
        }
        size_ = {image.width() / sheet.columns, image.height() / sheet.rows};
        check_text("font: the sheet's characters", sheet.characters);
        utf8::unchecked::utf8to32(sheet.characters.begin(), sheet.characters.end(), std::back_inserter(characters_));
        if (characters_.size() > count())
            fail("font: the sheet has {} cells for {} characters", count(), characters_.size());
    }

    [[nodiscard]] std::optional<std::size_t> find(char32_t character) const {
        const std::size_t cell = characters_.empty() ? character - U' ' : characters_.find(character);
        if (cell >= count() || (characters_.empty() && character > U'~')) return std::nullopt;
        return cell;
    }

    /// Returns its advance.
    float place(std::size_t cell, const Vec2& pen, std::vector<Patch>& patches) const {
        const float width = static_cast<float>(size_.width) / static_cast<float>(size_.height);
        const auto [row, column] = std::div(static_cast<int>(cell), sheet_.columns);
        patches.push_back({pen + Vec2(0, sheet_ascent),
                           {width, 1},
                           {column * size_.width, row * size_.height, size_.width, size_.height}});
        return width * (cell < sheet_.advances.size() ? sheet_.advances[cell] : 1);
    }

private:
    [[nodiscard]] std::size_t count() const { return static_cast<std::size_t>(sheet_.columns) * sheet_.rows; }

    const GlyphSheet& sheet_;
    Size size_;
    std::u32string characters_;
};

/// Sets text into a layout, line below line, from a first baseline at 0.
class Typesetter {
public:
    Typesetter(const Font& font, Layout& layout) : font_(font), layout_(layout) {
        if (font.sheet.image) cells_.emplace(font.sheet);
        // A sheet alone needs no font to be installed.
        if (cells_ && font.family.empty() && font.file.empty()) return;
        const Face& face = typeface().face();
        if (cells_) return;
        ascent = face.ascent;
        descent = face.descent;
        line_gap = face.line_gap;
    }

    /// Takes the first line off `text`, and returns whether another follows.
    bool set_line(std::string_view& text) {
        pen.x = 0;
        while (true) {
            const auto* control =
                std::ranges::find_if(text, [](unsigned char byte) { return byte < ' ' || byte == 0x7F; });
            cells_ ? set_from_sheet({text.begin(), control}) : set_from_font({text.begin(), control});
            if (control == text.end()) return false;
            text = {control + 1, text.end()};
            if (*control == '\r' && text.starts_with('\n')) text.remove_prefix(1);
            if (*control == '\r' || *control == '\n') return true;
            if (*control == '\t') pen.x = (std::floor(pen.x / tab_width) + 1) * tab_width;
        }
    }

    Vec2 pen{0};
    float ascent = sheet_ascent;
    float descent = 1 - sheet_ascent;
    float line_gap = 0;

private:
    Typeface& typeface() {
        if (typeface_ == nullptr) typeface_ = at_place([] { return "font"; }, [&] { return &Typeface::of(font_); });
        return *typeface_;
    }

    void set_from_font(std::string_view text) {
        if (!text.empty()) pen.x += typeface().shape(text, pen, layout_.glyphs);
    }

    void set_from_sheet(std::string_view text) {
        const auto* unset = text.begin();
        for (const auto* next = text.begin(); next != text.end();) {
            const auto* here = next;
            if (const auto cell = cells_->find(utf8::unchecked::next(next))) {
                set_from_font({std::exchange(unset, next), here});
                pen.x += cells_->place(*cell, pen, layout_.patches);
            }
        }
        set_from_font({unset, text.end()});
    }

    const Font& font_;
    Layout& layout_;
    std::optional<Cells> cells_;
    Typeface* typeface_ = nullptr;
};

void shift(Layout& layout, std::size_t first_glyph, std::size_t first_patch, const Vec2& offset) {
    for (PlacedGlyph& glyph : std::span(layout.glyphs).subspan(first_glyph)) glyph.origin += offset;
    for (Patch& patch : std::span(layout.patches).subspan(first_patch)) patch.top_left += offset;
}

}  // namespace

float part_above(VerticalAlign align, float height, float ascent) {
    return std::array{0.0F, height / 2, ascent, height}.at(static_cast<std::size_t>(align));
}

Layout lay_out(std::string_view text, const Font& font, const Paragraph& paragraph) {
    check_text("text", text);
    if (text.starts_with("\xEF\xBB\xBF")) text.remove_prefix(3);
    static std::mutex fonts_in_use;
    const std::scoped_lock lock(fonts_in_use);

    Layout layout{.image = font.sheet.image, .smooth = font.sheet.smooth};
    font.sheet.image ? layout.patches.reserve(text.size()) : layout.glyphs.reserve(text.size());
    Typesetter setter(font, layout);
    float width = 0;
    for (bool more = true; more;) {
        const std::size_t first_glyph = layout.glyphs.size();
        const std::size_t first_patch = layout.patches.size();
        more = setter.set_line(text);
        shift(layout, first_glyph, first_patch, {-setter.pen.x * share_left(paragraph.align), 0});
        width = std::max(width, setter.pen.x);
        if (more) setter.pen.y -= (setter.ascent + setter.descent + setter.line_gap) * paragraph.line_spacing;
    }
    const float height = setter.ascent - setter.pen.y + setter.descent;
    const float top = part_above(paragraph.vertical_align, height, setter.ascent);
    shift(layout, 0, 0, {0, top - setter.ascent});
    layout.low = {-width * share_left(paragraph.align), top - height};
    layout.high = layout.low + Vec2(width, height);
    return layout;
}

}  // namespace dio::lettering
