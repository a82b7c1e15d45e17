#include "diorama/render/shadow_maps.h"

namespace dio {
namespace {

void append_choice(const Choice& from, Choice& to) {
    for (const NodeId node : from.nodes) to.nodes.push_back(node);
    for (const std::uint32_t at : from.loose) to.loose.push_back(at);
}

Lens with_whole_window(Lens lens) {
    lens.window = Lens().window;
    return lens;
}

std::uint64_t signature_of(std::span<const Section> sections, const ViewSettings& settings) {
    Hash hash;
    hash.add_number(settings.quality.detail_error).add(settings.face_culling ? 1 : 0);
    for (const auto& [plane, layers] : sections)
        hash.add_number(dot(plane.normal, DVec3(1, 3.1, 7.3))).add_number(plane.offset).add(layers);
    return hash.value();
}

}  // namespace

void ShadowMaps::reserve(gfx::Device& device, int size, std::size_t count) {
    if (size == size_ && count <= maps_.size()) return;
    release(device);
    live_.reserve(device, {{size, size}, gfx::Format::depth24, gfx::TextureKind::array, 1, static_cast<int>(count)});
    maps_.resize(count);
    size_ = size;
}

void ShadowMaps::release(gfx::Device& device) {
    live_.release(device);
    still_.release(device);
    maps_.clear();
    size_ = 0;
}

ShadowMaps::Tiles ShadowMaps::tiles_under(const Lens& lens, std::span<const BoundingSphere> spheres) const {
    Tiles tiles{};
    const glm::dquat to_map = conjugate(normalize(glm::dquat(lens.rotation)));
    for (const auto& [center, radius] : spheres) {
        const DVec3 seen = to_map * (center - lens.eye);
        const double nearest = lens.orthographic ? 1 : std::max(-seen.z - radius, lens.near_plane);
        const double farthest = lens.orthographic ? 1 : std::max(-seen.z + radius, lens.near_plane);
        const glm::dvec2 low = glm::dvec2(seen) - radius;
        const glm::dvec2 high = glm::dvec2(seen) + radius;
        const auto tile_at = [&](const glm::dvec2& place, double texels) {
            const glm::dvec2 share = place / glm::dvec2(lens.half_size) * 0.5 + 0.5 + texels / size_;
            const bool bounded = std::isfinite(radius) && is_finite(share);
            return glm::ivec2(
                glm::clamp((bounded ? share : glm::dvec2(texels)) * double{tiles_per_side}, 0.0, tiles_per_side - 1.0));
        };
        const glm::ivec2 first = tile_at(glm::min(low / nearest, low / farthest), -2);
        const glm::ivec2 last = tile_at(glm::max(high / nearest, high / farthest), 2);
        const auto run = static_cast<std::uint32_t>((std::uint64_t{2} << last.x) - (std::uint64_t{1} << first.x));
        for (int row = first.y; row <= last.y; ++row) tiles.at(row) |= run;
    }
    return tiles;
}

void ShadowMaps::restore(gfx::Device& device, int layer, const Tiles& tiles) {
    const auto texel = [&](int tile) { return (tile * size_ + tiles_per_side - 1) / tiles_per_side; };
    for (int row = 0; row < tiles_per_side; ++row) {
        for (std::uint64_t bits = tiles.at(row); bits != 0;) {
            const int first = std::countr_zero(bits);
            const int end = first + std::countr_one(bits >> first);
            const Rect area{texel(first), texel(row), texel(end) - texel(first), texel(row + 1) - texel(row)};
            device.copy({still_.target(device, layer), area}, {live_.target(device, layer), area},
                        {.plane = gfx::Plane::depth});
            bits = bits >> end << end;
        }
    }
}

void ShadowMaps::update(const DrawContext& drawing, ShadowCasters& casters, std::size_t layer, const Lens& lens,
                        std::span<const Section> sections) {
    gfx::Device& device = drawing.device();
    Map& map = maps_.at(layer);
    const std::uint64_t circumstances = signature_of(sections, drawing.settings());
    const std::uint64_t revision = drawing.world.revision() + circumstances;
    const bool repeatable = drawing.frame.repeatable();
    if (!repeatable && map.lens == lens && map.revision == revision && drawing.scenery.loose().empty() &&
        drawing.scenery.selection.is_all()) {
        map.moved = false;
        return;
    }
    const Lens whole = with_whole_window(lens);
    const bool moves = !map.lens || with_whole_window(*map.lens) != whole;
    // Nothing is kept of a map that moves in every frame.
    const bool keeps = !repeatable && !(std::exchange(map.moved, moves && map.lens) && moves);
    const ShadowCasters::Found& found = casters.find(drawing, lens, !moves);
    const std::uint64_t signature = found.signature + circumstances;
    const bool stale = moves || !keeps || map.signature != signature;
    map.signature.reset();
    map.revision.reset();

    const auto slice = static_cast<int>(layer);
    const Size size{size_, size_};
    const auto draw = [&](std::initializer_list<const Choice*> choices, bool clear) {
        list_.choice().clear();
        for (const Choice* choice : choices) append_choice(*choice, list_.choice());
        device.set_target(live_.target(device, slice), size, all_of(size));
        if (clear) device.clear_depth();
        draw_casters(drawing, list_, {whole, size, 4 * lens.half_size.x / static_cast<float>(size_), sections});
    };
    map.lens = lens;
    if (!keeps) {
        draw({&found.still, &found.moving}, true);
        return;
    }
    if (stale) {
        draw({&found.still}, true);
        map.saved = false;
    } else {
        restore(device, slice, map.covered);
    }
    map.covered = tiles_under(lens, found.spheres);
    if (!found.moving.empty()) {
        still_.reserve(device, live_.options());
        if (!std::exchange(map.saved, true))
            device.copy_depth(live_.target(device, slice), still_.target(device, slice), size);
        draw({&found.moving}, false);
    }
    map.signature = signature;
    if (!found.restless && drawing.scenery.selection.is_all()) map.revision = revision;
}

}  // namespace dio
