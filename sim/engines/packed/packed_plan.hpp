#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sim/engines/gpu_common/rule_shader.hpp"
#include "sim/engines/packed/packed_layout.hpp"
#include "sim/engines/tuning.hpp"

namespace vklife {

// Chooses how the packed engine divides one grid and rule among one device's lanes.
class PackedPlan {
 public:
  static constexpr std::uint32_t kAmpleRegisters = 256;

  // A dispatch over one band.
  struct Division {
    std::uint32_t stripRows = 0;
    std::uint32_t workgroups = 0;
    // The number of lanes that lie side by side across a row in the resident kernel.
    // shaders/packed/resident.comp calls such a group a layer.
    std::uint32_t rowLanes = 0;
  };

  // A small grid that runs the same step kernel as a large one.
  struct CheckLayout {
    // Its rows have this many blocks.
    std::int64_t columns = 0;
    // The resident kernel's layers have this many lanes.
    std::uint32_t rowLanes = 0;
  };

  // Unless `rowLanes` is given, the resident kernel uses the layer width that needs the fewest workgroups.
  PackedPlan(const PackedLayout& layout, RuleCost cost, const gpu::DeviceInfo& device,
             std::uint32_t rowLanes = 0)
      : layout_(layout), cost_(cost), device_(device), givenRowLanes_(rowLanes) {}

  // The step kernels are built for this subgroup size.
  std::uint32_t lanes() const { return device_.narrowestSubgroup; }
  bool shuffles() const;
  // If a subgroup holds whole rows of the grid, it needs no extra lanes for the cells to its left and right.
  bool holdsWholeRows(const PackedShape& shape) const;
  // The streaming kernel's stages keep their rows' sums if there are enough registers.
  bool keepsSums(const PackedShape& shape) const;
  // Two pairs of rows per loop iteration save copying registers, but need more of them.
  std::uint32_t pairsPerIteration(const PackedShape& shape) const;
  // Separate code for a strip's first rows saves the streaming kernel up to a tenth of its time, but makes a
  // deep pipeline take a second to build.
  bool unrollsOpening(const PackedShape& shape) const;
  // The streaming kernel takes a shortcut wherever the cells use only this many of the rule's planes.
  int usualPlanes() const;
  // Returns the first of these that can run: the shape that the tuning specifies, the one measured as fastest
  // for this kindOfWork(), and a heuristic guess.
  PackedShape shapeFor(const Tuning& tuning) const;
  // Returns the shapes worth measuring, the guess first.
  std::vector<PackedShape> candidates() const;
  // Returns the cache key for tuned shapes. Runs share a key if they have the same device and driver, and a
  // similar grid size and rule cost.
  std::string kindOfWork() const;

  CheckLayout checkLayoutFor(const PackedShape& shape) const;

  Division divide(const PackedShape& shape, std::int64_t bandRows, std::uint32_t generations) const;

 private:
  bool isCheapRule() const;
  bool hasManyFlags() const;
  std::uint32_t registersOf(const PackedShape& shape, bool keepingSums) const;
  bool fitsRegisters(const PackedShape& shape) const;
  bool canRun(const PackedShape& shape) const;
  bool streamsWholeRows(std::uint32_t blocksPerLane) const;
  std::int64_t maxRows() const;
  std::uint32_t rowsHeld(const PackedShape& shape, std::uint32_t rowLanes) const;
  std::uint32_t workgroupsOf(const PackedShape& shape, std::uint32_t rowLanes, std::int64_t rows,
                             std::uint32_t generations) const;
  // Returns the best layer width, or 0 if with every width the overlap between workgroups would take up all
  // their rows.
  std::uint32_t rowLanesOf(const PackedShape& shape) const;
  std::optional<PackedShape> residentShape(std::uint32_t generations, std::uint32_t workgroupSize) const;
  std::uint32_t streamDepth() const;
  PackedShape guess() const;

  const PackedLayout& layout_;
  RuleCost cost_;
  const gpu::DeviceInfo& device_;
  std::uint32_t givenRowLanes_;
};

}  // namespace vklife
