#include <algorithm>
#include <nlohmann/json.hpp>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/json_field.h"
#include "diorama/formats/scene_text.h"
#include "diorama/formats/text_reader.h"

namespace dio {
namespace {

/// Feeds the parser, and counts the lines that it has taken.
struct LineCounter {
    using iterator_category = std::input_iterator_tag;
    using value_type = char;
    using difference_type = std::ptrdiff_t;
    using pointer = const char*;
    using reference = const char&;

    const char* at;
    std::uint32_t* line;

    reference operator*() const { return *at; }
    LineCounter& operator++() {
        if (at[0] == '\n' || (at[0] == '\r' && at[1] != '\n')) ++*line;
        ++at;
        return *this;
    }
    bool operator==(const LineCounter& other) const { return at == other.at; }
};

/// Takes the events of nlohmann's SAX parser.
class SceneTextBuilder {
public:
    explicit SceneTextBuilder(const Source& source) : source_(source) {}

    SceneText read() {
        const std::string_view text = text_of(source_);
        nlohmann::json::sax_parse(LineCounter{text.data(), &line_}, LineCounter{text.data() + text.size(), &line_},
                                  this, nlohmann::json::input_format_t::json, true, true);
        return std::move(result_);
    }

    bool null() { return take({}); }
    bool boolean(bool flag) { return take({flag}); }
    bool number_integer(std::int64_t number) { return take({static_cast<double>(number)}); }
    bool number_unsigned(std::uint64_t number) { return take({static_cast<double>(number)}); }
    bool number_float(double number, const std::string& /*text*/) { return take({number}); }
    bool string(std::string& text) { return take({std::move(text)}); }
    static bool binary(nlohmann::json::binary_t& /*bytes*/) { return false; }

    bool key(std::string& name) {
        Value::Record& record = open_.empty() ? members() : std::get<Value::Record>(open_.back().data);
        if (open_.empty() && same_ignoring_case(name, node_ == no_index ? "nodes" : "children")) {
            place_ = Place::before_nodes;
            return true;
        }
        // A search of a long table for each of its keys would be quadratic.
        if (record.size() < 64 && std::ranges::count(record, name, &Member::name) > 0)
            refuse(in_quotes(name) + " is given twice");
        if (open_.empty() && node_ == no_index) result_.lines[lower_case(name)] = line_;
        record.push_back({std::move(name), {}});
        return true;
    }

    bool start_object(std::size_t /*size*/) {
        if (place_ == Place::among_nodes) {
            result_.nodes.push_back({node_, line_, {}});
            node_ = static_cast<std::uint32_t>(result_.nodes.size() - 1);
        } else if (place_ != Place::start) {
            return open({Value::Record()});
        }
        place_ = Place::in_members;
        return true;
    }

    bool end_object() {
        if (!open_.empty()) return close();
        if (node_ != no_index) node_ = result_.nodes[node_].parent;
        place_ = Place::among_nodes;
        return true;
    }

    bool start_array(std::size_t /*size*/) {
        if (place_ != Place::before_nodes) return open({Value::List()});
        place_ = Place::among_nodes;
        return true;
    }

    bool end_array() {
        if (!open_.empty()) return close();
        place_ = Place::in_members;
        return true;
    }

    bool parse_error(std::size_t /*byte*/, const std::string& /*token*/, const nlohmann::json::exception& error) {
        refuse(json_complaint(error.what()));
    }

private:
    enum class Place : std::uint8_t { start, in_members, before_nodes, among_nodes };

    [[noreturn]] void refuse(std::string_view cause) const { fail("{}:{}: {}", source_.name, line_, cause); }
    Value::Record& members() { return node_ == no_index ? result_.members : result_.nodes[node_].members; }

    void expect_member() const {
        if (place_ == Place::start) refuse("this is not a scene file, which begins with {");
        if (place_ != Place::in_members) refuse("expected a list of nodes, each in braces");
    }

    bool open(Value value) {
        expect_member();
        if (open_.size() == deepest_value_nesting)
            refuse(fmt::format("values may be nested {} deep at most", deepest_value_nesting));
        open_.push_back(std::move(value));
        return true;
    }

    bool close() {
        Value value = std::move(open_.back());
        open_.pop_back();
        return take(std::move(value));
    }

    bool take(Value value) {
        expect_member();
        if (auto* list = open_.empty() ? nullptr : std::get_if<Value::List>(&open_.back().data)) {
            list->push_back(std::move(value));
        } else {
            (open_.empty() ? members() : std::get<Value::Record>(open_.back().data)).back().value = std::move(value);
        }
        return true;
    }

    const Source& source_;
    SceneText result_;
    Place place_ = Place::start;
    std::uint32_t line_ = 1;
    std::uint32_t node_ = no_index;
    std::vector<Value> open_;
};

}  // namespace

SceneText read_scene_text(const Source& source) { return SceneTextBuilder(source).read(); }

const Value* find_member(const Value::Record& record, std::string_view name) {
    const auto found =
        std::ranges::find_if(record, [&](const Member& member) { return same_ignoring_case(member.name, name); });
    return found == record.end() ? nullptr : &found->value;
}

}  // namespace dio
