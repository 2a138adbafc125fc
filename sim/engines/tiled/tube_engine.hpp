#pragma once

#include <functional>
#include <memory>
#include <vector>

#include "sim/engines/engine.hpp"

namespace vklife {

// A grid with one infinite side. It runs finite lengths of it on another engine, one for each group of cells
// that lies far from the others, and takes new ones before anything reaches their ends.
class TubeEngine final : public Engine {
 public:
  using Factory = std::function<std::unique_ptr<Engine>(const Rule&, const Topology&, const Tuning&)>;

  TubeEngine(Factory factory, const Rule& rule, const Topology& topology, Tuning tuning);

  void configure(const Rule& rule, const Tuning& tuning) override;
  double prepare(std::uint64_t generations) override;
  Count stride() const override { return lengths_.front()->stride(); }
  std::optional<Pattern> readAtMost(const Rect& region, std::size_t mostTiles) override;
  void stamp(const Pattern& pattern, Blend blend) override;
  void fill(const Rect& region, const Soup& soup) override;
  double activate(std::span<const Click> clicks, const Brush& brush) override;
  Summary summarize(const Rect& region) override;
  View sample(const Viewport& viewport) override;

 private:
  Work compute(std::uint64_t generations, const Cancelled& cancelled) override;
  // The length holds `region` with room to spare, and a quarter more if `roomy` is set.
  Topology lengthAround(const Rect& region, bool roomy) const;
  std::unique_ptr<Engine> createLength(const Rect& region, bool roomy) const;
  // Joins the regions that are too near each other for a length each.
  std::vector<Rect> groupsOf(std::vector<Rect> regions) const;
  bool covers(const Rect& region) const;
  void cover(std::vector<Rect> regions);
  // The new lengths hold these regions and all the cells, with room for a stretch of growth.
  void replaceLengths(std::vector<Rect> regions);

  Factory factory_;
  Tuning tuning_;
  // There is at least one length, and no two overlap.
  std::vector<std::unique_ptr<Engine>> lengths_;
};

}  // namespace vklife
