#include "sim/engines/tiled_engine.hpp"

#include <algorithm>

#include "sim/engines/shader_types.hpp"
#include "sim/engines/tiling.hpp"
#include "sim/gpu/stopwatch.hpp"

namespace vklife {
namespace {

// The bindings that shaders/storage/storage.glsl leaves to a kernel.
constexpr std::uint32_t kFirstOwnBinding = 2;
constexpr std::uint32_t kSecondOwnBinding = 3;

constexpr std::uint32_t kPlanesPerParcel = 16384;
constexpr std::uint32_t kTallies = 4096;
constexpr std::size_t kClicksPerDispatch = 4096;

// Region in shaders/storage/storage.glsl.
struct RegionConstants {
  WidePoint low;
  WidePoint end;
  WidePoint origin;
  std::uint32_t firstTile = 0;
  std::uint32_t endTile = 0;
  std::uint32_t columns = 0;
  std::uint32_t pitch = 0;

  std::uint32_t tileCount() const { return endTile - firstTile; }
};

struct Batch {
  gpu::Bindings bindings;
  RegionConstants region;
};

RegionConstants regionOf(const StoragePiece& piece, const Rect& cells) {
  return {{cells.corner()}, {{cells.right(), cells.bottom()}}, {piece.origin}, 0, 0, 0, piece.pitch};
}

// Covers the tiles of `region` with batches of at most `mostTiles`.
std::vector<Batch> batchesOf(const std::vector<StoragePiece>& pieces, const Rect& region,
                             std::uint32_t mostTiles) {
  std::vector<Batch> batches;
  for (const StoragePiece& piece : pieces) {
    const Rect cells = intersection(region, piece.area);
    if (cells.empty()) continue;
    const Size across = tilesAcross(cells);
    RegionConstants constants = regionOf(piece, cells);
    constants.columns = narrow(across.width);
    const std::uint32_t tiles = piece.listedTiles.value_or(constants.columns * narrow(across.height));
    for (; constants.firstTile < tiles; constants.firstTile = constants.endTile) {
      constants.endTile = std::min(tiles, constants.firstTile + mostTiles);
      batches.push_back({piece.bindings, constants});
    }
  }
  return batches;
}

// Tiles on their way to or from the device: shaders/tiles/parcel.glsl.
class Parcel {
 public:
  Parcel(gpu::Device& device, std::size_t tiles, int planes)
      : planes_(static_cast<std::size_t>(planes)),
        corners_(device, "parcel corners", (1 + tiles) * sizeof(WidePoint), gpu::Memory::Host),
        rows_(device, "parcel rows", tiles * planes_ * sizeof(Tile::Plane), gpu::Memory::Host) {}

  gpu::Bindings boundWith(const gpu::Bindings& storage) const {
    return storage.with(kFirstOwnBinding, corners_).with(kSecondOwnBinding, rows_);
  }
  std::uint32_t& count() const { return corners_.mapped<std::uint32_t>()[0]; }
  Point& corner(std::size_t index) const { return corners_.mapped<WidePoint>()[1 + index].point; }
  std::span<Tile::Plane> planes(std::size_t index) const {
    return rows_.mapped<Tile::Plane>().subspan(index * planes_, planes_);
  }

