#include "diorama/text/face.h"

#include <hb-aat.h>
#include <hb-ot.h>

#include <algorithm>
#include <deque>
#include <map>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/formats/file_cache.h"

namespace dio::lettering {
namespace {

/// Ems from the origin. No real glyph comes near it, and a damaged one is left blank.
constexpr float farthest_point = 16;

using Set = std::unique_ptr<hb_set_t, decltype(&hb_set_destroy)>;
Set make_set() { return {hb_set_create(), &hb_set_destroy}; }

hb_tag_t to_tag(const char* name) { return hb_tag_from_string(name, -1); }

bool has_table(hb_face_t* face, const char* name) {
    const std::shared_ptr<hb_blob_t> table(hb_face_reference_table(face, to_tag(name)), &hb_blob_destroy);
    return hb_blob_get_length(table.get()) > 0;
}

std::shared_ptr<hb_font_t> read_font(const FaceFile& file) {
    const std::string bytes = or_throw(read_file(file.path));
    const std::shared_ptr<hb_blob_t> blob(
        hb_blob_create(bytes.data(), static_cast<unsigned>(bytes.size()), HB_MEMORY_MODE_DUPLICATE, nullptr, nullptr),
        &hb_blob_destroy);
    if (hb_face_count(blob.get()) == 0) fail("{}: is not a TrueType or OpenType font", file.path.string());
    const std::shared_ptr<hb_face_t> face(hb_face_create(blob.get(), file.index), &hb_face_destroy);
    for (const char* table : {"cmap", "head", "hhea", "hmtx", "maxp"}) {
        if (!has_table(face.get(), table))
            fail("{}: the font is damaged; it has no {} table", file.path.string(), table);
    }
    if (!(has_table(face.get(), "glyf") && has_table(face.get(), "loca")) && !has_table(face.get(), "CFF ") &&
        !has_table(face.get(), "CFF2")) {
        fail("{}: the font has no outlines", file.path.string());
    }
    return {hb_font_create(face.get()), &hb_font_destroy};
}

using Loops = std::vector<std::vector<Vec2>>;

/// HarfBuzz closes each loop, and turns quadratic curves into cubic ones.
hb_draw_funcs_t* make_pen() {
    hb_draw_funcs_t* pen = hb_draw_funcs_create();
    const auto move = [](auto, auto loops, auto, float x, float y, auto) {
        static_cast<Loops*>(loops)->push_back({{x, y}});
    };
    const auto line = [](auto, auto loops, auto, float x, float y, auto) {
        std::vector<Vec2>& loop = static_cast<Loops*>(loops)->back();
        const Vec2 to(x, y);
        loop.insert(loop.end(), {lerp(loop.back(), to, 1.0 / 3), lerp(loop.back(), to, 2.0 / 3), to});
    };
    const auto curve = [](auto, auto loops, auto, float ax, float ay, float bx, float by, float x, float y, auto) {
        std::vector<Vec2>& loop = static_cast<Loops*>(loops)->back();
        loop.insert(loop.end(), {{ax, ay}, {bx, by}, {x, y}});
    };
    hb_draw_funcs_set_move_to_func(pen, move, nullptr, nullptr);
    hb_draw_funcs_set_line_to_func(pen, line, nullptr, nullptr);
    hb_draw_funcs_set_cubic_to_func(pen, curve, nullptr, nullptr);
    return pen;
}

/// The glyphs that substitution and kerning look at, by default, in any script.
Set glyphs_in_rules(hb_face_t* face) {
    const std::array<hb_tag_t, 2> languages{HB_OT_TAG_DEFAULT_LANGUAGE, HB_TAG_NONE};
    std::vector<hb_tag_t> features;
    for (const char* name : {"rvrn", "ltra", "ltrm", "ccmp", "locl", "rlig", "liga", "clig", "calt", "rclt", "kern",
                             "dist", "curs", "rand"}) {
        features.push_back(to_tag(name));
    }
    features.push_back(HB_TAG_NONE);
    Set glyphs = make_set();
    for (const hb_tag_t table : {HB_OT_TAG_GSUB, HB_OT_TAG_GPOS}) {
        const Set lookups = make_set();
        hb_ot_layout_collect_lookups(face, table, nullptr, languages.data(), features.data(), lookups.get());
        for (hb_codepoint_t lookup = HB_SET_VALUE_INVALID; hb_set_next(lookups.get(), &lookup) != 0;) {
            hb_ot_layout_lookup_collect_glyphs(face, table, lookup, glyphs.get(), glyphs.get(), glyphs.get(), nullptr);
        }
    }
    return glyphs;
}

bool has_other_rules(hb_face_t* face) {
    return hb_aat_layout_has_substitution(face) != 0 || hb_aat_layout_has_positioning(face) != 0 ||
           (has_table(face, "kern") && hb_ot_layout_has_positioning(face) == 0);
}

}  // namespace

Face& Face::open(const FaceFile& file) {
    // Never destroyed, so that scenes held in static objects can use them to the end.
    static auto& faces = *new std::deque<Face>;
    static auto& latest = *new std::map<FaceFile, std::pair<Face*, FileStamps>>;
    auto& [face, stamps] = latest[file];
    if (face != nullptr && !stamps.changed()) return *face;
    FileStamps now;
    now.add(file.path);
    face = &faces.emplace_back(file);
    stamps = std::move(now);
    return *face;
}

Face::Face(const FaceFile& file)
    : font_(read_font(file)), unit_(1 / static_cast<float>(hb_face_get_upem(hb_font_get_face(font())))) {
    hb_font_extents_t extents{};
    hb_font_get_extents_for_direction(font(), HB_DIRECTION_LTR, &extents);
    ascent = static_cast<float>(extents.ascender) * unit_;
    descent = static_cast<float>(-extents.descender) * unit_;
    line_gap = static_cast<float>(extents.line_gap) * unit_;
}

bool Face::has(char32_t character) const {
    hb_codepoint_t index = 0;
    return hb_font_get_nominal_glyph(font(), character, &index) != 0;
}

const Glyph& Face::glyph(std::uint32_t index) {
    static hb_draw_funcs_t* const pen = make_pen();
    static std::uint32_t count = 0;
    const auto [entry, is_new] = glyphs_.try_emplace(index);
    Glyph& glyph = entry->second;
    if (!is_new) return glyph;
    glyph.id = count++;
    hb_font_get_glyph_shape(font(), index, pen, &glyph.loops);
    glyph.low = Vec2(farthest_point);
    glyph.high = -glyph.low;
    for (std::vector<Vec2>& loop : glyph.loops) {
        for (Vec2& point : loop) {
            point *= unit_;
            glyph.low = glm::min(glyph.low, point);
            glyph.high = glm::max(glyph.high, point);
        }
    }
    if (std::max({-glyph.low.x, -glyph.low.y, glyph.high.x, glyph.high.y}) > farthest_point) glyph.loops.clear();
    return glyph;
}

const std::optional<Face::Digits>& Face::interchangeable_digits() {
    hb_face_t* face = hb_font_get_face(font());
    if (std::exchange(digits_known_, true) || has_other_rules(face)) return digits_;
    const Set in_rules = glyphs_in_rules(face);
    Digits digits{};
    std::array<hb_codepoint_t, 10> indices{};
    for (unsigned digit = 0; digit < 10; ++digit) {
        if (hb_font_get_nominal_glyph(font(), '0' + digit, &indices[digit]) == 0 ||
            hb_set_has(in_rules.get(), indices[digit]) != 0 ||
            hb_font_get_glyph_h_advance(font(), indices[digit]) != hb_font_get_glyph_h_advance(font(), indices[0])) {
            return digits_;
        }
        digits[digit] = &glyph(indices[digit]);
        if (digits[digit]->loops.empty()) return digits_;
    }
    return digits_ = digits;
}

}  // namespace dio::lettering
