#pragma once

#include <vector>

#include "sim/formats/document.hpp"
#include "sim/session/edit.hpp"

namespace vklife {

// The start-up soup.
constexpr Size kDefaultSize{448, 336};
constexpr double kDefaultDensity = 0.1;

// The whole of a finite side, and `size` along an infinite one.
Rect soupRegion(const Topology& grid, Size size);

// How a universe began: a document, and the edits made before its first step. A huge soup takes no memory.
struct InitialState {
  Document document;
  std::vector<Edit> edits{};
};

}  // namespace vklife
