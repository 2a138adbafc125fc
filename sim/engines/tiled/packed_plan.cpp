#include "sim/engines/tiled/packed_plan.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "sim/engines/tiled/shader_types.hpp"

namespace vklife {
namespace {

// With shuffles, a subgroup's and a strip's first and last lanes only compute for the others.
constexpr std::uint32_t kHaloLanes = 2;
// Longer strips waste less on their ends, but keep the device from anything else for longer.
constexpr std::uint32_t kGoodStripRows = 600;
constexpr std::uint32_t kMostStripRows = 2048;
constexpr std::size_t kFewGates = 12;
// A resident lane holds at most this many blocks in its registers.
constexpr std::uint32_t kMostHeldBlocks = 12;
constexpr std::uint32_t kAmpleRegisters = 256;

}  // namespace

bool PackedPlan::shuffles() const { return device_.shuffles && lanes() > kHaloLanes; }

bool PackedPlan::holdsWholeRows(std::uint32_t blocksPerLane) const {
  const std::uint32_t columns = narrow(layout_.columns);
  return shuffles() && columns % blocksPerLane == 0 && lanes() % (columns / blocksPerLane) == 0;
}

// This estimate is fitted to what AMD's and Intel's compilers report.
std::uint32_t PackedPlan::registersOf(const PackedShape& shape, bool keepingSums) const {
  constexpr std::uint32_t kBlockWords = 4;
  const std::uint32_t working = layout_.deadEdges ? 48 : 32;
  const std::uint32_t row = kBlockWords * narrow(weight_.planes);
  const std::uint32_t sums = 2 * kBlockWords;
  if (shape.resident()) return shape.heldRows * (row + sums) + 2 * sums + working;
  const std::uint32_t stage = row + (keepingSums ? 2 * sums : row);
  // Two rows are on their way through the stages, and two more have been read ahead.
  const std::uint32_t block = shape.generations * stage + 4 * row;
  return (shuffles() ? shape.blocksPerLane * block : block + block / kBlockWords) + working;
}

bool PackedPlan::keepsSums(const PackedShape& shape) const {
  return registersOf(shape, true) <= std::max(device_.laneRegisters, registersOf(shape, false));
}

// The shallowest pipeline has to do, even for a rule with so many states that it spills.
bool PackedPlan::fitsRegisters(const PackedShape& shape) const {
  const bool shallowest = !shape.resident() && shape.generations == 2 && shape.blocksPerLane == 1;
  return shallowest || registersOf(shape, keepsSums(shape)) <= device_.laneRegisters;
}

std::uint32_t PackedPlan::pairsPerTurn(const PackedShape& shape) const {
  if (device_.software()) return shape.generations > 4 ? 2 : 1;
  return device_.laneRegisters >= kAmpleRegisters || registersOf(shape, true) <= device_.laneRegisters ? 2
                                                                                                       : 1;
}

bool PackedPlan::unrollsOpening(const PackedShape& shape) const {
  if (device_.software() || device_.laneRegisters < kAmpleRegisters) return false;
  return shape.generations <= 2 || (weight_.planes == 1 && weight_.gates <= 4);
}

bool PackedPlan::light() const { return weight_.planes == 1 && weight_.gates <= kFewGates; }

std::uint32_t PackedPlan::layersOf(std::uint32_t workgroupSize) const {
  return workgroupSize / lanes() * (lanes() / narrow(layout_.columns));
}

bool PackedPlan::canRun(const PackedShape& shape) const {
  const bool valid = shape.generations >= 2 && shape.generations <= PackedShape::kMaxGenerations &&
                     shape.generations % 2 == 0 && shape.workgroupSize > 0 &&
                     shape.workgroupSize <= device_.maxWorkgroupSize[0] &&
                     (!shuffles() || (shape.workgroupSize % lanes() == 0 &&
                                      shape.workgroupSize / lanes() <= device_.maxWorkgroupSubgroups));
  const bool mayBeWide = shuffles() && !shape.resident() && layout_.columns % 2 == 0;
  if (!valid || (shape.blocksPerLane != 1 && (shape.blocksPerLane != 2 || !mayBeWide))) return false;
  if (!fitsRegisters(shape)) return false;
  const auto fitsDispatch = [&] {
    return divide(shape, layout_.bands.front().height, shape.generations).workgroups <=
           device_.maxWorkgroupCount[0];
  };
  if (!shape.resident())
    return shape.workgroupsPerUnit > 0 && shape.workgroupsPerUnit <= 1024 && fitsDispatch();
  const std::uint64_t sharedBytes =
      shape.workgroupSize * PackedLayout::kBlockBytes * (weight_.countsSuffice ? 4 : 6);
  return shuffles() && layout_.bands.size() == 1 && shape.heldRows % 2 == 0 &&
         shape.heldRows <= kMostHeldBlocks / narrow(weight_.planes) &&
         sharedBytes <= device_.maxSharedBytes &&
         layersOf(shape.workgroupSize) * shape.heldRows > 2 * shape.generations && fitsDispatch();
}

// A workgroup gets enough rows that no compute unit has more than one workgroup.
PackedShape PackedPlan::residentShape(std::uint32_t generations, std::uint32_t workgroupSize) const {
  const std::uint32_t rows =
      divideRoundingUp(narrow(layout_.bands.front().height), device_.computeUnits) + 2 * generations;
  return {generations, workgroupSize, 0,
          2 * divideRoundingUp(rows, 2 * std::max(layersOf(workgroupSize), 1U))};
}

// A deep pipeline saves memory traffic, and costs registers and code. Costly rules wait little for memory.
std::uint32_t PackedPlan::streamDepth() const {
  if (weight_.gates > 2 * kFewGates || weight_.planes > 3) return 2;
  if (device_.software()) {
    // Both memory traffic and building are slow on a software device, so depth pays only on a large grid.
    return light() && layout_.bands.front().area() >= 1 << 20 ? 16 : 4;
  }
  if (!shuffles()) return 4;
  if (light()) return 8;
  return weight_.planes == 2 && weight_.gates <= kFewGates ? 6 : 4;
}

PackedShape PackedPlan::guess() const {
  if (device_.software()) {
    // A software device's subgroups are so small that avoiding spare lanes is worth twice the registers.
    const std::uint32_t blocks = light() && !holdsWholeRows(1) && holdsWholeRows(2) ? 2 : 1;
    return {streamDepth(), lanes(), holdsWholeRows(blocks) ? 1U : 6U, 0, blocks};
  }
  for (const std::uint32_t workgroupSize : {128U, 256U}) {
    const PackedShape shape = residentShape(light() ? 16 : 8, workgroupSize);
    if (canRun(shape)) return shape;
  }
  PackedShape shape{streamDepth(), 256, 1};
  while (!fitsRegisters(shape)) shape.generations -= 2;
  // Every device takes a workgroup of 128.
  if (!canRun(shape)) shape.workgroupSize = 128;
  // Shallow pipelines leave a compute unit the registers for two workgroups at once.
  const std::uint32_t atOnce = shape.generations > 4 && device_.laneRegisters >= kAmpleRegisters ? 1 : 2;
  const std::uint32_t longest = divide(shape, layout_.bands.front().height, shape.generations).stripRows;
  shape.workgroupsPerUnit = atOnce * divideRoundingUp(longest, atOnce * kGoodStripRows);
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
  if (light()) depths = device_.software() ? std::vector{2U, 4U, 8U, 16U} : std::vector{2U, 4U, 6U, 8U, 10U};
  for (const std::uint32_t workgroupSize :
       device_.software() ? std::vector{16U} : std::vector{128U, 256U, 512U}) {
    for (const std::uint32_t generations : {8U, 16U}) add(residentShape(generations, workgroupSize));
    for (const std::uint32_t generations : depths) {
      // The largest workgroup leaves each lane too few registers for a deep pipeline.
      if (workgroupSize > 256 && generations > 4) continue;
      for (const std::uint32_t perUnit : {1U, 2U, 4U, 6U}) add({generations, workgroupSize, perUnit});
    }
    for (const std::uint32_t perUnit : {1U, 2U}) {
      if (light() && workgroupSize <= 256) add({4, workgroupSize, perUnit, 0, 2});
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
                     rounded(layout_.bands.front().height), weight_.planes,
                     rounded(static_cast<std::int64_t>(weight_.gates)));
}

PackedPlan::Division PackedPlan::divide(const PackedShape& shape, std::int64_t bandRows,
                                        std::uint32_t generations) const {
  const std::uint32_t rows = narrow(bandRows);
  if (shape.resident()) {
    const std::uint32_t stripRows = layersOf(shape.workgroupSize) * shape.heldRows - 2 * generations;
    return {stripRows, divideRoundingUp(rows, stripRows)};
  }
  // The strips give each compute unit its share of workgroups and no more, so that all end together.
  const std::uint32_t halo = shuffles() && !holdsWholeRows(shape.blocksPerLane) ? kHaloLanes : 0;
  const std::uint32_t writersPerGroup = shape.workgroupSize - shape.workgroupSize / lanes() * halo;
  const std::uint32_t lanesPerStrip = narrow(layout_.columns) / shape.blocksPerLane + halo;
  const std::uint32_t strips =
      std::max(1U, device_.computeUnits * shape.workgroupsPerUnit * writersPerGroup / lanesPerStrip);
  // The kernel takes four rows per iteration.
  const std::uint32_t stripRows = std::min(4 * divideRoundingUp(rows, 4 * strips), kMostStripRows);
  return {stripRows, divideRoundingUp(divideRoundingUp(rows, stripRows) * lanesPerStrip, writersPerGroup)};
}

}  // namespace vklife
