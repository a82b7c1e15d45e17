#include "diorama/scene/driving.h"

#include "diorama/scene/driver.h"
#include "diorama/scene/parts.h"
#include "diorama/world/pose.h"

namespace dio {
namespace {

thread_local std::map<NodeId, Ride>* heard_rides = nullptr;

template <class Visit>
void for_each_driven(const SceneData& scene, const Visit& visit) {
    scene.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.make_driver == nullptr) return;
        for (const auto [id, content_id] : list) {
            const Content& content = scene.contents[content_id];
            visit(id, *content.driver, *content.value);
        }
    });
}

void settle_nodes(SceneData& scene) {
    // The list is copied first, since the calls may change it.
    std::vector<Node>& nodes = scene.settling_nodes;
    nodes.clear();
    scene.contents.for_each_list([&](const Type& type, std::span<const Contents::Listed> list) {
        if (type.settle == nullptr) return;
        for (const Contents::Listed& listed : list) nodes.push_back(scene.node(listed.node));
    });
    for (Node node : nodes) {
        if (!node) continue;
        const Content& content = scene.content(locate(node).id);
        content.type->settle(*std::shared_ptr(content.value), node);
    }
}

}  // namespace

Driven driven(Node node, const Type& type) {
    static_cast<void>(node.properties(type));
    const auto [scene, id] = locate(node);
    return {*scene.content(id).driver, *scene.content(id).value};
}

Driven drive(Node node, const Type& type) {
    SceneData& scene = locate(node).scene;
    scene.check_changeable();
    scene.world.note_change();
    return driven(node, type);
}

void report_ride(Node rider, Node owner, std::uint32_t rig_node) {
    if (heard_rides != nullptr && &rider.scene() == &owner.scene())
        heard_rides->insert_or_assign(locate(rider).id, Ride{locate(owner).id, rig_node});
}

std::map<NodeId, Ride> find_rides(SceneData& scene) {
    std::map<NodeId, Ride> rides;
    const ScopedValue guard(heard_rides, &rides);
    scene.world.note_change();
    scene.update();
    return rides;
}

void step_drivers(SceneData& scene, double seconds) {
    std::vector<Node> ended;
    bool any_follows = false;
    for_each_driven(scene, [&](NodeId id, Driver& driver, Object& properties) {
        const Driver::Step step = driver.step(properties, seconds);
        if (step != Driver::Step::still) scene.world.note_change();
        any_follows = any_follows || driver.follows;
        if (step == Driver::Step::ended) ended.push_back(scene.node(id));
    });
    for (Node node : ended) {
        if (!node) continue;
        const std::shared_ptr<Driver> driver = scene.content(locate(node).id).driver;
        driver->end(node);
    }
    if (!any_follows || scene.owner == nullptr) return;
    for_each_driven(scene, [](NodeId, Driver& driver, Object& properties) {
        if (driver.follows) driver.follow(properties);
    });
}

bool has_moving_drivers(const SceneData& scene) {
    bool moving = false;
    for_each_driven(scene, [&](NodeId, const Driver& driver, const Object& properties) {
        moving = moving || driver.is_moving(properties);
    });
    return moving;
}

void settle(SceneData& scene) {
    const ScopedValue guard(scene.settling, true);
    if (scene.world.has_news() || scene.settled_revision != scene.world.revision()) {
        for_each_driven(scene, [&](NodeId id, Driver& driver, Object& properties) {
            if (driver.follows) driver.follow(properties);
            const Pose* pose = driver.parts.pose.get();
            if (pose != nullptr && (pose->reach_stale() || !pose->rig().fixtures().empty())) pose_parts(scene, id);
        });
        scene.attachments.for_each_settler([](Attachment& attachment) {
            Node node = attachment.node;
            attachment.type->settle(*attachment.value, node);
        });
    }
    // These run every time, since a camera's target may lie in another scene.
    settle_nodes(scene);
}

}  // namespace dio
