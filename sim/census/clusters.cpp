#include "sim/census/clusters.hpp"

#include "sim/census/partition.hpp"

namespace vklife {

bool reachesAcrossCorners(const BlockTable& table) {
  constexpr unsigned kNorthWest = 256;
  constexpr unsigned kNorthEast = 64;
  constexpr unsigned kSouthWest = 4;
  constexpr unsigned kSouthEast = 1;
  return table[kNorthWest | kSouthEast] != (table[kNorthWest] || table[kSouthEast]) ||
         table[kNorthEast | kSouthWest] != (table[kNorthEast] || table[kSouthWest]);
}

std::vector<Shape> clustersOf(const Shape& cells, const Shape& envelope, bool acrossCorners) {
  Partition components(envelope.size());
  for (std::int64_t dy = 0; dy <= 2; ++dy) {
    forEachNear(envelope, envelope, dy, dy < 2 || acrossCorners ? 2 : 1, [&](std::size_t i, std::size_t j) {
      if (i < j) components.join(i, j);
    });
  }
  std::vector<Shape> clusters;
  forEachNear(cells, envelope, 0, 0, [&](std::size_t cell, std::size_t inEnvelope) {
    const std::size_t cluster = components.groupOf(inEnvelope);
    if (cluster == clusters.size()) clusters.emplace_back();
    clusters[cluster].push_back(cells[cell]);
  });
  return clusters;
}

}  // namespace vklife
