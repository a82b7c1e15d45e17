#include "diorama/scene/value_reader.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/data_uri.h"
#include "diorama/formats/gltf.h"
#include "diorama/formats/image_files.h"
#include "diorama/formats/shader_files.h"
#include "diorama/scene/model_property.h"

namespace dio {
namespace {

constexpr std::size_t most_texture_paths = 256;

bool is_null(const Value& value) { return value.get_if<std::monostate>() != nullptr; }

/// Whether values of this shape are read as they stand.
bool is_literal(const PropertyShape& shape) {
    return shape.kind == PropertyKind::list ? is_literal(*shape.element) : shape.kind <= PropertyKind::color;
}

}  // namespace

bool mentions_nodes(const PropertyShape& shape) {
    if (shape.kind == PropertyKind::list) return mentions_nodes(*shape.element);
    if (shape.kind != PropertyKind::record) return shape.kind == PropertyKind::node;
    return std::ranges::any_of(shape.fields->properties,
                               [](const auto& field) { return mentions_nodes(field->shape()); });
}

std::string_view table_of(PropertyKind kind) {
    switch (kind) {
        case PropertyKind::image: return "images";
        case PropertyKind::mesh: return "meshes";
        case PropertyKind::shader: return "shaders";
        case PropertyKind::model: return "models";
        default: return "";
    }
}

ValueReader::ValueReader(const Source& source, const Value::Record& top,
                         std::function<void(std::string_view, std::string_view)> warn_unknown)
    : source_(source), warn_unknown_(std::move(warn_unknown)) {
    for (const PropertyKind kind : asset_kinds) {
        const Value* table = find_member(top, table_of(kind));
        if (table == nullptr) continue;
        for (const Member& entry :
             detail::expect<Value::Record>(*table, fmt::format("an object for \"{}\"", table_of(kind)))) {
            entries_[{kind, '#' + entry.name}].text = &entry.value;
        }
    }
}

void ValueReader::read_member(const PropertyTable& table, Object& object, const Member& member,
                              Value::Record& unknown) {
    const Property* property = table.find(member.name);
    if (property == nullptr) {
        warn_unknown_(table.name, member.name);
        unknown.push_back(member);
        return;
    }
    Value rest;
    at_place([&] { return table.name + '.' + property->name(); },
             [&] {
                 if (is_literal(property->shape())) {
                     property->set(object, member.value);
                 } else {
                     property->set(object, read(property->shape(), member.value, rest));
                 }
             });
    if (!is_null(rest)) unknown.push_back({property->name(), std::move(rest)});
}

void ValueReader::add_texture_path(std::string_view name) {
    if (name.empty()) fail("the texture path is empty");
    if (texture_paths.size() >= most_texture_paths) fail("there may be {} texture paths at most", most_texture_paths);
    const std::filesystem::path folder = expected_path(name, source_.path.parent_path());
    if (std::ranges::count(texture_paths, folder) == 0) texture_paths.push_back(folder);
}

Value ValueReader::read(const PropertyShape& shape, const Value& value, Value& unknown) {
    if (shape.kind == PropertyKind::record && (!is_null(value) || shape.fields->has_shorthand))
        return read_record(*shape.fields, value, unknown);
    if (is_null(value) || is_literal(shape)) return value;
    if (shape.kind == PropertyKind::list) return read_list(*shape.element, value, unknown);
    if (shape.kind == PropertyKind::node) return to_value(find_node(value));
    if (shape.kind != PropertyKind::file) return {read_asset(shape.kind, value)};
    const auto& name = detail::expect<std::string>(value, "a file name");
    const std::filesystem::path folder = source_.path.parent_path();
    return name.empty() ? value : Value{find_file(name, folder).value_or(expected_path(name, folder))};
}

Value ValueReader::read_record(const PropertyTable& table, const Value& value, Value& unknown) {
    if (table.has_shorthand && value.get_if<Value::Record>() == nullptr) {
        return read_record(table, {Value::Record{{table.properties.front()->name(), value}}}, unknown);
    }
    const std::unique_ptr<Object> object = table.copy(*table.defaults);
    Value::Record rest;
    for (const Member& member : detail::expect<Value::Record>(value, "an object"))
        read_member(table, *object, member, rest);
    if (!rest.empty()) unknown = {std::move(rest)};
    return {table.differences(*object, *table.defaults)};
}

Value ValueReader::read_list(const PropertyShape& element, const Value& value, Value& unknown) {
    Value::List elements;
    Value::List rest;
    for (const Value& each : detail::expect<Value::List>(value, "a list"))
        elements.push_back(read(element, each, rest.emplace_back()));
    if (!std::ranges::all_of(rest, is_null)) unknown = {std::move(rest)};
    return {std::move(elements)};
}

Value::SharedAsset ValueReader::read_asset(PropertyKind kind, const Value& value) {
    const auto* name = value.get_if<std::string>();
    if (name == nullptr || !name->starts_with('#')) return make_asset(kind, value);
    const auto found = entries_.find({kind, *name});
    if (found == entries_.end() && kind == PropertyKind::image) return make_asset(kind, value);
    if (found == entries_.end()) fail("\"{}\" has no entry {}", table_of(kind), in_quotes(name->substr(1)));
    Entry& entry = found->second;
    if (!entry.asset)
        entry.asset = at_place([&] { return in_quotes(*name); }, [&] { return make_asset(kind, *entry.text); });
    return entry.asset;
}

Value::SharedAsset ValueReader::make_asset(PropertyKind kind, const Value& value) {
    if (kind == PropertyKind::image) {
        const auto* record = value.get_if<Value::Record>();
        if (record != nullptr && find_member(*record, "drawn") != nullptr) return drawn_image();
        const auto& name = detail::expect<std::string>(value, "a file name");
        if (name.empty()) return nullptr;
        if (is_data_uri(name)) return or_throw(decode_image(decode_data_uri(name)));
        const bool elsewhere = !texture_paths.empty() && !neighbors_.try_find(name);
        const auto found = elsewhere ? find_image_in(name, texture_paths) : std::nullopt;
        return neighbors_.image(found ? found->string() : name);
    }
    if (kind == PropertyKind::model) {
        const auto& uri = detail::expect<std::string>(value, "a data URI");
        if (!is_data_uri(uri)) fail(R"(expected a data URI, or "#name"; a model's file goes in "file")");
        return std::make_shared<const ModelAsset>(
            std::make_shared<const ModelData>(read_gltf({"its model", source_.path, decode_data_uri(uri)})));
    }
    if (const auto* name = value.get_if<std::string>(); name != nullptr && kind == PropertyKind::shader) {
        const std::optional<std::filesystem::path> file = find_file(*name, source_.path.parent_path());
        if (!file) fail("the file {} is missing", in_quotes(*name));
        SharedShader& shader = shaders_[*file];
        if (!shader) shader = or_throw(load_shader(*file));
        return shader;
    }
    const auto& members = detail::expect<Value::Record>(value, "an object, or \"#name\"");
    if (kind == PropertyKind::mesh) {
        Boxed<Mesh> mesh({});
        for (const Member& member : members) properties_of<Mesh>().set(mesh, member.name, member.value);
        return SharedMesh(std::move(mesh.value));
    }
    const Value* name = find_member(members, "name");
    const Value* code = find_member(members, "code");
    if (code == nullptr) fail("a shader needs \"code\"");
    return make_shader(name == nullptr ? source_.name : from_value<std::string>(*name), from_value<std::string>(*code));
}

}  // namespace dio
