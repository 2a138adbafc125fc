#pragma once

#include "sim/tree/node_table.hpp"

// An edit visits each distinct node that it touches once, however often that node occurs.
namespace vklife {

// `over` must lie within a root of kNearLevel, unless `under` is empty.
Tree blended(NodeTable& table, Tree under, Tree over, Blend blend);
// These kill the cells inside, or outside, of a region within kEverywhere.
Tree cleared(NodeTable& table, Tree tree, const Rect& region);
Tree cropped(NodeTable& table, Tree tree, const Rect& kept);

}  // namespace vklife
