#include "sim/engines/packed/packed_plan.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "sim/engines/gpu_common/shader_types.hpp"

namespace vklife {
namespace {

// With shuffles, a subgroup's and a strip's first and last lanes only compute for the others.
constexpr std::uint32_t kHaloLanes = 2;
// Longer strips waste less on their ends, but block the device for longer.
constexpr std::uint32_t kGoodStripRows = 1200;
constexpr std::uint32_t kMaxStripRows = 2048;
constexpr std::uint32_t kMaxWorkgroupsPerUnit = 1024;
constexpr std::size_t kFewGates = 12;
// A resident lane holds at most this many blocks in its registers.
constexpr std::uint32_t kMaxHeldBlocks = 24;

}  // namespace

bool PackedPlan::shuffles() const { return device_.shuffles && lanes() > kHaloLanes; }

bool PackedPlan::holdsWholeRows(const PackedShape& shape) const {
  return shape.resident() ? rowLanesOf(shape) == layout_.columns : streamsWholeRows(shape.blocksPerLane);
}

bool PackedPlan::streamsWholeRows(std::uint32_t blocksPerLane) const {
  const std::uint32_t columns = narrow(layout_.columns);
  return shuffles() && columns % blocksPerLane == 0 && lanes() % (columns / blocksPerLane) == 0;
}

// This estimate is fitted to what AMD's and Intel's compilers report.
std::uint32_t PackedPlan::registersOf(const PackedShape& shape, bool keepingSums) const {
  constexpr std::uint32_t kBlockWords = 4;
  const std::uint32_t working = layout_.deadEdges ? 48 : 32;
  const std::uint32_t row = kBlockWords * narrow(cost_.planes);
  const std::uint32_t sums = 2 * kBlockWords;
  const std::uint32_t flags = kBlockWords * narrow(cost_.flags);
  if (shape.resident()) return shape.heldRows * row + 6 * (sums + flags) + working;
  // Beside its sums, a stage keeps the planes of the row above that the flags depend on.
  const std::uint32_t stage = row + (keepingSums ? 2 * sums + std::min(row, 2 * flags) : row);
  // Two rows are on their way through the stages, and two more have been read ahead.
  const std::uint32_t block = shape.generations * stage + 4 * row + 2 * flags;
  return (shuffles() ? shape.blocksPerLane * block : block + block / kBlockWords) + working;
}

bool PackedPlan::keepsSums(const PackedShape& shape) const {
  return registersOf(shape, true) <= std::max(device_.laneRegisters, registersOf(shape, false));
}

// The shallowest pipeline is always accepted, even for a rule with so many states that it spills.
bool PackedPlan::fitsRegisters(const PackedShape& shape) const {
  const bool shallowest = !shape.resident() && shape.generations == 2 && shape.blocksPerLane == 1;
  return shallowest || registersOf(shape, keepsSums(shape)) <= device_.laneRegisters;
}

std::uint32_t PackedPlan::pairsPerIteration(const PackedShape& shape) const {
  if (hasManyFlags()) return 1;
  if (device_.software()) return shape.generations > 4 ? 2 : 1;
  return device_.laneRegisters >= kAmpleRegisters || registersOf(shape, true) <= device_.laneRegisters ? 2
                                                                                                       : 1;
}

bool PackedPlan::unrollsOpening(const PackedShape& shape) const {
  if (device_.software() || device_.laneRegisters < kAmpleRegisters || hasManyFlags()) return false;
  return shape.generations <= 2 || (cost_.planes == 1 && cost_.gates <= 4);
}

// A software device would run both sides of the branch.
int PackedPlan::usualPlanes() const {
  constexpr int kHistoryPlanes = 3;
  return hasManyFlags() && shuffles() && device_.ballots && !device_.software() ? kHistoryPlanes
                                                                                : cost_.planes;
}

// These are the Super rules. One pair of their rows fills the registers, and makes long code.
bool PackedPlan::hasManyFlags() const { return cost_.flags > 2; }

bool PackedPlan::isCheapRule() const { return cost_.planes == 1 && cost_.gates <= kFewGates; }

std::int64_t PackedPlan::maxRows() const {
  return layout_.rowsOf(std::ranges::max(layout_.bands, {}, &Rect::height));
}

std::uint32_t PackedPlan::rowsHeld(const PackedShape& shape, std::uint32_t rowLanes) const {
  return shape.workgroupSize / lanes() * (lanes() / rowLanes) * shape.heldRows;
}

std::uint32_t PackedPlan::workgroupsOf(const PackedShape& shape, std::uint32_t rowLanes, std::int64_t rows,
                                       std::uint32_t generations) const {
  const std::uint32_t columns = narrow(layout_.columns);
  return divideRoundingUp(narrow(rows), rowsHeld(shape, rowLanes) - 2 * generations) *
         (rowLanes == columns ? 1 : divideRoundingUp(columns, rowLanes - 1));
}

// All workgroups take the same time, so the best width of layer is the one that needs the fewest workgroups.
std::uint32_t PackedPlan::rowLanesOf(const PackedShape& shape) const {
  if (givenRowLanes_ > 0) return givenRowLanes_;
  const std::int64_t rows = maxRows();
  std::uint32_t best = 0;
  std::uint32_t fewest = 0;
  for (std::uint32_t rowLanes = std::min(lanes(), narrow(layout_.columns)); rowLanes > 0; --rowLanes) {
    if (rowsHeld(shape, rowLanes) <= 2 * shape.generations || (rowLanes == 1 && layout_.columns > 1))
      continue;
    const std::uint32_t workgroups = workgroupsOf(shape, rowLanes, rows, shape.generations);
    if (best != 0 && workgroups >= fewest) continue;
    best = rowLanes;
    fewest = workgroups;
  }
  return best;
}

bool PackedPlan::canRun(const PackedShape& shape) const {
  const bool valid = shape.generations >= 2 && shape.generations <= PackedShape::kMaxGenerations &&
                     shape.generations % 2 == 0 && shape.workgroupSize > 0 &&
                     shape.workgroupSize <= device_.maxWorkgroupSize[0] &&
                     (!shuffles() || (shape.workgroupSize % lanes() == 0 &&
                                      shape.workgroupSize / lanes() <= device_.maxWorkgroupSubgroups));
  const bool mayBeWide = shuffles() && !shape.resident() && layout_.columns % 2 == 0;
  if (!valid || (shape.blocksPerLane != 1 && (shape.blocksPerLane != 2 || !mayBeWide))) return false;
  if (!fitsRegisters(shape) || (layout_.hasMargins() && shape.generations > layout_.margin)) return false;
  const auto fitsDispatch = [&] {
    return divide(shape, maxRows(), shape.generations).workgroups <= device_.maxWorkgroupCount[0];
  };
  if (!shape.resident())
    return shape.workgroupsPerUnit > 0 && shape.workgroupsPerUnit <= kMaxWorkgroupsPerUnit && fitsDispatch();
  const std::uint64_t sharedBytes =
      4 * PackedLayout::kBlockBytes * shape.workgroupSize * narrow(1 + cost_.flags) +
      sizeof(std::int32_t) * PackedShape::kMaxGenerations;
  return shuffles() && shape.heldRows <= kMaxHeldBlocks && sharedBytes <= device_.maxSharedBytes &&
         rowLanesOf(shape) > 0 && fitsDispatch();
}

// A lane gets just enough rows that no compute unit has more than one workgroup.
std::optional<PackedShape> PackedPlan::residentShape(std::uint32_t generations,
                                                     std::uint32_t workgroupSize) const {
  for (PackedShape shape{generations, workgroupSize, 0, 2}; shape.heldRows <= kMaxHeldBlocks;
       ++shape.heldRows) {
    if (canRun(shape) && divide(shape, maxRows(), generations).workgroups <= device_.computeUnits)
      return shape;
  }
  return std::nullopt;
}

// A deep pipeline saves memory traffic, and costs registers and code. Expensive rules are limited by
// arithmetic, not by memory.
std::uint32_t PackedPlan::streamDepth() const {
  const bool costly = cost_.gates > 2 * kFewGates;
  if (hasManyFlags() || (cost_.planes > 3 ? device_.software() : costly)) return 2;
  if (device_.software()) {
    // Both memory traffic and building are slow on a software device, so depth pays only on a large grid.
    return isCheapRule() && layout_.bands.front().area() >= 1 << 20 ? 16 : 4;
  }
  if (!shuffles()) return 4;
  if (isCheapRule()) return 8;
  return cost_.planes == 2 && cost_.gates <= kFewGates ? 6 : 4;
}

PackedShape PackedPlan::guess() const {
  if (device_.software()) {
    // A software device's subgroups are so small that avoiding spare lanes is worth twice the registers.
    const std::uint32_t blocks = isCheapRule() && !streamsWholeRows(1) && streamsWholeRows(2) ? 2 : 1;
    return {streamDepth(), lanes(), streamsWholeRows(blocks) ? 1U : 6U, 0, blocks};
  }
  // An expensive rule gains less from fewer dispatches than it loses on the rows around each rectangle.
  for (std::uint32_t generations = isCheapRule() ? 32 : 16; generations >= 8; generations /= 2) {
    for (const std::uint32_t workgroupSize : {128U, 256U}) {
      if (const auto shape = residentShape(generations, workgroupSize)) return *shape;
    }
  }
  // With many planes, a pipeline is too shallow to save much memory traffic, so rectangles win on any grid.
  const PackedShape rectangles{16, 256, 0, 32 / narrow(cost_.planes)};
  if (cost_.planes + cost_.flags > 3 && device_.laneRegisters >= kAmpleRegisters && canRun(rectangles))
    return rectangles;
  PackedShape shape{streamDepth(), 256, 1};
  while (!fitsRegisters(shape)) shape.generations -= 2;
  // Every device takes a workgroup of 128.
  if (!canRun(shape)) shape.workgroupSize = 128;
  // Shallow pipelines leave a compute unit the registers for two workgroups at once.
  const std::uint32_t atOnce =
      (shape.generations > 4 || cost_.flags > 0) && device_.laneRegisters >= kAmpleRegisters ? 1 : 2;
  shape.workgroupsPerUnit = atOnce;
  while (divide(shape, maxRows(), shape.generations).stripRows > kGoodStripRows &&
         shape.workgroupsPerUnit < kMaxWorkgroupsPerUnit)
    shape.workgroupsPerUnit += atOnce;
  return shape;
}

PackedShape PackedPlan::shapeFor(const Tuning& tuning) const {
  if (tuning.packed && canRun(*tuning.packed)) return *tuning.packed;
  const auto tuned = tuning.tunedShapes.find(kindOfWork());
  return tuned != tuning.tunedShapes.end() && canRun(tuned->second) ? tuned->second : guess();
}

std::vector<PackedShape> PackedPlan::candidates() const {
  std::vector<PackedShape> shapes{guess()};
  const auto add = [&](const PackedShape& shape) {
    if (canRun(shape) && std::ranges::count(shapes, shape) == 0) shapes.push_back(shape);
  };
  std::vector depths{2U, 4U, 6U};
  if (isCheapRule())
    depths = device_.software() ? std::vector{2U, 4U, 8U, 16U} : std::vector{2U, 4U, 6U, 8U, 10U};
  for (const std::uint32_t workgroupSize :
       device_.software() ? std::vector{16U} : std::vector{128U, 256U, 512U}) {
    for (const std::uint32_t generations : {8U, 16U, 32U}) {
      if (const auto shape = residentShape(generations, workgroupSize)) add(*shape);
    }
    for (const std::uint32_t generations : depths) {
      // The largest workgroup leaves each lane too few registers for a deep pipeline.
      if (workgroupSize > 256 && generations > 4) continue;
      for (const std::uint32_t perUnit : {1U, 2U, 4U, 6U}) add({generations, workgroupSize, perUnit});
    }
    for (const std::uint32_t perUnit : {1U, 2U}) {
      if (isCheapRule() && workgroupSize <= 256) add({4, workgroupSize, perUnit, 0, 2});
    }
  }
  return shapes;
}

std::string PackedPlan::kindOfWork() const {
  const auto rounded = [](std::int64_t count) {
    return std::bit_floor(static_cast<std::uint64_t>(count + count / 2));
  };
  return fmt::format("{}, {}: about {}x{} a band, {} planes, about {} gates", device_.name, device_.driver,
                     rounded(layout_.columns * PackedLayout::kBlockCells),
                     rounded(layout_.bands.front().height), cost_.planes,
                     rounded(static_cast<std::int64_t>(cost_.gates)));
}

// A kernel depends on the grid's width only by whether a subgroup holds whole rows.
PackedPlan::CheckLayout PackedPlan::checkLayoutFor(const PackedShape& shape) const {
  if (holdsWholeRows(shape)) {
    const std::int64_t columns = std::min<std::int64_t>(layout_.columns, 4);
    return {columns, narrow(columns)};
  }
  // A subgroup's size is a power of two, so it never holds whole rows of three lanes.
  if (!shape.resident()) return {std::int64_t{3} * shape.blocksPerLane};
  const std::uint32_t rowLanes = rowLanesOf(shape);
  return {rowLanes == 3 ? 4 : 3, rowLanes};
}

PackedPlan::Division PackedPlan::divide(const PackedShape& shape, std::int64_t bandRows,
                                        std::uint32_t generations) const {
  const std::uint32_t rows = narrow(bandRows);
  if (shape.resident()) {
    const std::uint32_t rowLanes = rowLanesOf(shape);
    return {rowsHeld(shape, rowLanes) - 2 * generations, workgroupsOf(shape, rowLanes, rows, generations),
            rowLanes};
  }
  // The strips give each compute unit its share of workgroups and no more, so that all end together.
  const std::uint32_t halo = shuffles() && !streamsWholeRows(shape.blocksPerLane) ? kHaloLanes : 0;
  const std::uint32_t writersPerGroup = shape.workgroupSize - shape.workgroupSize / lanes() * halo;
  const std::uint32_t lanesPerStrip = narrow(layout_.columns) / shape.blocksPerLane + halo;
  const std::uint32_t strips =
      std::max(1U, device_.computeUnits * shape.workgroupsPerUnit * writersPerGroup / lanesPerStrip);
  // The kernel takes four rows per iteration.
  const std::uint32_t stripRows = std::min(4 * divideRoundingUp(rows, 4 * strips), kMaxStripRows);
  return {stripRows, divideRoundingUp(divideRoundingUp(rows, stripRows) * lanesPerStrip, writersPerGroup)};
}

}  // namespace vklife
