#include "diorama/formats/egg.h"

#include <zlib.h>

#include <algorithm>

#include "diorama/asset/files.h"
#include "diorama/asset/mesh_tools.h"
#include "diorama/core/code_pages.h"
#include "diorama/core/fail.h"
#include "diorama/core/text.h"
#include "diorama/formats/binary.h"
#include "diorama/formats/egg_clips.h"
#include "diorama/formats/egg_pool.h"

namespace dio::egg {
namespace {

constexpr std::size_t deepest_file = 8;
constexpr std::size_t most_files = 4096;
constexpr std::size_t most_copies = std::size_t{1} << 20U;

Source inflated(const Source& source) {
    for (std::size_t room = 16 * source.bytes.size(); room < 2 * largest_file_bytes; room *= 2) {
        std::string text(room, 0);
        uLongf size = room;
        const int status =
            uncompress(reinterpret_cast<Bytef*>(text.data()), &size, unsigned_bytes(source.bytes), source.bytes.size());
        text.resize(size);
        if (status == Z_OK) return {source.name, source.path, std::move(text)};
        if (status != Z_BUF_ERROR || room == 0) break;
    }
    fail("{}: its compressed data is damaged or cut short", source.name);
}

std::optional<Topology> topology_of(const Entry& entry) {
    if (entry.is("Polygon") || entry.is("TriangleStrip") || entry.is("TriangleFan")) return Topology::triangles;
    if (entry.is("Line")) return Topology::lines;
    return entry.is("PointLight") ? std::optional(Topology::points) : std::nullopt;
}

bool is_group(const Entry& entry) { return entry.is("Group") || entry.is("Instance") || entry.is("Joint"); }

/// What a group hands down.
struct Setting {
    std::uint32_t node = 0;
    Affine placement{};  ///< In the file's space, with the joints as they were bound.
    Affine frame{};      ///< The space of the vertices: the file's, or that of the nearest instance.
    Look look{};
    bool hidden = false;
};

/// The primitives that lie directly in a group.
struct Primitives {
    Setting setting;
    std::vector<const Entry*> entries{};
};

struct Batch {
    std::uint32_t material;
    std::size_t pool;
    Topology topology;
    auto operator<=>(const Batch&) const = default;
};

/// Shared by a file and those that it includes.
struct Totals {
    std::size_t files = 0;
    std::size_t copies = 0;
};

void read_into(const Source& source, std::uint32_t parent, const Axes* outer, std::size_t depth, Totals& totals,
               ModelData& model);

class Reader {
public:
    Reader(const Source& source, Totals& totals, ModelData& model)
        : document_(source), axes_(Axes::of(document_)), totals_(totals), model_(model), materials_(document_, model) {}

    void read(std::uint32_t parent, const Axes* outer, std::size_t depth) {
        Transform upright = axes_.upright();
        if (outer != nullptr) upright = decompose(relative_to(to_affine(outer->upright()), to_affine(upright)));
        const std::uint32_t top = model_.add({.parent = parent, .transform = upright});
        read_children(document_.top(), {.node = top});
        for (const auto& [setting, reference] : memberships_) add_membership(setting, *reference);
        add_meshes();
        if (!skin_.joints.empty()) model_.skins.push_back(std::move(skin_));
        if (has_nurbs_) warn("{}: read without its NURBS and patches", document_.source().name);
        read_clips(document_, top, joints_, model_);
        for (const auto& [node, entry] : includes_) {
            if (entry->is("Ref")) copy_group(*entry, node);
            if (entry->is("File")) include(*entry, node, depth);
        }
    }

private:
    void read_children(const Entry& group, const Setting& setting) {
        Primitives primitives{setting};
        const Entry* sequence = group.find("Switch");
        bool past_first = false;
        for (const Entry& entry : group.children) {
            if (entry.is("Texture") || entry.is("Material")) materials_.define(entry);
            if (entry.is("VertexPool")) {
                pool_names_[std::string(entry.name)] = pools_.size();
                pools_.emplace_back(document_, entry);
            }
            if (entry.is("VertexRef") && group.is("Joint")) memberships_.emplace_back(setting, &entry);
            if ((entry.is("Ref") || entry.is("File")) && !setting.hidden) includes_.emplace_back(setting.node, &entry);
            if (topology_of(entry) && !setting.hidden) primitives.entries.push_back(&entry);
            has_nurbs_ = has_nurbs_ || entry.is("NURBSSurface") || entry.is("NURBSCurve") || entry.is("Patch");
            if (!is_group(entry)) continue;
            read_group(entry, setting, past_first);
            past_first = sequence != nullptr && sequence->text() != "0";
        }
        if (!primitives.entries.empty()) primitives_.push_back(std::move(primitives));
    }

