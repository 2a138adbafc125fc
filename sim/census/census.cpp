#include "sim/census/census.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/growth.hpp"
#include "sim/census/names.hpp"

namespace vklife {
namespace {

// An object may lie across an edge that joins another, if it reaches no farther than this.
constexpr std::int64_t kEdgeMargin = 128;

std::array<Point, 4> mirrorsAcrossEdges(Point cell, const Rect& grid) {
  return {{{2 * grid.x - 1 - cell.x, cell.y},
           {grid.right() - cell.x + grid.right() - 1, cell.y},
           {cell.x, 2 * grid.y - 1 - cell.y},
           {cell.x, grid.bottom() - cell.y + grid.bottom() - 1}}};
}

// Returns the cells, and those that the grid shows beyond its edges.
Shape withMargin(const Pattern& pattern, const Topology& topology) {
  std::vector<Point> cells = shapeOf(pattern);
  if (topology.edges == Edges::Plane) return cells;
  const Rect grid = topology.area();
  const std::int64_t margin = std::min({kEdgeMargin, grid.width, grid.height});
  const auto addIfAlive = [&](Point outside) {
    if (pattern.get(topology.resolve(outside).value_or(outside)) != 0) cells.push_back(outside);
  };
  // The grid may be far too long to walk around. But a join works both ways, so a cell is shown at a mirror
  // image of the cell that its own mirror image stands for.
  for (std::size_t i = cells.size(); i-- > 0;) {
    for (const Point mirror : mirrorsAcrossEdges(cells[i], grid)) {
      if (!grid.grown(margin).contains(mirror)) continue;
      for (const Point shown : mirrorsAcrossEdges(topology.resolve(mirror).value_or(mirror), grid)) {
        if (grid.grown(margin).contains(shown)) addIfAlive(shown);
      }
    }
  }
  for (std::int64_t i = 0; topology.finite() && i < margin * margin; ++i) {
    for (const std::int64_t x : {grid.x - margin, grid.right()}) {
      for (const std::int64_t y : {grid.y - margin, grid.bottom()})
        addIfAlive({x + i % margin, y + i / margin});
    }
  }
  return shapeOf(std::move(cells));
}

// Of the copies of a box that a joined grid shows, this is true for exactly one.
bool isOriginal(const Rect& box, const Topology& topology) {
  const Rect grid = topology.area();
  if (grid.contains(box) || topology.edges == Edges::Plane) return true;
  const auto onGrid = [&](Point cell) { return topology.resolve(cell).value_or(cell); };
  const std::array<Point, 4> corners{{box.corner(),
                                      {box.right() - 1, box.y},
                                      {box.x, box.bottom() - 1},
                                      {box.right() - 1, box.bottom() - 1}}};
  return grid.contains(std::ranges::min(corners, readsBefore, onGrid));
}

class Counter {
 public:
  Counter(const Rule& rule, const Topology& topology) : rule_(rule), topology_(topology) {}

  void add(std::string_view apgcode, const Rect& box) {
    if (!isOriginal(box, topology_)) return;
    auto row = rows_.find(apgcode);
    if (row == rows_.end()) row = rows_.emplace(apgcode, CensusRow()).first;
    if (++row->second.count <= CensusRow::kMostPlaces) row->second.places.push_back(box);
  }
  void add(const Specimen& specimen) {
    for (const auto& [apgcode, box] : specimen.anatomy->objects) add(apgcode, box.moved(specimen.corner));
  }
  void add(const Sorted& sorted) {
    for (const Specimen& specimen : sorted.periodic) add(specimen);
    for (const Shape& cluster : sorted.restless) add(kPathological, boundsOf(cluster));
  }

  Census take() {
    Census census;
    for (auto& [apgcode, row] : rows_)
      census.push_back(
          {apgcode, std::string(commonNameOf(rule_, apgcode)), row.count, std::move(row.places)});
    std::ranges::sort(census, [](const CensusRow& a, const CensusRow& b) {
      return std::tie(b.count, a.apgcode) < std::tie(a.count, b.apgcode);
    });
    return census;
  }

