#include "sim/engines/packed/packed_engine.hpp"

#include <algorithm>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "sim/engines/bitplanes/bit_plane_engine.hpp"
#include "sim/engines/circuits/factored_table.hpp"
#include "sim/engines/gpu_common/cpu_comparison.hpp"
#include "sim/engines/gpu_common/engine_factory.hpp"
#include "sim/engines/gpu_common/shader_layouts.hpp"
#include "sim/rules/marked_rules.hpp"

namespace vklife {
namespace {

constexpr std::uint32_t kCurrentBinding = 4;
constexpr std::uint32_t kNextBinding = 5;

std::string whyNotPacked(const Rule& rule, const Topology& grid, const gpu::DeviceInfo* device) {
  if (grid.unbounded()) return "needs a grid with edges";
  if (std::string reason = whyNotOnBitPlanes(rule); !reason.empty()) return reason;
  if (rule.family() != Family::LifeLike) return whyNotBitPlaneEngine(rule, grid, device);
  return device != nullptr ? whyTooLong(grid, kLongestPackedSide, *device) : "";
}

// Other rules go to the bit-plane engine.
bool runsAsLifeLike(const Rule& rule, const gpu::DeviceInfo& device) {
  if (rule.family() != Family::Table) return rule.family() == Family::LifeLike;
  // With fewer registers, a Super rule's kernel would spill, and take Intel's compiler 3 s to build.
  if (markingOf(rule) == Marking::Super) return device.laneRegisters >= PackedPlan::kAmpleRegisters;
  return factorTable(*rule.tableRule().tree()).has_value();
}

std::unique_ptr<TiledEngine> createFinitePackedEngine(const EngineArguments& arguments) {
  return std::make_unique<PackedEngine>(*arguments.device, arguments.rule, arguments.topology,
                                        arguments.tuning);
}

}  // namespace

PackedEngine::PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology,
                           const Tuning& tuning)
    : PackedEngine(device, rule, topology, RuleShader(rule), std::nullopt) {
  setShape(plan().shapeFor(tuning));
}

PackedEngine::PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology,
                           RuleShader ruleShader, std::optional<std::int64_t> marginDepth)
    : GridEngine(device, Storage::Packed, rule, topology, "packed step",
                 device.info().software() ? 1e10 : 1e11 * device.info().computeUnits),
      layout_(topology, rule.planes(), device.info(), marginDepth),
      margins_(device, layout_, topology, rule.planes()),
      ruleShader_(std::move(ruleShader)),
      populations_(device) {
  const auto bytesOf = [&](const Rect& band) {
    return static_cast<std::uint64_t>(layout_.rowsOf(band)) * layout_.rowBytes;
  };
  double total = 0;
  for (const Rect& band : layout_.bands) total += 2 * static_cast<double>(bytesOf(band));
  device.requireMemory(total);
  for (const Rect& band : layout_.bands) {
    buffers_[0].emplace_back(device, "packed A", bytesOf(band));
    buffers_[1].emplace_back(device, "packed B", bytesOf(band));
  }
  device.run("clear", [&](gpu::Commands& commands) {
    for (const auto& copy : buffers_) {
      for (const gpu::Buffer& buffer : copy) commands.fill(buffer, 0);
    }
  });
  if (margins_.kernel() != nullptr)
    warmUp(*margins_.kernel(), PackedMargins::bindingsOf(buffers_[0][0], buffers_[0][0]));
}

void PackedEngine::configure(const Rule& rule, const Tuning& tuning, const EditedShaders& /*edits*/) {
  if (rule != this->rule()) ruleShader_ = RuleShader(rule);
  setRule(rule);
  endFallback();
  setShape(plan().shapeFor(tuning));
}

void PackedEngine::simplifyKernels() { setShape(plan().shapeFor({.packed = PackedShape{2, 128, 2}})); }

