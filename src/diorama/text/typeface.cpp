#include "diorama/text/typeface.h"

#include <fribidi.h>
#include <hb.h>
#include <utf8/unchecked.h>

#include <algorithm>
#include <deque>

#include "diorama/asset/files.h"
#include "diorama/formats/file_cache.h"

namespace dio::lettering {
namespace {

constexpr std::size_t most_remembered_bytes = 4U << 20U;

bool is_digit(char byte) { return byte >= '0' && byte <= '9'; }

bool is_neutral(hb_script_t script) {
    return script == HB_SCRIPT_COMMON || script == HB_SCRIPT_INHERITED || script == HB_SCRIPT_UNKNOWN;
}

/// Odd levels run from right to left. The first letter sets the direction of the line.
std::vector<FriBidiLevel> embedding_levels(std::span<const FriBidiChar> characters) {
    const auto count = static_cast<FriBidiStrIndex>(characters.size());
    std::vector<FriBidiCharType> types(characters.size());
    std::vector<FriBidiLevel> levels(characters.size());
    fribidi_get_bidi_types(characters.data(), count, types.data());
    if (std::ranges::none_of(types, [](auto type) { return FRIBIDI_IS_RTL(type) || FRIBIDI_IS_ARABIC(type); }))
        return levels;
    std::vector<FriBidiBracketType> brackets(characters.size());
    fribidi_get_bracket_types(characters.data(), count, types.data(), brackets.data());
    FriBidiParType direction = FRIBIDI_PAR_ON;
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0)
        throw std::bad_alloc();
    return levels;
}

/// Rule L2 of Unicode's bidirectional algorithm.
template <class Run>
void order_from_left(std::vector<Run>& runs) {
    if (runs.empty()) return;
    for (int level = std::ranges::max(runs, {}, &Run::level).level; level > 0; --level) {
        const auto is_within = [&](const Run& run) { return run.level >= level; };
        for (auto first = runs.begin(); first != runs.end();) {
            first = std::find_if(first, runs.end(), is_within);
            const auto end = std::find_if_not(first, runs.end(), is_within);
            std::reverse(std::exchange(first, end), end);
        }
    }
}

}  // namespace

/// Bytes of one face, script and direction.
struct Typeface::Run {
    unsigned first;
    unsigned end;
    Face* face;
    hb_script_t script;
    int level;
};

Typeface& Typeface::of(const Font& font) {
    // The newest come first. Older versions of a file stay, since layouts point into them.
    static auto& known = *new std::deque<Typeface>;
    for (Typeface& typeface : known) {
        const auto& [family, bold, italic] = typeface.request_;
        if (family != font.family || bold != font.bold || italic != font.italic ||
            typeface.file_.native() != font.file.native()) {
            continue;
        }
        const std::uint64_t changes = FileStamps::noticed_changes;
        // A file that has broken throws once, and then its last good version serves.
        if (font.file.empty() || std::exchange(typeface.noticed_changes_, changes) == changes ||
            &Face::open({or_throw(locate_file(font.file))}) == &typeface.face_) {
            return typeface;
        }
        break;
    }
    return known.emplace_front(font);
}

Typeface::Typeface(const Font& font)
    : request_{font.family, font.bold, font.italic},
      file_(font.file),
      face_(Face::open(file_.empty() ? find_system_font(request_) : FaceFile{or_throw(locate_file(file_))})),
      noticed_changes_(FileStamps::noticed_changes) {}

Face& Typeface::face_for(char32_t character, Face* previous) {
    const auto category = hb_unicode_general_category(hb_unicode_funcs_get_default(), character);
    const bool is_mark = category == HB_UNICODE_GENERAL_CATEGORY_NON_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_SPACING_MARK ||
                         category == HB_UNICODE_GENERAL_CATEGORY_ENCLOSING_MARK;
    // Marks and joiners must be shaped together with their letter.
    if (category == HB_UNICODE_GENERAL_CATEGORY_FORMAT) return previous != nullptr ? *previous : face_;
    if (is_mark && previous != nullptr && previous->has(character)) return *previous;
    if (face_.has(character)) return face_;
    if (!fallbacks_) fallbacks_.emplace(request_);
    Face* found = fallbacks_->find(character);
    return found != nullptr ? *found : face_;
}

