#pragma once

#include <map>
#include <set>

#include "diorama/core/timers.h"
#include "diorama/formats/file_cache.h"
#include "diorama/formats/model_data.h"
#include "diorama/scene/attachments.h"
#include "diorama/scene/contents.h"
#include "diorama/scene/copies.h"
#include "diorama/scene/debug_lines.h"
#include "diorama/scene/handles.h"

// The inside of a scene, for the sources of this folder.
namespace dio {

/// What most nodes of a large scene do without.
struct Extras {
    std::string name;
    std::vector<std::string> tags;
    std::vector<std::shared_ptr<Attachment>> attachments;
    /// Of a node with parts: their description, and the nodes that were made from it.
    Parts parts;
    std::vector<Node> part_nodes;
    /// Of a part: the node that made it, and its index in that description.
    NodeId owner = no_node;
    std::uint32_t part = no_index;
    Value::Record unknown;  ///< What a scene file said of it and the engine does not know.
};

struct SceneData {
    struct Slot {
        ContentId content;
        std::uint32_t extras;  ///< 0 for none.
        Vec3 angles;           ///< As it was added with. They count only while they give the node's rotation.
    };
    /// The nodes that have one name. While there is just one, `mixed` is its id.
    struct Namesakes {
        std::uint32_t count = 0;
        NodeId mixed = 0;  ///< All their ids, combined with exclusive or.
    };

    explicit SceneData(Scene& scene);
    /// Makes all handles stale, and ends all callbacks. The memory stays until those under way have returned.
    void close();

    [[nodiscard]] Node node(NodeId id) const {
        return id == no_node ? Node() : Node({handles.index_of(id), world.generation(id)});
    }
    [[nodiscard]] const Content& content(NodeId id) const { return contents[slots[id].content]; }
    [[nodiscard]] const Extras& extras(NodeId id) const { return extras_pool[slots[id].extras]; }
    /// Makes them if the node has none, which moves those of other nodes.
    Extras& extras_for(NodeId id);
    /// Copies are in the world's tree, but no Node ever names one.
    [[nodiscard]] bool is_copy(NodeId id) const { return slots[id].content == copy_content; }
    [[nodiscard]] bool is_part(NodeId id) const { return extras(id).owner != no_node; }
    /// The nearest node that a program can name.
    [[nodiscard]] NodeId named_by(NodeId id) const { return is_copy(id) ? world.hierarchy().parent(id) : id; }

    /// Takes over one use of the content, unless it throws.
    NodeId create(NodeId parent, ContentId content, const Transform& transform);
    /// With all that is below it.
    void destroy(NodeId top);
    void detach(Attachment& attachment);
    void rename(NodeId id, std::string name);
    /// The name must be new.
    MaterialId add_to_library(const std::string& name, const Material& material);
    /// Removes all but the first few.
    void shorten_library(std::size_t count);
    /// Empty unless the material is the library's.
    [[nodiscard]] std::string_view library_name(MaterialId material) const;
    /// If the scene was loaded from this file, the file now stands for all that was written to it.
    void note_save(const std::filesystem::path& file);
    /// Brings all that follows something, the copies and the world up to date.
    void update();
    /// Throws inside a render pass, when meshes and materials must stay where they are.
    void check_changeable() const {
        if (in_pass) [[unlikely]]
            fail_in_pass();
    }

    Scene* owner;  ///< Null once closed.
    Handles handles;
    World world;
    Contents contents{world.looks()};
    FlatArray<Slot> slots;
    Pool<Extras> extras_pool;
    ContentId copy_content = 0;
    tsl::robin_map<std::string, Namesakes> names;
    std::set<NodeId> with_axes;
    std::map<std::string, MaterialId, std::less<>> library;
    std::vector<std::string> library_order;
    std::vector<std::filesystem::path> texture_paths;
    Attachments attachments;
    Copies copies;
    DebugLines debug_lines;
    Timers timers;
    double time = 0;
    bool stepping = false;
    bool in_pass = false;
    bool settling = false;
    std::uint64_t settled_revision = 0;
    std::vector<Node> settling_nodes;
    /// Of the scene files that were loaded: their paths, and the top-level members that the engine does not know.
    std::vector<std::filesystem::path> files;
    std::map<std::filesystem::path, std::vector<Node>> nodes_by_file;  ///< Those at the top.
    std::map<std::filesystem::path, FileStamps> own_saves;             ///< As this scene last wrote them.
    /// The materials that each script took from the library with `like`.
    std::map<std::filesystem::path, std::set<std::string>> bases_by_file;
    Value::Record unknown;
    std::map<std::string, Value::Record, std::less<>> unknown_in_library;

private:
    void destroy_leaf(NodeId id);
    [[noreturn]] static void fail_in_pass();
};

/// A live node.
struct Located {
    SceneData& scene;
    NodeId id;
};

[[noreturn]] void fail_stale(Node node, const char* call);
[[noreturn]] void fail_root(const char* call);

/// Its scene, or null if it is stale.
[[nodiscard]] inline SceneData* find_scene(Node node, NodeId& id) {
    const NodeHandle handle = node.handle();
    const Handles::Page& page = Handles::page_of(handle);
    if (handle.generation <= page.spent.load(std::memory_order_relaxed)) return nullptr;
    id = page.first + (handle.index & Handles::page_mask);
    return page.scene->world.generation(id) == handle.generation ? page.scene : nullptr;
}

/// Throws if the node is stale.
[[nodiscard]] inline Located locate(Node node, const char* call = __builtin_FUNCTION()) {
    NodeId id = 0;
    SceneData* scene = find_scene(node, id);
    if (scene == nullptr) [[unlikely]]
        fail_stale(node, call);
    return {*scene, id};
}

/// Throws for the root too, which cannot be changed.
[[nodiscard]] inline Located locate_to_edit(Node node, const char* call = __builtin_FUNCTION()) {
    const Located found = locate(node, call);
    if (found.id == root_node) [[unlikely]]
        fail_root(call);
    return found;
}

}  // namespace dio
