#include "sim/search/replicators.hpp"

#include <algorithm>
#include <cstdint>
#include <cstdlib>
#include <utility>

#include "sim/census/scratch_plane.hpp"

namespace vklife {
namespace {

std::int64_t distanceFromOrigin(Point cell) { return std::max(std::abs(cell.x), std::abs(cell.y)); }

// Returns whether the cells, when run alone, become exactly two copies of themselves.
bool replicates(const Shape& cells, const ObjectClassifier& classifier) {
  // Some short reactions make two copies once, which then destroy each other.
  constexpr std::uint64_t kFewestGenerations = 256;
  constexpr std::uint64_t kMostGenerations = 8192;
  constexpr std::uint64_t kMostWork = 300'000;
  // Whatever the period, a replicator has two copies after that times any large power of two.
  constexpr int kStride = 8;
  ScratchPlane plane(classifier.kernel(), cells, kStride);
  while (plane.generation() < kMostGenerations && plane.work() < kMostWork && !plane.isAsleep()) {
    plane.step();
    if (plane.generation() < kFewestGenerations || plane.population() != 2 * cells.size()) continue;
    const Shape later = plane.cells();
    if (later ==
        unionOf(moved(cells, later.front() - cells.front()), moved(cells, later.back() - cells.back())))
      return true;
  }
  return false;
}

}  // namespace

std::optional<std::vector<PlacedCluster>> ashBesideEscapedReplicator(const Rect& start, const Shape& cells,
                                                                     ObjectClassifier& classifier) {
  constexpr std::int64_t kEscapeDistance = 700;
  constexpr std::uint64_t kGenerationsWatched = 96;
  constexpr std::uint64_t kGenerationsApart = 12;
  const Rect home = start.grown(kEscapeDistance);
  if (home.contains(boundsOf(cells))) return std::nullopt;
  SeparatedClusters parts = classifier.separate(cells, kGenerationsWatched);
  if (parts.aperiodic.empty()) return std::nullopt;
  std::vector<Shape> besidesShips = std::move(parts.aperiodic);
  for (const PlacedCluster& placed : parts.periodic) {
    if (placed.cluster->shift == Point{}) besidesShips.push_back(placed.cells());
  }
  Point tip;
  for (const Shape& cluster : besidesShips)
    tip = std::ranges::max(tip, std::ranges::max(cluster, {}, distanceFromOrigin), {}, distanceFromOrigin);
  if (home.contains(tip)) return std::nullopt;

  // A puffer or a spaceship may be led by a replicator too. But its tail is then among these cells.
  const Rect outerHalf = Rect::ofCell(tip).grown(distanceFromOrigin(tip) / 2);
  const auto isInOuterHalf = [&](const Shape& some) {
    return !intersection(boundsOf(some), outerHalf).empty();
  };
  Shape front;
  for (const Shape& cluster : besidesShips) {
    if (!isInOuterHalf(cluster)) continue;
    // A dense row of copies may be one cluster all the way back to the ash.
    for (const Shape& piece : classifier.clustersOf(cluster, kGenerationsApart).shapes) {
      if (isInOuterHalf(piece)) front = unionOf(front, piece);
    }
  }
  if (!replicates(front, classifier)) return std::nullopt;
  return std::move(parts.periodic);
}

}  // namespace vklife
