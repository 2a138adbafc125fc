#include "sim/engines/tiled/sparse_engine.hpp"

#include <algorithm>

#include "sim/engines/tiled/rule_shader.hpp"
#include "sim/engines/tiled/shader_types.hpp"
#include "sim/space/tiling.hpp"

namespace vklife {
namespace {

// The host frees the tiles that the pattern has left at this interval.
constexpr std::uint64_t kGenerationsPerRepack = 1024;

}  // namespace

SparseEngine::SparseEngine(gpu::Device& device, const Rule& rule)
    : TiledEngine(device, Storage::Sparse, rule, {}), pool_(device, rule.planes(), relativeCostOf(rule)) {
  build(rule);
}

double SparseEngine::relativeCostOf(const Rule& rule) {
  return rule.planes() * (rule.family() == Family::Table ? 10 : 1);
}

void SparseEngine::build(const Rule& rule) {
  constexpr const char* kFile = "sparse/step.comp";
  std::optional<TableShader> table;
  if (rule.family() == Family::Table) table.emplace(device(), rule);
  step_ = device().kernel({table ? table->specOf(kFile) : RuleShader(rule).specOf(kFile)});
  table_ = std::move(table);
}

void SparseEngine::configure(const Rule& rule, const Tuning& /*tuning*/) {
  if (rule != this->rule()) build(rule);
  setRule(rule);
}

gpu::Bindings SparseEngine::withRule(const gpu::Bindings& tiles) const {
  return table_ ? table_->boundWith(tiles) : tiles;
}

std::vector<TilePool::Round> SparseEngine::plan(std::uint64_t generations) const {
  std::vector<TilePool::Round> rounds;
  if (!surrounded_) rounds.emplace_back();
  const std::uint64_t planned = std::min(generations, kGenerationsPerRepack - generationsSinceRepack_);
  for (std::uint64_t done = 0; done < planned; done += kReach) {
    rounds.push_back(
        {narrow(std::min<std::uint64_t>(kReach, planned - done)), narrow((parity() + done) % 2)});
  }
  return rounds;
}

Work SparseEngine::compute(std::uint64_t generations, const Cancelled& cancelled) {
  Work work;
  for (const Count end = generation() + generations; generation() < end && !cancelled();) {
    if (pool_.tiles() == 0) {
      setGeneration(end);
      break;
    }
    if (unmetRequests_ > 0 || generationsSinceRepack_ == kGenerationsPerRepack) {
      // This frees even the empty tiles that cells are near, so the next round requests those again.
      surrounded_ = false;
      generationsSinceRepack_ = 0;
      pool_.repack(std::exchange(unmetRequests_, 0));
      continue;
    }
    const std::vector<TilePool::Round> rounds = plan((end - generation()).atMost());
    const TilePool::Outcome outcome = pool_.run(*step_, withRule({}), rounds);
    for (const TilePool::Round& round : std::span(rounds).first(outcome.rounds)) {
      setGeneration(generation() + round.generations);
      generationsSinceRepack_ += round.generations;
    }
    unmetRequests_ = outcome.unmetRequests;
    surrounded_ = unmetRequests_ == 0;
    work += {outcome.seconds, static_cast<double>(outcome.tileGenerations) * kTileSize * kTileSize};
  }
  return work;
}

std::vector<StoragePiece> SparseEngine::pieces() const {
  return {{pool_.bindings(), kEverywhere, {}, 0, pool_.tiles()}};
}

void SparseEngine::reserve(std::span<const Rect> regions) {
  std::vector<Point> corners;
  for (const Rect& region : regions) {
    const Size across = tilesAcross(region);
    pool_.requireRoomFor(static_cast<double>(across.width) * static_cast<double>(across.height));
    const std::vector<Point> some = tileCornersOf(region);
    corners.insert(corners.end(), some.begin(), some.end());
  }
  std::ranges::sort(corners, {}, [](Point corner) { return std::pair(corner.y, corner.x); });
  corners.erase(std::ranges::unique(corners).begin(), corners.end());
  surrounded_ = false;
  pool_.add(corners);
}

}  // namespace vklife
