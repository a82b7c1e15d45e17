#include "diorama/formats/binary_reader.h"

#include <fmt/format.h>

namespace dio {

std::string_view BinaryReader::take(std::int64_t count, std::size_t size_of_each) {
    if (count < 0) fail_here(fmt::format("a count or size is {}", count));
    if (size_of_each > 0 && static_cast<std::size_t>(count) > left() / size_of_each) {
        fail_here(fmt::format("{:.0f} bytes should follow, but only {} do; it is cut short or damaged",
                              static_cast<double>(count) * static_cast<double>(size_of_each), left()));
    }
    const std::size_t size = static_cast<std::size_t>(count) * size_of_each;
    return std::string_view(source_->bytes).substr(std::exchange(at_, at_ + size), size);
}

std::string_view BinaryReader::padded_text(std::size_t size) {
    const std::string_view field = take(1, size);
    return field.substr(0, field.find('\0'));
}

std::string_view BinaryReader::zero_ended_text() {
    const std::size_t size = std::string_view(source_->bytes).substr(at_, left()).find('\0');
    if (size == std::string_view::npos) fail_here("a name has no end; it is cut short or damaged");
    return padded_text(size + 1);
}

BinaryReader BinaryReader::chunk(std::int64_t size) {
    BinaryReader inner = *this;
    inner.end_ = inner.at_ + take(size).size();
    return inner;
}

BinaryReader BinaryReader::at(std::int64_t offset) const {
    if (offset < 0 || std::cmp_greater(offset, source_->bytes.size())) {
        fail_here(fmt::format("it points to byte {}, but the file has only {}; it is cut short or damaged", offset,
                              source_->bytes.size()));
    }
    BinaryReader other(*source_);
    other.at_ = static_cast<std::size_t>(offset);
    return other;
}

std::uint32_t BinaryReader::check_index(std::int64_t index, std::size_t count, std::string_view what) const {
    if (index < 0 || std::cmp_greater_equal(index, count))
        fail_here(fmt::format("it uses {} {}, but there are only {}", what, index, count));
    return static_cast<std::uint32_t>(index);
}

}  // namespace dio
