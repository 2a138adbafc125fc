#include "sim/run/simulation.hpp"

#include <algorithm>
#include <cstdlib>

#include <fmt/format.h>

namespace vklife {
namespace {

void replay(const Origin& origin, Engine& engine) {
  if (engine.rule().states() >= origin.document.rule.states()) {
    engine.write(origin.document.pattern);
  } else {
    Pattern cells = origin.document.pattern;
    cells.limitStates(engine.rule().states());
    engine.write(cells);
  }
  for (const Edit& edit : origin.edits) {
    if (const auto* filling = std::get_if<Filling>(&edit)) {
      engine.fill(filling->region, filling->soup);
    } else {
      Seeding seeding = std::get<Seeding>(edit);
      std::erase_if(seeding.clicks,
                    [&](const Click& click) { return !engine.topology().area().contains(click.cell); });
      engine.activate(seeding.clicks, seeding.brush);
    }
  }
  engine.setGeneration(origin.document.generation);
}

// A strip at a time, so that the host never holds all of a huge grid.
void copyCells(Engine& from, Engine& to, Point offset) {
  constexpr std::int64_t kCellsPerStrip = std::int64_t{1} << 28;
  const Rect grid = from.topology().area();
  const std::int64_t rows =
      from.topology().finite() ? std::max(kTileSize, kCellsPerStrip / grid.width) : grid.height;
  for (std::int64_t y = grid.y; y < grid.bottom(); y += rows) {
    Pattern cells = from.read({grid.x, y, grid.width, rows});
    cells.limitStates(to.rule().states());
    to.write(offset == Point{} ? std::move(cells) : cells.translated(offset));
  }
}

}  // namespace

Rect soupRegion(const Topology& grid, Size size) {
  return Rect::centered({grid.size.width > 0 ? grid.size.width : size.width,
                         grid.size.height > 0 ? grid.size.height : size.height});
}

Accommodation accommodate(const std::optional<Rect>& bounds, Edges edges) {
  constexpr std::int64_t kRoom = 480;
  const Rect box = bounds.value_or(Rect{});
  const Point middle{box.x + box.width / 2, box.y + box.height / 2};
  const bool far =
      std::max(std::abs(middle.x), std::abs(middle.y)) > std::max({box.width, box.height, kRoom});
  const Point offset = far ? Point{} - middle : Point{};
  const auto side = [](std::int64_t first, std::int64_t count) {
    const std::int64_t reach = std::max(std::abs(first), std::abs(first + count)) + kRoom;
    return divideRoundingUp(2 * reach, std::int64_t{256}) * 256;
  };
  return {{edges, {side(box.x + offset.x, box.width), side(box.y + offset.y, box.height)}}, offset};
}

std::string Accommodation::notice() const {
  return fmt::format(
      "The pattern has no grid of its own, so it runs on a {}{}. Whatever reaches an edge will differ from "
      "the unbounded plane.",
      topology.description(),
      offset == Point{} ? "" : fmt::format(", moved by ({}, {})", offset.x, offset.y));
}

Simulation::Simulation(std::shared_ptr<gpu::Device> device, std::optional<EngineKind> engine, Tuning tuning,
                       Origin origin)
    : device_(std::move(device)), chosen_(engine), tuning_(std::move(tuning)) {
  const EngineKind kind = engine.value_or(fastestEngine(origin.document.topology));
  begin(kind, std::move(origin));
}

Document Simulation::document() {
  return {engine_->read(kEverywhere), engine_->rule(), engine_->topology(), engine_->generation(),
          origin_.document.metadata};
}

EngineKind Simulation::capableEngine(std::optional<EngineKind> wanted, const Topology& topology) {
  if (!device_) return EngineKind::Cpu;
  return wanted && obstacleTo(*wanted, topology, device_->info()).empty() ? *wanted : fastestEngine(topology);
}

void Simulation::begin(EngineKind kind, Origin origin) {
  std::unique_ptr<Engine> engine =
      createEngine(kind, device_.get(), origin.document.rule, origin.document.topology, tuning_);
  replay(origin, *engine);
  engine_ = std::move(engine);
  kind_ = kind;
  origin_ = std::move(origin);
  clicks_ = 0;
  ++restarts_;
}

void Simulation::open(Origin origin) {
  const EngineKind kind = capableEngine(chosen_, origin.document.topology);
  begin(kind, std::move(origin));
}

void Simulation::reset() {
  engine_->fill(kEverywhere, {});
  replay(origin_, *engine_);
  ++restarts_;
}

void Simulation::restart(const std::optional<Filling>& filling) {
  origin_ = {{{}, engine_->rule(), engine_->topology(), 0, origin_.document.metadata}};
  if (filling) origin_.edits.emplace_back(*filling);
  reset();
}

double Simulation::seed(std::span<const Point> cells, const Brush& brush) {
  Seeding seeding{{}, brush};
  for (const Point cell : cells) {
    if (const auto onGrid = engine_->topology().resolve(cell)) seeding.clicks.push_back({*onGrid, clicks_++});
  }
  if (seeding.clicks.empty()) return 0;
  const double seconds = engine_->activate(seeding.clicks, brush);
  if (engine_->generation() == origin_.document.generation) origin_.edits.emplace_back(std::move(seeding));
  return seconds;
}

void Simulation::moveTo(EngineKind kind, std::shared_ptr<gpu::Device> device, const Rule& rule,
                        const Topology& topology, Point offset) {
  std::unique_ptr<Engine> engine = createEngine(kind, device.get(), rule, topology, tuning_);
  copyCells(*engine_, *engine, offset);
  engine->setGeneration(engine_->generation());
  const std::uint64_t lost =
      engine_->summarize(kEverywhere).population - engine->summarize(kEverywhere).population;
  if (lost > 0) {
    notices_.push_back(
        fmt::format("{} cells were dropped, since the new {}.", lost,
                    topology == engine_->topology() ? "rule lacks their states" : "grid does not hold them"));
  }
  if (offset != Point{}) {
    // Soups and clicks depend on where they are, so they cannot be moved; the cells that they gave can.
    const auto start = createEngine(kind_, device_.get(), engine_->rule(), engine_->topology(), tuning_);
    replay(origin_, *start);
    origin_.document.pattern = start->read(kEverywhere).translated(offset);
    origin_.edits.clear();
  }
  engine_ = std::move(engine);
  device_ = std::move(device);
  kind_ = kind;
  ++restarts_;
}

void Simulation::setRule(const Rule& rule) {
  if (rule.states() == engine_->rule().states()) {
    engine_->configure(rule, tuning_);
  } else {
    moveTo(kind_, device_, rule, engine_->topology());
  }
}

void Simulation::setTopology(const Topology& topology) {
  if (topology == engine_->topology()) return;
  const EngineKind before = kind_;
  moveTo(capableEngine(kind_, topology), device_, engine_->rule(), topology);
  if (kind_ != before) notices_.push_back(fmt::format("This grid runs on the {} engine.", nameOf(kind_)));
}

void Simulation::setEngine(EngineKind kind) {
  if (needsEdges(kind) && engine_->topology().unbounded()) {
    const Accommodation room = accommodate(engine_->summarize(kEverywhere).bounds, Edges::Torus);
    moveTo(kind, device_, engine_->rule(), room.topology, room.offset);
    notices_.push_back(room.notice());
  } else if (kind != kind_) {
    moveTo(kind, device_, engine_->rule(), engine_->topology());
  }
  chosen_ = kind;
}

void Simulation::setDevice(std::shared_ptr<gpu::Device> device) {
  moveTo(kind_, std::move(device), engine_->rule(), engine_->topology());
}

void Simulation::setTuning(const Tuning& tuning) {
  // An edit that does not compile is refused even while another engine runs.
  if (kind_ != EngineKind::Cell && device_ && tuning.cell.editedShaders != tuning_.cell.editedShaders) {
    createEngine(EngineKind::Cell, device_.get(), engine_->rule(), Topology::torus({1, 1}), tuning);
  }
  engine_->configure(engine_->rule(), tuning);
  tuning_ = tuning;
}

}  // namespace vklife
