#pragma once

#include "diorama/formats/binary_reader.h"

/// Delphi's values, each after a byte that tells its kind. GLScene's binary files are made of them.
namespace dio::glscene {

enum class Tag : std::uint8_t {
    end,
    list,
    int8,
    int16,
    int32,
    extended,
    short_text,
    word,
    no,
    yes,
    blob,
    set,
    long_text,
    nil,
    collection,
    single,
    currency,
    date,
    wide_text,
    int64,
    utf8_text,
    double_or_wide_text,  ///< Delphi and Free Pascal disagree.
    unsigned64,
};

[[nodiscard]] bool is_text(Tag tag);

/// Each throws if the next value is of another kind.
class TaggedReader : public BinaryReader {
public:
    using BinaryReader::BinaryReader;

    [[nodiscard]] Tag peek() const { return BinaryReader(*this).read<Tag>(); }
    /// Passes the tag if it is next.
    bool accept(Tag tag);
    std::int64_t integer();
    /// An integer from 0 to `most`.
    std::size_t up_to(std::size_t most, std::string_view what);
    double real();
    bool flag();
    /// As UTF-8.
    std::string text();
    /// The bytes that were saved as text, even if Delphi widened each to a letter of its code page.
    std::string bytes();
    /// With no tag: a length of one byte, and the text.
    std::string name();
    /// With no tag: a length of four bytes, and the UTF-16.
    std::string wide_text();
};

/// Each appends one value.
void put_integer(std::string& bytes, std::size_t value);
void put_real(std::string& bytes, float value);
void put_flag(std::string& bytes, bool value);
void put_bytes(std::string& bytes, std::string_view value);
void put_text(std::string& bytes, std::string_view text);

}  // namespace dio::glscene
