#pragma once

#include <functional>

namespace vklife {

// Long work calls this between its pieces, with the share that is done, and stops if it returns false. An
// empty callback lets the work finish.
using ProgressCallback = std::function<bool(double share)>;

// Work that cannot be looked at midway asks this whether to stop.
using Cancelled = std::function<bool()>;

}  // namespace vklife
