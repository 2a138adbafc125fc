#include "sim/session/universe.hpp"

#include <algorithm>
#include <tuple>

#include <fmt/format.h>

#include "sim/analysis/saved_state.hpp"
#include "sim/engines/auto/auto_engine.hpp"
#include "sim/engines/reference/cpu_engine.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/rules/display_name.hpp"

namespace vklife {
namespace {

// Copies one strip at a time, so that the host never holds all of a huge grid.
void copyCells(Engine& from, Engine& to, const Rect& region, Point offset) {
  constexpr std::int64_t kCellsPerStrip = std::int64_t{1} << 28;
  // A tree is passed on as a tree, since it may be too large to expand.
  if (from.topology().unbounded() && to.topology().unbounded() && region == kEverywhere &&
      offset == Point{}) {
    const std::optional<Cells> atHand = from.cellsAtMost(0);
    if (atHand && atHand->tree()) return to.writeTree(atHand->tree());
  }
  const Rect part = intersection(intersection(region, from.topology().area()),
                                 to.topology().area().moved(Point{} - offset));
  if (part.empty()) return;
  const std::int64_t rows =
      from.topology().finite() ? std::max(kTileSize, kCellsPerStrip / part.width) : part.height;
  for (std::int64_t y = part.y; y < part.bottom(); y += rows) {
    Pattern cells = from.read(intersection(part, {part.x, y, part.width, rows}));
    cells.limitStates(to.rule().states());
    if (offset != Point{}) cells = cells.translated(offset);
    to.write(cells);
  }
}

// If the device cannot even store cells faithfully, the fastest engine on the CPU takes over. The device's
// checks have a notice for that.
std::pair<EngineKind, std::unique_ptr<Engine>> createWithFallback(EngineKind kind, gpu::Device* device,
                                                                  const Rule& rule, const Topology& topology,
                                                                  const Tuning& tuning,
                                                                  const EditedShaders& edits) {
  try {
    return {kind, createEngine(kind, device, rule, topology, tuning, edits)};
  } catch (const gpu::WrongKernel&) {
    const EngineKind onCpu = fastestEngine(rule, topology, false);
    if (!infoOf(onCpu).whyUnsupported(rule, topology, nullptr).empty()) throw;
    return {onCpu, createEngine(onCpu, nullptr, rule, topology, tuning)};
  }
}

}  // namespace

Universe::Universe(std::shared_ptr<gpu::Device> device, std::optional<EngineKind> engine, Tuning tuning,
                   const Rule& rule, const Topology& topology, EditedShaders edits)
    : device_(std::move(device)),
      chosen_(engine),
      kind_(engine.value_or(fastestFor(rule, topology))),
      tuning_(std::move(tuning)),
      edits_(std::move(edits)) {
  std::tie(kind_, engine_) = createWithFallback(kind_, device_.get(), rule, topology, tuning_, edits_);
}

bool Universe::runsEditedKernel() const {
  if (kind_ == kLadderEngine) return edits_.ladder.contains(tuning_.ladder.file());
  return kind_ == kCellEngine && engine_->rule().family() == Family::LifeLike && !edits_.cell.empty();
}

void Universe::requireKernelStays(const Rule& rule, const Topology& topology) const {
  if (!guardsKernel_ || !runsLabKernel()) return;
  std::string limit = infoOf(kind_).whyUnsupported(rule, topology, &device_->info());
  // The cell engine runs a table with a kernel that cannot be edited.
  if (limit.empty() && rule.family() == Family::Table) limit = "does not run rule tables";
  if (limit.empty()) return;
  const std::string kernel =
      kind_ == kCellEngine
          ? "Your edited kernel"
          : fmt::format("{} {}", runsEditedKernel() ? "Your edit of rung" : "Rung", tuning_.ladder.rung);
  throw WouldLeaveKernel(fmt::format("{} {}. Another kernel would have to run {} on the {}.", kernel, limit,
                                     displayName(rule.name()), topology.description()));
}

std::optional<EngineKind> Universe::labEngineFor(const Rule& rule, const Topology& topology) const {
  return labEngine_ && rule.family() == Family::LifeLike && canRun(*labEngine_, rule, topology)
             ? labEngine_
             : std::nullopt;
}

bool Universe::holds(const Rule& rule, const Topology& topology) const {
  const Rule& present = engine_->rule();
  // The packed engine's storage depends on the table.
  if (kind_ == kPackedEngine && rule.family() == Family::Table && rule != present) return false;
  return rule.family() == present.family() && rule.range() == present.range() &&
         rule.states() == present.states() && topology == engine_->topology() &&
         infoOf(kind_).whyUnsupported(rule, topology, nullptr).empty() &&
         labEngineFor(rule, topology).value_or(kind_) == kind_;
}

EngineKind Universe::running() const {
  const std::optional<EngineChoice> choice = engine_->choice();
  return choice ? choice->running : kind_;
}

bool Universe::canRun(EngineKind kind, const Rule& rule, const Topology& topology) const {
  if (!device_ && infoOf(kind).needsDevice) return false;
  return infoOf(kind).whyUnsupported(rule, topology, device_ ? &device_->info() : nullptr).empty();
}

EngineKind Universe::kindFor(const Rule& rule, const Topology& topology) const {
  // An engine that was chosen only because a family of rules needed it is not kept for another family.
  if (rule.family() != engine_->rule().family() && automatic()) return fastestFor(rule, topology);
  for (const EngineKind wanted : {chosen_.value_or(kind_), kind_}) {
    if (canRun(wanted, rule, topology)) return wanted;
  }
  return fastestFor(rule, topology);
}

std::unique_ptr<Engine> Universe::createCopy(const Rect& region, const Topology& topology) const {
  std::unique_ptr<Engine> copy = createWithFallback(kindFor(engine_->rule(), topology), device_.get(),
                                                    engine_->rule(), topology, tuning_, edits_)
                                     .second;
  if (region == kEverywhere && topology.finite() && topology == engine_->topology() &&
      copy->snapshots() != nullptr) {
    SavedState(*engine_, SavedState::Place::DeviceIfPossible).restore(*copy);
  } else {
    copyCells(*engine_, *copy, region, {});
  }
  copy->setGeneration(engine_->generation());
  return copy;
}

void Universe::open(const Rule& rule, const Topology& topology, const std::function<void(Engine&)>& fill) {
  const EngineKind wanted =
      chosen_ && canRun(*chosen_, rule, topology) ? *chosen_ : fastestFor(rule, topology);
  auto [kind, engine] = createWithFallback(wanted, device_.get(), rule, topology, tuning_, edits_);
  fill(*engine);
  engine_ = std::move(engine);
  kind_ = kind;
  labEngine_.reset();
}

void Universe::clearFor(const Rule& rule, const Topology& topology) {
  if (runsLabKernel()) labEngine_ = kind_;
  if (holds(rule, topology)) {
    convert(rule, topology, {});
    engine_->fill(kEverywhere, {});
  } else {
    const EngineKind kind = labEngineFor(rule, topology).value_or(kindFor(rule, topology));
    std::tie(kind_, engine_) = createWithFallback(kind, device_.get(), rule, topology, tuning_, edits_);
  }
}

void Universe::replaceEngine(std::unique_ptr<Engine> engine, Point offset) {
  copyCells(*engine_, *engine, kEverywhere, offset);
  engine->setGeneration(engine_->generation());
  engine_ = std::move(engine);
}

void Universe::moveTo(EngineKind kind, std::shared_ptr<gpu::Device> device, const Rule& rule,
                      const Topology& topology, Point offset) {
  auto [createdKind, engine] = createWithFallback(kind, device.get(), rule, topology, tuning_, edits_);
  replaceEngine(std::move(engine), offset);
  device_ = std::move(device);
  kind_ = createdKind;
}

void Universe::convert(const Rule& rule, const Topology& topology, Point offset) {
  if (runsLabKernel()) labEngine_ = kind_;
  if (!holds(rule, topology) || offset != Point{}) {
    moveTo(labEngineFor(rule, topology).value_or(kindFor(rule, topology)), device_, rule, topology, offset);
  } else if (rule != engine_->rule()) {
    engine_->configure(rule, tuning_, edits_);
  }
}

void Universe::setEngine(EngineKind kind) {
  const bool automatic = kind == kAutoEngine;
  if (automatic) kind = fastestFor(engine_->rule(), engine_->topology());
  if (kind != kind_) moveTo(kind, device_, engine_->rule(), engine_->topology());
  choose(automatic ? std::nullopt : std::optional(kind));
}

void Universe::setDevice(std::shared_ptr<gpu::Device> device) {
  // An engine that was chosen only for lack of a device gives way to the fastest.
  const EngineKind kind =
      !device_ && automatic() ? fastestEngine(engine_->rule(), engine_->topology()) : kind_;
  if (kind_ != kHashLifeEngine || kind != kAutoEngine)
    return moveTo(kind, std::move(device), engine_->rule(), engine_->topology());
  // HashLife keeps its table, and the step that it is in the middle of.
  std::unique_ptr<Engine> wrapper = createEngine(kind, device.get(), engine_->rule(), {}, tuning_, edits_);
  static_cast<AutoEngine&>(*wrapper).continueFrom(
      std::unique_ptr<HashLifeEngine>(static_cast<HashLifeEngine*>(engine_.release())));
  engine_ = std::move(wrapper);
  device_ = std::move(device);
  kind_ = kind;
}

void Universe::configure(const Tuning& tuning, const EditedShaders& edits) {
  // An edit that does not compile is refused even while another engine runs.
  const bool lifeLike = engine_->rule().family() == Family::LifeLike;
  if ((kind_ != kCellEngine || !lifeLike) && device_ && edits.cell != edits_.cell) {
    createEngine(kCellEngine, device_.get(), lifeLike ? engine_->rule() : Rule(), Topology::torus({1, 1}),
                 tuning, edits);
  }
  if (device_ && (tuning.ladder != tuning_.ladder || edits.ladder != edits_.ladder)) {
    const bool running = kind_ == kLadderEngine;
    std::unique_ptr<Engine> rung =
        createEngine(kLadderEngine, device_.get(), Rule(),
                     running ? engine_->topology() : Topology::torus({kTileSize, kTileSize}), tuning, edits);
    if (running) replaceEngine(std::move(rung), {});
  }
  engine_->configure(engine_->rule(), tuning, edits);
  tuning_ = tuning;
  edits_ = edits;
}

void Universe::rebuild(bool deviceLost) {
  // This empty stand-in frees the memory, and keeps the rule and the grid if the rest throws.
  engine_ = std::make_unique<CpuEngine>(engine_->rule(), engine_->topology());
  if (deviceLost) {
    // An edited kernel may be what lost the device.
    if (kind_ == kCellEngine || kind_ == kLadderEngine) dropEditedKernels();
    device_ = device_->reopen();
  }
  engine_ = createEngine(kind_, device_.get(), engine_->rule(), engine_->topology(), tuning_, edits_);
}

}  // namespace vklife
