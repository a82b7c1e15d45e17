#pragma once

#include <algorithm>

#include "diorama/core/parallel.h"
#include "diorama/core/result.h"
#include "diorama/trace/trace_progress.h"

namespace dio::trace {

/// Runs loops on all cores, and reports between their steps.
class Steps {
public:
    /// `total` counts the items of all loops to come, each of which takes this many samples.
    Steps(std::size_t total, int samples, TraceProgress progress)
        : total_(total), grain_(std::max(1024 / samples, 1)), progress_(std::move(progress)) {}

    template <class Work>
    void run(std::size_t count, const Work& work) {
        const std::size_t step = std::max(std::min(total_ / 50, 2048 * grain_), 128 * grain_);
        for (std::size_t first = 0; first < count; first += step) {
            const std::size_t size = std::min(step, count - first);
            parallel_each(size, grain_, [&](std::size_t at) { work(first + at); });
            done_ += size;
            if (progress_ && !progress_(static_cast<double>(done_) / static_cast<double>(total_)))
                throw Error("the tracing was stopped");
        }
    }

private:
    std::size_t total_;
    std::size_t grain_;
    std::size_t done_ = 0;
    TraceProgress progress_;
};

}  // namespace dio::trace
