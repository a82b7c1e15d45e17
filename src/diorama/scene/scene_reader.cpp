#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/scene/group.h"
#include "diorama/scene/scene.h"
#include "diorama/scene/scene_data.h"
#include "diorama/scene/scene_file.h"
#include "diorama/scene/tween.h"
#include "diorama/scene/value_reader.h"

namespace dio {
namespace {

constexpr std::array<std::string_view, 7> node_keys{"type",     "id",        "part",   "removed",
                                                    "material", "behaviors", "effects"};

bool is_one_of(std::string_view key, std::span<const std::string_view> keys) {
    return std::ranges::any_of(keys, [&](std::string_view other) { return same_ignoring_case(key, other); });
}

const std::string& type_name_in(const Value::Record& members) {
    const Value* name = find_member(members, "type");
    if (name == nullptr) fail("\"type\" is missing");
    return detail::expect<std::string>(*name, "the name of a type");
}

class SceneReader {
public:
    SceneReader(SceneData& scene, const std::filesystem::path& file) : scene_(scene), source_(Source::open(file)) {}

    std::vector<Node> read(LibraryNames names) {
        scene_.check_changeable();
        const SceneText text = read_scene_text(source_);
        const std::size_t materials = scene_.library.size();
        try {
            at_place([&] { return fmt::format("{}:{}", source_.name, line_); }, [&] { read_all(text); });
        } catch (...) {
            for (const Node node : top_) node.remove();
            scene_.shorten_library(materials);
            throw;
        }
        scene_.texture_paths = values_->texture_paths;
        if (names == LibraryNames::file_wins) {
            for (const Material& material : outranked_) scene_.owner->define_material(material.name, material);
        }
        std::vector<Node>& of_file = scene_.nodes_by_file[source_.path];
        if (std::ranges::count(scene_.files, source_.path) == 0) scene_.files.push_back(source_.path);
        std::erase_if(of_file, [](Node node) { return !node; });
        of_file.insert(of_file.end(), top_.begin(), top_.end());
        for (Member& member : unknown_) {
            if (find_member(scene_.unknown, member.name) == nullptr) scene_.unknown.push_back(std::move(member));
        }
        return top_;
    }

private:
    /// A property that names nodes, and so waits until all exist.
    struct Reference {
        std::uint32_t line;
        Node node;
        std::shared_ptr<Attachment> attachment;  ///< Null for a property of the node's own type.
        const Member* member;
    };

    void read_all(const SceneText& text) {
        check_version(text.members);
        values_.emplace(source_, text.members, [&](std::string_view type, std::string_view property) {
            warn_once(fmt::format("{} has no property {}", type, in_quotes(property)));
        });
        values_->texture_paths = scene_.texture_paths;
        if (const Value* paths = find_member(text.members, "texture_paths")) {
            line_ = text.lines.at("texture_paths");
            for (const std::string& path : from_value<std::vector<std::string>>(*paths))
                values_->add_texture_path(path);
        }
        for (const Member& member : text.members) {
            line_ = text.lines.at(lower_case(member.name));
            read_top_member(member);
        }
        std::vector<Node> nodes;
        nodes.reserve(text.nodes.size());
        for (const SceneTextNode& node : text.nodes) {
            line_ = node.line;
            nodes.push_back(
                read_node(node.parent == no_index ? scene_.node(root_node) : nodes[node.parent], node.members));
        }
        for (const Node part : removed_) {
            if (part) part.remove();
        }
        resolve_references();
        for (const auto& [line, attachment] : tweens_) {
            line_ = line;
            if (attachment->node) check_tween(unbox<Tween>(*attachment->value), attachment->node);
        }
        scene_.update();
    }

    static void check_version(const Value::Record& top) {
        const Value* version = find_member(top, "diorama");
        if (version == nullptr) fail("this is no Diorama scene: it lacks \"diorama\": {}", scene_format_version);
        const int number = at_place([] { return "\"diorama\""; }, [&] { return from_value<int>(*version); });
        if (number < 1 || number > scene_format_version) {
            fail("the scene has format version {}, and this Diorama reads up to {}", number, scene_format_version);
        }
    }

    void warn_once(const std::string& what) {
        if (warned_.insert(what).second) warn("{}:{}: {}; it is kept, and has no effect", source_.name, line_, what);
    }

    void read_top_member(const Member& member) {
        const auto is = [&](std::string_view key) { return same_ignoring_case(member.name, key); };
        if (is("materials")) {
            for (const auto& [name, value] : detail::expect<Value::Record>(member.value, "an object of materials")) {
                Value::Record unknown;
                Material material = read_material({}, value, unknown);
                material.name = name;
                check_material(material);
                if (scene_.library.contains(name)) {
                    outranked_.push_back(std::move(material));
                    continue;
                }
                scene_.add_to_library(name, material);
                if (!unknown.empty()) scene_.unknown_in_library[name] = std::move(unknown);
            }
        } else if (!is("diorama") && !is("texture_paths") &&
                   std::ranges::none_of(asset_kinds, [&](PropertyKind kind) { return is(table_of(kind)); })) {
            warn_once(fmt::format("a scene has no member {}", in_quotes(member.name)));
            unknown_.push_back(member);
        }
    }

