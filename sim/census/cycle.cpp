#include "sim/census/cycle.hpp"

namespace vklife {

Shape Cycle::after(std::size_t phase) const {
  return phase + 1 < period() ? phases[phase + 1] : moved(phases.front(), shift);
}

std::optional<Cycle> findCycle(const hashlife::BaseCase& kernel, const Shape& cells,
                               std::uint64_t longestPeriod) {
  // Most searches that go far fail, so the phases are listed only in a second run.
  ScratchPlane plane(kernel, cells, 1);
  std::optional<Point> shift;
  for (std::uint64_t inPhases = 0; !shift;) {
    inPhases += plane.population();
    if (plane.generation() == longestPeriod || plane.population() == 0 || inPhases > Cycle::kMostCells)
      return std::nullopt;
    // A plane that sleeps has period 2, and has shown both its phases.
    if (plane.generation() >= 2 && plane.awake() == 0) return std::nullopt;
    plane.step();
    if (plane.population() == cells.size()) shift = moveBetween(cells, plane.cells());
  }
  Cycle cycle{{cells}, *shift};
  for (ScratchPlane again(kernel, cells, 1); cycle.period() < plane.generation();) {
    again.step();
    cycle.phases.push_back(again.cells());
  }
  return cycle;
}

}  // namespace vklife