Topology PackedEngine::checkGrid() const {
  // This many rows reach from one subgroup into the next, even in the resident kernel.
  constexpr std::int64_t kRows = 200;
  // Margins must fit in the same blocks, and a dead edge should lie within one.
  const std::int64_t unused = layout_.sideMargins ? 2 * layout_.margin + 4 : layout_.deadEdges ? 12 : 0;
  return checkGridOf(topology(),
                     {plan().checkLayoutFor(shape_).columns * PackedLayout::kBlockCells - unused, kRows});
}

std::unique_ptr<PackedEngine> PackedEngine::createPackedCheckEngine() const {
  std::unique_ptr<PackedEngine> checkEngine(
      new PackedEngine(device(), rule(), checkGrid(), ruleShader_, layout_.margin));
  checkEngine->copyPlanFrom(*this);
  checkEngine->givenRowLanes_ = plan().checkLayoutFor(shape_).rowLanes;
  checkEngine->counts_ = counts_;
  checkEngine->setShape(shape_);
  return checkEngine;
}

void PackedEngine::checkStep(std::uint32_t generations, std::size_t startsOdd) const {
  const gpu::KernelSpec spec = stepSpec(generations, startsOdd);
  // The grid's edges bring the margins' kernel into the check.
  requireCorrectStep({spec}, fmt::format("{} {}", generations, checkGrid().suffix()), [&] {
    const std::unique_ptr<PackedEngine> checkEngine = createPackedCheckEngine();
    if (checkEngine->stepSpec(generations, startsOdd) != spec)
      throw std::logic_error("the check engine runs another kernel");
    checkEngine->setGeneration(startsOdd);
    const Rect area = checkEngine->topology().area();
    if (!stepsLikeCpu(*checkEngine, area, generations, counts_)) return false;
    // A soup of every state never takes the kernel's shortcut.
    const int usualPlanes = plan().usualPlanes();
    return usualPlanes == rule().planes() ||
           stepsLikeCpu(*createPackedCheckEngine(), area, generations, counts_, 1 << usualPlanes);
  });
}

void PackedEngine::setShape(const PackedShape& shape) {
  shape_ = shape;
  marginLifetime_ = margins_.lifetimeFor(ruleShader_);
  stepKernels_.clear();
  buildSeconds_ = 0;
}

gpu::ShaderSpec PackedEngine::stepShader(std::uint32_t generations, std::size_t startsOdd) const {
  gpu::ShaderSpec shader =
      ruleShader_.specOf(shape_.resident() ? "packed/resident.comp" : "packed/stream.comp", plannedFor());
  shader.defines["DEAD_EDGES"] = layout_.deadEdges ? 1 : 0;
  shader.defines["SHUFFLES"] = plan().shuffles() ? 1 : 0;
  shader.defines["SIDE_MARGINS"] = layout_.sideMargins ? 1 : 0;
  shader.defines["COUNTS"] = counts_ ? 1 : 0;
  shader.defines["WHOLE_ROWS"] = plan().holdsWholeRows(shape_) ? 1 : 0;
  if (shape_.resident()) {
    shader.defines["HELD_ROWS"] = shape_.heldRows;
    shader.defines["WORKGROUP_SIZE"] = shape_.workgroupSize;
    return shader;
  }
  PackedShape shape = shape_;
  shape.generations = generations;
  shader.defines.insert({{"GENERATIONS", generations},
                         {"STARTS_ODD", startsOdd},
                         {"BLOCKS_PER_LANE", shape.blocksPerLane},
                         {"USUAL_PLANES", plan().usualPlanes()},
                         {"KEEPS_SUMS", plan().keepsSums(shape) ? 1 : 0},
                         {"OPENING_PAIRS", plan().unrollsOpening(shape) && !counts_ ? generations : 0},
                         {"PAIRS_PER_TURN", plan().pairsPerIteration(shape)}});
  return shader;
}

