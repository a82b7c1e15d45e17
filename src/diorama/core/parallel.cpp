#include "diorama/core/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

namespace dio {

void parallel_for(std::size_t count, std::size_t grain, const FunctionRef<void(std::size_t, std::size_t)>& body) {
    if (count <= grain) {
        if (count > 0) body(0, count);
        return;
    }
    // Isolation keeps a waiting thread from taking up unrelated work, which might need a lock that it holds.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(0, count, grain),
                          [&](const tbb::blocked_range<std::size_t>& range) { body(range.begin(), range.end()); });
    });
}

}  // namespace dio
