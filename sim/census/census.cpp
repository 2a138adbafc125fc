#include "sim/census/census.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/growth.hpp"
#include "sim/census/joined_edges.hpp"
#include "sim/census/names.hpp"
#include "sim/census/sorter.hpp"

namespace vklife {
namespace {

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

}  // namespace vklife