    void read_group(const Entry& group, Setting setting, bool hidden) {
        const Entry* transform = group.find("Transform");
        const Entry* rest = group.find("DefaultPose");
        const Affine local = transform == nullptr ? Affine{} : document_.transform(*transform);
        const Transform pose = decompose(rest == nullptr ? local : document_.transform(*rest));
        setting.node = model_.add({.name = utf8_or_western(group.name), .parent = setting.node, .transform = pose});
        const Affine outer = setting.placement;
        setting.placement = outer * to_affine(decompose(local));
        if (group.is("Instance") || (group.find("Billboard") != nullptr && group.find("BillboardCenter") == nullptr))
            setting.frame = is_sheared(local) ? outer * local : setting.placement;
        inherit(group, setting.look);
        setting.hidden = setting.hidden || hidden || is_unseen(group);
        if (group.is("Joint")) joints_.try_emplace(group.name, setting.node);
        groups_.try_emplace(std::string(group.name), setting.node);
        read_children(group, setting);
    }

    /// Shapes for collisions alone, and all but the finest level of detail.
    [[nodiscard]] bool is_unseen(const Entry& group) const {
        const Entry* collide = group.find("Collide");
        if (collide != nullptr && lower_case(collide->text()).find("keep") == std::string::npos) return true;
        const Entry* type = group.find("ObjectType");
        constexpr std::array<std::string_view, 8> solids{"barrier", "trigger", "trigger-sphere", "sphere",
                                                         "tube",    "floor",   "bubble",         "backstage"};
        if (type != nullptr && std::ranges::count(solids, lower_case(type->text())) > 0) return true;
        const Entry* condition = group.find("SwitchCondition");
        const Entry* distance = condition == nullptr ? nullptr : condition->find("Distance");
        return (distance != nullptr && document_.numbers(*distance, 2).y > 0) ||
               same_ignoring_case(group.scalar("visibility"), "hidden");
    }

    [[nodiscard]] std::size_t pool_of(const Entry& reference) const {
        const Entry* name = reference.find("Ref");
        const auto found = name == nullptr ? pool_names_.end() : pool_names_.find(name->text());
        if (found == pool_names_.end()) document_.fail_at(reference.tag, "it names no vertex pool of this file");
        return found->second;
    }

    /// Null where a scale of zero leaves no way back.
    static std::optional<Affine> seen_from(const Affine& outer, const Affine& inner) {
        return std::isnormal(determinant(outer.basis)) ? std::optional(relative_to(outer, inner)) : std::nullopt;
    }

    std::size_t joint_for(const Setting& setting) {
        const auto [joint, is_new] = skin_places_.try_emplace(setting.node, skin_.joints.size());
        if (is_new) {
            if (skin_.joints.size() == most_joints)
                fail("{}: a skin may have {} joints at most", document_.source().name, most_joints);
            skin_.joints.push_back(setting.node);
            skin_.inverse_binds.push_back(seen_from(setting.placement, {}).value_or(Affine{}));
        }
        return joint->second;
    }

    void add_membership(const Setting& setting, const Entry& reference) {
        Pool& pool = pools_[pool_of(reference)];
        double weight = 1;
        for (const Entry& child : reference.children) {
            if (same_ignoring_case(child.name, "membership")) weight = document_.numbers(child, 1).x;
        }
        pool.data.influences.resize(pool.data.positions.size());
        for (const std::string_view number : reference.words)
            pool.data.influences[pool.vertex(number)].add(joint_for(setting), static_cast<float>(weight));
    }

    std::map<Batch, Faces> sort_faces(const Primitives& primitives) {
        std::map<Batch, Faces> batches;
        std::vector<std::uint32_t> vertices;
        for (const Entry* entry : primitives.entries) {
            const Entry* reference = entry->find("VertexRef");
            if (reference == nullptr) continue;
            const std::size_t index = pool_of(*reference);
            Pool& pool = pools_[index];
            vertices.clear();
            for (const std::string_view number : reference->words) {
                vertices.push_back(pool.vertex(number));
                // A vertex that no joint claims stays with its group.
                if (!pool.data.influences.empty() && pool.data.influences[vertices.back()].count() == 0)
                    pool.data.influences[vertices.back()].add(joint_for(primitives.setting), 1);
            }
            Look look = materials_.look_of(*entry, primitives.setting.look);
            look.see_through = pool.is_see_through(*entry, vertices);
            const Finish& finish = materials_.finish(look);
            const Topology topology = *topology_of(*entry);
            Faces& faces = batches[{finish.material, index, topology}];
            faces.topology = topology;
            pool.add_faces(*entry, vertices, finish, axes_.left_handed, faces);
        }
        return batches;
    }

