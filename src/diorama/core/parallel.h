#pragma once

#include <cstddef>

#include "diorama/core/function_ref.h"

namespace dio {

/// Calls `body(first, end)` over disjoint ranges that cover 0 to `count`, on several threads if
/// `count` is above `grain`, and returns when all are done. Rethrows what a call throws.
void parallel_for(std::size_t count, std::size_t grain, const FunctionRef<void(std::size_t, std::size_t)>& body);

/// Calls `body(index)` for each index below `count`, in the manner of parallel_for().
template <class Body>
void parallel_each(std::size_t count, std::size_t grain, const Body& body) {
    parallel_for(count, grain, [&](std::size_t first, std::size_t end) {
        for (std::size_t index = first; index < end; ++index) body(index);
    });
}

}  // namespace dio
