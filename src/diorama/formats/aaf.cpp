#include "diorama/formats/aaf.h"

#include <algorithm>

#include "diorama/core/text.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace aaf {
namespace {

/// Takes the next field off a line. Commas within quotes do not end it.
std::string_view take_field(std::string_view& line) {
    line = trimmed(line);
    const std::size_t quote = line.starts_with('"') ? line.find('"', 1) : std::string_view::npos;
    const bool quoted = quote != std::string_view::npos;
    const std::size_t comma = line.find(',', quoted ? quote : 0);
    const std::string_view field = quoted ? line.substr(1, quote - 1) : trimmed(line.substr(0, comma));
    line = comma == std::string_view::npos ? std::string_view() : line.substr(comma + 1);
    return field;
}

}  // namespace
}  // namespace aaf

std::vector<FrameRange> read_aaf(const Source& source) {
    TextReader text(source);
    if (const std::string_view word = text.any_word(); !same_ignoring_case(word, "AAF"))
        text.fail_expected("\"AAF\"", word);
    const auto frame = [&](std::string_view word) {
        const std::int64_t number = text.to_integer(word);
        if (number < 0 || number > 1'000'000) text.fail_expected("a frame from 0 to a million", word);
        return number;
    };
    std::vector<FrameRange> ranges;
    for (std::int64_t left = text.to_integer(text.any_word()); left > 0 && text.next_line();) {
        std::string_view line = text.rest();
        if (line.empty()) continue;
        --left;
        std::string name = old_name(aaf::take_field(line));
        const std::int64_t first = frame(aaf::take_field(line));
        const std::int64_t last = frame(aaf::take_field(line));
        if (last < first) text.fail_here("the last frame comes before the first");
        if (!same_ignoring_case(aaf::take_field(line), "skeleton"))
            ranges.push_back({std::move(name), first, last - first + 1});
    }
    return ranges;
}

std::vector<FrameRange> ranges_beside(const Source& source, const Siblings& siblings, ModelData& model) {
    const auto list = siblings.open(source.path.stem().string() + ".aaf", model);
    return list ? read_aaf(*list) : std::vector<FrameRange>();
}

}  // namespace dio
