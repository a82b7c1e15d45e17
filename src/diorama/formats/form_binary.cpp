#include "diorama/core/fail.h"
#include "diorama/formats/form.h"
#include "diorama/formats/tagged_values.h"

namespace dio::glscene {
namespace {

void take_properties(TaggedReader& file, Properties& properties, int depth);

/// The low half of a double is zero or huge for all numbers that a form holds.
bool is_free_pascal_text(TaggedReader file) {
    if (!file.accept(Tag::double_or_wide_text)) return false;
    const auto count = file.read<std::uint32_t>();
    return count > 0 && count <= file.left() / 2;
}

FormValue take_tagged(TaggedReader& file, int depth) {  // NOLINT(misc-no-recursion): the depth is bounded.
    if (depth > deepest_form_value) file.fail_here(fmt::format("values are nested over {} deep", deepest_form_value));
    if (is_text(file.peek())) return {file.text()};
    if (is_free_pascal_text(file) && file.accept(Tag::double_or_wide_text)) return {file.wide_text()};
    if (file.accept(Tag::nil) || file.accept(Tag::end)) return {};
    if (file.accept(Tag::word)) return {FormValue::Word{file.name()}};
    if (file.accept(Tag::no)) return {FormValue::Word{"False"}};
    if (file.accept(Tag::yes)) return {FormValue::Word{"True"}};
    if (file.accept(Tag::blob)) return {FormValue::Blob{std::string(file.take(file.read<std::int32_t>()))}};
    FormValue::List list;
    if (file.accept(Tag::list)) {
        while (!file.accept(Tag::end)) list.push_back(take_tagged(file, depth + 1));
        return {std::move(list)};
    }
    if (file.accept(Tag::set)) {
        while (!file.accept(Tag::end)) list.push_back({file.name()});
        return {std::move(list)};
    }
    if (!file.accept(Tag::collection)) return {file.real()};
    FormValue::Items items;
    while (!file.accept(Tag::end)) {
        if (file.peek() != Tag::list) file.integer();
        if (!file.accept(Tag::list)) file.fail_here("expected an item of a collection");
        take_properties(file, items.emplace_back(), depth + 1);
    }
    return {std::move(items)};
}

void take_properties(TaggedReader& file, Properties& properties, int depth) {  // NOLINT(misc-no-recursion)
    while (!file.accept(Tag::end)) {
        std::string key = file.name();
        properties.set(std::move(key), take_tagged(file, depth));
    }
}

}  // namespace

std::vector<Component> read_form(const Source& source) {
    const bool is_resource = source.bytes.starts_with("\xFF\x0A");
    if (!is_resource && !source.bytes.starts_with("TPF0")) return read_text_form(source);
    TaggedReader file(source);
    if (is_resource) {
        file.take(3);
        file.zero_ended_text();
        file.take(6);
    }
    if (file.take(4) != "TPF0") file.fail_here("the resource is not a form");

    std::vector<Component> components;
    for (std::uint32_t open = no_index; components.empty() || open != no_index;) {
        if (open != no_index && file.accept(Tag::end)) {
            open = components[open].parent;
            continue;
        }
        Component& component = components.emplace_back();
        component.parent = std::exchange(open, static_cast<std::uint32_t>(components.size() - 1));
        component.place = fmt::format(": byte {}", file.offset());
        // A prefix says that it is inherited, and may announce its position among its siblings.
        if (static_cast<unsigned>(file.peek()) >= 0xF0 && (file.read<std::uint8_t>() & 2U) != 0) file.integer();
        component.class_name = file.name();
        component.name = file.name();
        take_properties(file, component, 0);
    }
    return components;
}

}  // namespace dio::glscene
