#include "sim/space/fitted_grid.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

#include "sim/base/errors.hpp"

namespace vklife {

FittedGrid fitGrid(const std::optional<BigRect>& bounds, Edges edges) {
  constexpr std::int64_t kRoom = 480;
  if (bounds && !BigRect(kEverywhere).contains(*bounds))
    throw InputError("the pattern is too large for a grid with edges; run it on the unbounded plane");
  const Rect box = bounds ? bounds->within() : Rect{};
  const Point middle = box.middle();
  const bool far =
      std::max(std::abs(middle.x), std::abs(middle.y)) > std::max({box.width, box.height, kRoom});
  const Point offset = far ? Point{} - middle : Point{};
  const auto side = [](std::int64_t first, std::int64_t count) {
    const std::int64_t reach = std::max(std::abs(first), std::abs(first + count)) + kRoom;
    return divideRoundingUp(2 * reach, std::int64_t{256}) * 256;
  };
  return {{edges, {side(box.x + offset.x, box.width), side(box.y + offset.y, box.height)}}, offset};
}

std::string FittedGrid::notice() const {
  return fmt::format(
      "The pattern has no grid of its own, so it runs on a {}{}. Whatever reaches an edge will differ from "
      "the unbounded plane.",
      topology.description(),
      offset == Point{} ? "" : fmt::format(", moved by ({}, {})", offset.x, offset.y));
}

}  // namespace vklife
