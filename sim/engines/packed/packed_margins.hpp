#pragma once

#include <cstdint>
#include <memory>
#include <span>

#include "sim/engines/gpu_common/rule_shader.hpp"
#include "sim/engines/packed/packed_layout.hpp"
#include "sim/gpu/device.hpp"

namespace vklife {

// Fills the margins of the packed engine's bands with copies of the cells beyond their edges.
//
// Picture the plane tiled with copies of the grid, each moved, mirrored or turned as its edges require. If
// the rule is the same mirrored or turned like that, every copy stays a copy, so a margin can be
// computed like the grid for as many generations as it is deep.
class PackedMargins {
 public:
  PackedMargins(gpu::Device& device, const PackedLayout& layout, const Topology& topology, int planes);

  // Returns how many generations of the rule can run between two fillings.
  std::uint64_t lifetimeFor(const RuleShader& rule) const;
  // There is a buffer for each band. The margins are filled deep enough for this many generations.
  void fill(gpu::Commands& commands, std::span<const gpu::Buffer> buffers, std::int64_t depth) const;
  // This is null if rows are only copied whole.
  const gpu::Kernel* kernel() const { return kernel_.get(); }
  static gpu::Bindings bindingsOf(const gpu::Buffer& target, const gpu::Buffer& source);

 private:
  // Fills the border around `within` in a band's buffer. It is `by.x` cells wide on the left and right, and
  // `by.y` cells high above and below.
  void copyCells(gpu::Commands& commands, std::span<const gpu::Buffer> buffers, std::size_t band,
                 const Rect& within, Point by) const;
  void copyRows(gpu::Commands& commands, std::span<const gpu::Buffer> buffers, std::size_t band,
                std::int64_t firstY, std::int64_t count) const;

  const PackedLayout& layout_;
  Topology topology_;
  std::shared_ptr<const gpu::Kernel> kernel_;
};

}  // namespace vklife
