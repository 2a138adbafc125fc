#include "sim/session/edit.hpp"

namespace vklife {
namespace {

// This many tiles make a square of 1,024 cells per side.
constexpr std::size_t kMostInverseTiles = 256;

struct Applier {
  Engine& engine;
  double seconds = 0;

  void clear(const Rect& region) const {
    if (!region.empty()) engine.fill(region, {});
  }

  void operator()(const Filling& filling) const { engine.fill(filling.region, filling.soup); }
  void operator()(const Seeding& seeding) { seconds = engine.activate(seeding.clicks, seeding.brush); }
  void operator()(const Stamping& stamping) const {
    clear(stamping.cleared);
    engine.stamp(*stamping.cells, stamping.blend);
  }
  void operator()(const Cropping& cropping) const {
    const Rect& kept = cropping.kept;
    const Rect& all = kEverywhere;
    clear(Rect::between(all.corner(), {all.right(), kept.y}));
    clear(Rect::between({all.x, kept.y}, {kept.x, kept.bottom()}));
    clear(Rect::between({kept.right(), kept.y}, {all.right(), kept.bottom()}));
    clear(Rect::between({all.x, kept.bottom()}, {all.right(), all.bottom()}));
  }
  void operator()(const Placing& placing) const {
    const Pattern placed = placing.appliedTo(engine.read(placing.box));
    clear(placing.box);
    engine.write(placed);
  }
};

// The cells that an edit could change.
struct Reach {
  const Topology& topology;

  Rect operator()(const Filling& filling) const { return filling.region; }
  Rect operator()(const Seeding& seeding) const {
    const Rect reach = seeding.brush.reachOf(seeding.clicks);
    // A brush that reaches beyond one edge comes in at another.
    return topology.area().contains(reach) ? reach : kEverywhere;
  }
  Rect operator()(const Stamping& stamping) const {
    return hull(stamping.cleared, stamping.cells->bounds().value_or(Rect{}));
  }
  Rect operator()(const Cropping& /*cropping*/) const { return kEverywhere; }
  Rect operator()(const Placing& placing) const { return hull(placing.box, placing.target()); }
};

}  // namespace

Stamping stampingOf(Pattern cells, Blend blend, const Rect& cleared) {
  return {std::make_shared<const Pattern>(std::move(cells)), blend, cleared};
}

double applyEdit(const Edit& edit, Engine& engine) {
  Applier applier{engine};
  std::visit(applier, edit);
  return applier.seconds;
}

std::optional<Edit> inverseOf(const Edit& edit, Engine& engine) {
  const Rect reach = std::visit(Reach{engine.topology()}, edit);
  std::optional<Pattern> before = engine.readAtMost(reach, kMostInverseTiles);
  if (!before) return std::nullopt;
  return stampingOf(std::move(*before), Blend::Or, reach);
}

std::uint64_t bytesOf(const Edit& edit) {
  if (const auto* stamping = std::get_if<Stamping>(&edit)) return stamping->cells->bytes();
  const auto* seeding = std::get_if<Seeding>(&edit);
  return seeding != nullptr ? seeding->clicks.size() * sizeof(Click) : 0;
}

}  // namespace vklife
