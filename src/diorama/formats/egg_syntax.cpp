#include "diorama/formats/egg_syntax.h"

#include <algorithm>
#include <glm/gtc/matrix_transform.hpp>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/text_reader.h"

namespace dio::egg {
namespace {

bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

bool is_tag(std::string_view token) { return token.size() > 2 && token.front() == '<' && token.back() == '>'; }

std::string_view unquoted(std::string_view token) {
    return token.starts_with('"') ? token.substr(1, token.size() - 2) : token;
}

}  // namespace

bool Entry::is(std::string_view wanted) const { return tag.size() == wanted.size() && same_ignoring_case(tag, wanted); }

const Entry* Entry::find(std::string_view wanted) const {
    const auto found = std::ranges::find_if(children, [&](const Entry& child) { return child.is(wanted); });
    return found == children.end() ? nullptr : &*found;
}

std::string Entry::text() const {
    std::string joined;
    for (const std::string_view word : words) joined.append(joined.empty() ? "" : " ").append(word);
    return joined;
}

std::string Entry::scalar(std::string_view wanted) const {
    const auto same = [](char a, char b) { return (a == '_' ? '-' : lower_case(a)) == b; };
    for (const Entry& child : children) {
        if ((child.is("Scalar") || child.is("Char*")) && std::ranges::equal(child.name, wanted, same))
            return child.text();
    }
    return "";
}

Document::Document(const Source& source) : source_(source), rest_(text_of(source)) {
    std::vector<Entry*> open{&top_};
    for (std::string_view token = next_token(); !token.empty(); token = next_token()) {
        if (is_tag(token)) {
            if (open.size() > deepest_entry)
                fail_at(token, fmt::format("entries may lie {} deep at most", deepest_entry));
            Entry& entry = open.back()->children.emplace_back(Entry{token.substr(1, token.size() - 2)});
            for (token = next_token(); token != "{"; token = next_token()) {
                if (token.empty() || token == "}" || is_tag(token))
                    fail_at(entry.tag, "a \"{\" must follow this entry's name");
                const std::string_view word = unquoted(token);
                entry.name = entry.name.empty() ? word : std::string_view(entry.name.begin(), word.end());
            }
            open.push_back(&entry);
        } else if (open.size() == 1 || token == "{") {
            fail_at(token, fmt::format("expected an entry such as <Group>, not {}", in_quotes(token)));
        } else if (token == "}") {
            open.pop_back();
        } else {
            if (open.back()->words.empty()) open.back()->words.reserve(3);
            open.back()->words.push_back(unquoted(token));
        }
    }
    if (open.size() > 1) fail_at(open.back()->tag, "the file ends inside this entry; it is cut short");
}

std::string_view Document::next_token() {
    const auto end_of = [&](std::string_view mark, std::size_t from) {
        const std::size_t at = rest_.find(mark, from);
        if (at == std::string_view::npos) fail_at(rest_, "this quotation or comment does not end");
        return at + mark.size();
    };
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_.starts_with("//") || rest_.starts_with("/*"))) {
        if (is_blank(rest_[0])) {
            rest_.remove_prefix(1);
        } else {
            rest_.remove_prefix(rest_[1] == '*' ? end_of("*/", 2)
                                                : std::min(rest_.find_first_of("\r\n"), rest_.size()));
        }
    }
    if (rest_.empty()) return rest_;
    const auto ends_word = [](char letter) {
        return is_blank(letter) || letter == '{' || letter == '}' || letter == '"';
    };
    std::size_t size = rest_[0] == '"' ? end_of("\"", 1) : 1;
    const bool may_be_tag = rest_[0] == '<';
    while (!ends_word(rest_[0]) && size < rest_.size() && !ends_word(rest_[size]) &&
           !(may_be_tag && rest_[size - 1] == '>'))
        ++size;
    return std::exchange(rest_, rest_.substr(size)).substr(0, size);
}

double Document::number(std::string_view word) const {
    const std::optional<double> value = parse_number(word);
    if (!value || std::abs(*value) > 1e30) fail_at(word, fmt::format("expected a number, not {}", in_quotes(word)));
    return std::isnan(*value) ? 0 : *value;
}

std::int64_t Document::integer(std::string_view word) const {
    const double value = number(word);
    if (std::abs(value) > 1e15 || value != std::floor(value))
        fail_at(word, fmt::format("expected a whole number, not {}", in_quotes(word)));
    return static_cast<std::int64_t>(value);
}

glm::dvec4 Document::numbers(const Entry& entry, std::size_t least, glm::dvec4 defaults, std::size_t first) const {
    if (entry.words.size() < first + least)
        fail_at(entry.tag, fmt::format("this entry needs {} numbers", first + least));
    for (std::size_t at = 0; at < 4 && first + at < entry.words.size(); ++at)
        defaults[static_cast<int>(at)] = number(entry.words[first + at]);
    return defaults;
}

DMat4 Document::step(const Entry& entry) const {
    const DMat4 identity(1);
    if (entry.is("Matrix4"))
        return {numbers(entry, 4), numbers(entry, 4, {}, 4), numbers(entry, 4, {}, 8), numbers(entry, 4, {}, 12)};
    if (entry.is("Matrix3")) {
        const auto row = [&](std::size_t at, double w) {
            return glm::dvec4(glm::dvec2(numbers(entry, 3, {}, 3 * at)), 0, w);
        };
        return {row(0, 0), row(1, 0), identity[2], row(2, 1)};
    }
    if (entry.is("Translate")) return glm::translate(identity, DVec3(numbers(entry, 2)));
    if (entry.is("Scale")) {
        const DVec3 scale(numbers(entry, 1, glm::dvec4(1)));
        return glm::scale(identity, entry.words.size() == 1 ? DVec3(scale.x) : scale);
    }
    if (!entry.is("Rotate") && !entry.is("RotX") && !entry.is("RotY") && !entry.is("RotZ")) return identity;
    const glm::dvec4 turn =
        numbers(entry, 1, entry.is("RotX") ? glm::dvec4(0, 1, 0, 0) : (entry.is("RotY") ? identity[2] : identity[3]));
    return glm::rotate(identity, radians(turn.x), normalize_or(DVec3(turn.y, turn.z, turn.w), {0, 0, 1}));
}

Affine Document::transform(const Entry& entry) const {
    DMat4 matrix(1);
    for (const Entry& child : entry.children) matrix = step(child) * matrix;
    for (int column = 0; column < 4; ++column) {
        if (!(length(matrix[column]) < 1e30)) fail_at(entry.tag, "this transform is too large");
    }
    return to_affine(matrix);
}

void Document::fail_at(std::string_view place, std::string_view cause) const {
    const std::string_view before(source_.bytes.data(), place.data());
    fail("{}:{}: {}", source_.name, 1 + std::max(std::ranges::count(before, '\n'), std::ranges::count(before, '\r')),
         cause);
}

Axes Axes::of(const Document& document) {
    const Entry* entry = document.top().find("CoordinateSystem");
    if (entry == nullptr) return {};
    std::string name = lower_case(entry->text());
    std::erase_if(name, [](char letter) { return letter == '-' || letter == '_'; });
    if (!name.starts_with("yup") && !name.starts_with("zup"))
        document.fail_at(entry->tag, fmt::format("expected Y-Up or Z-Up, not {}", in_quotes(entry->text())));
    return {name[0] == 'z', name.ends_with("left")};
}

Transform Axes::upright() const {
    const float depth = left_handed ? -1 : 1;
    return z_up ? Transform{.rotation = from_z_up, .scale = {1, depth, 1}} : Transform{.scale = {1, 1, depth}};
}

}  // namespace dio::egg
