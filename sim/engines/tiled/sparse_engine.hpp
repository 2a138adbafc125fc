#pragma once

#include <memory>

#include "sim/engines/tiled/table_shader.hpp"
#include "sim/engines/tiled/tile_pool.hpp"
#include "sim/engines/tiled/tiled_engine.hpp"

namespace vklife {

// The unbounded plane: packed tiles, only where something lives or may soon be born. Any rule of range 1.
// shaders/sparse/step.comp explains how.
class SparseEngine final : public TiledEngine {
 public:
  SparseEngine(gpu::Device& device, const Rule& rule);

  // Returns roughly how many times as long as Life a tile takes.
  static double relativeCostOf(const Rule& rule);

  void configure(const Rule& rule, const Tuning& tuning) override;
  double prepare(std::uint64_t /*generations*/) override {
    return warmUp(*step_, withRule(pool_.bindings()));
  }
  Count stride() const override { return kReach; }

 private:
  Work compute(std::uint64_t generations, const Cancelled& cancelled) override;
  // A dispatch runs at most this many generations, and the kernel's kReach must match.
  static constexpr std::uint32_t kReach = 16;

  std::vector<StoragePiece> pieces() const override;
  void reserve(std::span<const Rect> regions) override;
  std::vector<TilePool::Round> plan(std::uint64_t generations) const;
  void build(const Rule& rule);
  gpu::Bindings withRule(const gpu::Bindings& tiles) const;

  TilePool pool_;
  std::optional<TableShader> table_;
  std::shared_ptr<const gpu::Kernel> step_;
  // This is set while every tile that a cell comes near exists.
  bool surrounded_ = false;
  std::uint32_t unmetRequests_ = 0;
  std::uint64_t generationsSinceRepack_ = 0;
};

}  // namespace vklife
