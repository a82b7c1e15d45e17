// Apart from the images themselves, since diorama-import holds meshes and links none of the engine.
#include <atomic>

#include "diorama/asset/image.h"

namespace dio {

[[gnu::noinline]] SharedImage::~SharedImage() {
    reset();
    std::atomic_signal_fence(std::memory_order_seq_cst);  // Keeps that store from being dropped as dead.
}

}  // namespace dio
