#include "sim/run/speed_suite.hpp"

#include <algorithm>

#include "sim/gpu/stopwatch.hpp"
#include "sim/model/notation.hpp"

namespace vklife {
namespace {

constexpr int kRepeats = 3;
constexpr double kRepeatSeconds = 0.3;

// The population and hash of the trial's soup after some generations, on the `checker` engine. A grid that is
// too large for it goes in pieces, each with a border as wide as its cells can be influenced from.
Summary expectedSummary(gpu::Device& device, Engine& start, EngineKind checker, std::uint64_t generations) {
  const Rect grid = start.topology().area();
  const auto border = static_cast<std::int64_t>(generations);
  const std::int64_t longest =
      checker == EngineKind::Cell ? std::min(device.info().maxImageSide, 16384U) : kLongestSide;
  const bool whole = grid.width <= longest && grid.height <= longest;
  // Hashes add up only if no tile is split.
  const std::int64_t side = whole ? longest : (longest - 2 * border) & -kTileSize;
  const Point first = whole ? grid.corner() : tileCorner(grid.corner());
  Summary total;
  for (std::int64_t y = first.y; y < grid.bottom(); y += side) {
    for (std::int64_t x = first.x; x < grid.right(); x += side) {
      const Rect part = intersection(grid, {x, y, side, side});
      const Rect area = whole ? part : part.grown(border);
      const Point center = area.corner() - Rect::centered(area.size()).corner();
      const auto piece =
          createEngine(checker, &device, start.rule(), {Edges::Torus, area.size(), {}, center});
      piece->fill(grid, kTrialSoup);
      for (int copy = 0; copy < 9; ++copy) {
        const Point across{(copy % 3 - 1) * grid.width, (copy / 3 - 1) * grid.height};
        if (across == Point{}) continue;
        piece->write(
            start.read({area.x - across.x, area.y - across.y, area.width, area.height}).translated(across));
      }
      piece->advance(generations);
      const Summary summary = piece->summarize(part);
      total.population += summary.population;
      total.hash += summary.hash;
    }
  }
  return total;
}

bool verify(gpu::Device& device, Engine& engine, EngineKind kind) {
  // Enough to use each kernel, and each buffer as source and as target.
  const std::uint64_t generations = 2 * engine.stride() + 1;
  const Summary expected = expectedSummary(
      device, engine, kind == EngineKind::Cell ? EngineKind::Packed : EngineKind::Cell, generations);
  engine.advance(generations);
  const Summary found = engine.summarize(kEverywhere);
  return found.population == expected.population && found.hash == expected.hash;
}

}  // namespace

std::vector<Trial> speedTrials(const gpu::DeviceInfo& device, std::optional<Size> size) {
  struct Row {
    EngineKind engine;
    const char* rule;
    std::int64_t side;
    // 0 leaves the row out.
    std::int64_t softwareSide;
  };
  using enum EngineKind;
  constexpr std::array kRows{Row{Packed, "B3/S23", 65536, 2048},
                             Row{Packed, "B3/S23", 16384, 0},
                             Row{Packed, "B3/S23", 4096, 0},
                             Row{Packed, "B3/S23", 60001, 2001},
                             Row{Packed, "B36/S23", 65536, 2048},
                             Row{Packed, "B3678/S34678", 65536, 0},
                             Row{Packed, "B3-cnqy/S234k", 32768, 1024},
                             Row{Packed, "345/2/4", 32768, 1024},
                             Row{Cell, "B3/S23", 8192, 512}};
  std::vector<Trial> trials;
  for (const Row& row : kRows) {
    const std::int64_t side = device.software() ? row.softwareSide : row.side;
    const Trial trial{"speed", row.engine, size.value_or(Size{side, side}), parseRule(row.rule).rule};
    const Topology torus = Topology::torus(trial.size);
    const auto same = [&](const Trial& other) {
      return other.engine == trial.engine && other.size == trial.size && other.rule == trial.rule;
    };
    const double bytes = 2 * torus.area().area() * (row.engine == Cell ? 1 : trial.rule.planes() / 8.0);
    const bool fits = bytes < 0.9 * static_cast<double>(device.memoryBytes) &&
                      obstacleTo(row.engine, torus, device).empty();
    // The first row stays if the user chose the size, so that they hear why it does not fit.
    if (side > 0 && (fits || (size && trials.empty())) && std::ranges::none_of(trials, same))
      trials.push_back(trial);
  }
  return trials;
}

Measurement measureSpeed(gpu::Device& device, const Trial& trial) {
  const auto engine =
      createEngine(trial.engine, &device, trial.rule, Topology::torus(trial.size), trial.tuning);
  Measurement result{trial, device.info().name, engine->stride()};
  result.buildSeconds = engine->prepare(engine->stride());
  engine->fill(kEverywhere, kTrialSoup);
  result.verified = verify(device, *engine, trial.engine);

  const auto timeOneRun = [&] {
    engine->fill(kEverywhere, kTrialSoup);
    const Stopwatch stopwatch;
    engine->advance(result.generations);
    return stopwatch.seconds();
  };
  while (timeOneRun() < kRepeatSeconds / 2) result.generations *= 2;
  for (int repeat = 0; repeat < kRepeats; ++repeat)
    result.repeats.push_back(timeOneRun() / static_cast<double>(result.generations));
  std::ranges::sort(result.repeats);
  return result;
}

}  // namespace vklife
