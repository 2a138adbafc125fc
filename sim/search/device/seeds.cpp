#include "sim/search/device/seeds.hpp"

#include <algorithm>
#include <array>
#include <span>

namespace vklife {
namespace {

std::uint32_t cellWordOf(Point cell, std::uint8_t bit) {
  const Point at = cell + soup_layout::kCenter;
  return static_cast<std::uint32_t>(bit | at.x << 8 | at.y << 20);
}

// The box holds the origin too, so that it is never empty.
Rect boxAroundOrigin(std::span<const Point> cells) {
  Point low;
  Point high;
  for (const Point at : cells) {
    low = {std::min(low.x, at.x), std::min(low.y, at.y)};
    high = {std::max(high.x, at.x), std::max(high.y, at.y)};
  }
  return Rect::between(low, high + Point{1, 1});
}

Rect boxOfLayout(const RandomSoups& soups) {
  Rect box;
  for (const Symmetry::Cell& cell : soups.layout()) box = boundingBoxOf(box, Rect::ofCell(cell.at));
  return box;
}

std::array<std::int32_t, 4> cornersInArena(const Rect& box) {
  const Rect placed = box.moved(soup_layout::kCenter);
  return {static_cast<std::int32_t>(placed.x), static_cast<std::int32_t>(placed.y),
          static_cast<std::int32_t>(placed.right()), static_cast<std::int32_t>(placed.bottom())};
}

void addListedSeed(SeedBatch& batch, std::uint64_t number, std::span<const Point> cells) {
  const Rect box = boxAroundOrigin(cells);
  const bool fits = soup_layout::kLargestSoup.contains(box) && cells.size() <= soup_layout::kMostCells;
  const std::size_t first = batch.cells.size();
  batch.seeds.push_back({{0xff},
                         cornersInArena(fits ? box : Rect::ofCell({})),
                         number,
                         static_cast<std::uint32_t>(first),
                         fits ? static_cast<std::uint32_t>(cells.size()) : soup_layout::kGaveUp});
  if (!fits) return;
  batch.cells.resize(first + cells.size());
  std::ranges::transform(cells, std::span(batch.cells).subspan(first).begin(),
                         [](Point cell) { return cellWordOf(cell, 0); });
}

}  // namespace

bool kernelCanRun(const SoupSource& source) {
  const auto* soups = std::get_if<RandomSoups>(&source);
  return soups == nullptr || soup_layout::kLargestSoup.contains(boxOfLayout(*soups));
}

std::vector<std::uint32_t> sharedCellsOf(const SoupSource& source) {
  std::vector<std::uint32_t> words;
  if (const auto* soups = std::get_if<RandomSoups>(&source)) {
    for (const auto& [bit, at] : soups->layout()) words.push_back(cellWordOf(at, bit));
  }
  return words;
}

std::uint64_t largestBatchOf(const SoupSource& source) {
  if (std::holds_alternative<RandomSoups>(source)) return 4096;
  const auto* collisions = std::get_if<Collisions>(&source);
  return collisions != nullptr ? (std::uint64_t{1} << 19) / (32 + collisions->plan().target.size()) : 512;
}

void makeSeeds(const SoupSource& source, SoupRange soups, SeedBatch& batch) {
  batch.seeds.clear();
  batch.cells.clear();
  if (const auto* random = std::get_if<RandomSoups>(&source)) {
    const std::array<std::int32_t, 4> box = cornersInArena(boxOfLayout(*random));
    const auto cellCount = static_cast<std::uint32_t>(random->layout().size());
    for (std::uint64_t soup = soups.first; soup < soups.end; ++soup)
      batch.seeds.push_back({soupBitsOf(random->root(), soup), box, soup, 0, cellCount});
  } else {
    for (std::uint64_t soup = soups.first; soup < soups.end; ++soup)
      addListedSeed(batch, soup, startOf(source, soup));
  }
}

}  // namespace vklife
