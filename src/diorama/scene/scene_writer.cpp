#include <algorithm>
#include <unordered_map>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/scene/parts.h"
#include "diorama/scene/scene_file.h"
#include "diorama/scene/value_reader.h"
#include "diorama/scene/value_writer.h"

namespace dio {
namespace {

void append_all(Value::Record& members, Value::Record more) { std::ranges::move(more, std::back_inserter(members)); }

void collect_nodes(const Value& value, std::vector<Node>& nodes) {
    if (const auto* handle = value.get_if<NodeHandle>()) nodes.emplace_back(*handle);
    if (const auto* list = value.get_if<Value::List>()) {
        for (const Value& element : *list) collect_nodes(element, nodes);
    }
    if (const auto* record = value.get_if<Value::Record>()) {
        for (const Member& member : *record) collect_nodes(member.value, nodes);
    }
}

class SceneWriter {
public:
    SceneWriter(SceneData& scene, const std::filesystem::path& file)
        : scene_(scene),
          tree_(scene.world.hierarchy()),
          name_(on_one_line(file.string())),
          values_(file, [this](Node node) { return name_node(node); }) {}

    std::string write() {
        Value::Record top{{"diorama", {double{scene_format_version}}}};
        std::vector<std::string> paths;
        paths.reserve(scene_.texture_paths.size());
        for (const auto& path : scene_.texture_paths) paths.push_back(values_.relative_path(path));
        if (!paths.empty()) top.push_back({"texture_paths", to_value(paths)});
        Value::Record library;
        for (const std::string& name : scene_.library_order) {
            const auto unknown = scene_.unknown_in_library.find(name);
            const Value rest = unknown == scene_.unknown_in_library.end() ? Value{} : Value{unknown->second};
            const Material base{.name = name};
            library.push_back({name, material_record(scene_.library.at(name), base, rest)});
        }
        if (!library.empty()) top.push_back({"materials", {std::move(library)}});

        give_ids();
        push_children(root_node, 0);
        while (!pending_.empty()) {
            const Entry entry = pending_.back();
            pending_.pop_back();
            entry.part == no_index ? write_node(entry) : write_part(entry);
        }
        if (unsaved_ > 0) {
            warn("{}: {} behaviors and effects are left out, since they are functions or have no `describe`", name_,
                 unsaved_);
        }
        values_.append_tables(top);
        append_all(top, scene_.unknown);
        return text_.finish(top);
    }

private:
    /// An ordinary node, or one of a node's parts.
    struct Entry {
        NodeId node;
        std::uint32_t part;
        std::size_t depth;
    };

    /// Nodes that properties refer to get an id, unless they have a name of their own.
    void give_ids() {
        std::vector<Node> wanted;
        const auto collect = [&](const PropertyTable& table, const Object& object) {
            for (const auto& property : table.properties) {
                if (mentions_nodes(property->shape())) collect_nodes(property->get(object), wanted);
            }
        };
        for (NodeId id = root_node; id != no_node; id = tree_.next_in_walk(id, root_node)) {
            collect(*scene_.content(id).type->properties, *scene_.content(id).value);
            for (const auto& attachment : scene_.extras(id).attachments) {
                if (attachment->type != nullptr) collect(*attachment->type->properties, *attachment->value);
            }
        }
        for (const Node node : wanted) {
            NodeId id = 0;
            if (find_scene(node, id) != &scene_ || id == root_node) continue;
            const std::string& name = scene_.extras(id).name;
            const bool unique = !name.empty() && scene_.names.at(name).count == 1;
            if (!unique) ids_.emplace(id, static_cast<double>(ids_.size() + 1));
        }
    }

    Value name_node(Node node) {
        const auto [scene, id] = locate(node);
        if (&scene != &scene_ || id == root_node) {
            warn("{}: a property names the root or a node of another scene, and is left empty", name_);
            return {};
        }
        const auto found = ids_.find(id);
        return found != ids_.end() ? Value{found->second} : Value{scene_.extras(id).name};
    }

    /// Returns whether there are any.
    bool push_children(NodeId parent, std::size_t depth) {
        const std::size_t first = pending_.size();
        const auto parts = static_cast<std::uint32_t>(scene_.extras(parent).part_nodes.size());
        for (std::uint32_t part = 0; part < parts; ++part) pending_.push_back({parent, part, depth});
        for (NodeId child = tree_.first_child(parent); child != no_node; child = tree_.next_sibling(child)) {
            if (!scene_.is_copy(child) && !scene_.is_part(child)) pending_.push_back({child, no_index, depth});
        }
        std::reverse(pending_.begin() + static_cast<std::ptrdiff_t>(first), pending_.end());
        return pending_.size() > first;
    }

    Value material_record(MaterialId id, Material base, const Value& unknown) {
        Value::Record rest =
            unknown.get_if<Value::Record>() != nullptr ? *unknown.get_if<Value::Record>() : Value::Record{};
        Value::Record members;
        values_.append(members, properties_of<Material>(), Boxed(scene_.world.looks().material(id)),
                       Boxed(std::move(base)), rest);
        append_all(members, std::move(rest));
        return {std::move(members)};
    }

