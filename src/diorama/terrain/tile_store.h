#pragma once

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

#include "diorama/terrain/tile.h"

namespace dio::land {

/// The tiles in memory, and the thread that loads more. All calls are for the scene's thread.
class TileStore {
public:
    struct Entry {
        SharedTile tile;
        std::uint64_t used = 0;
        float grown = 0;  ///< How far its children may have left its shape; 0 to 1.
    };
    struct Wish {
        TileOrder order;
        double urgency = 0;
    };

    TileStore(std::shared_ptr<const Relief> relief, TileMaterials materials, std::size_t budget);

    /// Before each picture: takes in what has been loaded, and drops the tiles longest unused, down to the budget.
    void begin_picture();
    /// Null if it is not in memory. Counts as a use.
    [[nodiscard]] Entry* find(const TileKey& key);
    /// Returns when all are loaded. Throws if one cannot be.
    void load_now(std::span<const Wish> wishes);
    /// Loads them in the background as far as the budget allows. One that cannot be loaded is a hole, with a warning.
    void load_soon(std::span<const Wish> wishes);

    [[nodiscard]] std::size_t budget() const { return budget_; }
    [[nodiscard]] bool empty() const { return entries_.empty(); }
    [[nodiscard]] TerrainStatistics statistics() const;

private:
    struct Pending {
        Wish wish;
        std::uint64_t picture = 0;
    };

    void add(SharedTile tile);
    void trim();
    void work(const std::stop_token& stop);

    std::shared_ptr<const Relief> relief_;
    TileMaterials materials_;
    std::size_t budget_;
    std::map<TileKey, Entry> entries_;
    std::size_t bytes_ = 0;
    std::uint64_t picture_ = 0;
    bool warned_ = false;

    mutable std::mutex mutex_;  ///< For the members below.
    std::condition_variable_any wake_;
    std::map<TileKey, Pending> pending_;
    std::optional<TileKey> loading_;
    std::vector<SharedTile> loaded_;
    std::string fault_;
    std::jthread worker_;
};

}  // namespace dio::land
