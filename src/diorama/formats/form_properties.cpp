#include <algorithm>
#include <limits>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/form.h"
#include "diorama/formats/image_files.h"

namespace dio::glscene {
namespace {

/// As 0xRRGGBB. Those that Windows lets the user choose have their usual values.
constexpr auto window_colors = std::to_array<std::pair<std::string_view, std::uint32_t>>({
    {"clBlack", 0x000000},      {"clMaroon", 0x800000},        {"clGreen", 0x008000},
    {"clOlive", 0x808000},      {"clNavy", 0x000080},          {"clPurple", 0x800080},
    {"clTeal", 0x008080},       {"clGray", 0x808080},          {"clSilver", 0xC0C0C0},
    {"clRed", 0xFF0000},        {"clLime", 0x00FF00},          {"clYellow", 0xFFFF00},
    {"clBlue", 0x0000FF},       {"clFuchsia", 0xFF00FF},       {"clAqua", 0x00FFFF},
    {"clWhite", 0xFFFFFF},      {"clMoneyGreen", 0xC0DCC0},    {"clSkyBlue", 0xA6CAF0},
    {"clCream", 0xFFFBF0},      {"clMedGray", 0xA0A0A4},       {"clBtnFace", 0xF0F0F0},
    {"clBackground", 0x000000}, {"clWindow", 0xFFFFFF},        {"clWindowText", 0x000000},
    {"clBtnShadow", 0xA0A0A0},  {"clAppWorkSpace", 0xABABAB},  {"clHighlight", 0x0078D7},
    {"clInfoBk", 0xFFFFE1},     {"clActiveCaption", 0x99B4D1}, {"clInactiveCaption", 0xBFCDDB},
    {"clGrayText", 0x6D6D6D},   {"cl3DDkShadow", 0x696969},    {"clGradientActiveCaption", 0xB9D1EA},
});

float finite_float(std::string_view key, double value) {
    if (!(std::abs(value) <= std::numeric_limits<float>::max())) fail("{} is not a finite number", key);
    return static_cast<float>(value);
}

std::string_view text_in(std::string_view key, const FormValue& value) {
    if (const auto* text = std::get_if<std::string>(&value.data)) return *text;
    if (const auto* word = std::get_if<FormValue::Word>(&value.data)) return word->text;
    fail("{} is not text", key);
}

}  // namespace

void Properties::set(std::string key, FormValue value) {
    Entry& entry = entries_[lower_case(key)];
    entry = {std::move(key), std::move(value)};
}

const FormValue* Properties::find(std::string_view key) const {
    const auto found = entries_.find(lower_case(key));
    if (found == entries_.end()) return nullptr;
    found->second.read = true;
    return found->second.value.data.index() == 0 ? nullptr : &found->second.value;
}

template <class T>
const T* Properties::find(std::string_view key, std::string_view kind) const {
    const FormValue* value = find(key);
    if (value != nullptr && !std::holds_alternative<T>(value->data)) fail("{} is not {}", key, kind);
    return value == nullptr ? nullptr : &std::get<T>(value->data);
}

bool Properties::has(std::string_view key) const { return entries_.contains(lower_case(key)); }

bool Properties::has_any(std::string_view prefix) const {
    const auto first = entries_.lower_bound(lower_case(prefix));
    return first != entries_.end() && first->first.starts_with(lower_case(prefix));
}

float Properties::number(std::string_view key, float usual) const {
    const auto* value = find<double>(key, "a number");
    return value == nullptr ? usual : finite_float(key, *value);
}

int Properties::integer(std::string_view key, int usual, int least, int most) const {
    return static_cast<int>(std::clamp<double>(number(key, static_cast<float>(usual)), least, most));
}

bool Properties::flag(std::string_view key, bool usual) const {
    return choice(key, std::to_array<std::string_view>({"False", "True"}), usual ? 1 : 0) == 1;
}

std::string Properties::text(std::string_view key, std::string_view usual) const {
    const FormValue* value = find(key);
    if (value == nullptr) return std::string(usual);
    const auto* lines = std::get_if<FormValue::List>(&value->data);
    if (lines == nullptr) return std::string(text_in(key, *value));
    std::string joined;
    for (const FormValue& line : *lines) joined.append(&line == lines->data() ? "" : "\n").append(text_in(key, line));
    return joined;
}

bool Properties::is(std::string_view key, std::string_view word) const { return same_ignoring_case(text(key), word); }

std::size_t Properties::choice(std::string_view key, std::span<const std::string_view> words, std::size_t usual) const {
    const std::string word = text(key, words[usual]);
    const auto found = std::ranges::find_if(words, [&](std::string_view one) { return same_ignoring_case(one, word); });
    if (found == words.end()) fail("{} cannot be {}", key, in_quotes(word));
    return static_cast<std::size_t>(found - words.begin());
}

bool Properties::includes(std::string_view key, std::string_view member, bool usual) const {
    const auto* set = find<FormValue::List>(key, "a set");
    if (set == nullptr) return usual;
    return std::ranges::any_of(*set,
                               [&](const FormValue& one) { return same_ignoring_case(text_in(key, one), member); });
}

std::string_view Properties::bytes(std::string_view key) const {
    const auto* blob = find<FormValue::Blob>(key, "binary data");
    return blob != nullptr ? blob->bytes : std::string_view();
}

Vec4 Properties::floats(std::string_view key, const Vec4& usual) const {
    const auto* blob = find<FormValue::Blob>(key, "binary data");
    Vec4 values = usual;
    for (std::size_t at = 0; blob != nullptr && at < std::min<std::size_t>(4, blob->bytes.size() / 4); ++at)
        values[static_cast<int>(at)] = finite_float(key, read_value<float>(blob->bytes, 4 * at));
    return values;
}

Vec3 Properties::vector(std::string_view key, const Vec3& usual) const {
    const std::string stem = std::string(key) + '.';
    const Vec3 whole(floats(stem + "Coordinates", Vec4(usual, 0)));
    return {number(stem + 'X', whole.x), number(stem + 'Y', whole.y), number(stem + 'Z', whole.z)};
}

Color Properties::color(std::string_view key, const Color& usual) const {
    if (const FormValue* value = find(key)) {
        if (const auto* code = std::get_if<double>(&value->data)) {
            // Others stand for colors of the system's theme.
            if (!(*code >= 0 && *code < 0x3000000)) return usual;
            const Color swapped = rgb(static_cast<std::uint32_t>(*code));
            return {swapped.b, swapped.g, swapped.r};
        }
        for (const auto& [name, code] : window_colors) {
            if (same_ignoring_case(name, text_in(key, *value))) return rgb(code);
        }
        return usual;
    }
    const std::string stem = std::string(key) + '.';
    const Vec4 whole = floats(stem + "Color", {usual.r, usual.g, usual.b, usual.a});
    const auto channel = [&](const char* name, float value) {
        return std::clamp(number(stem + name, value), 0.0F, 1.0F);
    };
    return {channel("Red", whole.r), channel("Green", whole.g), channel("Blue", whole.b), channel("Alpha", whole.a)};
}

SharedImage Properties::picture(std::string_view key) const {
    const auto* blob = find<FormValue::Blob>(key, "binary data");
    if (blob == nullptr || blob->bytes.empty()) return nullptr;
    // The name of a class comes first, and then, for most classes, the file's size.
    std::string_view bytes = blob->bytes;
    bytes.remove_prefix(std::min(bytes.size(), std::size_t{1} + static_cast<unsigned char>(bytes[0])));
    if (bytes.size() >= 4 && read_value<std::uint32_t>(bytes, 0) == bytes.size() - 4) bytes.remove_prefix(4);
    if (bytes.empty()) return nullptr;
    return at_place([&] { return key; }, [&] { return or_throw(decode_image(std::string(bytes))); });
}

std::span<const Properties> Properties::items(std::string_view key) const {
    const auto* collection = find<FormValue::Items>(key, "a collection");
    return collection == nullptr ? std::span<const Properties>() : *collection;
}

void Properties::ignore(std::string_view prefix) const {
    const std::string start = lower_case(prefix);
    for (auto entry = entries_.lower_bound(start); entry != entries_.end() && entry->first.starts_with(start); ++entry)
        entry->second.read = true;
}

std::vector<std::string> Properties::unread() const {
    std::vector<std::string> keys;
    for (const auto& [folded, entry] : entries_) {
        const auto* collection = std::get_if<FormValue::Items>(&entry.value.data);
        if (!entry.read && (collection == nullptr || !collection->empty())) keys.push_back(entry.key);
    }
    return keys;
}

}  // namespace dio::glscene
