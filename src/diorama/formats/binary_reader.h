#pragma once

#include <vector>

#include "diorama/formats/binary.h"
#include "diorama/formats/source.h"

namespace dio {

/// Reads a range of a source's bytes in order. Going past its end throws "name: byte 84: cause".
class BinaryReader {
public:
    explicit BinaryReader(const Source& source) : source_(&source), end_(source.bytes.size()) {}

    /// T must be laid out as the file is, with no padding.
    template <class T>
    T read() {
        return read_value<T>(take(sizeof(T)), 0);
    }
    /// Checks the count against what is left before it allocates, so the count may come straight from the file.
    template <class T>
    std::vector<T> read(std::int64_t count) {
        const std::string_view bytes = take(count, sizeof(T));
        std::vector<T> values(bytes.size() / sizeof(T));
        for (std::size_t at = 0; at < values.size(); ++at) values[at] = read_value<T>(bytes, at * sizeof(T));
        return values;
    }
    std::string_view take(std::int64_t count, std::size_t size_of_each = 1);
    /// A field of `size` bytes, up to its first zero.
    std::string_view padded_text(std::size_t size);
    /// Up to a zero, which it passes.
    std::string_view zero_ended_text();

    /// A reader of the next `size` bytes, which this one passes.
    BinaryReader chunk(std::int64_t size);
    /// A reader from this offset in the file to the file's end.
    [[nodiscard]] BinaryReader at(std::int64_t offset) const;

    /// Of the next byte, in the file.
    [[nodiscard]] std::size_t offset() const { return at_; }
    [[nodiscard]] std::size_t left() const { return end_ - at_; }
    /// Throws unless `index` is below `count`. `what` is such as "vertex".
    [[nodiscard]] std::uint32_t check_index(std::int64_t index, std::size_t count, std::string_view what) const;
    [[noreturn]] void fail_here(std::string_view cause) const { source_->fail_at(at_, cause); }

private:
    const Source* source_;
    std::size_t at_ = 0;
    std::size_t end_;
};

}  // namespace dio
