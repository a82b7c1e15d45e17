#include "diorama/formats/tagged_values.h"

#include <algorithm>
#include <limits>

#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"

namespace dio::glscene {
namespace {

constexpr int extended_bias = 16446;

/// The bytes that these letters stand for in a code page, if it has them all.
std::optional<std::string> narrowed(std::span<const char16_t> letters, const char* page) {
    std::vector<int> byte_of(std::size_t{1} << 16U, -1);
    for (int byte = 0; byte < 256; ++byte) {
        // Windows gives a byte that has no letter the letter of its own number.
        const auto wide = recode(std::string(1, static_cast<char>(byte)), page, "UTF-16LE");
        byte_of[wide && wide->size() == 2 ? read_value<char16_t>(*wide, 0) : static_cast<char16_t>(byte)] = byte;
    }
    std::string bytes;
    for (const char16_t letter : letters) {
        if (byte_of[letter] < 0) return std::nullopt;
        bytes += static_cast<char>(byte_of[letter]);
    }
    return bytes;
}

}  // namespace

bool is_text(Tag tag) {
    return tag == Tag::short_text || tag == Tag::long_text || tag == Tag::wide_text || tag == Tag::utf8_text;
}

bool TaggedReader::accept(Tag tag) { return peek() == tag && read<Tag>() == tag; }

std::int64_t TaggedReader::integer() {
    if (accept(Tag::int8)) return read<std::int8_t>();
    if (accept(Tag::int16)) return read<std::int16_t>();
    if (accept(Tag::int32)) return read<std::int32_t>();
    if (accept(Tag::int64) || accept(Tag::unsigned64)) return read<std::int64_t>();
    fail_here(fmt::format("expected a number, not a value of kind {}", static_cast<int>(peek())));
}

std::size_t TaggedReader::up_to(std::size_t most, std::string_view what) {
    const std::int64_t value = integer();
    if (value < 0 || std::cmp_greater(value, most))
        fail_here(fmt::format("{} is {}, but must be from 0 to {}", what, value, most));
    return static_cast<std::size_t>(value);
}

double TaggedReader::real() {
    if (accept(Tag::single)) return read<float>();
    if (accept(Tag::date) || accept(Tag::double_or_wide_text)) return read<double>();
    if (accept(Tag::currency)) return static_cast<double>(read<std::int64_t>()) / 10000;
    if (!accept(Tag::extended)) return static_cast<double>(integer());
    const auto mantissa = static_cast<double>(read<std::uint64_t>());
    const auto top = read<std::uint16_t>();
    return std::ldexp((top & 0x8000U) != 0 ? -mantissa : mantissa, static_cast<int>(top & 0x7FFFU) - extended_bias);
}

bool TaggedReader::flag() {
    if (accept(Tag::yes)) return true;
    if (!accept(Tag::no)) fail_here("expected true or false");
    return false;
}

std::string TaggedReader::name() { return utf8_or_western(take(read<std::uint8_t>())); }

std::string TaggedReader::wide_text() {
    const auto text = recode(take(read<std::int32_t>(), 2), "UTF-16LE");
    if (!text) fail_here("a text is not valid UTF-16");
    return *text;
}

std::string TaggedReader::text() { return accept(Tag::wide_text) ? wide_text() : utf8_or_western(bytes()); }

std::string TaggedReader::bytes() {
    if (accept(Tag::short_text)) return std::string(take(read<std::uint8_t>()));
    if (accept(Tag::long_text) || accept(Tag::utf8_text)) return std::string(take(read<std::int32_t>()));
    if (!accept(Tag::wide_text)) fail_here("expected a text");
    const std::vector<char16_t> letters = read<char16_t>(read<std::int32_t>());
    for (const char* page : {"CP1252", "CP1251", "CP1250", "CP1253", "CP1254", "CP1257", "ISO-8859-1"}) {
        if (auto narrow = narrowed(letters, page)) return *std::move(narrow);
    }
    fail_here("a picture was saved as text in a code page from which its bytes cannot be had again");
}

void put_integer(std::string& bytes, std::size_t value) {
    if (value > std::numeric_limits<std::int32_t>::max()) fail("{} is too many for the format", value);
    append_value(bytes, value < 128 ? Tag::int8 : Tag::int32);
    value < 128 ? append_value(bytes, static_cast<std::int8_t>(value))
                : append_value(bytes, static_cast<std::int32_t>(value));
}

void put_real(std::string& bytes, float value) {
    int exponent = 0;
    const double mantissa = std::ldexp(std::frexp(std::abs(double{value}), &exponent), 64);
    append_value(bytes, Tag::extended);
    append_value(bytes, static_cast<std::uint64_t>(mantissa));
    append_value(bytes,
                 static_cast<std::uint16_t>(value == 0 ? 0 : exponent - 64 + extended_bias + (value < 0 ? 0x8000 : 0)));
}

void put_flag(std::string& bytes, bool value) { append_value(bytes, value ? Tag::yes : Tag::no); }

void put_bytes(std::string& bytes, std::string_view value) {
    append_value(bytes, value.size() < 256 ? Tag::short_text : Tag::long_text);
    value.size() < 256 ? append_value(bytes, static_cast<std::uint8_t>(value.size()))
                       : append_value(bytes, static_cast<std::int32_t>(value.size()));
    bytes += value;
}

void put_text(std::string& bytes, std::string_view text) {
    const std::optional<std::string> wide = is_ascii(text) ? std::nullopt : recode(text, "UTF-8", "UTF-16LE");
    if (!wide) {
        put_bytes(bytes, text);
        return;
    }
    append_value(bytes, Tag::wide_text);
    append_value(bytes, static_cast<std::int32_t>(wide->size() / 2));
    bytes += *wide;
}

}  // namespace dio::glscene
