#include "sim/lab/speed_suite.hpp"

#include <algorithm>

#include "sim/base/stopwatch.hpp"
#include "sim/engines/tiled/packed_engine.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {
namespace {

constexpr int kRepeats = 3;
// The cell engine would take minutes over more cells than this.
constexpr double kMostCheckedCells = 1e10;
constexpr std::uint32_t kPeriod = 4096;

// Where the piece reaches beyond the torus, by up to `border`. A thin torus takes several.
void writeCopiesAround(Engine& torus, Engine& piece, std::int64_t border) {
  const Size size = torus.topology().size;
  const Point most{divideRoundingUp(border, size.width), divideRoundingUp(border, size.height)};
  for (std::int64_t down = -most.y; down <= most.y; ++down) {
    for (std::int64_t right = -most.x; right <= most.x; ++right) {
      const Point across{right * size.width, down * size.height};
      if (across != Point{})
        piece.write(torus.read(piece.topology().area().moved(Point{} - across)).translated(across));
    }
  }
}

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
      writeCopiesAround(start, *piece, border);
      piece->advance(generations);
      const Summary summary = piece->summarize(part);
      total.population += summary.population;
      total.hash += summary.hash;
    }
  }
  return total;
}

// A huge torus that is tiled with copies of a small one must go on looking like it everywhere.
bool verifyByTiling(gpu::Device& device, Engine& engine) {
  const Soup soup{kTrialSoup.density, kTrialSoup.seed, kPeriod};
  const auto small =
      createEngine(EngineKind::Cell, &device, engine.rule(), Topology::torus({kPeriod, kPeriod}));
  for (Engine* each : {&engine, small.get()}) {
    each->fill(kEverywhere, soup);
    each->advance(kVerifiedGenerations);
  }
  const Summary expected = small->summarize(kEverywhere);
  const Size size = engine.topology().size;
  const auto copies = static_cast<std::uint64_t>(size.width / kPeriod * (size.height / kPeriod));
  return engine.summarize(small->topology().area()) == expected &&
         engine.summarize(kEverywhere).population == copies * expected.population;
}

}  // namespace

std::vector<Trial> speedTrials(const gpu::DeviceInfo& device, std::optional<Size> size,
                               const std::optional<Rule>& rule) {
  struct Row {
    EngineKind engine;
    const char* rule;
    std::int64_t side;
    // 0 leaves the row out.
    std::int64_t softwareSide;
  };
  using enum EngineKind;
  constexpr std::array kRows{Row{Packed, "B3/S23", 65536, 2048},    Row{Packed, "B3/S23", 16384, 0},
                             Row{Packed, "B3/S23", 4096, 0},        Row{Packed, "B3/S23", 60001, 2001},
                             Row{Packed, "B3/S23", 524288, 0},      Row{Packed, "B36/S23", 65536, 2048},
                             Row{Packed, "B3678/S34678", 65536, 0}, Row{Packed, "B3-cnqy/S234k", 32768, 1024},
                             Row{Packed, "345/2/4", 32768, 1024},   Row{Cell, "B3/S23", 8192, 512}};
  std::vector<Trial> trials;
  for (const Row& row : kRows) {
    const std::int64_t side = device.software() ? row.softwareSide : row.side;
    const Trial trial{"speed", row.engine, size.value_or(Size{side, side}),
                      rule.value_or(parseRule(row.rule).rule)};
    const Topology torus = Topology::torus(trial.size);
    const auto same = [&](const Trial& other) {
      return other.engine == trial.engine && other.size == trial.size && other.rule == trial.rule;
    };
    const double bytes = 2 * torus.area().area() * (row.engine == Cell ? 1 : trial.rule.planes() / 8.0);
    const bool fits = bytes < 0.9 * static_cast<double>(device.memoryBytes) &&
                      whyUnsupported(row.engine, torus, device).empty();
    // The first row stays if the user chose the size, so that they hear why it does not fit.
    if (side > 0 && (fits || (size && trials.empty())) && std::ranges::none_of(trials, same))
      trials.push_back(trial);
  }
  return trials;
}

bool SpeedMeter::verify(Engine& engine, const Trial& trial) {
  const Size size = trial.size;
  if (engine.topology().area().area() > kMostCheckedCells && size.width % kPeriod == 0 &&
      size.height % kPeriod == 0) {
    return verifyByTiling(device_, engine);
  }
  engine.fill(kEverywhere, kTrialSoup);
  const Trial untuned{{}, trial.engine, size, trial.rule};
  if (!expected_ || expected_->trial != untuned) {
    const EngineKind checker = trial.engine == EngineKind::Cell ? EngineKind::Packed : EngineKind::Cell;
    expected_ = {untuned, expectedSummary(device_, engine, checker, kVerifiedGenerations)};
  }
  engine.advance(kVerifiedGenerations);
  const Summary found = engine.summarize(kEverywhere);
  return found.population == expected_->summary.population && found.hash == expected_->summary.hash;
}

Measurement SpeedMeter::measure(const Trial& trial) {
  const auto engine =
      createEngine(trial.engine, &device_, trial.rule, Topology::torus(trial.size), trial.tuning);
  Measurement result{trial, device_.info().name, engine->stride()};
  result.buildSeconds = engine->prepare(engine->stride());
  if (const auto* packed = dynamic_cast<PackedEngine*>(engine.get())) result.shape = packed->shape();
  result.verified = verify(*engine, trial);

  const auto timeOneRun = [&] {
    engine->fill(kEverywhere, kTrialSoup);
    const Stopwatch stopwatch;
    engine->advance(result.generations);
    return stopwatch.seconds();
  };
  while (timeOneRun() < repeatSeconds_ / 2) result.generations *= 2;
  for (int repeat = 0; repeat < kRepeats; ++repeat)
    result.repeats.push_back(timeOneRun() / static_cast<double>(result.generations));
  std::ranges::sort(result.repeats);
  return result;
}

}  // namespace vklife
