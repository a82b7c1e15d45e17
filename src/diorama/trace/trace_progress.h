#pragma once

#include <functional>

namespace dio {

/// Is called now and then, on the caller's thread, with the share of the work that is done. It must not change the
/// scene. Returning false stops the work, which then fails and changes nothing.
using TraceProgress = std::function<bool(double)>;

}  // namespace dio
