#include "sim/engines/tiled/packed_engine.hpp"

#include <algorithm>

#include "sim/engines/tiled/shader_layouts.hpp"

namespace vklife {
namespace {

constexpr std::uint32_t kCurrentBinding = 4;
constexpr std::uint32_t kNextBinding = 5;

}  // namespace

PackedEngine::PackedEngine(gpu::Device& device, const Rule& rule, const Topology& topology,
                           const Tuning& tuning)
    : TiledEngine(device, Storage::Packed, rule, topology),
      layout_(topology, rule.planes(), device.info()),
      ruleShader_(rule),
      shape_(plan().shapeFor(tuning)),
      slicer_(device.info().software() ? 1e10 : 1e11 * device.info().computeUnits) {
  const auto bytesOf = [&](const Rect& band) {
    return static_cast<std::uint64_t>(layout_.rowsOf(band)) * layout_.rowBytes;
  };
  double total = 0;
  for (const Rect& band : layout_.bands) total += 2 * static_cast<double>(bytesOf(band));
  device.requireMemory(total);
  for (const Rect& band : layout_.bands) {
    bands_.push_back(
        {band,
         {gpu::Buffer(device, "packed A", bytesOf(band)), gpu::Buffer(device, "packed B", bytesOf(band))}});
  }
  device.run("clear", [&](gpu::Commands& commands) {
    for (const Band& band : bands_) {
      for (const gpu::Buffer& buffer : band.buffers) commands.fill(buffer, 0);
    }
  });
  if (!layout_.sideMargins) return;
  seamKernel_ = device.kernel({{"packed/seams.comp", {{"PLANES", rule.planes()}}}});
  warmUp(*seamKernel_, bindingsOf(bands_.front()));
}

void PackedEngine::configure(const Rule& rule, const Tuning& tuning) {
  if (rule != this->rule()) ruleShader_ = RuleShader(rule);
  setRule(rule);
  shape_ = plan().shapeFor(tuning);
  stepKernels_ = {};
  buildSeconds_ = 0;
}

gpu::ShaderSpec PackedEngine::stepShader(std::uint32_t generations, std::size_t startsOdd) const {
  gpu::ShaderSpec shader =
      ruleShader_.specOf(shape_.resident() ? "packed/resident.comp" : "packed/stream.comp");
  shader.defines["DEAD_EDGES"] = layout_.deadEdges ? 1 : 0;
  shader.defines["SHUFFLES"] = plan().shuffles() ? 1 : 0;
  if (shape_.resident()) {
    shader.defines["HELD_ROWS"] = shape_.heldRows;
    return shader;
  }
  PackedShape shape = shape_;
  shape.generations = generations;
  shader.defines.insert({{"GENERATIONS", generations},
                         {"STARTS_ODD", startsOdd},
                         {"BLOCKS_PER_LANE", shape.blocksPerLane},
                         {"WHOLE_ROWS", plan().holdsWholeRows(shape.blocksPerLane) ? 1 : 0},
                         {"KEEPS_SUMS", plan().keepsSums(shape) ? 1 : 0},
                         {"OPENING_PAIRS", plan().unrollsOpening(shape) ? generations : 0},
                         {"PAIRS_PER_TURN", plan().pairsPerTurn(shape)}});
  return shader;
}

const gpu::Kernel& PackedEngine::stepKernel(std::uint32_t generations, std::uint64_t from) {
  const std::size_t startsOdd = rule().alternates() ? from % 2 : 0;
  auto& kernel = shape_.resident() ? stepKernels_[0][0] : stepKernels_[generations == 1 ? 0 : 1][startsOdd];
  if (kernel) return *kernel;
  kernel = device().kernel(
      {stepShader(generations, startsOdd), {shape_.workgroupSize}, plan().lanes(), plan().shuffles()});
  buildSeconds_ += warmUp(*kernel, bindingsOf(bands_.front()));
  return *kernel;
}

double PackedEngine::prepare(std::uint64_t generations) {
  if (generations >= shape_.generations) stepKernel(shape_.generations, parity());
  for (std::uint64_t single = 0; single < generations % shape_.generations; ++single)
    stepKernel(1, parity() + single);
  return buildSeconds_;
}

gpu::Bindings PackedEngine::bindingsOf(const Band& band) const {
  return gpu::Bindings()
      .with(kCurrentBinding, band.buffers[current_])
      .with(kNextBinding, band.buffers[1 - current_]);
}

// Copies rows of the grid, which may lie in several bands and wrap around it, into a band's margin.
void PackedEngine::copyRows(gpu::Commands& commands, const Band& to, std::int64_t firstY,
                            std::int64_t count) const {
  const Rect grid = topology().area();
  const auto offsetOf = [&](const Band& band, std::int64_t y) {
    return static_cast<std::uint64_t>(y - layout_.originOf(band.area).y) * layout_.rowBytes;
  };
  for (std::int64_t y = firstY; y < firstY + count;) {
    const std::int64_t source = grid.y + floorMod(y - grid.y, grid.height);
    const Band& from =
        *std::ranges::partition_point(bands_, [&](const Band& band) { return band.area.bottom() <= source; });
    const std::int64_t rows = std::min(firstY + count - y, from.area.bottom() - source);
    commands.copy(from.buffers[current_], offsetOf(from, source), to.buffers[current_], offsetOf(to, y),
                  static_cast<std::uint64_t>(rows) * layout_.rowBytes);
    y += rows;
  }
}

void PackedEngine::refreshMargins(gpu::Commands& commands, std::uint32_t generations) const {
  if (layout_.sideMargins) {
    for (const Band& band : bands_) {
      const SeamConstants constants{narrow(band.area.x - layout_.left),
                                    narrow(band.area.width),
                                    generations,
                                    narrow(layout_.columns),
                                    narrow(layout_.marginRows),
                                    narrow(layout_.marginRows + band.area.height)};
      commands.dispatch({*seamKernel_,
                         bindingsOf(band),
                         constants,
                         {divideRoundingUp(narrow(band.area.height) * 2 * generations, 128U), 1}});
    }
    commands.kernelBarrier();
  }
  if (layout_.marginRows == 0) return;
  commands.barrier();
  for (const Band& band : bands_) {
    copyRows(commands, band, band.area.y - generations, generations);
    copyRows(commands, band, band.area.bottom(), generations);
  }
  commands.barrier();
}

void PackedEngine::step(gpu::Commands& commands, std::uint32_t generations, std::uint64_t from) {
  refreshMargins(commands, generations);
  const Rect grid = topology().area();
  for (const Band& band : bands_) {
    const Point low = grid.corner() - layout_.originOf(band.area);
    const PackedPlan::Division division = plan().divide(shape_, band.area.height, generations);
    const StepConstants constants{narrow(low),
                                  narrow(low + Point{grid.width, grid.height}),
                                  narrow(layout_.columns),
                                  narrow(layout_.rowsOf(band.area)),
                                  narrow(layout_.marginRows),
                                  narrow(layout_.marginRows + band.area.height),
                                  division.stripRows,
                                  generations,
                                  narrow(from % 2)};
    slicer_.dispatch(commands,
                     {stepKernel(generations, from), bindingsOf(band), constants, {division.workgroups, 1}},
                     band.area.area() * shape_.generations);
  }
  commands.kernelBarrier();
  current_ = 1 - current_;
}

Work PackedEngine::compute(std::uint64_t generations, const Cancelled& cancelled) {
  prepare(generations);
  std::uint64_t done = 0;
  const double seconds = device().run("packed step", [&](gpu::Commands& commands) {
    while (done < generations && !cancelled()) {
      const std::uint32_t most = narrow(std::min<std::uint64_t>(generations - done, shape_.generations));
      const std::uint32_t some = shape_.resident() || most == shape_.generations ? most : 1;
      step(commands, some, parity() + done);
      done += some;
    }
  });
  slicer_.learn(seconds);
  setGeneration(generation() + done);
  return {seconds, topology().area().area() * static_cast<double>(done)};
}

View PackedEngine::sample(const Viewport& viewport) {
  // Below level 2, a texel is less than one bit of each of a block's words.
  if (viewport.level < 2) return TiledEngine::sample(viewport);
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
  for (const Band& band : bands_) {
    const Rect cells = intersection(viewport.cells(), band.area);
    if (cells.empty()) continue;
    const Point origin = layout_.originOf(band.area);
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
  result.reserve(bands_.size());
  for (const Band& band : bands_) {
    result.push_back({bindingsOf(band), band.area, layout_.originOf(band.area), narrow(layout_.columns)});
  }
  return result;
}

}  // namespace vklife
