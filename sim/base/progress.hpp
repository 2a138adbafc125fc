#pragma once

#include <functional>

namespace vklife {

// Called between pieces of long work, with the share done. False cancels; an empty one means go on.
using ProgressCallback = std::function<bool(double share)>;

}  // namespace vklife
