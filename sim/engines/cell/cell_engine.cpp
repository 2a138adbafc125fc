#include "sim/engines/cell/cell_engine.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <string>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/engines/cell/occupancy.hpp"
#include "sim/engines/gpu_common/cpu_comparison.hpp"
#include "sim/engines/gpu_common/engine_factory.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/gpu/reflection.hpp"

namespace vklife {
namespace {

CellConstants cellConstantsOf(const Rule& rule, const Topology& grid, const CellTuning& tuning,
                              std::uint64_t generation) {
  const BlockTable table =
      rule.family() == Family::Table ? BlockTable() : rule.lifeLike().tableAt(generation);
  CellConstants constants{narrow(grid.size), narrow(grid.shift),
                          neighborCountsOf(table).value_or(NeighborCounts{}), narrow(rule.states()),
                          tuning.branchCost};
  for (std::size_t block = 0; block < table.size(); ++block)
    constants.table[block / 32] |= narrow(table[block]) << (block % 32);
  return constants;
}

void requireWorkgroupsFit(const CellTuning& tuning, Size grid, const gpu::DeviceInfo& device) {
  if (const std::string reason = whyUnsupported(tuning, device); !reason.empty()) throw InputError(reason);
  const auto groups = occupancyOf(tuning.workgroup, grid, device.subgroupSize).groups;
  if (groups[0] > device.maxWorkgroupCount[0] || groups[1] > device.maxWorkgroupCount[1]) {
    throw InputError(fmt::format("a workgroup of {} is too small for this grid on {}",
                                 tuning.workgroup.name(), device.name));
  }
}

// A kernel that uses a resource which the host does not bind may crash the driver. `bound` describes the two
// sets for the user.
void requireBindings(gpu::Device& device, const gpu::ShaderSpec& shader,
                     const std::set<std::uint32_t>& images, const std::set<std::uint32_t>& buffers,
                     const char* bound) {
  if (!shader.fromUser) return;
  const gpu::Reflection declared = gpu::reflect(device.compiler().compile(shader));
  if (!std::ranges::includes(images, declared.imageBindings) ||
      !std::ranges::includes(buffers, declared.otherBindings))
    throw gpu::ShaderError(fmt::format("{}: error: this kernel may declare only {}", shader.file, bound));
}

std::string whyNotCell(const Rule& rule, const Topology& grid, const gpu::DeviceInfo* device) {
  if (rule.family() == Family::Range) return kRunsNoRangeRules;
  if (grid.unbounded()) return "needs a grid with edges";
  return device != nullptr ? whyTooLong(grid, device->maxImageSide, *device) : "";
}

std::unique_ptr<TiledEngine> createFiniteCellEngine(const EngineArguments& arguments) {
  return std::make_unique<CellEngine>(*arguments.device, arguments.rule, arguments.topology, arguments.tuning,
                                      arguments.edits);
}

}  // namespace

gpu::KernelSpec cellKernelSpec(const Rule& rule, const Topology& topology, const CellTuning& tuning,
                               const gpu::ShaderFiles& editedFiles) {
  const bool isTotalistic = rule.family() == Family::LifeLike && neighborCountsOf(rule.lifeLike().table());
  std::map<std::string, std::int64_t> defines;
  // An edited kernel may use the tile whatever the tuning says.
  if (tuning.sharedTile || !editedFiles.empty())
    defines["SHARED_TILE_CELLS"] = std::int64_t{tuning.workgroup.x + 2} * (tuning.workgroup.y + 2);
  // The numbers are the specialization constants of shaders/cell/setup.glsl, in order.
  return {{kCellKernelFile, defines, editedFiles, !editedFiles.empty()},
          {tuning.workgroup.x, tuning.workgroup.y, narrow(tuning.variant), narrow(tuning.sharedTile),
           narrow(topology.edges), narrow(isTotalistic), narrow(tuning.branchCost > 0)}};
}

CellEngine::CellEngine(gpu::Device& device, const Rule& rule, const Topology& topology, const Tuning& tuning,
                       const EditedShaders& edits)
    : GridEngine(device, Storage::Cell, rule, topology, "game_of_life", 0),
      pingPong_(device, topology.size, slicer()) {
  configure(rule, tuning, edits);
}

gpu::KernelSpec CellEngine::specOf(const Rule& rule, const CellTuning& tuning,
                                   const gpu::ShaderFiles& editedFiles) const {
  return cellKernelSpec(rule, topology(), tuning, editedFiles);
}

void CellEngine::configure(const Rule& rule, const Tuning& tuning, const EditedShaders& edits) {
  const gpu::DeviceInfo& info = device().info();
  requireWorkgroupsFit(tuning.cell, topology().size, info);

  CellKernels kernels;
  gpu::KernelSpec spec = specOf(rule, tuning.cell, edits.cell);
  if (rule.family() == Family::Table)
    spec.shader = kernels.table.emplace(device(), rule).specOf("cell/table.comp");
  // Some drivers crash when asked about a kernel that spills registers. The built-in kernel is far from
  // spilling, but an edited one could do anything.
  spec.capturesStatistics = edits.cell.empty() || !info.statisticsCrashOnSpills;
  requireBindings(device(), spec.shader, {0, 1}, {}, "images at bindings 0 and 1");
  kernels.gameOfLife = device().kernel(spec);
  requireBindings(device(), tileKernelSpec(kActivateKernelFile, Storage::Cell, rule, edits.cell).shader, {0},
                  {2}, "an image at binding 0 and a buffer at binding 2");
  kernels.activateRandomNeighbors = tileKernel(kActivateKernelFile, edits.cell);
  kernels.workgroup = tuning.cell.workgroup;
  kernels.constants = {cellConstantsOf(rule, topology(), tuning.cell, 0),
                       cellConstantsOf(rule, topology(), tuning.cell, 1)};
  buildSeconds_ = warmUp(*kernels.gameOfLife, pingPong_.gameOfLifeDispatch(kernels, 0).bindings);

  // Everything that can fail has been done, so the new kernels can replace the old.
  kernels_ = std::move(kernels);
  stepSpec_ = std::move(spec);
  checked_ = false;
  endFallback();
  forgetThreadPlaces();
  tuning_ = tuning.cell;
  editedFiles_ = edits.cell;
  slicer() = gpu::DispatchSlicer(guessRate());
  setRule(rule);
}

double CellEngine::guessRate() const {
  const gpu::DeviceInfo& info = device().info();
  const double busyLanes =
      std::min(1.0, static_cast<double>(tuning_.workgroup.invocations()) / info.subgroupSize);
  return (info.software() ? 5e7 : 1e10) * busyLanes / (1 + tuning_.branchCost / 8.0);
}

Work CellEngine::computeOnDevice(std::uint64_t generations, const CancelCallback& cancelled) {
  prepareKernels(generations);
  const auto [done, seconds] = pingPong_.run(kernels_, parity(), generations, cancelled);
  slicer().learn(seconds);
  return finishRun(done, seconds);
}

// A traced run comes through here, since it summarizes the grid between generations.
std::uint64_t CellEngine::recordStep(gpu::Commands& commands, std::uint64_t done,
                                     std::uint64_t /*maxGenerations*/) {
  pingPong_.recordGeneration(commands, kernels_, parity() + done);
  return 1;
}

double CellEngine::dispatchClicks(const gpu::Buffer& clicks, std::uint32_t count, const Brush& brush) {
  return pingPong_.activate(kernels_, clicks, count,
                            activateConstantsOf(pieceOf(pingPong_.current()), brush));
}

std::unique_ptr<Engine> CellEngine::createCheckEngine() const {
  return std::make_unique<CellEngine>(device(), rule(), checkGridOf(topology(), {150, 78}),
                                      Tuning{.cell = tuning_});
}

double CellEngine::prepareKernels(std::uint64_t /*generations*/) {
  // The kernel for rule tables is never edited, so it is always checked.
  if (!checked_ && (kernels_.table || !isEdited())) {
    requireCorrectStep({stepSpec_}, rule().name(), [&] {
      const std::unique_ptr<Engine> checkEngine = createCheckEngine();
      return stepsLikeCpu(*checkEngine, checkEngine->topology().area(), 2);
    });
  }
  checked_ = true;
  return buildSeconds_;
}

StoragePiece CellEngine::pieceOf(const gpu::Image& image) const {
  return {{{&image}}, topology().area(), topology().area().corner()};
}

std::optional<Divergence> CellEngine::countDivergence(const Viewport& viewport) {
  if (kernels_.table) return std::nullopt;
  return countBranches(specOf(rule(), tuning_, editedFiles_),
                       pingPong_.gameOfLifeDispatch(kernels_, parity()), kernels_.workgroup,
                       pieceOf(pingPong_.next()), guessRate(), viewport);
}

double CellEngine::readBack() {
  const gpu::Image& image = pingPong_.current();
  const gpu::Buffer& copy = hostScratch(std::uint64_t{image.width()} * image.height());
  return device().run("read back", [&](gpu::Commands& commands) { commands.download(image, copy); });
}

EngineInfo cellEngineInfo() {
  return {.kind = kCellEngine,
          .help = "A thread and a byte for each cell: the readable kernel, and the lab's subject.",
          .rank = 30,
          .needsDevice = true,
          .needsEdges = true,
          .whyUnsupported = whyNotCell,
          .create = [](const EngineArguments& arguments) {
            return createOnAnyGrid(createFiniteCellEngine, whyNotCell, arguments);
          }};
}

}  // namespace vklife
