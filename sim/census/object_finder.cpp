#include "sim/census/object_finder.hpp"

#include <algorithm>

#include "sim/census/census.hpp"
#include "sim/census/names.hpp"

namespace vklife {

std::optional<PlacedObject> ObjectFinder::objectAt(Engine& engine, Point cell) {
  constexpr std::int64_t kReach = 64;
  if (!whyNoObjects(engine.rule()).empty() || !kEditable.contains(cell)) return std::nullopt;
  const Rect square = Rect::ofCell(cell).grown(kReach);
  const Rect onGrid = intersection(square, engine.topology().area());
  const Shape cells = shapeOf(engine.read(onGrid));
  // Nothing lives beyond the edges of a plane.
  const Rect seen = engine.topology().edges == Edges::Plane ? square : onGrid;
  const auto isNear = [&](Point live) { return Rect::ofCell(cell).grown(6).contains(live); };
  if (std::ranges::none_of(cells, isNear)) return std::nullopt;

  Sorter& sorter = sorter_ && sorter_->suits(engine.rule()) ? *sorter_ : sorter_.emplace(engine.rule());
  std::optional<PlacedObject> found;
  for (const auto& [anatomy, corner] : sorter.sortThoroughly(cells, 64).periodic) {
    for (const auto& [apgcode, part] : anatomy->objects) {
      const Rect box = part.moved(corner);
      // What lies at the border may be a piece of something larger.
      if (!box.grown(1).contains(cell) || !seen.contains(box.grown(2))) continue;
      if (!found || (box.contains(cell) && (!found->box.contains(cell) || box.area() < found->box.area())))
        found = {apgcode, std::string(commonNameOf(engine.rule(), apgcode)), box};
    }
  }
  return found;
}

}  // namespace vklife
