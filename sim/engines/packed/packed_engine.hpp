#pragma once

#include <array>
#include <map>
#include <memory>
#include <optional>
#include <tuple>
#include <vector>

#include "sim/engines/engine_info.hpp"
#include "sim/engines/gpu_common/grid_engine.hpp"
#include "sim/engines/gpu_common/population_counts.hpp"
#include "sim/engines/packed/packed_margins.hpp"
#include "sim/engines/packed/packed_plan.hpp"

namespace vklife {

// This is the tuned engine: one bit per cell, and several generations per dispatch. It runs any Life-like
// rule on any finite grid, and the rule tables that are such a rule underneath (see FactoredTable).
// shaders/packed/stream.comp and resident.comp explain how.
//
// The streaming kernel suits large grids. The resident kernel suits grids that fit in the device's registers
// (up to about 8192x8192 on an H100), and rules of over 8 states. A grid that exceeds one buffer is split
// into bands of rows. Bands, twisted or shifted edges, and tori whose width is not a multiple of 128 need
// margins: see packed_margins.hpp.
//
// Life takes 8 logic operations per 32 cells, including the sums. Shifts between words cost about 6% more,
// and so do the halo lanes. With one generation per dispatch, memory bandwidth would hold an H100 to a
// quarter of its speed.
class PackedEngine final : public GridEngine {
 public:
  PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology, const Tuning& tuning);

  // One rule table may not be replaced by another, which could need the bit-plane engine.
  void configure(const Rule& rule, const Tuning& tuning, const EditedShaders& edits) override;
  Count stride() const override { return depth(); }
  bool countsAsItRuns() const override { return !device().info().software(); }
  void expectTraces() override { counts_ = true; }

  const PackedShape& shape() const { return shape_; }

 private:
  PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology, RuleShader ruleShader,
               std::optional<std::int64_t> marginDepth);

  double prepareKernels(std::uint64_t generations) override;
  void prepareSingleSteps() override;
  void simplifyKernels() override;
  std::unique_ptr<Engine> createCheckEngine() const override { return createPackedCheckEngine(); }
  std::unique_ptr<PackedEngine> createPackedCheckEngine() const;
  Topology checkGrid() const;
  View sampleOnDevice(const Viewport& viewport) override;
  Work computeOnDevice(std::uint64_t generations, const CancelCallback& cancelled) override;
  Work traceOnDevice(std::uint64_t generations, Trace& trace, const CancelCallback& cancelled) override;
  std::uint64_t recordStep(gpu::Commands& commands, std::uint64_t done,
                           std::uint64_t maxGenerations) override;
  std::vector<StoragePiece> pieces() const override;
  void countBlocks(gpu::Commands& commands, const Viewport& viewport, const gpu::Buffer& texels);
  PackedPlan plan() const { return {layout_, ruleShader_.cost(), plannedFor(), givenRowLanes_}; }
  // A dispatch runs at most this many generations.
  std::uint32_t depth() const { return marginLifetime_ < shape_.generations ? 1 : shape_.generations; }
  void setShape(const PackedShape& shape);
  gpu::ShaderSpec stepShader(std::uint32_t generations, std::size_t startsOdd) const;
  gpu::KernelSpec stepSpec(std::uint32_t generations, std::size_t startsOdd) const;
  void checkStep(std::uint32_t generations, std::size_t startsOdd) const;
  const gpu::Kernel& stepKernel(std::uint32_t generations, std::uint64_t from);
  gpu::Bindings bindingsOf(std::size_t band) const;

  PackedLayout layout_;
  PackedMargins margins_;
  // Each of the two copies has a buffer for each band.
  std::array<std::vector<gpu::Buffer>, 2> buffers_;
  std::size_t current_ = 0;
  RuleShader ruleShader_;
  PackedShape shape_;
  // Only a check engine has this: see PackedPlan::CheckLayout.
  std::uint32_t givenRowLanes_ = 0;
  // The margins stay valid for this many generations after they are filled. `marginLifeLeft_` is how many of
  // those remain.
  std::uint64_t marginLifetime_ = 0;
  std::uint64_t marginLifeLeft_ = 0;
  // The key is whether the kernel counts cells and, for a streaming kernel, its depth and its starting
  // parity.
  std::map<std::tuple<bool, std::uint32_t, std::size_t>, std::shared_ptr<const gpu::Kernel>> stepKernels_;
  double buildSeconds_ = 0;
  // The last run counted its generations' cells, or the next is expected to.
  bool counts_ = false;
  PopulationCounts populations_;
};

EngineInfo packedEngineInfo();

}  // namespace vklife
