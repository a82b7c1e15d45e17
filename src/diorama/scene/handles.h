#pragma once

#include <array>
#include <atomic>
#include <vector>

#include "diorama/core/value.h"
#include "diorama/world/world.h"

namespace dio {

struct SceneData;

/// Lets a handle of eight bytes name a node of any scene. The space of indices is cut into pages,
/// which scenes take as they grow and give back when they end.
class Handles {
public:
    static constexpr unsigned page_bits = 14;
    static constexpr std::uint32_t page_mask = (1U << page_bits) - 1;

    struct Page {
        SceneData* scene;
        NodeId first;
        /// Generations up to this one belong to scenes that have ended. It is read first, so that
        /// a stale handle never touches a scene of another thread.
        std::atomic<std::uint32_t> spent;
    };

    [[nodiscard]] static const Page& page_of(NodeHandle handle) { return all_pages[handle.index >> page_bits]; }

    /// Makes sure that a node id has a page, and returns the generation at which its nodes start.
    std::uint32_t cover(NodeId node, SceneData& scene) {
        if (node >> page_bits == pages_.size()) [[unlikely]]
            take_page(scene);
        return all_pages[pages_[node >> page_bits]].spent.load(std::memory_order_relaxed) + 1;
    }
    [[nodiscard]] std::uint32_t index_of(NodeId node) const {
        return pages_[node >> page_bits] << page_bits | (node & page_mask);
    }
    /// Makes every handle into the world stale.
    void give_back(const World& world);

private:
    void take_page(SceneData& scene);

    static std::array<Page, std::size_t{1} << (32 - page_bits)> all_pages;
    std::vector<std::uint32_t> pages_;
};

}  // namespace dio
