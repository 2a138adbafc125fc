#pragma once

#include "sim/space/view.hpp"
#include "sim/tree/quadtree.hpp"

namespace vklife {

// The time that this takes follows the size of the view, and not that of the pattern.
View viewOf(const Quadtree& tree, const Viewport& viewport);

}  // namespace vklife
