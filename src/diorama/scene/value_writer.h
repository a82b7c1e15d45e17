#pragma once

#include <map>

#include "diorama/scene/node.h"

namespace dio {

/// Turns the values of properties into what a scene file says: relative paths, and names in place
/// of nodes and assets. Assets that have no file are collected into tables.
class ValueWriter {
public:
    /// `name_node` gives the name or id by which the file knows a node.
    ValueWriter(const std::filesystem::path& file, std::function<Value(Node)> name_node);

    /// Appends the properties in which `object` differs from `base`. What `unknown` holds of a
    /// property's inside is put back, and taken out of `unknown`.
    void append(Value::Record& members, const PropertyTable& table, const Object& object, const Object& base,
                Value::Record& unknown);
    /// The tables that are not empty.
    void append_tables(Value::Record& top);
    /// From the file's folder.
    [[nodiscard]] std::string relative_path(const std::filesystem::path& path) const;

private:
    Value write(const PropertyShape& shape, Value value, const Value& unknown);
    void write_members(const PropertyTable& table, Value::Record& members, Value::Record& unknown);
    Value write_asset(PropertyKind kind, const Value::SharedAsset& asset);

    std::filesystem::path folder_;
    std::function<Value(Node)> name_node_;
    std::map<std::uint64_t, std::string> asset_names_;
    std::map<std::shared_ptr<const ModelData>, std::string> model_names_;
    std::map<PropertyKind, Value::Record> tables_;
};

/// Removes a member and returns its value, which is null if there is none.
[[nodiscard]] Value take_member(Value::Record& record, std::string_view name);

}  // namespace dio
