#include "sim/engines/hashlife/hashlife_engine.hpp"

#include <algorithm>
#include <limits>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/option_name.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/engines/hashlife/deferred_base_case.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/space/tiling.hpp"
#include "sim/tree/tree_building.hpp"
#include "sim/tree/tree_edits.hpp"
#include "sim/tree/tree_tiles.hpp"
#include "sim/tree/tree_view.hpp"

namespace vklife {
namespace {

// A step that has to collect garbage this often is doing much of its work twice.
constexpr std::uint64_t kThrashingCollections = 8;

Pattern soupOf(const Rect& region, const Soup& soup) {
  if (tilesAcross(region).area() > kMaxExpandedTiles)
    throw InputError(fmt::format("the soup is past the limit of {} tiles of 64x64 cells", kMaxExpandedTiles));
  const Chance chance = soup.chance();
  Pattern cells;
  for (const Point corner : tileCornersOf(region)) {
    const Rect part = intersection(tileBox(corner), region);
    Tile::Plane& rows = cells.tileAt(corner, 1).planes[0];
    for (std::int64_t y = part.y; y < part.bottom(); ++y) {
      rows[withinTile(y)] =
          chance.picksInRow(soup.sourceOf({part.x, y}), static_cast<std::uint32_t>(part.width))
          << withinTile(part.x);
    }
  }
  return cells;
}

// A summary is wanted for every frame, so its hash may cost only a few times what the tree itself did.
Summary quickSummaryOf(const Quadtree& tree, const RangeRunner& runRanges) {
  return summaryOf(tree, std::max<std::size_t>(1 << 14, 4 * tree.branches(kTileShift).size()), runRanges);
}

}  // namespace

HashLifeEngine::Tables::Tables(const Rule& rule, const hashlife::BaseCase& baseCase, const CpuBudget& budget)
    : table(rule.planes()),
      stepper(table, baseCase, budget.threads, budget.memoryBytes - hashlife::baseCaseBytes(rule, budget)) {}

HashLifeEngine::HashLifeEngine(const Rule& rule, const CpuBudget& budget, hashlife::BaseCase baseCase)
    : LeafEngine(rule, {}),
      budget_(budget),
      baseCase_(std::move(baseCase)),
      tables_(std::make_unique<Tables>(rule, baseCase_, budget)) {}

void HashLifeEngine::configure(const Rule& rule, const Tuning& tuning, const EditedShaders& /*edits*/) {
  if (rule == this->rule() && tuning.cpu == budget_) return;
  hashlife::BaseCase baseCase = hashlife::deferredBaseCaseOf(rule, tuning.cpu);
  auto tables = std::make_unique<Tables>(rule, baseCase, tuning.cpu);
  tree_ = addQuadtree(tables->table, *present(), rule.states());
  tables_ = std::move(tables);
  baseCase_ = std::move(baseCase);
  budget_ = tuning.cpu;
  setRule(rule);
  forgetSpeed();
}

void HashLifeEngine::releaseCaches() {
  auto tables = std::make_unique<Tables>(rule(), baseCase_, budget_);
  tree_ = addQuadtree(tables->table, *present(), rule().states());
  tables_ = std::move(tables);
  forgetSpeed();
}

void HashLifeEngine::takeStep(const Count& maxGenerations, double stepSeconds,
                              const CancelCallback& shouldPause) {
  using Outcome = hashlife::Stepper::Outcome;
  // Under a rule that alternates, a remembered answer holds only from an even generation.
  const bool odd = rule().alternates() && generation().bit(0);
  const Count generations = stepSize_.choose(odd ? 1 : maxGenerations, stepSeconds);
  const std::uint64_t collected = collections();
  const Stopwatch stopwatch;
  const Outcome outcome = tables_->stepper.step(tree_, generations, odd, shouldPause);
  collectionsSinceStep_ += collections() - collected;
  const bool thrashing = collectionsSinceStep_ >= kThrashingCollections;
  const std::string limit = describeBytes(static_cast<double>(tables_->stepper.maxBytes()));
  if (outcome == Outcome::Done) {
    collectionsSinceStep_ = 0;
    present_.reset();
    setGeneration(generation() + generations);
    stepSize_.noteDone(stopwatch.seconds(), collections() != collected);
  } else if (outcome == Outcome::Paused) {
    stepSize_.notePaused(stopwatch.seconds());
  } else if (!stepSize_.noteNoRoom()) {
    throw gpu::OutOfMemory(
        fmt::format("Not enough memory: HashLife cannot run this pattern in {}, even one generation at a "
                    "time. Allow more with {}.",
                    limit, optionName("memory")));
  }
  if ((outcome == Outcome::NoRoom || thrashing) && !std::exchange(warnedOfMemory_, true)) {
    notice_ = fmt::format(
        "HashLife is short of memory, so it takes shorter steps. It may be faster with {} above {}.",
        optionName("memory"), limit);
  }
}

Work HashLifeEngine::runBatch(const Batch& batch, const CancelCallback& cancelled) {
  if (batch.trace != nullptr) return LeafEngine::runBatch(batch, cancelled);
  const Stopwatch stopwatch;
  const CancelCallback shouldPause = [&] {
    return stopwatch.seconds() > batch.seconds || (cancelled && cancelled());
  };
  const Count end = generation() + batch.maxGenerations;
  for (bool first = true; generation() < end && (first || !shouldPause()); first = false) {
    if (tree_.root == 0) {
      setGeneration(end);
    } else {
      takeStep(end - generation(), batch.stepSeconds, shouldPause);
    }
  }
  return {stopwatch.seconds(), tables_->stepper.takeCellUpdates()};
}

Work HashLifeEngine::compute(std::uint64_t generations, const CancelCallback& cancelled) {
  return cancelled() ? Work{} : runBatch({generations, std::numeric_limits<double>::infinity()}, cancelled);
}

const std::shared_ptr<const Quadtree>& HashLifeEngine::present() {
  if (!present_) present_ = std::make_shared<const Quadtree>(table(), tree_, tables_->stepper.rangeRunner());
  return present_;
}

void HashLifeEngine::setTree(Tree tree) {
  if (std::exchange(tree_, table().trimmed(tree)) != tree_) present_.reset();
}

std::optional<Pattern> HashLifeEngine::readAtMost(const Rect& region, std::size_t maxTiles) {
  return expand(*present(), region, std::min(maxTiles, kMaxExpandedTiles));
}

void HashLifeEngine::stamp(const Pattern& pattern, Blend blend) {
  setTree(blended(table(), tree_, addPattern(table(), pattern), blend));
}

void HashLifeEngine::writeTree(const std::shared_ptr<const Quadtree>& tree) {
  if (tree_.root != 0) return LeafEngine::writeTree(tree);
  setTree(addQuadtree(table(), *tree, rule().states(), tables_->stepper.rangeRunner()));
  if (tree->planes() == 1) present_ = tree;
}

void HashLifeEngine::fill(const Rect& region, const Soup& soup) {
  const Tree filling = soup.density > 0 ? addPattern(table(), soupOf(region, soup)) : Tree{};
  const Tree rest = region.contains(kEverywhere) ? Tree{} : cleared(table(), tree_, region);
  setTree(blended(table(), rest, filling, Blend::Or));
}

void HashLifeEngine::crop(const Rect& kept) { setTree(cropped(table(), tree_, kept)); }

double HashLifeEngine::activate(std::span<const Click> clicks, const Brush& brush) {
  const Stopwatch stopwatch;
  stamp(cellsSeededBy(clicks, brush, topology()), Blend::Or);
  return stopwatch.seconds();
}

Summary HashLifeEngine::summarize(const Rect& region) {
  const RangeRunner& runRanges = tables_->stepper.rangeRunner();
  if (region.contains(kEverywhere)) return quickSummaryOf(*present(), runRanges);
  return quickSummaryOf(Quadtree(table(), cropped(table(), tree_, region)), runRanges);
}

// This covers every pattern that flat tiles can hold.
std::optional<std::uint64_t> HashLifeEngine::hash() {
  return summaryOf(*present(), 2 * kMaxExpandedTiles, tables_->stepper.rangeRunner()).hash;
}

View HashLifeEngine::sample(const Viewport& viewport) { return viewOf(*present(), viewport); }

std::string whyNotHashLife(const Rule& rule, const Topology& grid, const gpu::DeviceInfo* device) {
  return rule.family() == Family::Range ? kRunsNoRangeRules : whyNotUnbounded(rule, grid, device);
}

EngineInfo hashLifeEngineInfo() {
  return {.kind = kHashLifeEngine,
          .help =
              "Remembers what became of each square, on every core: any size and generation, if the pattern "
              "is regular.",
          .rank = 25,
          .needsDevice = false,
          .needsEdges = false,
          .whyUnsupported = whyNotHashLife,
          .create = [](const EngineArguments& arguments) -> std::unique_ptr<Engine> {
            return std::make_unique<HashLifeEngine>(arguments.rule, arguments.tuning.cpu);
          }};
}

}  // namespace vklife
