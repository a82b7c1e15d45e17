#include "diorama/terrain/tile_choice.h"

#include <algorithm>

namespace dio::land {
namespace {

/// The widest that a cell is drawn, over the view's detail error.
constexpr double cell_pixels = 6;
/// Of the distance at which a tile splits: where its children have their own shape, and where they begin to load.
constexpr double grown_share = 0.8;
constexpr double early_share = 1.12;
/// Pictures over which tiles that came late take on their shape.
constexpr float growing_pictures = 8;
constexpr double usual_tile_bytes = 160e3;
constexpr int most_top_tiles = 16;

class Chooser {
public:
    Chooser(const Relief& relief, TileStore& store, const TileView& view, const Frame& frame)
        : relief_(relief),
          store_(store),
          view_(view),
          lens_(frame.lens()),
          frustum_(lens_.frustum()),
          waits_(frame.repeatable() || store.empty()),
          eye_(view.placement.unapply(lens_.eye)),
          scale_(length(view.placement.basis[0]), length(view.placement.basis[1]), length(view.placement.basis[2])) {
        const HeightSource::Layout& layout = relief.heights->layout;
        const double widest =
            layout.endless() ? relief.view_samples / 2 : std::max(layout.size.width, layout.size.height) - 1;
        while (top_ < view.coarsest_level && TileKey{top_}.span() < widest) ++top_;

        const double pixels = cell_pixels * std::max(frame.settings().quality.detail_error, 0.25F);
        const double wanted = frame.size().height / (2.0 * lens_.half_size.y) / (tile_cells * pixels);
        // Each level has the four children of all tiles within `range_` tiles of the eye's.
        const double splits = static_cast<double>(store.budget()) / usual_tile_bytes / (4 * (top_ + 1));
        const double affordable = std::max((std::sqrt(4 + pi * (splits - 1)) - 2) / pi, 0.05);
        range_ = lens_.orthographic ? 1 : std::min(wanted, affordable);
        if (lens_.orthographic) flat_distance_ = std::max(1 / wanted, lens_.half_size.x / (2 * affordable));
    }

    std::vector<ChosenTile> run() {
        if (!is_finite(eye_)) return {};
        do {
            store_.load_now(std::exchange(urgent_, {}));
            wishes_.clear();
            chosen_.clear();
            visit_top_level();
        } while (!urgent_.empty());
        if (!waits_) store_.load_soon(wishes_);
        std::ranges::sort(chosen_, {},
                          [](const auto& entry) { return std::pair(entry.first, entry.second.tile->key); });
        std::vector<ChosenTile> tiles;
        tiles.reserve(chosen_.size());
        for (auto& [distance, tile] : chosen_) tiles.push_back(std::move(tile));
        return tiles;
    }

private:
    [[nodiscard]] double distance_to(const Aabb& box) const {
        return length((glm::clamp(eye_, box.min, box.max) - eye_) * scale_);
    }

    [[nodiscard]] bool is_in_view(Aabb box, double slack) const {
        box.min.y -= slack;
        box.max.y += slack;
        const DVec3 center = view_.placement.apply(box.center());
        return std::ranges::all_of(frustum_, [&](const PlaneEquation& plane) {
            const DVec3 along = plane.normal * glm::dmat3(view_.placement.basis);
            return !(plane.signed_distance(center) + dot(glm::abs(along), box.size()) / 2 < 0);
        });
    }

    /// Where the view is centered, in samples.
    [[nodiscard]] glm::dvec2 focus() const {
        DVec3 point = eye_;
        const DVec3 way = view_.placement.unapply(lens_.eye + DVec3(lens_.forward())) - eye_;
        if (lens_.orthographic && std::abs(way.y) > 0.1 * length(way))
            point += way * ((relief_.box.center().y - eye_.y) / way.y);
        return glm::clamp(relief_.to_samples(point), -farthest_sample + 4e6, farthest_sample - 4e6);
    }

