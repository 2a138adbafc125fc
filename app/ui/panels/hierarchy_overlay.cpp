#include "app/ui/panels/hierarchy_overlay.hpp"

#include <algorithm>
#include <functional>

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"

namespace vklife {
namespace {

// Adds the sides that part the cells of `box` that belong from those that do not.
void trace(std::vector<Outline>& lines, const Rect& box, const std::function<bool(Point)>& belongs,
           ImU32 tint, float thickness) {
  const auto inside = [&](Point cell) { return box.contains(cell) && belongs(cell); };
  for (std::int64_t y = box.y; y <= box.bottom(); ++y) {
    for (std::int64_t x = box.x; x <= box.right(); ++x) {
      if (inside({x, y}) != inside({x - 1, y})) lines.push_back({{x, y}, {x, y + 1}, tint, thickness});
      if (inside({x, y}) != inside({x, y - 1})) lines.push_back({{x, y}, {x + 1, y}, tint, thickness});
    }
  }
}

}  // namespace

std::vector<Outline> explainHierarchyAt(const Frame& frame, Point cell) {
  const Rect grid = frame.topology.area();
  const Workgroup size = frame.tuning.cell.workgroup;
  const Point global = cell - grid.corner();
  const Point local{global.x % size.x, global.y % size.y};
  const Rect group{cell.x - local.x, cell.y - local.y, size.x, size.y};
  const auto indexOf = [&](Point at) {
    return static_cast<std::size_t>((at.y - group.y) * group.width + at.x - group.x);
  };
  const auto every = [](Point /*cell*/) { return true; };
  const ImU32 groupTint = colors().series[2];
  const ImU32 subgroupTint = colors().comment;
  const ImU32 threadTint = colors().series[1];

  std::vector<Outline> lines;
  ImGui::BeginTooltip();
  widget::text(
      fmt::format("Workgroup ({}, {}), of {} threads", global.x / size.x, global.y / size.y, size.name()),
      groupTint);
  trace(lines, group, every, groupTint, 0.3F);
  if (frame.divergence) {
    const std::vector<ThreadPlace>& places = frame.divergence->places;
    const ThreadPlace place = places.at(indexOf(cell));
    widget::text(
        fmt::format("Subgroup {}, with {}", place.subgroup,
                    counted(std::ranges::count(places, place.subgroup, &ThreadPlace::subgroup), "thread")),
        subgroupTint);
    trace(
        lines, group, [&](Point at) { return places.at(indexOf(at)).subgroup == place.subgroup; },
        subgroupTint, 0.18F);
    widget::text(fmt::format("Lane {}", place.lane), threadTint);
  }
  widget::text(fmt::format("Thread ({}, {}) of the workgroup,\nand ({}, {}) of the grid", local.x, local.y,
                           global.x, global.y),
               threadTint);
  trace(lines, Rect::ofCell(cell), every, threadTint, 0.12F);
  ImGui::EndTooltip();
  return lines;
}

}  // namespace vklife
