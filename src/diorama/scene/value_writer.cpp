#include "diorama/scene/value_writer.h"

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/core/fail.h"
#include "diorama/formats/data_uri.h"
#include "diorama/formats/gltf.h"
#include "diorama/formats/image_files.h"
#include "diorama/scene/model_property.h"
#include "diorama/scene/value_reader.h"

namespace dio {
namespace {

namespace fs = std::filesystem;

/// Absolute, and with links followed as far as the path exists, since that is how ".." is read.
fs::path real_folder_of(const fs::path& file) {
    std::error_code ignored;
    const fs::path folder = fs::absolute(file, ignored).parent_path();
    const fs::path real = fs::weakly_canonical(folder, ignored);
    return real.empty() ? folder : real;
}

Value contents_of(PropertyKind kind, const Asset& asset) {
    if (kind == PropertyKind::mesh) return to_value(static_cast<const MeshAsset&>(asset).data());
    if (kind == PropertyKind::model)
        return {encode_data_uri("model/gltf-binary",
                                write_glb(*static_cast<const ModelAsset&>(asset).model, "an embedded model")[0].bytes)};
    if (kind == PropertyKind::shader) {
        const auto& shader = static_cast<const ShaderAsset&>(asset);
        return {Value::Record{{"name", {shader.name}}, {"code", {shader.code}}}};
    }
    if (static_cast<const ImageAsset&>(asset).drawn()) return {Value::Record{{"drawn", {true}}}};
    const EncodedImage encoded = encode_image_exactly(static_cast<const ImageAsset&>(asset));
    return {encode_data_uri(encoded.media_type, encoded.bytes)};
}

}  // namespace

Value take_member(Value::Record& record, std::string_view name) {
    const auto found = std::ranges::find(record, name, &Member::name);
    if (found == record.end()) return {};
    Value value = std::move(found->value);
    record.erase(found);
    return value;
}

ValueWriter::ValueWriter(const fs::path& file, std::function<Value(Node)> name_node)
    : folder_(real_folder_of(file)), name_node_(std::move(name_node)) {}

std::string ValueWriter::relative_path(const fs::path& path) const {
    if (path.empty()) return "";
    const fs::path found = locate_file(path).value_or(path);
    const std::string text = (real_folder_of(found) / found.filename()).lexically_proximate(folder_).generic_string();
    return text.starts_with('#') || is_data_uri(text) ? "./" + text : text;
}

void ValueWriter::write_members(const PropertyTable& table, Value::Record& members, Value::Record& unknown) {
    for (auto& [name, value] : members)
        value = write(table.at(name).shape(), std::move(value), take_member(unknown, name));
}

void ValueWriter::append(Value::Record& members, const PropertyTable& table, const Object& object, const Object& base,
                         Value::Record& unknown) {
    Value::Record changed = table.differences(object, base);
    write_members(table, changed, unknown);
    std::ranges::move(changed, std::back_inserter(members));
}

Value ValueWriter::write(const PropertyShape& shape, Value value, const Value& unknown) {
    if (value.get_if<std::monostate>() != nullptr) return value;
    if (const auto* path = value.get_if<fs::path>()) return {relative_path(*path)};
    if (const auto* handle = value.get_if<NodeHandle>()) return name_node_(Node(*handle));
    if (const auto* asset = value.get_if<Value::SharedAsset>()) return write_asset(shape.kind, *asset);
    if (shape.kind == PropertyKind::list) {
        const auto* rest = unknown.get_if<Value::List>();
        auto& elements = std::get<Value::List>(value.data);
        for (std::size_t at = 0; at < elements.size(); ++at) {
            elements[at] = write(*shape.element, std::move(elements[at]),
                                 rest != nullptr && at < rest->size() ? (*rest)[at] : Value{});
        }
    } else if (shape.kind == PropertyKind::record) {
        const PropertyTable& table = *shape.fields;
        auto& members = std::get<Value::Record>(value.data);
        Value::Record rest =
            unknown.get_if<Value::Record>() != nullptr ? *unknown.get_if<Value::Record>() : Value::Record{};
        write_members(table, members, rest);
        std::ranges::move(rest, std::back_inserter(members));
        if (table.has_shorthand && members.size() == 1 && members[0].name == table.properties.front()->name()) {
            return std::move(members[0].value);
        }
    }
    return value;
}

Value ValueWriter::write_asset(PropertyKind kind, const Value::SharedAsset& asset) {
    const auto* model = dynamic_cast<const ModelAsset*>(asset.get());
    std::string& name = model != nullptr ? model_names_[model->model] : asset_names_[asset->serial()];
    if (!name.empty()) return {name};
    if (const auto* image = dynamic_cast<const ImageAsset*>(asset.get())) {
        if (!image->file.empty()) return {name = relative_path(image->file)};
        if (image->image.empty()) return {};
    }
    if (const auto* shader = dynamic_cast<const ShaderAsset*>(asset.get()); shader != nullptr && !shader->file.empty())
        return {name = relative_path(shader->file)};
    Value::Record& table = tables_[kind];
    table.push_back({fmt::format("{}{}", to_string(kind), table.size() + 1), contents_of(kind, *asset)});
    return {name = '#' + table.back().name};
}

void ValueWriter::append_tables(Value::Record& top) {
    for (auto& [kind, table] : tables_) top.push_back({std::string(table_of(kind)), {std::move(table)}});
}

}  // namespace dio
