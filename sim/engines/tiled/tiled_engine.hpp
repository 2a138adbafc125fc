#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/engines/engine.hpp"
#include "sim/engines/tiled/shader_types.hpp"
#include "sim/engines/tiled/summarizer.hpp"
#include "sim/engines/tiled/tile_batch.hpp"
#include "sim/gpu/device.hpp"
#include "sim/gpu/slicer.hpp"

namespace vklife {

// The values are shared with shaders/storage/storage.glsl.
enum class Storage : std::uint8_t { Cell, Packed, Sparse, Planes, Words };

// All that the GPU engines do besides stepping. The kernels in shaders/tiles see any storage as tiles.
class TiledEngine : public Engine {
 public:
  std::optional<Pattern> readAtMost(const Rect& region, std::size_t mostTiles) override;
  void stamp(const Pattern& pattern, Blend blend) override;
  void fill(const Rect& region, const Soup& soup) override;
  double activate(std::span<const Click> clicks, const Brush& brush) override;
  Summary summarize(const Rect& region) override;
  View sample(const Viewport& viewport) override;

  // A snapshot stays on the device, and any tiled engine can restore it.
  bool takesSnapshots() const override { return true; }
  std::optional<Snapshot> snapshot(std::uint64_t mostBytes) override;
  bool canRestore(const Snapshot& snapshot) const override;
  void restore(const Snapshot& snapshot) override;
  bool comparesSnapshots() const override { return true; }
  bool holds(const Snapshot& snapshot) override;

 protected:
  TiledEngine(gpu::Device& device, Storage storage, const Rule& rule, const Topology& topology);

  gpu::Device& device() const { return device_; }
  virtual std::vector<StoragePiece> pieces() const = 0;
  // This is called before any edit, with the regions in which cells may come to life.
  virtual void beginEdit(std::span<const Rect> /*regions*/) {}

  std::shared_ptr<const gpu::Kernel> tileKernel(const std::string& file,
                                                const gpu::ShaderFiles& overlay = {}) const;
  virtual std::shared_ptr<const gpu::Kernel> activateKernel() const;
  // Some drivers finish compiling only at the first dispatch, so this makes an empty one. Returns the seconds
  // that building the kernel took in all.
  double warmUp(const gpu::Kernel& kernel, const gpu::Bindings& bindings) const;
  // `count` adds up the texels, as countTiles does.
  View sampleWith(const Viewport& viewport,
                  const std::function<void(gpu::Commands&, const gpu::Buffer& texels)>& count);
  void countTiles(gpu::Commands& commands, const Viewport& viewport, const gpu::Buffer& texels,
                  const std::vector<StoragePiece>& source);
  // sampleWith's `count` dispatches through this slicer, whose unit of work is a tile.
  gpu::Slicer& viewSlicer() { return viewSlicer_; }

  Summarizer& summarizer();

  // Scratch buffers are kept between calls, since allocating takes longer than a frame's kernels.
  const gpu::Buffer& deviceScratch(std::uint64_t bytes);
  const gpu::Buffer& hostScratch(std::uint64_t bytes);

 private:
  // Hands over the region's tiles that are not empty, for as long as `take` returns true.
  void readBatches(const Rect& region, gpu::Memory where,
                   const std::function<bool(const TileBatch&, std::span<const WidePoint> corners)>& take);
  void stampBatch(const TileBatch& batch, std::uint32_t tiles, Blend blend);

  gpu::Device& device_;
  Storage storage_;
  std::optional<Summarizer> summarizer_;
  gpu::Slicer viewSlicer_;
  std::optional<gpu::Buffer> deviceScratch_;
  std::optional<gpu::Buffer> hostScratch_;
};

}  // namespace vklife