    Material read_material(Material base, const Value& value, Value::Record& unknown) {
        Boxed<Material> material(std::move(base));
        for (const Member& member : detail::expect<Value::Record>(value, "a material, or the name of one")) {
            values_->read_member(properties_of<Material>(), material, member, unknown);
        }
        return std::move(material.value);
    }

    /// Sets the members that are properties of `table`, but for those that name nodes, which it returns.
    std::vector<const Member*> read_properties(const Type& type, Object& object, const Value::Record& members,
                                               Value::Record& unknown) {
        std::vector<const Member*> waiting;
        for (const Member& member : members) {
            if (is_reserved_key(member.name, type.kind)) continue;
            const Property* property = type.properties->find(member.name);
            if (property != nullptr && mentions_nodes(property->shape())) {
                waiting.push_back(&member);
            } else {
                values_->read_member(*type.properties, object, member, unknown);
            }
        }
        return waiting;
    }

    NodeOptions read_options(NodeOptions base, const Value::Record& members) {
        const PropertyTable& table = properties_of<NodeOptions>();
        Boxed<NodeOptions> options(std::move(base));
        for (const Member& member : members) {
            if (table.find(member.name) != nullptr) table.set(options, member.name, member.value);
        }
        return std::move(options.value);
    }

    Node add_node(Node parent, const Value::Record& members, Value::Record& unknown) {
        const std::string& name = type_name_in(members);
        const Type* type = find_type(name);
        if (type == nullptr) {
            warn_once(fmt::format("no type of node is named {}", in_quotes(name)));
            unknown.push_back({"type", {name}});
            std::ranges::copy_if(members, std::back_inserter(unknown),
                                 [](const Member& member) { return !is_reserved_key(member.name, TypeKind::node); });
            return parent.add<Group>({}, read_options({}, members));
        }
        if (type->kind != TypeKind::node)
            fail("{} is a {}, not a node", type->name(), enum_names(type->kind).at(std::size_t(type->kind)));
        const std::unique_ptr<Object> object = type->properties->copy(*type->properties->defaults);
        const auto waiting = read_properties(*type, *object, members, unknown);
        const Node node = parent.add(*type, *object, read_options({}, members));
        for (const Member* member : waiting) references_.push_back({line_, node, nullptr, member});
        return node;
    }

    /// No node if the model has no such part.
    Node find_part(Node owner, const Value& key) {
        const Extras& extras = scene_.extras(locate(owner).id);
        if (const auto* name = key.get_if<std::string>()) {
            if (!extras.parts.model) return {};
            if (std::exchange(indexed_model_, extras.parts.model) != extras.parts.model) {
                part_numbers_.clear();
                for (std::size_t at = 0; at < extras.part_nodes.size(); ++at)
                    part_numbers_.emplace(indexed_model_->nodes[at].name, at);
            }
            const auto found = part_numbers_.find(*name);
            return found == part_numbers_.end() ? Node() : extras.part_nodes[found->second];
        }
        const auto number = at_place([] { return "\"part\""; }, [&] { return from_value<std::uint32_t>(key); });
        return number < extras.part_nodes.size() ? extras.part_nodes[number] : Node();
    }

    Node change_part(Node owner, const Value& key, const Value::Record& members, Value::Record& unknown) {
        const Node part = find_part(owner, key);
        if (!part) {
            // The model's file has changed. A group stands in, so that the entry and its children are not lost.
            warn_once(fmt::format("the model has no part {}", describe_value(key)));
            unknown.push_back({"part", key});
            std::ranges::copy_if(members, std::back_inserter(unknown), [](const Member& member) {
                return !is_reserved_key(member.name, TypeKind::node) || same_ignoring_case(member.name, "removed");
            });
            return owner.add<Group>({}, read_options({}, members));
        }
        if (const Value* removed = find_member(members, "removed"); removed != nullptr && from_value<bool>(*removed)) {
            removed_.push_back(part);
        }
        const Type& type = part.type();
        const std::unique_ptr<Object> object = type.properties->copy(part.properties(type));
        for (const Member* member : read_properties(type, *object, members, unknown))
            references_.push_back({line_, part, nullptr, member});
        part.set_properties(type, *object);
        part.set_options(read_options(part.options(), members));
        return part;
    }

