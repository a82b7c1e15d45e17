#include "diorama/terrain/tile_store.h"

#include <algorithm>

#include "diorama/core/fail.h"
#include "diorama/core/parallel.h"

namespace dio::land {
namespace {

/// Mirrors and other views take turns with the main picture, so a tile is in use for some pictures after its last.
constexpr std::uint64_t recent_pictures = 8;

}  // namespace

TileStore::TileStore(std::shared_ptr<const Relief> relief, TileMaterials materials, std::size_t budget)
    : relief_(std::move(relief)), materials_(std::move(materials)), budget_(budget) {}

void TileStore::begin_picture() {
    ++picture_;
    std::unique_lock lock(mutex_);
    std::vector<SharedTile> loaded = std::exchange(loaded_, {});
    const std::string fault = std::exchange(fault_, {});
    std::erase_if(pending_, [&](const auto& entry) { return entry.second.picture + recent_pictures < picture_; });
    lock.unlock();
    if (!fault.empty() && !std::exchange(warned_, true)) warn("Terrain: {}", fault);
    for (SharedTile& tile : loaded) add(std::move(tile));
    trim();
}

TileStore::Entry* TileStore::find(const TileKey& key) {
    const auto found = entries_.find(key);
    if (found == entries_.end()) return nullptr;
    found->second.used = picture_;
    return &found->second;
}

void TileStore::add(SharedTile tile) {
    Entry& entry = entries_[tile->key];
    bytes_ = bytes_ + tile->bytes - (entry.tile ? entry.tile->bytes : 0);
    entry.tile = std::move(tile);
    entry.used = picture_;
}

void TileStore::trim() {
    // The rest of the budget is room for what loads before the next picture.
    const std::size_t most = budget_ - budget_ / 16;
    if (bytes_ <= most) return;
    std::vector<std::pair<std::uint64_t, TileKey>> idle;
    for (const auto& [key, entry] : entries_) {
        if (entry.used + recent_pictures < picture_) idle.emplace_back(entry.used, key);
    }
    std::ranges::sort(idle);
    for (std::size_t at = 0; at < idle.size() && bytes_ > most; ++at)
        bytes_ -= entries_.extract(idle[at].second).mapped().tile->bytes;
}

void TileStore::load_now(std::span<const Wish> wishes) {
    std::vector<SharedTile> tiles(wishes.size());
    parallel_each(wishes.size(), 1, [&](std::size_t at) {
        tiles[at] = std::make_shared<const Tile>(make_tile(*relief_, materials_, wishes[at].order));
    });
    for (SharedTile& tile : tiles) add(std::move(tile));
}

void TileStore::load_soon(std::span<const Wish> wishes) {
    if (wishes.empty()) return;
    const std::scoped_lock lock(mutex_);
    for (const Wish& wish : wishes) {
        const TileKey& key = wish.order.key;
        const bool under_way =
            key == loading_ || std::ranges::any_of(loaded_, [&](const SharedTile& tile) { return tile->key == key; });
        const bool fits = bytes_ < budget_ - budget_ / 32 || !wish.order.parent || entries_.contains(key);
        if (under_way || !fits) {
            pending_.erase(key);
        } else {
            pending_[key] = {wish, picture_};
        }
    }
    if (!worker_.joinable()) worker_ = std::jthread([this](const std::stop_token& stop) { work(stop); });
    wake_.notify_one();
}

void TileStore::work(const std::stop_token& stop) {
    // More than these in one picture would make it late, since each is sent to the device when it is first drawn.
    constexpr std::size_t most_loaded = 16;
    std::unique_lock lock(mutex_);
    while (wake_.wait(lock, stop, [&] { return !pending_.empty() && loaded_.size() < most_loaded; }) &&
           !stop.stop_requested()) {
        const auto next =
            std::ranges::max_element(pending_, {}, [](const auto& entry) { return entry.second.wish.urgency; });
        const TileOrder order = pending_.extract(next).mapped().wish.order;
        loading_ = order.key;
        lock.unlock();
        Tile tile{order.key, order.style};
        std::string fault;
        try {
            tile = make_tile(*relief_, materials_, order);
        } catch (const std::exception& error) {
            fault = error.what();
        }
        lock.lock();
        loaded_.push_back(std::make_shared<const Tile>(std::move(tile)));
        loading_.reset();
        if (fault_.empty()) fault_ = std::move(fault);
    }
}

TerrainStatistics TileStore::statistics() const {
    const std::scoped_lock lock(mutex_);
    return {entries_.size(), bytes_, pending_.size() + loaded_.size() + (loading_ ? 1 : 0)};
}

}  // namespace dio::land
