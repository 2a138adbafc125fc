#pragma once

#include <vector>

#include "sim/formats/document.hpp"
#include "sim/session/edit.hpp"

namespace vklife {

// The start-up soup has this size.
constexpr Size kDefaultSize{448, 336};
constexpr double kDefaultDensity = 0.1;

// A soup covers the whole of a finite side, and `size` along an infinite one.
Rect soupRegion(const Topology& grid, Size size);

// A universe begins as a document plus the edits before its first step, so a huge soup takes no memory.
struct InitialState {
  Document document;
  std::vector<Edit> edits{};
};

}  // namespace vklife
