#include "diorama/particles/node_particles.h"

#include <algorithm>
#include <unordered_map>

#include "diorama/core/fail.h"
#include "diorama/particles/source.h"

namespace dio {
namespace particles {
namespace {

constexpr const char* clone_tag = "particle";

void dress_like(Node original, Node copy) {
    if (const std::string name = original.used_material(); !name.empty()) {
        copy.use_material(name);
    } else if (original.type().make_mesh != nullptr) {
        copy.set_material(original.material());
    }
}

Node clone(Node master, Node parent) {
    std::unordered_map<Node, Node> copies{{master.parent(), parent}};
    std::vector<Node> originals = master.descendants();
    originals.insert(originals.begin(), master);
    for (const Node original : originals) {
        const auto above = copies.find(original.parent());
        // A model makes its own parts.
        if (above == copies.end() || (original != master && original.owner() != original)) continue;
        const Type& type = original.type();
        const Node copy =
            above->second.add(type, *type.properties->copy(original.properties(type)), original.options());
        dress_like(original, copy);
        copies.emplace(original, copy);
    }
    return copies.at(master);
}

struct Nursery {
    struct Life {
        double birth;
        std::uint64_t serial;
    };

    std::unordered_map<Node, Life> lives;
    std::vector<Node> pool;
    Node master;  ///< Of the pool.
    bool adopted = false;
    double now = 0;
    double waited = 0;
    std::uint64_t born = 0;
    // Shared, since one may be replaced while it runs.
    std::shared_ptr<std::function<void(Node)>> prepare;
    std::shared_ptr<std::function<void(Node, float, float)>> update;

    /// Clones that a scene file brought, or that are of another master, are of no use.
    void tidy(Node node, Node wanted) {
        if (std::exchange(adopted, true) && master == wanted) return;
        master = wanted;
        pool.clear();
        lives.clear();
        for (const Node child : node.children()) {
            if (child != wanted && child.has_tag(clone_tag)) child.remove();
        }
    }

    [[nodiscard]] std::vector<Node> living() const {
        std::vector<std::pair<std::uint64_t, Node>> numbered;
        for (const auto& [particle, life] : lives) {
            if (particle) numbered.emplace_back(life.serial, particle);
        }
        std::ranges::sort(numbered, {}, [](const auto& entry) { return entry.first; });
        std::vector<Node> nodes(numbered.size());
        std::ranges::transform(numbered, nodes.begin(), [](const auto& entry) { return entry.second; });
        return nodes;
    }

    void recycle(Node particle) {
        if (lives.erase(particle) == 0 || !particle) return;
        particle.set_visible(false);
        pool.push_back(particle);
    }

    Node spawn(Node node, double age) {
        const auto properties = node.get<NodeParticles>();
        tidy(node, properties.master);
        if (!master || std::ssize(lives) >= properties.most) return {};
        for (Node above = node; above; above = above.parent()) {
            if (above == master) fail("NodeParticles.master: it holds the particles' own node");
        }
        while (!pool.empty() && !pool.back()) pool.pop_back();
        if (pool.empty()) pool.push_back(clone(master, node));
        const Node particle = pool.back();
        pool.pop_back();
        NodeOptions options = master.options();
        options.name.clear();
        options.visible = true;
        options.tags.emplace_back(clone_tag);
        particle.set_options(options);
        dress_like(master, particle);
        lives.emplace(particle, Life{now - age, born++});
        if (const auto call = prepare; call && *call) (*call)(particle);
        return particle;
    }
};

class NurseryDriver final : public NodeDriver {
public:
    explicit NurseryDriver(const Driver* previous)
        : nursery(previous != nullptr ? static_cast<const NurseryDriver*>(previous)->nursery
                                      : std::make_shared<Nursery>()) {}

    [[nodiscard]] bool is_moving(const Object& properties) const override {
        const auto& given = unbox<NodeParticles>(properties);
        return !nursery->adopted || !nursery->lives.empty() || (given.master && given.interval > 0);
    }

    std::shared_ptr<Nursery> nursery;

private:
    void advance(Node& node, double seconds) override {
        const auto [master, interval, life, most] = node.get<NodeParticles>();
        nursery->tidy(node, master);
        nursery->now += seconds;
        std::erase_if(nursery->lives, [](const auto& entry) { return !entry.first; });
        for (const Node particle : nursery->living()) {
            if (life > 0 && nursery->now - nursery->lives.at(particle).birth >= life) nursery->recycle(particle);
        }
        if (interval > 0) {
            const double due = std::floor((nursery->waited + seconds) / interval);
            nursery->waited = std::max(nursery->waited + seconds - due * interval, 0.0);
            for (int later = static_cast<int>(std::min<double>(due, most)) - 1; later >= 0 && node; --later) {
                const double age = nursery->waited + later * double{interval};
                if ((life == 0 || age < life) && !nursery->spawn(node, age)) break;
            }
        }
        const auto update = nursery->update;
        if (!update || !*update) return;
        for (const Node particle : nursery->living()) {
            const auto found = nursery->lives.find(particle);
            if (!particle || found == nursery->lives.end()) continue;
            const double age = nursery->now - found->second.birth;
            (*update)(particle, static_cast<float>(age), static_cast<float>(std::min(age, seconds)));
        }
    }
};

/// Shared, since a call of the program's may remove the node.
std::shared_ptr<Nursery> nursery_of(Node node) {
    return driver_of<NurseryDriver>(node, type_of<NodeParticles>()).nursery;
}

}  // namespace
}  // namespace particles

void NodeParticles::describe(PropertyList<NodeParticles>& list) {
    list.name("NodeParticles", "Particles that are clones of a node, from a pool.");
    list.add("master", &NodeParticles::master, "The node to clone.");
    list.add("interval", &NodeParticles::interval, "Seconds between births; 0 for none.", particles::amounts);
    list.add("life", &NodeParticles::life, "Seconds; 0 for no limit.", particles::amounts);
    list.add("most", &NodeParticles::most, "Alive at once.", {.at_least = 0, .at_most = 100'000});
}

std::shared_ptr<Driver> make_driver(const NodeParticles& /*particles*/, const Driver* previous) {
    return std::make_shared<particles::NurseryDriver>(previous);
}

Node Calls<NodeParticles>::spawn() const { return particles::nursery_of(*this)->spawn(*this, 0); }

void Calls<NodeParticles>::recycle(Node particle) const { particles::nursery_of(*this)->recycle(particle); }

std::vector<Node> Calls<NodeParticles>::living() const { return particles::nursery_of(*this)->living(); }

void Calls<NodeParticles>::on_birth(std::function<void(Node)> prepare) const {
    particles::nursery_of(*this)->prepare = std::make_shared<decltype(prepare)>(std::move(prepare));
}

void Calls<NodeParticles>::on_step(std::function<void(Node, float, float)> update) const {
    particles::nursery_of(*this)->update = std::make_shared<decltype(update)>(std::move(update));
}

}  // namespace dio