    void attach(Node node, TypeKind list, const Value::Record& members, bool understood) {
        const std::string& name = type_name_in(members);
        const Type* type = find_type(name);
        if (type == nullptr) {
            warn_once(fmt::format("no type of behavior or effect is named {}", in_quotes(name)));
            scene_.extras_for(locate(node).id)
                .attachments.push_back(
                    std::make_shared<Attachment>(Attachment{.kind = list, .node = node, .unknown = members}));
            return;
        }
        if (type->kind != TypeKind::behavior && type->kind != TypeKind::effect)
            fail("{} is no behavior or effect", type->name());
        std::unique_ptr<Object> object = type->properties->copy(*type->properties->defaults);
        Value::Record unknown;
        const auto waiting = read_properties(*type, *object, members, unknown);
        const std::shared_ptr<Attachment> attachment = node.attach(*type, std::move(object)).lock();
        attachment->unknown = std::move(unknown);
        // A node of an unknown type lacks properties that its tweens may rightly name.
        if (type == &type_of<Tween>() && understood) tweens_.emplace_back(line_, attachment);
        for (const Member* member : waiting) references_.push_back({line_, node, attachment, member});
    }

    Node read_node(Node parent, const Value::Record& members) {
        Value::Record unknown;
        const Value* part = find_member(members, "part");
        const Node node =
            part != nullptr ? change_part(parent, *part, members, unknown) : add_node(parent, members, unknown);
        if (locate(parent).id == root_node) top_.push_back(node);

        if (const Value* material = find_member(members, "material")) {
            if (const auto* name = material->get_if<std::string>()) {
                node.use_material(*name);
            } else if (material->get_if<std::monostate>() == nullptr) {
                Value::Record rest;
                node.set_material(read_material(node.material(), *material, rest));
                if (!rest.empty()) unknown.push_back({"material", {std::move(rest)}});
            }
        }
        for (const auto& [key, kind] :
             {std::pair("behaviors", TypeKind::behavior), std::pair("effects", TypeKind::effect)}) {
            const Value* list = find_member(members, key);
            if (list == nullptr) continue;
            for (const Value& entry : detail::expect<Value::List>(*list, fmt::format("a list of {}", key))) {
                attach(node, kind, detail::expect<Value::Record>(entry, "an object with a \"type\""), unknown.empty());
            }
        }
        if (const Value* id = find_member(members, "id");
            id != nullptr && !ids_.emplace(describe_value(*id), node).second) {
            fail("another node has the id {} too", describe_value(*id));
        }
        if (!unknown.empty()) scene_.extras_for(locate(node).id).unknown = std::move(unknown);
        return node;
    }

    void resolve_references() {
        if (references_.empty()) return;
        std::map<std::string, Node, std::less<>> names;
        for (const Node top : top_) {
            names.emplace(top.name(), top);
            for (const Node node : top.descendants()) names.emplace(node.name(), node);
        }
        values_->find_node = [&](const Value& key) {
            if (const auto found = ids_.find(describe_value(key)); found != ids_.end()) return found->second;
            const auto* name = key.get_if<std::string>();
            if (name == nullptr) fail("expected the name or id of a node in the scene, not {}", describe_value(key));
            if (name->empty()) return Node();
            const auto found = names.find(*name);
            const Node node = found != names.end() ? found->second : scene_.node(root_node).find(*name);
            if (!node) fail("no node is named {}", in_quotes(*name));
            return node;
        };
        for (const auto& [line, node, attachment, member] : references_) {
            line_ = line;
            if (!node) continue;
            if (attachment) {
                values_->read_member(*attachment->type->properties, *attachment->value, *member, attachment->unknown);
                attachment->type->properties->check(*attachment->value);
                continue;
            }
            const Type& type = node.type();
            const std::unique_ptr<Object> object = type.properties->copy(node.properties(type));
            Value::Record unknown;
            values_->read_member(*type.properties, *object, *member, unknown);
            node.set_properties(type, *object);
            for (Member& rest : unknown) scene_.extras_for(locate(node).id).unknown.push_back(std::move(rest));
        }
    }

    SceneData& scene_;
    Source source_;
    std::optional<ValueReader> values_;
    std::uint32_t line_ = 1;
    std::vector<Node> top_;
    std::vector<Node> removed_;
    std::vector<Material> outranked_;  ///< By materials of their names in the library.
    std::vector<Reference> references_;
    std::vector<std::pair<std::uint32_t, std::shared_ptr<Attachment>>> tweens_;  ///< With their lines.
    std::map<std::string, Node> ids_;
    SharedModel indexed_model_;
    std::map<std::string_view, std::size_t> part_numbers_;
    Value::Record unknown_;
    std::set<std::string> warned_;
};

}  // namespace

bool is_reserved_key(std::string_view key, TypeKind kind) {
    if (kind != TypeKind::node) return same_ignoring_case(key, "type");
    return is_one_of(key, node_keys) || same_ignoring_case(key, "children") ||
           properties_of<NodeOptions>().find(key) != nullptr;
}

std::vector<Node> read_scene_file(SceneData& scene, const std::filesystem::path& file, LibraryNames names) {
    return SceneReader(scene, file).read(names);
}

}  // namespace dio
