#include "sim/census/sorter.hpp"

#include <algorithm>
#include <iterator>
#include <utility>

#include "sim/census/clusters.hpp"
#include "sim/census/splitting.hpp"

namespace vklife {
namespace {

Rect trackOf(const Cycle& cycle) {
  const auto period = static_cast<std::int64_t>(cycle.period());
  Rect track;
  for (std::int64_t phase = 0; phase < period; ++phase) {
    const Rect box = boundsOf(cycle.phases[static_cast<std::size_t>(phase)]);
    // The way back is a fraction of a cell, so it is rounded both down and up.
    const Point back{-cycle.shift.x * phase, -cycle.shift.y * phase};
    for (const std::int64_t up : {std::int64_t{0}, period - 1})
      track = hull(track, box.moved({floorDiv(back.x + up, period), floorDiv(back.y + up, period)}));
  }
  return track;
}

}  // namespace

Sorter::Sorter(const Rule& rule)
    : table_(rule.lifeLike().table()),
      kernel_(cpuKernelOf(rule)),
      symmetries_(symmetriesOf(table_)),
      acrossCorners_(reachesAcrossCorners(table_)) {}

std::vector<Shape> Sorter::clustersOf(const Shape& cells, std::uint64_t generations,
                                      const Cancelled& cancelled) const {
  const auto stops = [&] { return cancelled && cancelled(); };
  ScratchPlane plane(kernel_, cells, 1);
  // The envelope of a few cells that explode would otherwise fill the memory.
  const std::size_t mostAwake = 8 * plane.awake() + 1024;
  while (plane.generation() < generations && (plane.generation() < 2 || plane.awake() > 0) &&
         plane.awake() <= mostAwake) {
    if (stops()) return {};
    plane.step();
  }
  const Shape envelope = plane.envelope();
  if (stops()) return {};
  return vklife::clustersOf(cells, envelope, acrossCorners_);
}

std::vector<Shape> Sorter::clustersAfter(const Shape& cells, std::uint64_t generations) const {
  ScratchPlane plane(kernel_, cells, 1);
  while (plane.generation() < generations) plane.step();
  return vklife::clustersOf(plane.cells(), plane.envelope(), acrossCorners_);
}

Specimen Sorter::examine(const Shape& cluster, std::uint64_t longestPeriod) {
  // This holds the memory to about 20 MB.
  constexpr std::size_t kMostKnownCells = 500'000;
  const Point corner = boundsOf(cluster).corner();
  Shape shape = moved(cluster, Point{} - corner);
  if (const auto found = known_.find(shape); found != known_.end())
    return {found->second->period <= longestPeriod ? found->second : nullptr, corner};
  const std::optional<Cycle> cycle = findCycle(kernel_, shape, longestPeriod);
  if (!cycle) return {nullptr, corner};
  const auto anatomy = std::make_shared<const Anatomy>(anatomyOf(*cycle));
  knownCells_ += shape.size();
  if (knownCells_ > kMostKnownCells) {
    known_.clear();
    knownCells_ = shape.size();
  }
  known_.emplace(std::move(shape), anatomy);
  return {anatomy, corner};
}

Anatomy Sorter::anatomyOf(const Cycle& cycle) {
  Anatomy anatomy{cycle.period(), cycle.shift, trackOf(cycle), {}};
  const CanonicalForm form = canonicalFormOf(cycle, symmetries_);
  for (const Shape& group : splitOnce(cycle, form, table_)) {
    const auto [part, corner] = examine(group, cycle.period());
    for (const auto& [apgcode, box] : part->objects) anatomy.objects.push_back({apgcode, box.moved(corner)});
  }
  if (anatomy.objects.empty())
    anatomy.objects.push_back({apgcodeOf(cycle, form), boundsOf(cycle.phases.front())});
  return anatomy;
}

Sorted Sorter::sort(const Shape& cells, std::uint64_t generations, const Cancelled& cancelled) {
  Sorted sorted;
  for (Shape& cluster : clustersOf(cells, generations, cancelled)) {
    if (cancelled && cancelled()) break;
    if (Specimen specimen = examine(cluster, generations); specimen.anatomy) {
      sorted.periodic.push_back(std::move(specimen));
    } else {
      sorted.restless.push_back(std::move(cluster));
    }
  }
  return sorted;
}

Sorted Sorter::sortThoroughly(Shape cells, std::uint64_t generations, const Cancelled& cancelled) {
  constexpr std::uint64_t kFewest = 4;
  // Halving finds any ship that has two periods of clear way. More cells than this are most likely boiling,
  // and every round of theirs takes seconds.
  constexpr std::size_t kMostCellsHalved = 50'000;
  Sorted sorted = sort(cells, std::max(generations, kFewest), cancelled);
  if (generations <= kFewest || sorted.restless.empty()) return sorted;
  cells.clear();
  for (const Shape& cluster : sorted.restless) cells.insert(cells.end(), cluster.begin(), cluster.end());
  generations /= cells.size() <= kMostCellsHalved ? 2 : 4;
  Sorted rest = sortThoroughly(shapeOf(std::move(cells)), generations, cancelled);
  std::ranges::move(sorted.periodic, std::back_inserter(rest.periodic));
  return rest;
}

}  // namespace vklife
