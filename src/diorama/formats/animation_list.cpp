#include "diorama/formats/animation_list.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/formats/game_files.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace animation_list {
namespace {

/// In the order of the rows. The last six are Team Arena's.
constexpr auto standard_names = std::to_array<std::string_view>(
    {"BOTH_DEATH1",   "BOTH_DEAD1",    "BOTH_DEATH2",     "BOTH_DEAD2",   "BOTH_DEATH3",    "BOTH_DEAD3",
     "TORSO_GESTURE", "TORSO_ATTACK",  "TORSO_ATTACK2",   "TORSO_DROP",   "TORSO_RAISE",    "TORSO_STAND",
     "TORSO_STAND2",  "LEGS_WALKCR",   "LEGS_WALK",       "LEGS_RUN",     "LEGS_BACK",      "LEGS_SWIM",
     "LEGS_JUMP",     "LEGS_LAND",     "LEGS_JUMPB",      "LEGS_LANDB",   "LEGS_IDLE",      "LEGS_IDLECR",
     "LEGS_TURN",     "TORSO_GETFLAG", "TORSO_GUARDBASE", "TORSO_PATROL", "TORSO_FOLLOWME", "TORSO_AFFIRMATIVE",
     "TORSO_NEGATIVE"});

struct Row {
    std::string name;     ///< Jedi Knight's lists put it first.
    std::string comment;  ///< Its first word.
    std::int64_t first, count, looping;
    float rate;
};

std::optional<Row> read_row(TextReader& text) {
    const std::string whole_line = old_name(TextReader(text).rest());
    std::vector<std::string_view> words;
    for (bool more = true; more && words.size() < 5;) {
        const std::string_view word = text.word();
        const std::string_view before = word.substr(0, word.find("//"));
        if (!before.empty()) words.push_back(before);
        more = !word.empty() && before == word;
    }
    const bool named = !words.empty() && !parse_number(words[0]);
    if (words.empty() || (named && (words.size() < 5 || !parse_number(words[1])))) return std::nullopt;
    words.resize(5);
    std::array<double, 4> numbers{};
    for (std::size_t at = 0; at < numbers.size(); ++at) {
        const std::string_view word = words[at + (named ? 1 : 0)];
        numbers[at] = text.to_number(word);
        if (!(std::abs(numbers[at]) <= 1e6)) text.fail_expected("a number up to a million", word);
    }
    const std::size_t start = whole_line.find_first_not_of("/ \t", whole_line.find("//"));
    const std::string comment = start == std::string::npos ? "" : whole_line.substr(start);
    return Row{named ? old_name(words[0]) : "", comment.substr(0, comment.find_first_of(" \t")),
               std::lround(numbers[0]),         std::lround(numbers[1]),
               std::lround(numbers[2]),         static_cast<float>(numbers[3])};
}

/// The legs' file lacks the frames of the torso's clips, which the list counts.
void name_and_shift(std::vector<Row>& rows) {
    for (std::size_t at = 0; at < rows.size(); ++at) {
        rows[at].name = rows.size() <= standard_names.size() ? standard_names[at] : rows[at].comment;
        if (rows[at].name.empty()) rows[at].name = fmt::format("BOTH_{}", at);
    }
    const auto torso = std::ranges::find_if(rows, [](const Row& row) { return row.name.starts_with("TORSO_"); });
    const auto is_legs = [](const Row& row) { return row.name.starts_with("LEGS_"); };
    const auto legs = std::ranges::find_if(rows, is_legs);
    if (torso == rows.end() || legs == rows.end()) return;
    const std::int64_t skipped = legs->first - torso->first;
    for (Row& row : rows) row.first -= is_legs(row) ? skipped : 0;
}

std::vector<FrameRange> read(const Source& source) {
    TextReader text(source);
    std::vector<Row> rows;
    do {
        if (auto row = read_row(text)) rows.push_back(std::move(*row));
    } while (text.next_line());
    const bool named = !rows.empty() && !rows[0].name.empty();
    if (!named) name_and_shift(rows);

    std::vector<FrameRange> ranges;
    for (const Row& row : rows) {
        const std::int64_t count = std::abs(row.count);
        if (count == 0) continue;
        // A named row gives the frame that the loop starts at, or -1. The others count the frames that loop.
        const std::int64_t looping = named ? (row.looping < 0 ? 0 : count - row.looping) : row.looping;
        FrameRange range{row.name,
                         row.first,
                         count,
                         std::max(std::abs(row.rate), 1.0F),
                         looping >= count,
                         row.count < 0 || row.rate < 0};
        ranges.push_back(range);
        if (looping <= 0 || looping >= count) continue;
        range.name += "_LOOP";
        range.first += range.backward ? 0 : count - looping;
        range.count = looping;
        range.wraps = true;
        ranges.push_back(range);
    }
    return ranges;
}

}  // namespace
}  // namespace animation_list

bool is_animation_list(const Source& source) {
    TextReader text(source);
    do {
        text.word();
        if (parse_number(text.word()) && parse_number(text.word())) return true;
    } while (text.next_line());
    return false;
}

std::vector<FrameRange> read_animation_list(const Source& source) { return animation_list::read(source); }

}  // namespace dio
