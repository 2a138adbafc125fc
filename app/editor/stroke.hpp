#pragma once

#include <vector>

#include "sim/model/geometry.hpp"

namespace vklife {

// The cells after `from`, up to and including `to`, each touching the last. If that would be more than
// `most`, that many, evenly spaced.
std::vector<Point> cellsAlong(Point from, Point to, std::int64_t most);

}  // namespace vklife
