#include "diorama/text/glscene_text.h"

#include <utf8.h>

#include <algorithm>

#include "diorama/core/text.h"
#include "diorama/formats/glscene_material.h"
#include "diorama/scene/glscene.h"
#include "diorama/text/flat_text.h"
#include "diorama/text/hud.h"
#include "diorama/text/space_text.h"
#include "diorama/text/system_fonts.h"

namespace dio::glscene {
namespace {

struct SizedFont {
    Font font{};
    float pixels = 16;
};

/// The keys under "Font.". A family that is not installed gives way to the usual one of its kind.
SizedFont read_system_font(const Properties& owner) {
    SizedFont result;
    Font& font = result.font;
    font.family = owner.text("Font.Name");
    font.bold = owner.includes("Font.Style", "fsBold", false);
    font.italic = owner.includes("Font.Style", "fsItalic", false);
    if (!attempt([&] { return lettering::find_system_font({.family = font.family}); })) {
        const std::string name = lower_case(font.family);
        const auto has = [&](const char* part) { return name.find(part) != std::string::npos; };
        font.family = has("times") || has("georgia") ? "serif" : "";
        if (has("courier") || has("consol") || has("fixed")) font.family = "monospace";
    }
    // A negative height is that of the em, and a positive one that of a line.
    const float height = owner.number("Font.Height", -11);
    result.pixels = std::max(height < 0 ? -height : height / 1.2F, 1.0F);
    owner.ignore("Font.");
    return result;
}

char32_t read_character(const Properties& range, std::string_view key) {
    const std::string text = range.text(key);
    return text.empty() ? 0 : utf8::peek_next(text.begin(), text.end());
}

/// GLScene's cells have gaps between them, and its letters a space after them.
GlyphSheet read_sheet(const Properties& font, const Image& glyphs, Size cell) {
    constexpr std::size_t most_glyphs = 4096;
    const int step_x = cell.width + font.integer("GlyphsIntervalX", 0, 0, 1024);
    const int step_y = cell.height + font.integer("GlyphsIntervalY", 0, 0, 1024);
    const int across = std::max((glyphs.width() + step_x - cell.width) / step_x, 1);
    GlyphSheet sheet;
    std::vector<int> cells;
    for (const Properties& range : font.items("Ranges")) {
        int index = range.integer("StartGlyphIdx", 0, 0, 65535);
        const char32_t last = std::min<char32_t>(read_character(range, "StopASCII"), 0xD7FF);
        for (char32_t letter = read_character(range, "StartASCII"); letter <= last && cells.size() < most_glyphs;
             ++letter, ++index) {
            if (letter < ' ') continue;
            utf8::append(letter, std::back_inserter(sheet.characters));
            cells.push_back(index);
        }
    }
    if (cells.empty()) return {};
    const int width = cell.width + font.integer("HSpace", 1, 0, 1024);
    sheet.rows = (static_cast<int>(cells.size()) + sheet.columns - 1) / sheet.columns;
    Image image({sheet.columns * width, sheet.rows * cell.height}, {0, 0, 0, 0});
    for (int at = 0; at < std::ssize(cells); ++at) {
        const int left = cells[at] % across * step_x;
        const int top = cells[at] / across * step_y;
        for (int y = 0; y < std::min(cell.height, glyphs.height() - top); ++y) {
            for (int x = 0; x < std::min(cell.width, glyphs.width() - left); ++x)
                image.at(at % sheet.columns * width + x, at / sheet.columns * cell.height + y) =
                    glyphs.at(left + x, top + y);
        }
    }
    sheet.image = share(std::move(image));
    return sheet;
}

SizedFont read_bitmap_font(Import& import) {
    const Component* font = import.component("BitmapFont");
    if (font == nullptr) return {};
    if (font->has_any("Font.")) return read_system_font(*font);
    const Size cell{font->integer("CharWidth", 16, 1, 1024), font->integer("CharHeight", 16, 1, 1024)};
    SizedFont result{.pixels = static_cast<float>(cell.height)};
    if (const SharedImage glyphs = font->picture("Glyphs.Data")) {
        Adjustments key = alpha_adjustments(font->choice("GlyphsAlpha", alpha_sources));
        if (key.alpha == AlphaSource::image) key.alpha = AlphaSource::corner_key;
        result.font.sheet = read_sheet(*font, adjusted(glyphs->decoded()->image, key), cell);
    } else {
        import.lose("glyphs that the program loads");
    }
    return result;
}

/// What text on the HUD and in the world have alike.
template <class Text>
Text read_words(Import& import) {
    const Component& object = import.object;
    const SizedFont font = read_bitmap_font(import);
    Text words{.text = {}, .font = font.font, .size = font.pixels};
    words.text = object.text("Text");
    words.color = object.color("ModulateColor", colors::white);
    words.align = static_cast<Align>(
        object.choice("Alignment", std::to_array<std::string_view>({"taLeftJustify", "taCenter", "taRightJustify"})));
    words.vertical_align = object.is("Layout", "tlCenter") ? VerticalAlign::middle : VerticalAlign::top;
    if (object.is("Layout", "tlBottom")) words.vertical_align = VerticalAlign::bottom;
    return words;
}

/// The object's position becomes `place`.
void add_hud_text(Import& import, Vec2 HudText::* place) {
    auto words = read_words<HudText>(import);
    const Transform placement = std::exchange(import.placement, {});
    words.*place = Vec2(placement.position);
    words.size *= std::max(std::abs(placement.scale.y), 0.01F);
    words.angle = import.object.number("Rotation", 0);
    import.add(std::move(words));
}

void convert_absolute_hud_text(Import& import) {
    auto words = read_words<HudText>(import);
    words.anchored = true;
    words.angle = import.object.number("Rotation", 0);
    import.add(std::move(words));
}

void convert_hud_sprite(Import& import) {
    const Component& object = import.object;
    const Material material = import.material();
    HudSprite sprite{.align = Align::center, .vertical_align = VerticalAlign::middle, .color = material.color};
    const Texture& texture = material.layers.empty() ? material.texture : material.layers[0].texture;
    if (texture.usable()) {
        Adjustments changes = texture.adjustments;
        if (!material.blends() && material.alpha != AlphaMode::mask) changes.alpha = AlphaSource::opaque;
        sprite.image = share(adjusted(texture.image->decoded()->image, changes));
    }
    sprite.color.a = material.blends() ? sprite.color.a * std::clamp(object.number("AlphaChannel", 1), 0.0F, 1.0F) : 1;
    sprite.size = {read_length(object, "Width", 16), read_length(object, "Height", 16)};
    sprite.pixels = Vec2(std::exchange(import.placement, {}).position);
    sprite.angle = object.number("Rotation", 0);
    import.add(std::move(sprite));
}

void convert_flat_text(Import& import) {
    import.object.ignore("Options");
    import.add(read_words<FlatText>(import));
}

void convert_space_text(Import& import) {
    const Component& object = import.object;
    SpaceText words{.size = 1};
    words.font = read_system_font(object).font;
    words.text = object.text("Lines.Strings", object.text("Text"));
    words.depth = std::abs(object.number("Extrusion", 0));
    words.align = static_cast<Align>(
        object.choice("Adjust.Horz", std::to_array<std::string_view>(
                                         {"haLeft", "haCenter", "haRight", "haAligned", "haCentrically", "haFitIn"})) %
        3);
    words.vertical_align = static_cast<VerticalAlign>(object.choice(
        "Adjust.Vert", std::to_array<std::string_view>({"vaTop", "vaCenter", "vaBaseLine", "vaBottom"}), 2));
    if (const float height = object.number("TextHeight", 0); height > 0) words.size = height;
    for (const char* key : {"CharacterRange", "AllowedDeviation"}) object.ignore(key);
    // Its face is at z = 0.
    const Transform fit{.position = {0, 0, -words.depth / 2}};
    import.add_solid(std::move(words), fit);
}

}  // namespace

void register_text_classes() {
    register_class("TGLHUDText", [](Import& import) { add_hud_text(import, &HudText::pixels); });
    register_class("TGLResolutionIndependantHUDText", [](Import& import) { add_hud_text(import, &HudText::relative); });
    register_class("TGLAbsoluteHUDText", convert_absolute_hud_text);
    register_class("TGLHUDSprite", convert_hud_sprite);
    register_class("TGLFlatText", convert_flat_text);
    register_class("TGLSpaceText", convert_space_text);
}

}  // namespace dio::glscene
