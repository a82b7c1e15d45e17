#include <diorama/formats/json_text.h>
#include <fmt/format.h>

#include "commands.h"

namespace cli {
namespace {

using dio::Value;

std::string json_of(const Value& value) {
    std::string text;
    dio::append_json(text, value);
    return text;
}

Value describe(const dio::PropertyTable& table);

void describe_shape(const dio::PropertyShape& shape, Value::Record& record) {
    record.push_back({"type", {std::string(to_string(shape.kind))}});
    if (!shape.choices.empty())
        record.push_back(
            {"choices", dio::to_value(std::vector<std::string>(shape.choices.begin(), shape.choices.end()))});
    if (shape.fields != nullptr) record.push_back({"properties", describe(*shape.fields)});
    if (shape.element == nullptr) return;
    Value::Record element;
    describe_shape(*shape.element, element);
    record.push_back({"element", {std::move(element)}});
}

Value describe(const dio::PropertyTable& table) {
    Value::List list;
    for (const auto& property : table.properties) {
        Value::Record record{{"name", {property->name()}}};
        describe_shape(property->shape(), record);
        record.push_back({"default", property->get(*table.defaults)});
        const auto [above, at_least, at_most] = property->range();
        for (const auto& [name, limit] :
             {std::pair("above", above), std::pair("at_least", at_least), std::pair("at_most", at_most)}) {
            if (std::isfinite(limit)) record.push_back({name, {limit}});
        }
        record.push_back({"summary", {property->summary()}});
        list.push_back({std::move(record)});
    }
    return {std::move(list)};
}

void print_table(std::string_view heading, const dio::PropertyTable& table) {
    fmt::print("{}: {}\n", heading, table.summary);
    for (const auto& property : table.properties) {
        const dio::PropertyShape& shape = property->shape();
        const std::string choices =
            shape.choices.empty() ? "" : fmt::format(" One of {}.", fmt::join(shape.choices, ", "));
        fmt::print("  {:<20} {:<6} {:<16} {}{}\n", property->name(), to_string(shape.kind),
                   json_of(property->get(*table.defaults)), property->summary(), choices);
    }
    fmt::print("\n");
}

}  // namespace

void types(bool json) {
    if (!json) print_table("Every node", dio::properties_of<dio::NodeOptions>());
    std::vector<std::string> entries;
    for (const dio::Type* type : dio::registered_types()) {
        const Value kind = dio::to_value(type->kind);
        if (json) {
            entries.push_back(json_of({Value::Record{{"name", {type->name()}},
                                                     {"kind", kind},
                                                     {"summary", {type->properties->summary}},
                                                     {"properties", describe(*type->properties)}}}));
        } else {
            print_table(fmt::format("{} ({})", type->name(), *kind.get_if<std::string>()), *type->properties);
        }
    }
    if (json) fmt::print("[{}]\n", fmt::join(entries, ",\n "));
}

}  // namespace cli
