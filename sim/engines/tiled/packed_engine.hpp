#pragma once

#include <array>
#include <map>
#include <memory>
#include <tuple>
#include <vector>

#include "sim/engines/tiled/grid_engine.hpp"
#include "sim/engines/tiled/packed_margins.hpp"
#include "sim/engines/tiled/packed_plan.hpp"
#include "sim/engines/tiled/population_counts.hpp"

namespace vklife {

// This is the tuned engine: one bit per cell, and several generations per dispatch. It runs any Life-like
// rule on any finite grid. shaders/packed/stream.comp and resident.comp explain how.
class PackedEngine final : public GridEngine {
 public:
  PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology, const Tuning& tuning);

  void configure(const Rule& rule, const Tuning& tuning) override;
  double prepare(std::uint64_t generations) override;
  Count stride() const override { return depth(); }
  bool countsAsItRuns() const override { return !device().info().software(); }
  void expectTraces() override { counts_ = true; }
  View sample(const Viewport& viewport) override;

  const PackedShape& shape() const { return shape_; }

 private:
  Work compute(std::uint64_t generations, const Cancelled& cancelled) override;
  Work computeTraced(std::uint64_t generations, Trace& trace, const Cancelled& cancelled) override;
  std::uint64_t recordStep(gpu::Commands& commands, std::uint64_t done, std::uint64_t most) override;
  std::vector<StoragePiece> pieces() const override;
  void countBlocks(gpu::Commands& commands, const Viewport& viewport, const gpu::Buffer& texels);
  PackedPlan plan() const { return {layout_, ruleShader_.weight(), device().info()}; }
  // A dispatch runs at most this many generations.
  std::uint32_t depth() const { return marginsLast_ < shape_.generations ? 1 : shape_.generations; }
  void setShape(const PackedShape& shape);
  gpu::ShaderSpec stepShader(std::uint32_t generations, std::size_t startsOdd) const;
  const gpu::Kernel& stepKernel(std::uint32_t generations, std::uint64_t from);
  gpu::Bindings bindingsOf(std::size_t band) const;

  PackedLayout layout_;
  PackedMargins margins_;
  // Each of the two copies has a buffer for each band.
  std::array<std::vector<gpu::Buffer>, 2> buffers_;
  std::size_t current_ = 0;
  RuleShader ruleShader_;
  PackedShape shape_;
  // The margins last for this many generations after they are filled, and now for this many more.
  std::uint64_t marginsLast_ = 0;
  std::uint64_t marginsLeft_ = 0;
  // A kernel goes by whether it counts, and if it streams, by its depth and its starting parity.
  std::map<std::tuple<bool, std::uint32_t, std::size_t>, std::shared_ptr<const gpu::Kernel>> stepKernels_;
  double buildSeconds_ = 0;
  // The last run counted its generations' cells, or the next is expected to.
  bool counts_ = false;
  PopulationCounts populations_;
};

}  // namespace vklife
