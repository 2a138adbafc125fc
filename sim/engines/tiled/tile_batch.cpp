#include "sim/engines/tiled/tile_batch.hpp"

#include "sim/engines/tiled/shader_types.hpp"

namespace vklife {

TileBatch::TileBatch(gpu::Device& device, std::uint32_t tiles, int planes, gpu::Memory where)
    : tiles_(tiles),
      planes_(static_cast<std::size_t>(planes)),
      list_(device, "batch corners", (1 + tiles) * sizeof(WidePoint), where),
      rows_(device, "batch rows", tiles * planes_ * sizeof(Tile::Plane), where) {}

std::uint32_t TileBatch::mostTiles(int planes, gpu::Memory where) {
  // The host's memory is slow to allocate, and on the device it is the number of allocations that costs.
  return (where == gpu::Memory::Host ? 16384 : gpu::kMostGroups) / narrow(planes);
}

gpu::Bindings TileBatch::boundWith(const gpu::Bindings& storage) const {
  return storage.with(kFirstOwnBinding, list_).with(kSecondOwnBinding, rows_);
}

void TileBatch::copyFrom(gpu::Commands& commands, const TileBatch& source) const {
  commands.copy(source.list_, 0, list_, 0, list_.bytes());
  commands.copy(source.rows_, 0, rows_, 0, rows_.bytes());
}

Point& TileBatch::corner(std::size_t index) const { return list_.mapped<WidePoint>()[1 + index].point; }

std::span<Tile::Plane> TileBatch::planes(std::size_t index) const {
  return rows_.mapped<Tile::Plane>().subspan(index * planes_, planes_);
}

}  // namespace vklife
