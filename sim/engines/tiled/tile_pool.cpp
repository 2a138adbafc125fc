#include "sim/engines/tiled/tile_pool.hpp"

#include <algorithm>
#include <bit>

#include <fmt/format.h>

#include "sim/engines/tiled/shader_layouts.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/space/pattern.hpp"

namespace vklife {
namespace {

constexpr std::uint32_t kOtherRowsBinding = 2;
constexpr std::uint32_t kControlBinding = 3;
constexpr std::uint32_t kRowsBinding = 4;
constexpr std::uint32_t kCornersBinding = 5;
constexpr std::uint32_t kTableBinding = 6;
constexpr std::uint32_t kOldCornersBinding = 7;

constexpr std::uint32_t kNoSlot = ~0U;
constexpr std::uint32_t kLeastSlots = 512;
// The device starts on this many rounds while the host records more.
constexpr std::size_t kRoundsPerSubmission = 16;

}  // namespace

TilePool::Buffers::Buffers(gpu::Device& device, std::uint32_t slotCount, std::uint64_t tileBytes)
    : slots(slotCount),
      rows{gpu::Buffer(device, "tile rows A", slots * tileBytes),
           gpu::Buffer(device, "tile rows B", slots * tileBytes)},
      corners{gpu::Buffer(device, "tile corners A", slots * sizeof(Point)),
              gpu::Buffer(device, "tile corners B", slots * sizeof(Point))},
      table(device, "tile table", std::bit_ceil(2 * slots) * sizeof(std::uint32_t)),
      control(device, "tile control", sizeof(SparseControl) + slots * sizeof(Point)) {}

TilePool::TilePool(gpu::Device& device, int planes, double relativeCost)
    : device_(device),
      tileBytes_(static_cast<std::uint64_t>(planes) * sizeof(Tile::Plane)),
      grow_(device.kernel(
          {{"sparse/grow.comp", {{"PLANES", planes}}},
           {device.info().software() ? 64 : std::min(512U, device.info().maxWorkgroupSize[0])}})),
      repack_(device.kernel({{"sparse/repack.comp", {{"PLANES", planes}}}})),
      hostControl_(device, "host control", sizeof(SparseControl), gpu::Memory::Host),
      buffers_(std::make_unique<Buffers>(device, std::min(kLeastSlots, mostSlots()), tileBytes_)),
      slicer_((device.info().software() ? 2e5 : 2e6 * device.info().computeUnits) / relativeCost) {
  moveInto(*buffers_);
}

std::uint32_t TilePool::mostSlots() const {
  return narrow(std::min(device_.info().maxBufferBytes / tileBytes_, std::uint64_t{1} << 23));
}

gpu::Bindings TilePool::bindingsOf(const Buffers& buffers, std::size_t rows, std::size_t corners,
                                   const gpu::Bindings& others) const {
  return others.with(kOtherRowsBinding, buffers.rows[1 - rows])
      .with(kControlBinding, buffers.control)
      .with(kRowsBinding, buffers.rows[rows])
      .with(kCornersBinding, buffers.corners[corners])
      .with(kTableBinding, buffers.table);
}

gpu::Bindings TilePool::bindings() const { return bindingsOf(*buffers_, currentRows_, currentCorners_); }

double TilePool::exchange(const char* pass, const Buffers& buffers, SparseControl& control,
                          const std::function<void(gpu::Commands&)>& record) {
  hostControl_.mapped<SparseControl>()[0] = control;
  const double seconds = device_.run(pass, [&](gpu::Commands& commands) {
    commands.copy(hostControl_, 0, buffers.control, 0, sizeof(SparseControl));
    commands.barrier();
    record(commands);
    commands.barrier();
    commands.copy(buffers.control, 0, hostControl_, 0, sizeof(SparseControl));
  });
  control = hostControl_.mapped<SparseControl>()[0];
  tiles_ = control.slotsInUse;
  return seconds;
}

// The target may be the present buffers, since the tiles go to the halves that are not in use.
void TilePool::moveInto(const Buffers& target) {
  const std::size_t rows = 1 - currentRows_;
  const std::size_t corners = 1 - currentCorners_;
  SparseControl control;
  exchange("repack tiles", target, control, [&](gpu::Commands& commands) {
    commands.fill(target.rows[rows], 0);
    commands.fill(target.table, kNoSlot);
    commands.barrier();
    const gpu::Bindings both = bindingsOf(target, rows, corners)
                                   .with(kOtherRowsBinding, buffers_->rows[currentRows_])
                                   .with(kOldCornersBinding, buffers_->corners[currentCorners_]);
    for (std::uint32_t first = 0; first < tiles_; first += gpu::kMostGroups) {
      commands.dispatch({*repack_, both, first, {std::min(gpu::kMostGroups, tiles_ - first), 1}});
      commands.barrier();
      if (first + gpu::kMostGroups < tiles_) commands.submit();
    }
    commands.fill(target.rows[currentRows_], 0);
  });
  currentRows_ = rows;
  currentCorners_ = corners;
}

void TilePool::requireRoomFor(double tiles) const {
  if (tiles <= mostSlots()) return;
  throw gpu::OutOfMemory(
      fmt::format("Not enough memory: the pattern needs {:.0f} tiles of 64x64 cells, and {} holds {}. Use a "
                  "bounded grid or a smaller pattern.",
                  tiles, device_.info().name, mostSlots()));
}

void TilePool::repack(std::uint32_t more) {
  moveInto(*buffers_);
  requireRoomFor(static_cast<double>(tiles_) + more);
  const std::uint32_t needed = tiles_ + more;
  const std::uint32_t slots = buffers_->slots;
  if (needed + needed / 2 <= slots && (slots <= kLeastSlots || slots / 8 <= needed)) return;

  // Room to grow is best, but when memory is short, any that is enough will do.
  for (const std::uint32_t wish : {3 * needed, needed + needed / 4, needed}) {
    const std::uint32_t wanted = std::min(std::max(wish, kLeastSlots), mostSlots());
    if (wanted == slots) return;
    try {
      auto resized = std::make_unique<Buffers>(device_, wanted, tileBytes_);
      moveInto(*resized);
      buffers_ = std::move(resized);
      return;
    } catch (const gpu::OutOfMemory&) {
      if (needed <= slots) return;
      if (wish == needed) throw;
    }
  }
}

void TilePool::add(std::span<const Point> corners) {
  if (corners.empty()) return;
  requireRoomFor(static_cast<double>(corners.size()));
  const std::uint32_t count = narrow(corners.size());
  if (count > buffers_->slots - tiles_) repack(count);

  const gpu::Buffer list(device_, "tile requests", corners.size_bytes(), gpu::Memory::Host);
  std::ranges::copy(corners, list.mapped<Point>().begin());
  // lavapipe gives up on an invocation's loops after 65535 turns, so the one workgroup gets a share at a
  // time.
  constexpr std::uint32_t kShare = 1 << 16;
  for (std::uint32_t first = 0; first < count; first += kShare) {
    SparseControl control{tiles_, std::min(kShare, count - first)};
    exchange("add tiles", *buffers_, control, [&](gpu::Commands& commands) {
      commands.copy(list, first * sizeof(Point), buffers_->control, sizeof(SparseControl),
                    control.requestCount * sizeof(Point));
      commands.barrier();
      commands.dispatch({*grow_, bindings(), GrowConstants{}});
    });
  }
}

TilePool::Outcome TilePool::run(const gpu::Kernel& step, const gpu::Bindings& ofRule,
                                std::span<const Round> rounds) {
  // Spare workgroups, for the tiles to come, cost a GPU next to nothing.
  const std::uint32_t groups =
      std::min(tiles_ + (device_.info().software() ? 8 : tiles_ / 2 + 512), gpu::kMostGroups);
  SparseControl control{tiles_};
  const double seconds = exchange("sparse step", *buffers_, control, [&](gpu::Commands& commands) {
    for (std::size_t round = 0; round < rounds.size(); ++round) {
      if (round > 0 && round % kRoundsPerSubmission == 0) commands.submit();
      const gpu::Bindings turn = bindingsOf(*buffers_, (currentRows_ + round) % 2, currentCorners_, ofRule);
      slicer_.dispatch(commands,
                       {step,
                        turn,
                        SparseStepConstants{rounds[round].generations, rounds[round].startsOdd, groups},
                        {groups, 1}},
                       tiles_ * (1.0 + rounds[round].generations));
      commands.kernelBarrier();
      commands.dispatch({*grow_, turn, GrowConstants{rounds[round].generations, 1}});
      commands.kernelBarrier();
    }
  });
  slicer_.learn(control.rounds == rounds.size() ? seconds : 0);
  currentRows_ = (currentRows_ + control.rounds) % 2;
  return {control.rounds, control.tileGenerations, seconds, control.requestCount};
}

}  // namespace vklife
