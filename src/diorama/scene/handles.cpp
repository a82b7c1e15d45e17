#include "diorama/scene/handles.h"

#include <mutex>

#include "diorama/core/fail.h"

namespace dio {
namespace {

// All of this is constant-initialized and has no destructor, so that scenes may be static objects.
constinit std::mutex mutex;
std::uint32_t pages_ever_used = 0;
/// A list through Page::first, which a free page has no other use for.
std::uint32_t first_free = no_node;

}  // namespace

constinit decltype(Handles::all_pages) Handles::all_pages{};

void Handles::take_page(SceneData& scene) {
    const auto first = static_cast<NodeId>(pages_.size() << page_bits);
    if (first == most_nodes) fail("a scene may have {} nodes at most", most_nodes);
    const std::scoped_lock lock(mutex);
    if (first_free == no_node && pages_ever_used == all_pages.size()) fail("too many scenes exist at once");
    pages_.push_back(first_free == no_node ? pages_ever_used : first_free);
    Page& page = all_pages[pages_.back()];
    if (first_free == no_node) {
        ++pages_ever_used;
    } else {
        first_free = page.first;
    }
    page.scene = &scene;
    page.first = first;
}

void Handles::give_back(const World& world) {
    const std::scoped_lock lock(mutex);
    for (const std::uint32_t number : pages_) {
        Page& page = all_pages[number];
        std::uint32_t spent = page.spent;
        const NodeId end = std::min(page.first + page_mask + 1, world.id_limit());
        for (NodeId node = page.first; node < end; ++node) spent = std::max(spent, world.generation(node));
        page.spent = spent;
        page.first = std::exchange(first_free, number);
    }
    pages_.clear();
}

}  // namespace dio