    void add_meshes() {
        std::vector<FaceMesher> meshers;
        meshers.reserve(pools_.size());
        for (const Pool& pool : pools_) meshers.emplace_back(pool.data);
        for (const Primitives& primitives : primitives_) {
            const Setting& setting = primitives.setting;
            std::map<Batch, Faces> batches = sort_faces(primitives);
            for (auto& [batch, faces] : batches) {
                if (faces.corners.empty()) continue;
                const bool skinned = !pools_[batch.pool].data.influences.empty();
                ModelSurface surface = meshers[batch.pool].build(std::move(faces), batch.material);
                move_into(surface, skinned ? Affine{} : setting.placement, setting.frame);
                const bool alone = batches.size() == 1 && surface.origin == DVec3(0);
                const std::string& name = model_.materials[batch.material].name;
                ModelNode& node =
                    model_.nodes[alone ? setting.node
                                       : model_.add(
                                             {.name = name, .parent = setting.node, .transform = {surface.origin}})];
                node.mesh = surface.mesh;
                node.material = batch.material;
                node.skin = skinned ? static_cast<std::uint32_t>(model_.skins.size()) : no_index;
            }
        }
    }

    void move_into(ModelSurface& surface, const Affine& placement, const Affine& frame) const {
        const std::optional<Affine> move = placement == frame ? std::nullopt : seen_from(placement, frame);
        if (!move) return;
        Mesh mesh = surface.mesh->data();
        const bool far_out = surface.origin != DVec3(0);
        transform(mesh, far_out ? Affine{move->basis} : *move);
        if (far_out) surface.origin = move->apply(surface.origin);
        surface.mesh = at_place([&] { return document_.source().name; }, [&] { return SharedMesh(std::move(mesh)); });
    }

    void copy_group(const Entry& reference, std::uint32_t parent) {
        const auto group = groups_.find(reference.text());
        if (group == groups_.end())
            document_.fail_at(reference.tag, fmt::format("{} is not defined", in_quotes(reference.text())));
        for (; listed_ < model_.nodes.size(); ++listed_) children_[model_.nodes[listed_].parent].push_back(listed_);
        std::vector<std::pair<std::uint32_t, std::uint32_t>> waiting{{group->second, parent}};
        for (std::size_t next = 0; next < waiting.size(); ++next) {
            if (++totals_.copies > most_copies)
                document_.fail_at(reference.tag, fmt::format("instances may copy {} groups at most", most_copies));
            const auto [original, holder] = waiting[next];
            const std::uint32_t copy = model_.add(model_.nodes[original]);
            model_.nodes[copy].parent = holder;
            for (const std::uint32_t child : children_[original]) waiting.emplace_back(child, copy);
        }
    }

    void include(const Entry& entry, std::uint32_t parent, std::size_t depth) {
        if (depth == deepest_file || ++totals_.files > most_files)
            document_.fail_at(entry.tag,
                              fmt::format("a file may include {} others, {} deep, at most", most_files, deepest_file));
        Neighbors neighbors(document_.source(), model_);
        const auto path = neighbors.find(extension_of(entry.text()).empty() ? entry.text() + ".egg" : entry.text());
        if (path) read_into(Source::open(*path), parent, &axes_, depth + 1, totals_, model_);
    }

    Document document_;
    Axes axes_;
    Totals& totals_;
    ModelData& model_;
    Materials materials_;
    std::vector<Pool> pools_;
    std::map<std::string, std::size_t> pool_names_;
    std::map<std::string, std::uint32_t> groups_;
    std::map<std::string_view, std::uint32_t> joints_;
    std::vector<Primitives> primitives_;
    std::vector<std::pair<Setting, const Entry*>> memberships_;
    std::vector<std::pair<std::uint32_t, const Entry*>> includes_;
    Skin skin_;
    std::map<std::uint32_t, std::size_t> skin_places_;
    std::map<std::uint32_t, std::vector<std::uint32_t>> children_;  ///< Of the first `listed_` nodes.
    std::uint32_t listed_ = 0;
    bool has_nurbs_ = false;
};

void read_into(const Source& source, std::uint32_t parent, const Axes* outer, std::size_t depth, Totals& totals,
               ModelData& model) {
    const std::optional<Source> text =
        extension_of(source.path) == ".pz" ? std::optional(inflated(source)) : std::nullopt;
    Reader(text ? *text : source, totals, model).read(parent, outer, depth);
}

}  // namespace
}  // namespace dio::egg

namespace dio {

ModelData read_egg(const Source& source) {
    ModelData model;
    egg::Totals totals;
    egg::read_into(source, no_index, nullptr, 0, totals, model);
    return model;
}

}  // namespace dio
