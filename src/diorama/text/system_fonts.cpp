#include "diorama/text/system_fonts.h"

#include <fontconfig/fontconfig.h>

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio::lettering {
namespace {

using Pattern = std::unique_ptr<FcPattern, decltype(&FcPatternDestroy)>;
using FontSet = std::unique_ptr<FcFontSet, decltype(&FcFontSetDestroy)>;

Pattern to_pattern(const FontRequest& request) {
    Pattern pattern(FcPatternCreate(), &FcPatternDestroy);
    const char* family = request.family.empty() ? "sans-serif" : request.family.c_str();
    FcPatternAddString(pattern.get(), FC_FAMILY, reinterpret_cast<const FcChar8*>(family));
    FcPatternAddInteger(pattern.get(), FC_WEIGHT, request.bold ? FC_WEIGHT_BOLD : FC_WEIGHT_REGULAR);
    FcPatternAddInteger(pattern.get(), FC_SLANT, request.italic ? FC_SLANT_ITALIC : FC_SLANT_ROMAN);
    FcConfigSubstitute(nullptr, pattern.get(), FcMatchPattern);
    FcDefaultSubstitute(pattern.get());
    return pattern;
}

FontSet sort_fonts(const Pattern& pattern) {
    FcResult result{};
    FcFontSet* fonts = FcFontSort(nullptr, pattern.get(), FcFalse, nullptr, &result);
    return {fonts != nullptr ? fonts : FcFontSetCreate(), &FcFontSetDestroy};
}

std::span<FcPattern*> members_of(const FontSet& set) { return {set->fonts, static_cast<std::size_t>(set->nfont)}; }

/// Empty past the last.
std::string_view string_of(const FcPattern* pattern, const char* key, int index = 0) {
    FcChar8* value = nullptr;
    return FcPatternGetString(pattern, key, index, &value) == FcResultMatch ? reinterpret_cast<const char*>(value) : "";
}

bool is_usable(const FcPattern* font) {
    FcBool color = FcFalse;
    FcBool outline = FcFalse;
    FcPatternGetBool(font, FC_COLOR, 0, &color);
    FcPatternGetBool(font, FC_OUTLINE, 0, &outline);
    const std::string_view format = string_of(font, FC_FONTFORMAT);
    return outline == FcTrue && color == FcFalse && (format == "TrueType" || format == "CFF") &&
           !extension_of(string_of(font, FC_FILE)).starts_with(".woff");
}

FaceFile file_of(const FcPattern* font) {
    int index = 0;
    FcPatternGetInteger(font, FC_INDEX, 0, &index);
    return {string_of(font, FC_FILE), static_cast<unsigned>(index)};
}

/// As fontconfig compares them.
std::string fold_family(std::string_view family) {
    std::string folded = lower_case(family);
    std::erase(folded, ' ');
    return folded;
}

/// Fontconfig always finds some font. It binds the families that are mere stand-ins weakly.
bool is_asked_for(const FcPattern* font, const Pattern& pattern) {
    FcValue value{};
    FcValueBinding binding{};
    for (int at = 0; FcPatternGetWithBinding(pattern.get(), FC_FAMILY, at, &value, &binding) == FcResultMatch; ++at) {
        if (binding == FcValueBindingWeak) continue;
        const std::string wanted = fold_family(string_of(pattern.get(), FC_FAMILY, at));
        for (int name = 0; !string_of(font, FC_FAMILY, name).empty(); ++name) {
            if (fold_family(string_of(font, FC_FAMILY, name)) == wanted) return true;
        }
    }
    return false;
}

}  // namespace

FaceFile find_system_font(const FontRequest& request) {
    constexpr auto kinds = std::to_array<std::string_view>({"", "sans-serif", "sans", "serif", "monospace", "mono"});
    const bool is_kind = std::ranges::count(kinds, fold_family(request.family)) > 0;
    const Pattern pattern = to_pattern(request);
    const FontSet fonts = sort_fonts(pattern);
    for (const FcPattern* font : members_of(fonts)) {
        if (is_usable(font) && (is_kind || is_asked_for(font, pattern))) return file_of(font);
    }
    if (is_kind) fail("no font is installed; install one such as fonts-dejavu-core, or name a file");
    fail("no family named {} is installed", in_quotes(request.family));
}

struct FallbackFonts::Sorted {
    FontSet fonts;
};

FallbackFonts::FallbackFonts(const FontRequest& request)
    : sorted_(std::make_shared<Sorted>(Sorted{sort_fonts(to_pattern(request))})) {}

Face* FallbackFonts::find(char32_t character) {
    const auto [entry, is_new] = found_.try_emplace(character);
    if (!is_new) return entry->second;
    for (const FcPattern* font : members_of(sorted_->fonts)) {
        FcCharSet* characters = nullptr;
        if (FcPatternGetCharSet(font, FC_CHARSET, 0, &characters) != FcResultMatch ||
            FcCharSetHasChar(characters, character) == FcFalse || !is_usable(font)) {
            continue;
        }
        // One broken font on the system must not stop the search.
        const Result<Face*> face = attempt([&] { return &Face::open(file_of(font)); });
        if (face && (*face)->has(character)) return entry->second = *face;
    }
    return nullptr;
}

}  // namespace dio::lettering
