#include "diorama/particles/spring.h"

#include <algorithm>

#include "diorama/asset/texture.h"
#include "diorama/core/fail.h"
#include "diorama/particles/dice.h"

namespace dio::particles {
namespace {

/// Picks items in proportion to their weights, and a spot on each.
template <class Weight, class Spot>
std::vector<Vec3> pick_spots(std::size_t items, std::size_t wanted, const Weight& weight, const Spot& spot) {
    double total = 0;
    for (std::size_t item = 0; item < items; ++item) total += weight(item);
    std::vector<Vec3> spots;
    if (!(total > 0)) return spots;
    Dice dice(0, 0);
    double due = 0;
    for (std::size_t item = 0; item < items; ++item) {
        due += weight(item) / total * static_cast<double>(wanted);
        while (static_cast<double>(spots.size()) + 0.5 < due) spots.push_back(spot(item, dice));
    }
    return spots;
}

/// From -1 to 1 in X and Y.
std::vector<Vec3> spots_on(const Image& mask) {
    const auto width = static_cast<std::size_t>(mask.width());
    const auto weight = [&](std::size_t at) { return luminance(premultiplied(mask.pixels()[at])); };
    return pick_spots(mask.pixels().size(), 32768, weight, [&](std::size_t at, Dice& dice) {
        const Vec2 pixel = Vec2(at % width, at / width) + Vec2(dice.in_box()) / 2.0F + 0.5F;
        const Vec2 share = pixel / Vec2(mask.width(), mask.height());
        return Vec3(2 * share.x - 1, 1 - 2 * share.y, dice.either_way());
    });
}

std::vector<Vec3> spots_on(const Mesh& mesh) {
    if (mesh.topology != Topology::triangles) return mesh.positions;
    const auto corner = [&](std::size_t triangle, std::size_t which) {
        const std::size_t at = 3 * triangle + which;
        return mesh.positions[mesh.indices.empty() ? at : mesh.indices[at]];
    };
    const auto area = [&](std::size_t at) {
        return length(cross(DVec3(corner(at, 1) - corner(at, 0)), DVec3(corner(at, 2) - corner(at, 0))));
    };
    const std::size_t corners = mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
    return pick_spots(corners / 3, 2048, area, [&](std::size_t at, Dice& dice) {
        const float down = std::sqrt(dice.share());
        return glm::mix(corner(at, 0), glm::mix(corner(at, 1), corner(at, 2), dice.share()), down);
    });
}

/// The triangles of a model's parts as they stand, in the model's space.
Mesh surface_of(Node model) {
    Mesh surface;
    for (const Node part : model.descendants()) {
        const SharedMesh shared = part.owner() == model ? part.mesh() : SharedMesh();
        if (!shared || shared->data().topology != Topology::triangles) continue;
        const Mesh& mesh = shared->data();
        const DMat4 to_model = model.inverse_world_matrix() * part.world_matrix();
        const std::size_t corners = mesh.indices.empty() ? mesh.positions.size() : mesh.indices.size();
        for (std::size_t at = 0; at < corners; ++at) {
            const Vec3& position = mesh.positions[mesh.indices.empty() ? at : mesh.indices[at]];
            surface.positions.emplace_back(to_model * glm::dvec4(position, 1));
        }
    }
    return surface;
}

Motion motion_of(const Emitter& emitter) { return {emitter.acceleration, emitter.drag, emitter.life}; }

}  // namespace

Spring::Spring(Emitter emitter, const std::optional<Flames>& flames, const Driver* previous)
    : state(previous != nullptr ? static_cast<const Spring*>(previous)->state : std::make_shared<State>()),
      emitter_(std::move(emitter)),
      flames_(flames) {
    if (emitter_.interval > 0 && emitter_.life / emitter_.interval > most_particles * 1.0001F) {
        fail("{}: a life of {} s with an interval of {} s makes more than {} particles", flames ? "Fire" : "Emitter",
             emitter_.life, emitter_.interval, most_particles);
    }
    state->swarm.set_motion(motion_of(emitter_));
    state->waited = std::min<double>(state->waited, emitter_.interval);
    if (!emitter_.emitting || emitter_.interval == 0) state->last_origin.reset();
}

bool Spring::is_moving(const Object& /*properties*/) const {
    return (emitter_.emitting && emitter_.interval > 0) || state->swarm.size() > 0;
}

Affine Spring::prepare(Node node) {
    const Node parent = node.parent();
    const bool on_surface = flames_ && flames_->on_surface;
    if (on_surface && parent.type().has_parts()) {
        // A model gets new parts when it gets another file.
        const std::vector<Node> children = parent.children();
        const auto part = std::ranges::find(children, parent, &Node::owner);
        if (part != children.end()) {
            if (std::exchange(state->spots_part, *part) != *part) state->spots = spots_on(surface_of(parent));
            state->spots_of.reset();
            return parent.world_transform();
        }
    }
    if (std::exchange(state->spots_part, {})) state->spots.clear();
    const SharedMesh mesh = on_surface ? parent.mesh() : SharedMesh();
    std::shared_ptr<const Asset> shape = emitter_.mask;
    if (mesh) shape = mesh;
    if (shape != state->spots_of) {
        state->spots.clear();
        if (shape) state->spots = mesh ? spots_on(mesh->data()) : spots_on(emitter_.mask->decoded()->image);
        state->spots_of = shape;
    }
    return (mesh ? parent : node).world_transform();
}

Vec3 Spring::start_velocity(Node node) const {
    if (!emitter_.local_velocity) return emitter_.velocity;
    const Vec3 turned = node.world_transform().basis * emitter_.velocity;
    return length(turned) > 0 ? normalize(turned) * length(emitter_.velocity) : turned;
}

void Spring::give_birth(const Affine& space, const Vec3& velocity, float age) {
    Dice dice(emitter_.seed, state->born++);
    const std::vector<Vec3>& spots = state->spots;
    if (state->swarm.size() >= most_particles || (emitter_.mask && spots.empty())) return;
    Vec3 spot = flames_ ? Vec3(0) : dice.in_box();
    if (!spots.empty())
        spot = spots[static_cast<std::size_t>(double{dice.share()} * static_cast<double>(spots.size()))];
    Vec3 way = velocity + dice.in_ball() * emitter_.velocity_spread;
    Vec3 offset = space.basis * (flames_ ? spot : spot * emitter_.spread_range * emitter_.position_spread);
    if (flames_) {
        const Vec3 scatter = dice.in_ball() * Vec3(1, 0.5F, 1) * flames_->radius;
        // Flames stand a little off their surface, and draw together as they rise.
        if (length(offset) > 0) offset += normalize(offset) * (0.5F * emitter_.size);
        way -= (0.8F * scatter + 0.3F * offset) * Vec3(1, 0, 1) / emitter_.life;
        offset += scatter;
        way.y += flames_->burst * (0.3F + 0.7F * dice.share());
        offset += dice.on_level_ring() * flames_->crown;
    }
    state->swarm.add(space.origin + DVec3(offset), way, age);
}

void Spring::advance(Node& node, double seconds) {
    Affine space = prepare(node);
    const DVec3 origin = space.origin;
    state->swarm.advance(seconds, origin);
    if (!emitter_.emitting || emitter_.interval == 0 || seconds == 0) return;

    const DVec3 back = (std::exchange(state->last_origin, origin).value_or(origin) - origin) / seconds;
    const double interval = emitter_.interval;
    const double due = std::floor((state->waited + seconds) / interval);
    state->waited = std::clamp(state->waited + seconds - due * interval, 0.0, interval);
    // In a long step, some are born and die unseen.
    const double living = std::clamp(std::ceil((emitter_.life - state->waited) / interval), 0.0, due);
    state->born += static_cast<std::uint64_t>(std::min(due - living, 1e18));
    const Vec3 velocity = start_velocity(node);
    for (auto later = static_cast<int>(living) - 1; later >= 0; --later) {
        const double age = std::min(state->waited + later * interval, seconds);
        space.origin = origin + back * age;
        give_birth(space, velocity, static_cast<float>(age));
    }
}

void Spring::burst(Node node, int count) {
    if (count < 0 || state->swarm.size() + count > most_particles)
        fail("Emitter.burst: {} particles; there is room for 0 to {}", count, most_particles - state->swarm.size());
    const Affine space = prepare(node);
    const Vec3 velocity = start_velocity(node);
    state->swarm.advance(0, space.origin);
    for (int at = 0; at < count; ++at) give_birth(space, velocity, 0);
}

std::vector<Particle> Spring::particles(const DVec3& shift) const {
    std::vector<Particle> all(state->swarm.size());
    for (std::size_t at = 0; at < all.size(); ++at) {
        all[at] = state->swarm.at(at);
        all[at].position += shift;
    }
    return all;
}

void Spring::add_layers(Frame& frame, const Affine& /*placement*/, const DVec3& shift,
                        std::vector<Layer>& layers) const {
    if (emitter_.look == ParticleLook::custom) {
        if (state->draw) state->draw(frame, particles(shift));
        return;
    }
    const float stretch = flames_ ? flames_->stretch : 1;
    const double reach = emitter_.size * (1 + emitter_.size_spread) * std::max(emitter_.growth, 1.0F) *
                         std::max(stretch, 1.0F) * std::sqrt(emitter_.aspect + 1 / emitter_.aspect);
    const Aabb box = state->swarm.box();
    layers.push_back({.look = emitter_,
                      .stretch = stretch,
                      .box = {box.min + shift - reach, box.max + shift + reach},
                      .count = state->swarm.size(),
                      .fill = [this, shift, &lens = frame.lens()](std::span<Speck> specks, std::uint32_t layer) {
                          state->swarm.fill(lens.eye - shift, layer, specks);
                          if (emitter_.look == ParticleLook::line) state->swarm.aim(lens, specks);
                      }});
}

Aabb reach_of(const Emitter& emitter) {
    const Motion motion = motion_of(emitter);
    Aabb box;
    for (const float share : {0.0F, 0.25F, 0.5F, 0.75F}) {
        const float age = share * emitter.life;
        const DVec3 center(motion.offset(emitter.velocity, age));
        const DVec3 half(glm::abs(emitter.spread_range) * emitter.position_spread + emitter.size +
                         emitter.velocity_spread * age / (2 + 2 * emitter.drag * age));
        box.add(Aabb{center - half, center + half});
    }
    return box;
}

}  // namespace dio::particles
