#include "sim/lab/speed_suite.hpp"

#include <algorithm>
#include <array>

#include "sim/rules/notation.hpp"

namespace vklife {

std::vector<Trial> speedTrials(const gpu::DeviceInfo& device, std::optional<Size> size,
                               const std::optional<Rule>& rule) {
  constexpr double kRepeatSeconds = 0.3;
  struct Row {
    EngineKind engine;
    const char* rule;
    std::int64_t side;
    // A side of 0 leaves the row out.
    std::int64_t softwareSide;
  };
  constexpr std::array kRows{
      Row{kPackedEngine, "B3/S23", 65536, 2048},    Row{kPackedEngine, "B3/S23", 16384, 0},
      Row{kPackedEngine, "B3/S23", 4096, 0},        Row{kPackedEngine, "B3/S23", 60001, 2001},
      Row{kPackedEngine, "B3/S23", 524288, 0},      Row{kPackedEngine, "B36/S23", 65536, 2048},
      Row{kPackedEngine, "B3678/S34678", 65536, 0}, Row{kPackedEngine, "B3-cnqy/S234k", 32768, 1024},
      Row{kPackedEngine, "345/2/4", 32768, 1024},   Row{kPackedEngine, "234/34678/24", 16384, 0},
      Row{kCellEngine, "B3/S23", 8192, 512}};
  std::vector<Trial> trials;
  for (const Row& row : kRows) {
    const std::int64_t side = device.software() ? row.softwareSide : row.side;
    const Trial trial{
        "speed", row.engine,    size.value_or(Size{side, side}), rule.value_or(parseRule(row.rule).rule), {},
        false,   kRepeatSeconds};
    const Topology torus = Topology::torus(trial.size);
    const auto same = [&](const Trial& other) {
      return other.engine == trial.engine && other.size == trial.size && other.rule == trial.rule;
    };
    const double bytes =
        2 * torus.area().area() * (row.engine == kCellEngine ? 1 : trial.rule.planes() / 8.0);
    const bool fits = bytes < 0.9 * static_cast<double>(device.memoryBytes) &&
                      whyUnsupported(row.engine, trial.rule, torus, device).empty();
    // The first row stays if the user chose the size, so that they hear why it does not fit.
    if (side > 0 && (fits || (size && trials.empty())) && std::ranges::none_of(trials, same))
      trials.push_back(trial);
  }
  return trials;
}

}  // namespace vklife
