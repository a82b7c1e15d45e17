#pragma once

#include "diorama/formats/scene_text.h"
#include "diorama/scene/node.h"

namespace dio {

/// Whether values of this shape can name a node.
[[nodiscard]] bool mentions_nodes(const PropertyShape& shape);

/// Turns what a scene file says into the values of properties: it finds files, loads assets, and
/// sets aside what the engine does not know. All its functions throw Error.
class ValueReader {
public:
    /// `warn_unknown(type, property)` hears of each property that is set aside.
    ValueReader(const Source& source, const Value::Record& top,
                std::function<void(std::string_view, std::string_view)> warn_unknown);

    /// Sets one property of an object, or adds the member to `unknown` if the table has no such property.
    void read_member(const PropertyTable& table, Object& object, const Member& member, Value::Record& unknown);

    /// Resolves the names and ids by which properties refer to nodes.
    std::function<Node(const Value&)> find_node;
    /// Where images are sought that are not where their names say.
    std::vector<std::filesystem::path> texture_paths;
    /// Adds one that is named from the file's folder.
    void add_texture_path(std::string_view name);

private:
    /// What is unknown inside the value goes to `unknown`, in the value's own shape.
    Value read(const PropertyShape& shape, const Value& value, Value& unknown);
    Value read_record(const PropertyTable& table, const Value& value, Value& unknown);
    Value read_list(const PropertyShape& element, const Value& value, Value& unknown);
    Value::SharedAsset read_asset(PropertyKind kind, const Value& value);
    Value::SharedAsset make_asset(PropertyKind kind, const Value& value);

    const Source& source_;
    ModelData files_;
    Neighbors neighbors_{source_, files_};
    std::function<void(std::string_view, std::string_view)> warn_unknown_;
    struct Entry {
        const Value* text = nullptr;
        Value::SharedAsset asset;
    };
    std::map<std::pair<PropertyKind, std::string>, Entry> entries_;
    std::map<std::filesystem::path, SharedShader> shaders_;
};

/// The top-level member that holds the assets of a kind which have no file. Empty for any other kind.
[[nodiscard]] std::string_view table_of(PropertyKind kind);
inline constexpr std::array asset_kinds{PropertyKind::image, PropertyKind::mesh, PropertyKind::shader,
                                        PropertyKind::model};

}  // namespace dio