gpu::KernelSpec PackedEngine::stepSpec(std::uint32_t generations, std::size_t startsOdd) const {
  return {stepShader(generations, startsOdd), {shape_.workgroupSize}, plan().lanes(), plan().shuffles()};
}

const gpu::Kernel& PackedEngine::stepKernel(std::uint32_t generations, std::uint64_t from) {
  const std::size_t startsOdd = rule().alternates() ? from % 2 : 0;
  auto& kernel =
      shape_.resident() ? stepKernels_[{counts_, 0, 0}] : stepKernels_[{counts_, generations, startsOdd}];
  if (kernel) return *kernel;
  checkStep(shape_.resident() ? depth() : generations, shape_.resident() ? 0 : startsOdd);
  kernel = device().kernel(stepSpec(generations, startsOdd));
  buildSeconds_ += warmUp(*kernel, bindingsOf(0));
  return *kernel;
}

double PackedEngine::prepareKernels(std::uint64_t generations) {
  const std::uint64_t singles = depth() == 1 ? generations : generations % depth();
  if (generations > singles) stepKernel(depth(), parity());
  for (std::uint64_t single = 0; single < std::min<std::uint64_t>(singles, 2); ++single)
    stepKernel(1, parity() + single);
  return buildSeconds_;
}

void PackedEngine::prepareSingleSteps() {
  for (std::uint64_t single = 0; single < 2; ++single) stepKernel(1, parity() + single);
}

gpu::Bindings PackedEngine::bindingsOf(std::size_t band) const {
  return populations_.boundWith(gpu::Bindings()
                                    .with(kCurrentBinding, buffers_[current_][band])
                                    .with(kNextBinding, buffers_[1 - current_][band]));
}

std::uint64_t PackedEngine::recordStep(gpu::Commands& commands, std::uint64_t done,
                                       std::uint64_t maxGenerations) {
  const std::uint32_t generations = shape_.resident() || maxGenerations >= depth()
                                        ? narrow(std::min<std::uint64_t>(maxGenerations, depth()))
                                        : 1;
  // The cells may have been edited since the last run.
  if (layout_.hasMargins() && (done == 0 || marginLifeLeft_ < generations)) {
    marginLifeLeft_ = std::min(marginLifetime_, maxGenerations);
    margins_.fill(commands, buffers_[current_], static_cast<std::int64_t>(marginLifeLeft_));
  }
  marginLifeLeft_ -= generations;

  const Rect grid = topology().area();
  const std::uint64_t from = parity() + done;
  for (std::size_t band = 0; band < layout_.bands.size(); ++band) {
    const Rect& area = layout_.bands[band];
    const Point low = grid.corner() - layout_.originOf(area);
    const PackedPlan::Division division = plan().divide(shape_, layout_.rowsOf(area), generations);
    const StepConstants constants{narrow(low),
                                  narrow(low + Point{grid.width, grid.height}),
                                  narrow(layout_.columns),
                                  narrow(layout_.rowsOf(area)),
                                  narrow(layout_.marginRows),
                                  narrow(layout_.marginRows + area.height),
                                  division.stripRows,
                                  narrow(done),
                                  generations,
                                  narrow(from % 2),
                                  division.rowLanes};
    // The bands only add to the same counts, but validation cannot know that.
    if (band > 0 && counts_) commands.kernelBarrier();
    slicer().dispatch(commands,
                      {stepKernel(generations, from), bindingsOf(band), constants, {division.workgroups, 1}},
                      area.area() * depth());
  }
  current_ = 1 - current_;
  return generations;
}

Work PackedEngine::computeOnDevice(std::uint64_t generations, const CancelCallback& cancelled) {
  counts_ = false;
  return GridEngine::computeOnDevice(generations, cancelled);
}

