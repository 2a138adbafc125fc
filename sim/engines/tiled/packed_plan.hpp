#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "sim/engines/tiled/packed_layout.hpp"
#include "sim/engines/tiled/rule_shader.hpp"
#include "sim/engines/tuning.hpp"

namespace vklife {

// Chooses how the packed engine divides one grid and rule among one device's lanes.
class PackedPlan {
 public:
  // A dispatch over one band.
  struct Division {
    std::uint32_t stripRows = 0;
    std::uint32_t workgroups = 0;
  };

  PackedPlan(const PackedLayout& layout, RuleWeight weight, const gpu::DeviceInfo& device)
      : layout_(layout), weight_(weight), device_(device) {}

  // The subgroup size of the step kernels.
  std::uint32_t lanes() const { return device_.narrowestSubgroup; }
  bool shuffles() const;
  // Whether streaming subgroups hold whole rows, and so need no spare lanes.
  bool holdsWholeRows(std::uint32_t blocksPerLane) const;
  // Whether the streaming kernel's stages have the registers to keep their rows' sums.
  bool keepsSums(const PackedShape& shape) const;
  // Two pairs of rows in a turn of its loop save copying registers, but need more of them.
  std::uint32_t pairsPerTurn(const PackedShape& shape) const;
  // Whether the streaming kernel has code of its own for a strip's first rows. That saves up to a tenth of
  // the time, and makes a deep pipeline take a second to build.
  bool unrollsOpening(const PackedShape& shape) const;
  // The tuning's own shape, or else the one tuned for such work, or else a good guess; whichever can run.
  PackedShape shapeFor(const Tuning& tuning) const;
  // The shapes worth measuring, the guess first.
  std::vector<PackedShape> candidates() const;
  // Equal for work that one shape suits: the device and driver, and about the size and the rule's weight.
  std::string kindOfWork() const;

  Division divide(const PackedShape& shape, std::int64_t bandRows, std::uint32_t generations) const;

 private:
  bool light() const;
  std::uint32_t registersOf(const PackedShape& shape, bool keepingSums) const;
  bool fitsRegisters(const PackedShape& shape) const;
  bool canRun(const PackedShape& shape) const;
  std::uint32_t layersOf(std::uint32_t workgroupSize) const;
  PackedShape residentShape(std::uint32_t generations, std::uint32_t workgroupSize) const;
  std::uint32_t streamDepth() const;
  PackedShape guess() const;

  const PackedLayout& layout_;
  RuleWeight weight_;
  const gpu::DeviceInfo& device_;
};

}  // namespace vklife