    void visit_top_level() {
        const HeightSource::Layout& layout = relief_.heights->layout;
        const double span = TileKey{top_}.span();
        const glm::dvec2 last = glm::dvec2(layout.size.width, layout.size.height) - 2.0;
        const double reach = std::min(layout.endless() ? relief_.view_samples : infinity, most_top_tiles * span);
        const glm::dvec2 center = layout.endless() ? focus() : glm::clamp(focus(), glm::dvec2(0), last);
        glm::dvec2 low = center - reach;
        glm::dvec2 high = center + reach;
        if (!layout.endless()) {
            low = glm::max(low, 0.0);
            high = glm::min(high, last);
        }
        const glm::ivec2 first(glm::floor(low / span));
        const glm::ivec2 end(glm::floor(high / span) + 1.0);
        for (int z = first.y; z < end.y; ++z) {
            for (int x = first.x; x < end.x; ++x) {
                const TileKey key{top_, x, z};
                const glm::dvec2 corner(key.first());
                if (distance(glm::clamp(center, corner, corner + span), center) > reach) continue;
                TileStore::Entry* entry = store_.find(key);
                const Aabb guess{relief_.to_meters(corner, layout.lowest),
                                 relief_.to_meters(corner + span, layout.highest)};
                if (entry == nullptr || entry->tile->style != view_.style) {
                    const bool needed =
                        is_in_view(guess, span * relief_.spacing.x / 8) || distance_to(guess) < view_.shadow_reach;
                    wish({key, view_.style, nullptr}, needed, 1e3);
                    if (entry == nullptr || waits_) continue;
                }
                visit(*entry, 0);
            }
        }
    }

    void wish(TileOrder order, bool needed, double urgency) {
        (waits_ && needed ? urgent_ : wishes_).push_back({std::move(order), needed ? urgency : urgency / 16});
    }

    void visit(TileStore::Entry& entry, std::uint32_t lag) {
        const Tile& tile = *entry.tile;
        if (tile.box.empty()) return;
        const double distance = distance_to(tile.box);
        const bool in_view = is_in_view(tile.box, tile.slack);
        const bool needed = in_view || distance < view_.shadow_reach;
        const DVec3 size = tile.box.size() * scale_;
        const double share = (lens_.orthographic ? flat_distance_ : distance) / (range_ * std::max(size.x, size.z));
        const bool looks_closer = in_view || (!lens_.orthographic && (needed || !waits_));
        std::array<TileStore::Entry*, 4> children{};
        bool ready = tile.key.level > finest_level && looks_closer && share < (in_view && !waits_ ? early_share : 1);
        for (int which = 0, count = ready ? 4 : 0; which < count; ++which) {
            TileStore::Entry*& child = children.at(static_cast<std::size_t>(which));
            child = store_.find(tile.key.child(which));
            const bool stale = child != nullptr && child->tile->style != tile.style;
            if (child == nullptr || stale)
                wish({tile.key.child(which), tile.style, entry.tile}, needed, 1 / (share + 0.01));
            if (child == nullptr || (stale && waits_)) ready = false;
        }
        if (!ready && looks_closer && share < 1) entry.grown = 0;
        if (ready && waits_) entry.grown = 1;
        if (ready && lag == 0) entry.grown = std::min(entry.grown + 1 / growing_pictures, 1.0F);
        if (ready && share < 1 && lag == 0) {
            const double own = std::min<double>((1 - share) / (1 - grown_share), entry.grown);
            for (TileStore::Entry* child : children)
                visit(*child, static_cast<std::uint32_t>(std::lround((1 - own) * morph_steps)));
        } else if (needed && tile.mesh) {
            chosen_.emplace_back(distance, ChosenTile{entry.tile, lag});
        }
    }

    const Relief& relief_;
    TileStore& store_;
    const TileView& view_;
    const Lens& lens_;
    FrustumPlanes frustum_;
    bool waits_;
    DVec3 eye_;  ///< In the node's space.
    DVec3 scale_;
    int top_ = 0;
    double range_ = 1;          ///< A tile splits within this many times its width.
    double flat_distance_ = 0;  ///< What stands for the distance of all tiles in an orthographic picture.
    std::vector<TileStore::Wish> urgent_;
    std::vector<TileStore::Wish> wishes_;
    std::vector<std::pair<double, ChosenTile>> chosen_;
};

}  // namespace

std::vector<ChosenTile> choose_tiles(const Relief& relief, TileStore& store, const TileView& view, const Frame& frame) {
    return Chooser(relief, store, view, frame).run();
}

}  // namespace dio::land