Work PackedEngine::traceOnDevice(std::uint64_t generations, Trace& trace, const CancelCallback& cancelled) {
  counts_ = trace.detail == Trace::Detail::Population;
  if (!counts_) return GridEngine::traceOnDevice(generations, trace, cancelled);
  Work work;
  for (const Count end = generation() + generations; generation() < end && !cancelled();) {
    const Count from = generation();
    const std::uint64_t some =
        (end - from).atMost(std::uint64_t{PopulationCounts::kGenerations} / depth() * depth());
    work += GridEngine::computeOnDevice(some, cancelled);
    for (const std::int64_t population : populations_.take((generation() - from).atMost()))
      trace.generations.push_back({population, std::nullopt, std::nullopt});
  }
  return work;
}

View PackedEngine::sampleOnDevice(const Viewport& viewport) {
  // Below level 2, a texel is less than one bit of each of a block's words.
  if (viewport.level < 2) return TiledEngine::sampleOnDevice(viewport);
  return sampleWith(viewport, [&](gpu::Commands& commands, const gpu::Buffer& texels) {
    countBlocks(commands, viewport, texels);
  });
}

void PackedEngine::countBlocks(gpu::Commands& commands, const Viewport& viewport, const gpu::Buffer& texels) {
  const auto kernel = device().kernel({{"packed/view_count.comp", {{"PLANES", rule().planes()}}}});
  const int level = viewport.level;
  const Point first = viewport.cells().corner();
  const int sideShift = std::min(level, kTileShift);
  const std::int64_t side = std::int64_t{1} << sideShift;
  for (std::size_t band = 0; band < layout_.bands.size(); ++band) {
    const Rect cells = intersection(viewport.cells(), layout_.bands[band]);
    if (cells.empty()) continue;
    const Point origin = layout_.originOf(layout_.bands[band]);
    const Point square{cells.x & -side, cells.y & -side};
    const Point texel{(square.x - first.x) >> level, (square.y - first.y) >> level};
    // Any end beyond the grid serves as well as the true one, and fits in 32 bits.
    constexpr int kFarShift = 28;
    const auto endOf = [&](std::int64_t corner, std::int64_t index, std::int64_t from) {
      return std::min(corner + ((index + 1) << level) - from, std::int64_t{1} << kFarShift);
    };
    const ViewConstants constants{
        narrow(cells.corner() - origin),
        narrow(Point{cells.right(), cells.bottom()} - origin),
        narrow(square - origin),
        narrow(texel),
        narrow(Point{endOf(first.x, texel.x, origin.x), endOf(first.y, texel.y, origin.y)}),
        narrow(sideShift),
        narrow(std::min(level, kFarShift)),
        narrow(layout_.columns),
        viewport.width};
    viewSlicer().dispatch(commands,
                          {*kernel,
                           bindingsOf(band).with(kFirstOwnBinding, texels),
                           constants,
                           {narrow(divideRoundingUp(cells.right() - square.x, 64 * side)),
                            narrow(divideRoundingUp(cells.bottom() - square.y, side))}},
                          cells.area() / (kTileSize * kTileSize));
    commands.kernelBarrier();
  }
}

std::vector<StoragePiece> PackedEngine::pieces() const {
  std::vector<StoragePiece> result;
  result.reserve(layout_.bands.size());
  for (std::size_t band = 0; band < layout_.bands.size(); ++band) {
    const Rect& area = layout_.bands[band];
    result.push_back({bindingsOf(band), area, layout_.originOf(area), narrow(layout_.columns)});
  }
  return result;
}

EngineInfo packedEngineInfo() {
  return {.kind = kPackedEngine,
          .help = "A bit for each cell, and many generations per dispatch: the fastest.",
          .rank = 10,
          .needsDevice = true,
          .needsEdges = true,
          .whyUnsupported = whyNotPacked,
          .create = [](const EngineArguments& arguments) {
            return runsAsLifeLike(arguments.rule, arguments.device->info())
                       ? createOnAnyGrid(createFinitePackedEngine, whyNotPacked, arguments)
                       : createBitPlaneEngine(arguments);
          }};
}

}  // namespace vklife
