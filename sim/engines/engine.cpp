#include "sim/engines/engine.hpp"

#include <algorithm>

#include "sim/base/stopwatch.hpp"

namespace vklife {

// The last batch's speed tells how many generations fit in this one.
Work Engine::runBatch(const Batch& batch, const Cancelled& cancelled) {
  constexpr double kMostGrowth = 4;
  // Even an empty universe, which takes no time, must not overflow its count of generations.
  constexpr double kLargestBatch = 1 << 30;
  const std::uint64_t unit = stride().atMost();
  const std::uint64_t generations =
      batch.most.atMost(std::max(static_cast<std::uint64_t>(batchSize_) / unit, std::uint64_t{1}) * unit);
  const Stopwatch stopwatch;
  const Count from = generation_;
  const Work work = advance(generations, cancelled);
  const double done = (generation_ - from).toDouble();
  batchSize_ = std::min(
      {done * batch.seconds / stopwatch.seconds(), std::max(batchSize_, done * kMostGrowth), kLargestBatch});
  return work;
}

void Engine::writeTree(const std::shared_ptr<const Quadtree>& tree) {
  Pattern cells = Cells(tree).flatten(topology_.area());
  cells.limitStates(rule_.states());
  write(cells);
}

void Engine::crop(const Rect& kept) {
  const Rect& all = kEverywhere;
  for (const Rect& side : {Rect::between(all.corner(), {all.right(), kept.y}),
                           Rect::between({all.x, kept.y}, {kept.x, kept.bottom()}),
                           Rect::between({kept.right(), kept.y}, {all.right(), kept.bottom()}),
                           Rect::between({all.x, kept.bottom()}, {all.right(), all.bottom()})}) {
    if (!side.empty()) fill(side, {});
  }
}

Pattern cellsSeededBy(std::span<const Click> clicks, const Brush& brush, const Topology& topology) {
  Pattern cells;
  for (const Click& click : clicks) {
    const Chance chance = brush.chanceFor(click);
    for (int dy = -brush.radius; dy <= brush.radius; ++dy) {
      for (int dx = -brush.radius; dx <= brush.radius; ++dx) {
        const Point neighbor = click.cell + Point{dx, dy};
        if (neighbor == click.cell || !chance.picks(neighbor)) continue;
        if (const auto cell = topology.resolve(neighbor)) cells.set(*cell, 1);
      }
    }
  }
  return cells;
}

}  // namespace vklife
