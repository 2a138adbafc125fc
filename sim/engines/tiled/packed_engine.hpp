#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/engines/tiled/packed_plan.hpp"
#include "sim/engines/tiled/tiled_engine.hpp"
#include "sim/gpu/slicer.hpp"

namespace vklife {

// This is the tuned engine: one bit per cell, and several generations per dispatch. It runs any rule on a
// plane or an unshifted torus of any size. shaders/packed/stream.comp and resident.comp explain how.
class PackedEngine final : public TiledEngine {
 public:
  PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology, const Tuning& tuning);

  void configure(const Rule& rule, const Tuning& tuning) override;
  double prepare(std::uint64_t generations) override;
  Count stride() const override { return shape_.generations; }
  View sample(const Viewport& viewport) override;

  const PackedShape& shape() const { return shape_; }

 private:
  Work compute(std::uint64_t generations, const Cancelled& cancelled) override;
  struct Band {
    Rect area;
    std::array<gpu::Buffer, 2> buffers;
  };

  std::vector<StoragePiece> pieces() const override;
  void countBlocks(gpu::Commands& commands, const Viewport& viewport, const gpu::Buffer& texels);
  PackedPlan plan() const { return {layout_, ruleShader_.weight(), device().info()}; }
  gpu::ShaderSpec stepShader(std::uint32_t generations, std::size_t startsOdd) const;
  const gpu::Kernel& stepKernel(std::uint32_t generations, std::uint64_t from);
  gpu::Bindings bindingsOf(const Band& band) const;
  void refreshMargins(gpu::Commands& commands, std::uint32_t generations) const;
  void copyRows(gpu::Commands& commands, const Band& to, std::int64_t firstY, std::int64_t count) const;
  void step(gpu::Commands& commands, std::uint32_t generations, std::uint64_t from);

  PackedLayout layout_;
  std::vector<Band> bands_;
  std::size_t current_ = 0;
  RuleShader ruleShader_;
  PackedShape shape_;
  // Streaming kernels are indexed by depth (one generation or the shape's), then by starting parity.
  std::array<std::array<std::shared_ptr<const gpu::Kernel>, 2>, 2> stepKernels_;
  std::shared_ptr<const gpu::Kernel> seamKernel_;
  double buildSeconds_ = 0;
  gpu::Slicer slicer_;
};

}  // namespace vklife
