#include "sim/engines/packed/packed_margins.hpp"

#include <algorithm>
#include <array>
#include <limits>

#include "sim/engines/gpu_common/shader_layouts.hpp"

namespace vklife {
namespace {

// For each bit of a block, this gives the bit that it goes to.
using BlockMove = std::array<unsigned, 9>;
constexpr BlockMove kMirrorX{2, 1, 0, 5, 4, 3, 8, 7, 6};
constexpr BlockMove kMirrorY{6, 7, 8, 3, 4, 5, 0, 1, 2};
constexpr BlockMove kQuarterTurn{2, 5, 8, 1, 4, 7, 0, 3, 6};

bool isSameAfter(const BlockTable& table, const BlockMove& move) {
  for (unsigned block = 0; block < table.size(); ++block) {
    unsigned moved = 0;
    for (unsigned bit = 0; bit < move.size(); ++bit) moved |= ((block >> bit) & 1U) << move[bit];
    if (table[block] != table[moved]) return false;
  }
  return true;
}

bool isSameInEveryCopy(const BlockTable& table, Edges edges) {
  if (edges == Edges::Plane || edges == Edges::Torus) return true;
  if (edges == Edges::Sphere) return isSameAfter(table, kQuarterTurn);
  return (edges == Edges::KleinSideTwist || isSameAfter(table, kMirrorX)) &&
         (edges == Edges::KleinTopTwist || isSameAfter(table, kMirrorY));
}

}  // namespace

PackedMargins::PackedMargins(gpu::Device& device, const PackedLayout& layout, const Topology& topology,
                             int planes)
    : layout_(layout), topology_(topology) {
  if (layout.sideMargins || layout.rowsTwist)
    kernel_ = device.kernel({{"packed/margins.comp", {{"PLANES", planes}}}});
}

std::uint64_t PackedMargins::lifetimeFor(const RuleShader& rule) const {
  if (!layout_.hasMargins()) return std::numeric_limits<std::uint64_t>::max();
  return isSameInEveryCopy(rule.lives(), topology_.edges) &&
                 isSameInEveryCopy(BlockTable().set(rule.flagCells()), topology_.edges)
             ? static_cast<std::uint64_t>(layout_.margin)
             : 1;
}

gpu::Bindings PackedMargins::bindingsOf(const gpu::Buffer& target, const gpu::Buffer& source) {
  return gpu::Bindings().with(2, source).with(4, target);
}

void PackedMargins::copyCells(gpu::Commands& commands, std::span<const gpu::Buffer> buffers, std::size_t band,
                              const Rect& within, Point by) const {
  constexpr Size kWorkgroup{16, 8};
  constexpr std::int64_t kMaxCellsAcross = kWorkgroup.width * gpu::kMaxGroups;
  const Rect grid = topology_.area();
  const Point origin = layout_.originOf(layout_.bands[band]);
  const Point gap{by.x > 0 ? within.width : 0, by.y > 0 ? within.height : 0};
  const Point low = within.corner() - by - origin;
  const Point end = Point{within.right(), within.bottom()} + by - origin;
  const Point cells = end - low - gap;
  // Where the sides simply wrap, a row's margins are copies of that row.
  const bool fromOwnRows = by.y == 0 && layout_.sidesWrap;
  for (std::size_t source = 0; source < layout_.bands.size(); ++source) {
    if (fromOwnRows && source != band) continue;
    const Rect& rows = layout_.bands[source];
    const MarginConstants constants{narrow(grid.corner() - origin),
                                    narrow(grid.corner() - layout_.originOf(rows)),
                                    narrow(grid.size()),
                                    narrow(topology_.shift),
                                    narrow(low),
                                    narrow(end),
                                    narrow(within.corner() - origin),
                                    narrow(gap),
                                    narrow(rows.y - grid.y),
                                    narrow(rows.bottom() - grid.y),
                                    narrow(topology_.edges),
                                    narrow(layout_.columns)};
    for (std::int64_t first = 0; first < cells.x; first += kMaxCellsAcross) {
      MarginConstants part = constants;
      part.low.x += static_cast<std::int32_t>(first);
      commands.dispatch(
          {*kernel_,
           bindingsOf(buffers[band], buffers[source]),
           part,
           {narrow(divideRoundingUp(std::min(cells.x - first, kMaxCellsAcross), kWorkgroup.width)),
            narrow(divideRoundingUp(cells.y, kWorkgroup.height))}});
      commands.kernelBarrier();
    }
  }
}

// The rows may lie in several bands, and wrap around the grid.
void PackedMargins::copyRows(gpu::Commands& commands, std::span<const gpu::Buffer> buffers, std::size_t band,
                             std::int64_t firstY, std::int64_t count) const {
  const Rect grid = topology_.area();
  const auto offsetOf = [&](const Rect& rows, std::int64_t y) {
    return static_cast<std::uint64_t>(y - layout_.originOf(rows).y) * layout_.rowBytes;
  };
  for (std::int64_t y = firstY; y < firstY + count;) {
    const std::int64_t source = grid.y + floorMod(y - grid.y, grid.height);
    const auto from = std::ranges::partition_point(layout_.bands,
                                                   [&](const Rect& rows) { return rows.bottom() <= source; });
    const std::int64_t rows = std::min(firstY + count - y, from->bottom() - source);
    commands.copy(buffers[static_cast<std::size_t>(from - layout_.bands.begin())], offsetOf(*from, source),
                  buffers[band], offsetOf(layout_.bands[band], y),
                  static_cast<std::uint64_t>(rows) * layout_.rowBytes);
    y += rows;
  }
}

void PackedMargins::fill(gpu::Commands& commands, std::span<const gpu::Buffer> buffers,
                         std::int64_t depth) const {
  const std::vector<Rect>& bands = layout_.bands;
  const std::int64_t sides = layout_.sideMargins ? depth : 0;
  for (std::size_t band = 0; sides > 0 && band < bands.size(); ++band)
    copyCells(commands, buffers, band, bands[band], {sides, 0});
  if (bands.size() > 1) {
    commands.barrier();
    for (std::size_t band = 0; band < bands.size(); ++band) {
      copyRows(commands, buffers, band, bands[band].y - depth, depth);
      copyRows(commands, buffers, band, bands[band].bottom(), depth);
    }
    commands.barrier();
  }
  for (std::size_t band = 0; layout_.rowsTwist && band < bands.size(); ++band) {
    const Rect& rows = bands[band];
    if (rows.y - depth < bands.front().y || rows.bottom() + depth > bands.back().bottom())
      copyCells(commands, buffers, band, {rows.x - sides, rows.y, rows.width + 2 * sides, rows.height},
                {0, depth});
  }
}

}  // namespace vklife
