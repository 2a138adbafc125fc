#include "sim/run/simulation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "platform/stopwatch.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/model/errors.hpp"
#include "sim/model/wording.hpp"
#include "sim/run/accommodation.hpp"

namespace vklife {
namespace {

// Short enough, with a view, for a new generation in every frame at 60 Hz.
constexpr double kBatchSeconds = 0.012;

void makeOrigin(const Origin& origin, Engine& engine) {
  engine.write(origin.document.pattern);
  for (const Edit& edit : origin.edits) applyEdit(edit, engine);
  engine.setGeneration(origin.document.generation);
}

}  // namespace

Simulation::Simulation(std::shared_ptr<gpu::Device> device, std::optional<EngineKind> engine, Tuning tuning,
                       Origin origin)
    : universe_(std::move(device), engine, std::move(tuning), origin.document.rule, origin.document.topology),
      batcher_(kBatchSeconds) {
  setHistoryBudget(kHistoryBudget);
  makeOrigin(origin, universe_.engine());
  begin(std::move(origin));
}

Document Simulation::documentOf(Pattern cells) const {
  return {std::move(cells), engine().rule(), engine().topology(), engine().generation(), setting()->metadata};
}

void Simulation::useDocument(const std::function<void(const Document&)>& use) const {
  Document document = documentOf({});
  engine().lendCells(document.pattern, [&] { use(document); });
}

void Simulation::keepEdit(void (EditKeeper::*keep)(EventId, const EditKeeper::Read&)) {
  if (mostKeptTiles_ == 0 || lost_ || event_ != position().end.event) return;
  (keeper_.*keep)(event_, [&]() -> std::shared_ptr<const Document> {
    try {
      auto cells = engine().readAtMost(kEverywhere,
                                       mostKeptTiles_ / static_cast<std::size_t>(engine().rule().planes()));
      return cells ? std::make_shared<const Document>(documentOf(std::move(*cells))) : nullptr;
    } catch (const gpu::OutOfMemory&) {
      return nullptr;
    }
  });
}

const EditKeeper::Kept* Simulation::lastEdited() {
  keepEdit(&EditKeeper::keep);
  return keeper_.find(lost_ ? std::max(end_, *lost_).event : position().end.event);
}

Summary Simulation::summarize() {
  const Stopwatch counting;
  const Summary summary = engine().summarize(kEverywhere);
  // On the way to another moment, the cells may be from another timeline than the census.
  if (!lost_ && now() == history_.momentAt(engine().generation(), position().end))
    census_.add({engine().generation(), summary.population}, counting.seconds());
  return summary;
}

Work Simulation::runBatch(std::uint64_t most, Checkpoints::Need need) {
  const Stopwatch stopwatch;
  Work work;
  try {
    work = batcher_.advance(engine(), most);
  } catch (const gpu::OutOfMemory&) {
    if (!checkpoints_.dropSnapshots()) throw;
    return work;
  }
  checkpoints_.noteWork(stopwatch.seconds());
  checkpoints_.consider(universe_, now(), need);
  return work;
}

void Simulation::advance(std::uint64_t most) {
  const std::uint64_t from = engine().generation();
  constexpr auto kLast = static_cast<std::uint64_t>(kLastGeneration);
  if (from >= kLast) throw InputError("This is the last generation that a file can hold.");
  if (end_.event != event_) setEnd(now());
  keepEdit(&EditKeeper::keepWhileRunning);
  const std::optional<std::uint64_t> toCount = census_.generationsToNext(from, engine().stride());
  effort_.work +=
      runBatch(std::min({most, toCount.value_or(most), kLast - from}), Checkpoints::Need::Routine);
  end_ = position().end;
  const std::uint64_t done = engine().generation() - from;
  effort_.generations += done;
  if (done == toCount) summarize();
}

bool Simulation::advanceTo(std::uint64_t generation, const Proceed& proceed) {
  const std::uint64_t from = engine().generation();
  while (engine().generation() < generation) {
    if (proceed &&
        !proceed(static_cast<double>(engine().generation() - from) / static_cast<double>(generation - from)))
      return false;
    advance(generation - engine().generation());
  }
  return true;
}

// Records what makeOrigin did.
void Simulation::begin(Origin origin) {
  Document& document = origin.document;
  const auto setting = std::make_shared<const Setting>(
      Setting{document.rule, document.topology, std::move(document.metadata)});
  event_ =
      history_.add({std::nullopt, document.generation, setting, {}, stampingOf(std::move(document.pattern))});
  for (Edit& edit : origin.edits)
    event_ = history_.add({event_, document.generation, setting, {}, std::move(edit)});
  census_.forgetFrom(0);
  forgetCosts();
  end_ = now();
  ++restarts_;
}

void Simulation::open(Origin origin) {
  checkpoints_.dropSnapshots();
  universe_.open(origin.document.rule, origin.document.topology,
                 [&](Engine& engine) { makeOrigin(origin, engine); });
  forgetPast();
  begin(std::move(origin));
}

void Simulation::startAnew() {
  changingCells([&] { engine().fill(kEverywhere, {}); });
  engine().setGeneration(0);
  forgetPast();
  begin({{{}, engine().rule(), engine().topology(), 0, {}}});
}

void Simulation::forgetPast() {
  checkpoints_.dropIf([](const Checkpoint& /*any*/) { return true; });
  history_.clear();
  clicks_ = 0;
}

void Simulation::restart(const std::optional<Filling>& filling) {
  makeRoom();
  checkpoints_.consider(universe_, now(), Checkpoints::Need::Likely);
  Origin origin{{{}, engine().rule(), engine().topology(), 0, setting()->metadata}};
  if (filling) origin.edits.emplace_back(*filling);
  changingCells([&] {
    engine().fill(kEverywhere, {});
    makeOrigin(origin, engine());
    begin(std::move(origin));
  });
}

void Simulation::record(Event event) {
  end_ = position().end;
  event_ = history_.add(std::move(event));
  bytesSinceCheckpoint_ += history_.bytesOf(event_);
  setEnd(now());
  // Even a click can make generations dearer beyond measure, if the plane was empty.
  batcher_.forget();
}

void Simulation::setEnd(Moment end) {
  census_.forgetFrom(history_.partingOf(end_, end));
  end_ = end;
}

void Simulation::apply(Edit edit) {
  makeRoom();
  std::optional<Edit> inverse = inverseOf(edit, engine());
  if (!inverse) checkpoints_.consider(universe_, now(), Checkpoints::Need::Likely);
  const Stopwatch stopwatch;
  changingCells([&] {
    effort_.seedSeconds += applyEdit(edit, engine());
    record({event_, engine().generation(), setting(), {}, std::move(edit), std::move(inverse)});
  });
  checkpoints_.noteWork(stopwatch.seconds());
}

void Simulation::seed(std::span<const Point> cells, const Brush& brush) {
  Seeding seeding{{}, brush};
  for (const Point cell : cells) {
    if (const auto onGrid = engine().topology().resolve(cell)) seeding.clicks.push_back({*onGrid, clicks_++});
  }
  if (!seeding.clicks.empty()) apply(std::move(seeding));
}

void Simulation::change(Setting setting, Point offset) {
  if (setting == *this->setting() && offset == Point{}) return;
  makeRoom();
  const bool keepsCells = universe_.holds(setting.rule, setting.topology) && offset == Point{};
  const bool sameGrid = setting.topology == engine().topology();
  const EngineKind kind = engineKind();
  std::uint64_t dropped = 0;
  if (!keepsCells) {
    checkpoints_.leaveEngine(engine(), now());
    dropped = engine().summarize(kEverywhere).population;
  }
  const Stopwatch stopwatch;
  universe_.convert(setting.rule, setting.topology, offset);
  checkpoints_.noteWork(stopwatch.seconds());
  record({event_, engine().generation(), std::make_shared<const Setting>(std::move(setting)), offset,
          std::nullopt, keepsCells ? std::optional<Edit>(stampingOf({})) : std::nullopt});
  forgetCosts();
  if (keepsCells) return;
  ++restarts_;
  dropped -= engine().summarize(kEverywhere).population;
  if (dropped > 0) {
    notices_.push_back(fmt::format("{} had to go, since the new {}.", counted(dropped, "cell"),
                                   sameGrid ? "rule has fewer states" : "grid is too small"));
  }
  if (engineKind() != kind) pinCellsIfKernelIsEdited();
}

void Simulation::setRule(const Rule& rule) { change({rule, engine().topology(), setting()->metadata}); }

void Simulation::setTopology(const Topology& topology) {
  const EngineKind before = engineKind();
  change({engine().rule(), topology, setting()->metadata});
  if (engineKind() != before)
    notices_.push_back(fmt::format("This grid runs on the {} engine.", nameOf(engineKind())));
}

void Simulation::setEngine(EngineKind kind) {
  checkpoints_.leaveEngine(engine(), now());
  if (needsEdges(kind) && engine().topology().unbounded()) {
    const Accommodation room = accommodate(engine().summarize(kEverywhere).bounds, Edges::Torus);
    if (const std::string obstacle = obstacleTo(kind, room.topology, device()->info()); !obstacle.empty())
      throw InputError(obstacle);
    const std::optional<EngineKind> earlier = universe_.choose(kind);
    try {
      change({engine().rule(), room.topology, setting()->metadata}, room.offset);
    } catch (...) {
      universe_.choose(earlier);
      throw;
    }
    notices_.push_back(room.notice());
  } else {
    universe_.setEngine(kind);
    pinCellsIfKernelIsEdited();
  }
  ++restarts_;
  forgetCosts();
}

void Simulation::setDevice(std::shared_ptr<gpu::Device> device) {
  checkpoints_.leaveEngine(engine(), now());
  universe_.setDevice(std::move(device));
  ++restarts_;
  forgetCosts();
}

void Simulation::setTuning(const Tuning& tuning) {
  const bool otherKernel = tuning.cell.editedShaders != this->tuning().cell.editedShaders;
  universe_.setTuning(tuning);
  forgetCosts();
  if (otherKernel) pinCells();
}

void Simulation::forgetCosts() {
  batcher_.forget();
  effort_ = {};
}

void Simulation::pinCellsIfKernelIsEdited() {
  if (!tuning().cell.editedShaders.empty()) pinCells();
}

// An edited kernel may follow another rule, so no replay with the next kernel could be trusted to give these
// cells.
void Simulation::pinCells() {
  checkpoints_.dropIf([](const Checkpoint& /*any*/) { return true; });
  if (engine().generation() == firstGeneration()) return;
  makeRoom();
  record({event_,
          engine().generation(),
          setting(),
          {},
          stampingOf(engine().read(kEverywhere), Blend::Or, kEverywhere)});
}

std::uint64_t Simulation::historyBytes() const { return editBytes() + checkpoints_.hostBytes(); }

std::uint64_t Simulation::editBytes() const {
  return history_.bytes() - history_.bytesOf(history_.beginningOf(now()).event);
}

void Simulation::setHistoryBudget(std::uint64_t bytes) {
  editBudget_ = bytes / 2;
  checkpoints_.setBudget(bytes / 2);
}

// It comes before an edit, so that the latest can be taken back however large it is.
void Simulation::makeRoom() {
  if (lost_) return;
  const auto present = [&] { return std::make_shared<const Pattern>(engine().read(kEverywhere)); };
  if (editBytes() <= editBudget_) {
    // Places for the history to begin anew, when it is full.
    if (bytesSinceCheckpoint_ <= editBudget_ / 4) return;
    checkpoints_.keep(now(), present());
    bytesSinceCheckpoint_ = 0;
    return;
  }
  const Line line = history_.lineTo(now());
  const Moment first = history_.beginningOf(now());
  Checkpoint oldest{now(), nullptr};
  const auto offer = [&](Moment moment, const std::shared_ptr<const Pattern>& cells) {
    if (cells && moment <= oldest.moment && line.contains(moment) &&
        history_.bytesAfter(moment.event) <= editBudget_ / 2)
      oldest = {moment, cells};
  };
  for (const Checkpoint& checkpoint : checkpoints_.all()) offer(checkpoint.moment, checkpoint.cells);
  if (const std::optional<Edit>& edit = history_.at(first.event).edit)
    offer(first, std::get<Stamping>(*edit).cells);
  setEnd(now());
  if (!oldest.cells) {
    oldest.cells = present();
    history_.forgetAfter(event_);
  }
  history_.beginAt(oldest.moment, oldest.cells);
  checkpoints_.dropIf(
      [&](const Checkpoint& one) { return one.moment == oldest.moment || !history_.knows(one.moment); });
  notices_.push_back(
      fmt::format("The history is full, so its oldest part is forgotten. It now begins at generation {}.",
                  firstGeneration()));
}

}  // namespace vklife
