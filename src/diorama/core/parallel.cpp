#include "diorama/core/parallel.h"

#include <oneapi/tbb/parallel_for.h>
#include <oneapi/tbb/task_arena.h>

#include <atomic>

#include "diorama/core/clock.h"

namespace dio {
namespace {

/// Starting the threads takes over a millisecond, and so waits until loops have taken several without them.
std::atomic<double> seconds_before_threads = 6e-3;

}  // namespace

void parallel_for(std::size_t count, std::size_t grain, const FunctionRef<void(std::size_t, std::size_t)>& body) {
    std::size_t first = 0;
    for (; count - first > grain && seconds_before_threads.load(std::memory_order_relaxed) > 0; first += grain) {
        Stopwatch watch;
        body(first, first + grain);
        seconds_before_threads -= watch.lap();
    }
    if (count - first <= grain) {
        if (count > first) body(first, count);
        return;
    }
    // Isolation keeps a waiting thread from taking up unrelated work, which might need a lock that it holds.
    tbb::this_task_arena::isolate([&] {
        tbb::parallel_for(tbb::blocked_range<std::size_t>(first, count, grain),
                          [&](const tbb::blocked_range<std::size_t>& range) { body(range.begin(), range.end()); });
    });
}

}  // namespace dio