 private:
  const Rule& rule_;
  const Topology& topology_;
  std::map<std::string, CensusRow, std::less<>> rows_;
};

}  // namespace

std::string whyNoObjects(const Rule& rule) {
  if (rule.family() == Family::LifeLike && rule.states() == 2 && !rule.lifeLike().table()[0]) return {};
  return fmt::format("Objects are counted only in two-state rules of range 1 without B0, and {} is not one.",
                     rule.name());
}

Pattern cellsForCensus(Engine& engine) {
  if (const std::string why = whyNoObjects(engine.rule()); !why.empty()) throw InputError(why);
  const Count population = engine.summarize(kEverywhere).population;
  if (population > kMostCellsInCensus) {
    throw InputError(fmt::format("a census takes at most {} live cells, and there are {}",
                                 grouped(kMostCellsInCensus), abridged(population)));
  }
  // Each occupied tile takes up to 5 KB while the cells run.
  constexpr std::size_t kMostTiles = std::size_t{1} << 18;
  std::optional<Pattern> cells = engine.readAtMost(kEditable, kMostTiles);
  if (!cells) {
    throw InputError(
        fmt::format("a census takes cells from at most {} tiles of 64 x 64, and these are spread over more",
                    grouped(kMostTiles)));
  }
  if (cells->population() != population) throw InputError("a census reaches only 2^60 cells from the origin");
  return std::move(*cells);
}

std::optional<Census> takeCensus(const Pattern& cells, const Rule& rule, const Topology& topology,
                                 const ProgressCallback& onProgress) {
  constexpr std::uint64_t kLongestPeriod = 1280;
  constexpr std::uint64_t kMostTileGenerations = 5'000'000;
  // The test for growth takes up to a second, so a grid that is still boiling does not get it for every
  // cluster.
  int growthTests = 8;
  double share = 0;
  bool stopped = false;
  const Cancelled cancelled = [&] { return stopped = stopped || (onProgress && !onProgress(share)); };

  Sorter sorter(rule);
  Counter counter(rule, topology);
  const std::uint64_t generations =
      std::clamp<std::uint64_t>(kMostTileGenerations / (cells.tiles().size() + 1), 30, kLongestPeriod);
  const std::vector<Shape> clusters = sorter.clustersOf(withMargin(cells, topology), generations, cancelled);
  for (std::size_t i = 0; i < clusters.size(); ++i) {
    share = 0.5 + 0.5 * static_cast<double>(i) / static_cast<double>(clusters.size());
    if (cancelled()) break;
    if (const Specimen specimen = sorter.examine(clusters[i], generations); specimen.anatomy) {
      counter.add(specimen);
      continue;
    }
    const Sorted sorted = sorter.sortThoroughly(clusters[i], generations / 4, cancelled);
    std::optional<LinearGrowth> growth;
    if (!sorted.restless.empty() && topology.unbounded() && growthTests-- > 0)
      growth = findLinearGrowth(sorter.kernel(), clusters[i], cancelled);
    growth ? counter.add(growth->apgcode, boundsOf(clusters[i])) : counter.add(sorted);
  }
  share = 1;
  return cancelled() ? std::nullopt : std::optional(counter.take());
}

std::optional<PlacedObject> ObjectFinder::objectAt(Engine& engine, Point cell) {
  constexpr std::int64_t kReach = 64;
  if (!whyNoObjects(engine.rule()).empty() || !kEditable.contains(cell)) return std::nullopt;
  const Rect seen = intersection(Rect::ofCell(cell).grown(kReach), engine.topology().area());
  const Shape cells = shapeOf(engine.read(seen));
  const auto isNear = [&](Point live) { return Rect::ofCell(cell).grown(6).contains(live); };
  if (std::ranges::none_of(cells, isNear)) return std::nullopt;

  Sorter& sorter = sorter_ && sorter_->suits(engine.rule()) ? *sorter_ : sorter_.emplace(engine.rule());
  std::optional<PlacedObject> found;
  for (const auto& [anatomy, corner] : sorter.sortThoroughly(cells, 64).periodic) {
    for (const auto& [apgcode, part] : anatomy->objects) {
      const Rect box = part.moved(corner);
      // What lies at the border may be a piece of something larger.
      if (!box.grown(1).contains(cell) || !seen.contains(box.grown(2))) continue;
      if (!found || (box.contains(cell) && (!found->box.contains(cell) || box.area() < found->box.area())))
        found = {apgcode, std::string(commonNameOf(engine.rule(), apgcode)), box};
    }
  }
  return found;
}

}  // namespace vklife