    void append_material(Value::Record& members, NodeId id, MaterialId original, const Value& unknown) {
        const Looks& looks = scene_.world.looks();
        const MaterialId material = scene_.world.drawable(id).material;
        if (material == original) return;
        const std::string name(scene_.library_name(material));
        members.push_back(
            {"material", !name.empty() ? Value{name} : material_record(material, looks.material(original), unknown)});
    }

    void append_attachments(Value::Record& members, NodeId id, std::string key, TypeKind kind) {
        Value::List list;
        for (const auto& attachment : scene_.extras(id).attachments) {
            if (attachment->kind != kind) continue;
            Value::Record record;
            Value::Record unknown = attachment->unknown;
            if (const Type* type = attachment->type) {
                if (type->name().empty()) {
                    ++unsaved_;
                    continue;
                }
                type->properties->check(*attachment->value);
                record.push_back({"type", {type->name()}});
                values_.append(record, *type->properties, *attachment->value, *type->properties->defaults, unknown);
            }
            append_all(record, std::move(unknown));
            list.push_back({std::move(record)});
        }
        if (!list.empty()) members.push_back({std::move(key), {std::move(list)}});
    }

    /// Appends all in which a node differs from how it began.
    void append_node(Value::Record& members, NodeId id, const Object& content, NodeOptions options, MaterialId material,
                     Value::Record unknown) {
        if (const auto found = ids_.find(id); found != ids_.end()) members.push_back({"id", {found->second}});
        Value::Record shared =
            properties_of<NodeOptions>().differences(Boxed(scene_.node(id).options()), Boxed(std::move(options)));
        if (Value name = take_member(shared, "name"); name.get_if<std::string>() != nullptr)
            members.push_back({"name", std::move(name)});
        const Value unknown_in_material = take_member(unknown, "material");
        values_.append(members, *scene_.content(id).type->properties, *scene_.content(id).value, content, unknown);
        append_all(members, std::move(unknown));
        append_all(members, std::move(shared));
        append_material(members, id, material, unknown_in_material);
        append_attachments(members, id, "behaviors", TypeKind::behavior);
        append_attachments(members, id, "effects", TypeKind::effect);
    }

    /// A part goes by its name where it can, since that outlasts most edits of the model's file.
    Value part_key(const SharedModel& model, std::uint32_t part) {
        if (std::exchange(counted_model_, model) != model) {
            name_counts_.clear();
            for (const ModelNode& node : model->nodes) ++name_counts_[node.name];
        }
        const std::string& name = model->nodes[part].name;
        return !name.empty() && name_counts_[name] == 1 ? Value{name} : Value{static_cast<double>(part)};
    }

    void write_part(const Entry& entry) {
        const Extras& whole = scene_.extras(entry.node);
        const SharedModel& model = whole.parts.model;
        const ModelNode& source = model->nodes[entry.part];
        const auto is_present = [&](std::uint32_t part) {
            return whole.part_nodes[part] && scene_.is_part(locate(whole.part_nodes[part]).id);
        };
        Value::Record members{{"part", part_key(model, entry.part)}};
        if (!is_present(entry.part)) {
            members.push_back({"removed", {true}});
            if (source.parent == no_index || is_present(source.parent)) text_.add_node(entry.depth, members);
            return;
        }
        const NodeId id = locate(whole.part_nodes[entry.part]).id;
        const auto& [position, rotation, scale] = source.transform;
        const NodeOptions options{source.name, position,
                                  rotation == no_rotation ? Vec3(0) : angles_from_rotation(rotation), scale};
        const MaterialId material = original_material(scene_, id);
        with_original_content(*model, source, [&](const Type&, const Object& content) {
            append_node(members, id, content, options, material, scene_.extras(id).unknown);
        });
        scene_.world.looks().release_material(material);
        if (push_children(id, entry.depth + 1) || members.size() > 1) text_.add_node(entry.depth, members);
    }

    void write_node(const Entry& entry) {
        const Type& type = *scene_.content(entry.node).type;
        Value::Record unknown = scene_.extras(entry.node).unknown;
        // A group that stands in for an unknown type or a missing part has that as its first unknown member.
        const bool stands_in = !unknown.empty() && (unknown[0].name == "type" || unknown[0].name == "part");
        Value::Record members{stands_in ? unknown[0] : Member{"type", {type.name()}}};
        if (stands_in) unknown.erase(unknown.begin());
        append_node(members, entry.node, *type.properties->defaults, {}, default_material, std::move(unknown));
        text_.add_node(entry.depth, members);
        push_children(entry.node, entry.depth + 1);
    }

    SceneData& scene_;
    const Hierarchy& tree_;
    std::string name_;
    ValueWriter values_;
    SceneTextWriter text_;
    std::vector<Entry> pending_;
    std::unordered_map<NodeId, double> ids_;
    SharedModel counted_model_;
    std::unordered_map<std::string_view, std::size_t> name_counts_;
    std::size_t unsaved_ = 0;
};

}  // namespace

std::string write_scene_file(SceneData& scene, const std::filesystem::path& file) {
    return at_place([&] { return on_one_line(file.string()); }, [&] { return SceneWriter(scene, file).write(); });
}

}  // namespace dio