 private:
  std::size_t planes_;
  gpu::Buffer corners_;
  gpu::Buffer rows_;
};

}  // namespace

TiledEngine::TiledEngine(gpu::Device& device, Storage storage, const Rule& rule, const Topology& topology)
    : Engine(rule, topology), device_(device), storage_(storage) {}

std::shared_ptr<const gpu::Kernel> TiledEngine::tileKernel(const std::string& file,
                                                           const gpu::ShaderFiles& overlay) const {
  return device_.kernel(
      {{file,
        {{"STORAGE", static_cast<int>(storage_)}, {"STATES", rule().states()}, {"PLANES", rule().planes()}},
        overlay}});
}

std::shared_ptr<const gpu::Kernel> TiledEngine::activateKernel() const {
  return tileKernel("activate_random_neighbors.comp");
}

double TiledEngine::warmUp(const gpu::Kernel& kernel, const gpu::Bindings& bindings) const {
  const Stopwatch stopwatch;
  device_.run("warm up", [&](gpu::Commands& commands) { commands.dispatch({kernel, bindings, {}, {0, 1}}); });
  return kernel.buildSeconds() + stopwatch.seconds();
}

const gpu::Buffer& TiledEngine::deviceScratch(std::uint64_t bytes) {
  if (deviceScratch_ && deviceScratch_->bytes() >= bytes) return *deviceScratch_;
  return deviceScratch_.emplace(device_, "device scratch", bytes);
}

const gpu::Buffer& TiledEngine::hostScratch(std::uint64_t bytes) {
  if (hostScratch_ && hostScratch_->bytes() >= bytes) return *hostScratch_;
  return hostScratch_.emplace(device_, "host scratch", bytes, gpu::Memory::Host);
}

Pattern TiledEngine::read(const Rect& region) {
  Pattern pattern;
  const auto batches = batchesOf(pieces(), region, kPlanesPerParcel / narrow(rule().planes()));
  if (batches.empty()) return pattern;
  const auto kernel = tileKernel("tiles/read.comp");
  const auto tilesIn = [](const Batch& batch) { return batch.region.tileCount(); };
  const Parcel parcel(device_, tilesIn(std::ranges::max(batches, {}, tilesIn)), rule().planes());
  for (const Batch& batch : batches) {
    parcel.count() = 0;
    device_.run("read cells", [&](gpu::Commands& commands) {
      commands.dispatch({*kernel, parcel.boundWith(batch.bindings), batch.region, {tilesIn(batch), 1}});
    });
    for (std::size_t index = 0; index < parcel.count(); ++index) {
      const auto planes = parcel.planes(index);
      pattern.setTile(parcel.corner(index), {{planes.begin(), planes.end()}});
    }
  }
  return pattern;
}

void TiledEngine::write(const Pattern& pattern) {
  if (pattern.tiles().empty()) return;
  std::vector<Rect> regions;
  regions.reserve(pattern.tiles().size());
  for (const auto& [corner, tile] : pattern.tiles()) regions.push_back(tileAt(corner));
  reserve(regions);

  const auto kernel = tileKernel("tiles/write.comp");
  const std::size_t capacity =
      std::min<std::size_t>(regions.size(), kPlanesPerParcel / narrow(rule().planes()));
  const Parcel parcel(device_, capacity, rule().planes());
  for (auto next = pattern.tiles().begin(); next != pattern.tiles().end();) {
    std::uint32_t count = 0;
    for (; count < capacity && next != pattern.tiles().end(); ++count, ++next) {
      parcel.corner(count) = next->first;
      const auto planes = parcel.planes(count);
      std::ranges::fill(planes, Tile::Plane{});
      std::copy_n(next->second.planes.begin(), std::min(planes.size(), next->second.planes.size()),
                  planes.begin());
    }
    device_.run("write cells", [&](gpu::Commands& commands) {
      for (const StoragePiece& piece : pieces()) {
        commands.dispatch(
            {*kernel, parcel.boundWith(piece.bindings), regionOf(piece, piece.area), {count, 1}});
        commands.kernelBarrier();
      }
    });
  }
}

void TiledEngine::fill(const Rect& region, const Soup& soup) {
  struct Constants {
    RegionConstants region;
    std::uint64_t key;
    std::uint32_t threshold;
    std::uint32_t periodMask;
  };
  const Chance chance = soup.chance();
  if (soup.density > 0) reserve({&region, 1});
  const auto kernel = tileKernel("tiles/fill.comp");
  device_.run("fill", [&](gpu::Commands& commands) {
    for (const Batch& batch : batchesOf(pieces(), region, gpu::kMostGroups)) {
      commands.dispatch({*kernel,
                         batch.bindings,
                         Constants{batch.region, chance.key, chance.threshold, std::max(soup.period, 1U) - 1},
                         {batch.region.tileCount(), 1}});
      commands.kernelBarrier();
      commands.submit();
    }
  });
}

double TiledEngine::activate(std::span<const Click> clicks, const Brush& brush) {
  struct Constants {
    RegionConstants region;
    WidePoint gridCorner;
    IVec2 gridSize;
    IVec2 gridShift;
    std::uint32_t edges;
    std::int32_t radius;
    std::uint32_t threshold;
  };
  struct KeyedClick {
    WidePoint cell;
    std::uint64_t key;
  };
  std::vector<Rect> squares;
  for (const Click& click : clicks)
    squares.push_back(Rect{click.cell.x, click.cell.y, 1, 1}.grown(brush.radius));
  reserve(squares);

  const auto kernel = activateKernel();
  const gpu::Buffer& list = hostScratch(kClicksPerDispatch * sizeof(KeyedClick));
  const std::uint32_t side = narrow(2 * brush.radius + 1);
  const Topology& grid = topology();
  double seconds = 0;
  for (std::size_t first = 0; first < clicks.size(); first += kClicksPerDispatch) {
    const auto some = clicks.subspan(first, std::min(kClicksPerDispatch, clicks.size() - first));
    std::ranges::transform(some, list.mapped<KeyedClick>().begin(), [&](const Click& click) {
      return KeyedClick{{click.cell}, brush.chanceFor(click).key};
    });
    seconds += device_.run("activate_random_neighbors", [&](gpu::Commands& commands) {
      for (const StoragePiece& piece : pieces()) {
        const Constants constants{regionOf(piece, piece.area),  {grid.area().corner()}, narrow(grid.size),
                                  narrow(grid.shift),           narrow(grid.edges),     brush.radius,
                                  brush.chanceFor({}).threshold};
        commands.dispatch({*kernel,
                           piece.bindings.with(kFirstOwnBinding, list),
                           constants,
                           {divideRoundingUp(side * side, 64U), narrow(some.size())}});
      }
    });
  }
  return seconds;
}

Summary TiledEngine::summarize(const Rect& region) {
  struct Tally {
    WidePoint low;
    WidePoint high;
    std::uint64_t population;
    std::uint64_t hash;
  };
  constexpr std::uint64_t kBytes = kTallies * sizeof(Tally);
  const auto kernel = tileKernel("tiles/summarize.comp");
  const gpu::Buffer& tallies = deviceScratch(kBytes);
  const gpu::Buffer& result = hostScratch(kBytes);
  device_.run("summarize", [&](gpu::Commands& commands) {
    commands.fill(tallies, 0, kBytes);
    commands.barrier();
    for (const Batch& batch : batchesOf(pieces(), region, gpu::kMostGroups)) {
      commands.dispatch({*kernel,
                         batch.bindings.with(kFirstOwnBinding, tallies),
                         batch.region,
                         {std::min(kTallies, batch.region.tileCount()), 1}});
      commands.barrier();
    }
    commands.copy(tallies, 0, result, 0, kBytes);
  });

  Summary summary;
  for (const Tally& tally : result.mapped<Tally>().first(kTallies)) {
    if (tally.population == 0) continue;
    summary.population += tally.population;
    summary.hash += tally.hash;
    summary.bounds =
        hull(summary.bounds.value_or(Rect{}), Rect::between(tally.low.point, tally.high.point + Point{1, 1}));
  }
  return summary;
}

void TiledEngine::countTiles(gpu::Commands& commands, const Viewport& viewport, const gpu::Buffer& texels,
                             const std::vector<StoragePiece>& source) const {
  struct CountConstants {
    RegionConstants region;
    WidePoint corner;
    IVec2 size;
    std::int32_t level;
  };
  const auto count = tileKernel("tiles/view_count.comp");
  for (const Batch& batch : batchesOf(source, viewport.cells(), gpu::kMostGroups)) {
    const CountConstants constants{
        batch.region, {viewport.corner}, narrow(Size{viewport.width, viewport.height}), viewport.level};
    commands.dispatch(
        {*count, batch.bindings.with(kFirstOwnBinding, texels), constants, {batch.region.tileCount(), 1}});
    commands.kernelBarrier();
  }
}

View TiledEngine::sample(const Viewport& viewport) {
  return sampleWith(viewport, [&](gpu::Commands& commands, const gpu::Buffer& texels) {
    countTiles(commands, viewport, texels, pieces());
  });
}

View TiledEngine::sampleWith(const Viewport& viewport,
                             const std::function<void(gpu::Commands&, const gpu::Buffer& texels)>& count) {
  struct ShadeConstants {
    std::uint32_t words;
    std::int32_t level;
  };
  View view{viewport, {}, storage_ == Storage::Cell};
  const std::uint32_t words = narrow(divideRoundingUp<std::size_t>(viewport.texelCount(), 4));
  if (words == 0) return view;
  const auto shade = device_.kernel({{"tiles/view_shade.comp"}});
  const std::uint64_t texelBytes = std::uint64_t{words} * 16;
  const gpu::Buffer& texels = deviceScratch(texelBytes);
  const gpu::Buffer& bytes = hostScratch(std::uint64_t{words} * 4);
  device_.run("sample view", [&](gpu::Commands& commands) {
    commands.fill(texels, 0, texelBytes);
    commands.barrier();
    count(commands, texels);
    commands.dispatch({*shade,
                       gpu::Bindings().with(kFirstOwnBinding, texels).with(kSecondOwnBinding, bytes),
                       ShadeConstants{words, viewport.level},
                       {std::min(divideRoundingUp(words, 128U), 4096U), 1}});
  });
  const auto result = bytes.mapped<std::uint8_t>().first(viewport.texelCount());
  view.texels.assign(result.begin(), result.end());
  return view;
}

}  // namespace vklife