std::vector<Typeface::Run> Typeface::split_into_runs(const std::string& text) {
    std::vector<FriBidiChar> characters;
    utf8::unchecked::utf8to32(text.begin(), text.end(), std::back_inserter(characters));
    const std::vector<FriBidiLevel> levels = embedding_levels(characters);
    std::vector<Run> runs;
    auto byte = text.begin();
    for (std::size_t at = 0; at < characters.size(); ++at) {
        const auto first = static_cast<unsigned>(byte - text.begin());
        utf8::unchecked::next(byte);
        const auto end = static_cast<unsigned>(byte - text.begin());
        Run* last = runs.empty() ? nullptr : &runs.back();
        Face* face = &face_for(characters[at], last != nullptr ? last->face : nullptr);
        const hb_script_t script = hb_unicode_script(hb_unicode_funcs_get_default(), characters[at]);
        const int level = static_cast<unsigned char>(levels[at]);
        if (last != nullptr && last->face == face && last->level == level &&
            (is_neutral(script) || is_neutral(last->script) || last->script == script)) {
            last->end = end;
            if (!is_neutral(script)) last->script = script;
        } else {
            runs.push_back({first, end, face, script, level});
        }
    }
    order_from_left(runs);
    return runs;
}

Typeface::Line Typeface::shape_anew(const std::string& text) {
    static hb_buffer_t* const buffer = hb_buffer_create();
    Line line;
    line.glyphs.reserve(text.size());
    line.sources.reserve(text.size());
    double pen = 0;
    for (const Run& run : split_into_runs(text)) {
        hb_buffer_clear_contents(buffer);
        hb_buffer_add_utf8(buffer, text.data(), static_cast<int>(text.size()), run.first,
                           static_cast<int>(run.end - run.first));
        hb_buffer_set_script(buffer, run.script);
        hb_buffer_set_direction(buffer, run.level % 2 == 0 ? HB_DIRECTION_LTR : HB_DIRECTION_RTL);
        hb_shape(run.face->font(), buffer, nullptr, 0);
        unsigned count = 0;
        const hb_glyph_info_t* infos = hb_buffer_get_glyph_infos(buffer, &count);
        const hb_glyph_position_t* positions = hb_buffer_get_glyph_positions(buffer, nullptr);
        for (unsigned at = 0; at < count; ++at) {
            const Vec2 offset = Vec2(positions[at].x_offset, positions[at].y_offset) * run.face->unit();
            if (const Glyph& glyph = run.face->glyph(infos[at].codepoint); !glyph.loops.empty()) {
                line.glyphs.push_back({&glyph, offset + Vec2(pen, 0)});
                line.sources.push_back(infos[at].cluster);
            }
            pen += positions[at].x_advance * double{run.face->unit()};
        }
    }
    line.width = static_cast<float>(pen);

    auto zeros = std::ranges::count(text, '0');
    if (zeros == 0 || !face_.interchangeable_digits()) return line;
    for (std::size_t at = 0; at < line.glyphs.size(); ++at) {
        if (text[line.sources[at]] != '0') continue;
        if (line.glyphs[at].glyph != face_.interchangeable_digits()->front()) return line;
        --zeros;
    }
    line.plain_zeros = zeros == 0;
    return line;
}

const Typeface::Line& Typeface::recall(const std::string& text) {
    if (const auto found = lines_.find(text); found != lines_.end()) return found->second;
    if (remembered_bytes_ > most_remembered_bytes) {
        lines_.clear();
        remembered_bytes_ = 0;
    }
    remembered_bytes_ += 2 * sizeof(Line) + text.size() * (1 + sizeof(PlacedGlyph) + sizeof(std::uint32_t));
    return lines_.emplace(text, shape_anew(text)).first->second;
}

float Typeface::shape(std::string_view line, const Vec2& start, std::vector<PlacedGlyph>& glyphs) {
    // Text that changes mostly changes in its numbers. So a line is shaped once with zeros for digits.
    const Line* shaped = nullptr;
    const Face::Digits* digits = nullptr;
    if (std::ranges::any_of(line, is_digit) && face_.interchangeable_digits()) {
        std::ranges::replace_if(key_ = line, is_digit, '0');
        shaped = &recall(key_);
        if (shaped->plain_zeros) digits = &*face_.interchangeable_digits();
    }
    if (digits == nullptr) shaped = &recall(key_ = line);
    for (std::size_t at = 0; at < shaped->glyphs.size(); ++at) {
        const char source = line[shaped->sources[at]];
        const auto& [glyph, origin] = shaped->glyphs[at];
        glyphs.push_back({digits != nullptr && is_digit(source) ? (*digits)[source - '0'] : glyph, start + origin});
    }
    return shaped->width;
}

}  // namespace dio::lettering
