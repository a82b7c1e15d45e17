#include "diorama/core/properties.h"

#include <algorithm>
#include <array>
#include <cmath>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"

namespace dio {

std::string_view to_string(PropertyKind kind) {
    constexpr std::array names{"bool",  "int",  "float", "string", "enum",  "vec2",   "vec3",  "vec4",   "mat4",
                               "color", "file", "node",  "mesh",   "image", "shader", "model", "record", "list"};
    return names.at(static_cast<std::size_t>(kind));
}

void Range::check(double number) const {
    if (!std::isfinite(number)) fail("must be a finite number, not {}", number);
    if (number <= above) fail("must be above {:g}, not {:g}", above, number);
    if (number < at_least) fail("must be at least {:g}, not {:g}", at_least, number);
    if (number > at_most) fail("must be at most {:g}, not {:g}", at_most, number);
}

const Property* PropertyTable::find(std::string_view property) const {
    const auto found = std::ranges::find_if(
        properties, [&](const auto& entry) { return same_ignoring_case(entry->name(), property); });
    return found == properties.end() ? nullptr : found->get();
}

const Property& PropertyTable::at(std::string_view property) const {
    const Property* found = find(property);
    if (found == nullptr) fail("{} has no property {}", name, in_quotes(property));
    return *found;
}

void PropertyTable::check(const Object& object) const {
    for (const auto& property : properties) {
        at_place([&] { return name + '.' + property->name(); }, [&] { property->check(object); });
    }
}

void PropertyTable::set(Object& object, std::string_view property, const Value& value) const {
    const Property& found = at(property);
    at_place([&] { return name + '.' + found.name(); }, [&] { found.set(object, value); });
}

bool PropertyTable::equal(const Object& a, const Object& b) const {
    return std::ranges::all_of(properties, [&](const auto& property) { return property->equal(a, b); });
}

void PropertyTable::hash(const Object& object, Hash& hash) const {
    for (const auto& property : properties) property->hash(object, hash);
}

Value::Record PropertyTable::differences(const Object& object, const Object& base) const {
    Value::Record record;
    for (const auto& property : properties) {
        if (!property->equal(object, base)) record.push_back({property->name(), property->get(object)});
    }
    return record;
}

}  // namespace dio
