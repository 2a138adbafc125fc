#include "sim/session/simulation.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/space/fitted_grid.hpp"

namespace vklife {
namespace {

// Short enough, with a view, for a new generation in every frame at 60 Hz.
constexpr double kBatchSeconds = 0.012;

void makeInitialState(const InitialState& initial, Engine& engine) {
  engine.write(initial.document.pattern);
  for (const Edit& edit : initial.edits) applyEdit(edit, engine);
  engine.setGeneration(initial.document.generation);
}

}  // namespace

Simulation::Simulation(std::shared_ptr<gpu::Device> device, std::optional<EngineKind> engine, Tuning tuning,
                       InitialState initial)
    : universe_(std::move(device), engine, std::move(tuning), initial.document.rule,
                initial.document.topology),
      batcher_(kBatchSeconds) {
  setHistoryBudget(kHistoryBudget);
  makeInitialState(initial, universe_.engine());
  begin(std::move(initial));
}

Document Simulation::documentOf(Pattern cells) const {
  return {std::move(cells), engine().rule(), engine().topology(), engine().generation(), context()->metadata};
}

void Simulation::useDocument(const std::function<void(const Document&)>& use) const {
  Document document = documentOf({});
  engine().lendCells(document.pattern, [&] { use(document); });
}

void Simulation::keepEdit(void (EditKeeper::*keep)(EventId, const EditKeeper::Read&)) {
  if (mostKeptTiles_ == 0 || lost_ || event_ != cursor().end.event) return;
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
  return keeper_.find(lost_ ? std::max(end_, *lost_).event : cursor().end.event);
}

Summary Simulation::summarize() {
  const Stopwatch counting;
  const Summary summary = engine().summarize(kEverywhere);
  // On the way to another point, the cells may be from another timeline than the populationLog.
  if (!lost_ && now() == history_.pointAt(engine().generation(), cursor().end))
    populationLog_.add({engine().generation(), summary.population}, counting.seconds());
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
  const std::optional<std::uint64_t> toCount = populationLog_.generationsToNext(from, engine().stride());
  statistics_.work +=
      runBatch(std::min({most, toCount.value_or(most), kLast - from}), Checkpoints::Need::Routine);
  end_ = cursor().end;
  const std::uint64_t done = engine().generation() - from;
  statistics_.generations += done;
  if (done == toCount) summarize();
}

bool Simulation::advanceTo(std::uint64_t generation, const ProgressCallback& onProgress) {
  const std::uint64_t from = engine().generation();
  while (engine().generation() < generation) {
    if (onProgress && !onProgress(static_cast<double>(engine().generation() - from) /
                                  static_cast<double>(generation - from)))
      return false;
    advance(generation - engine().generation());
  }
  return true;
}

// Records what makeInitialState did.
void Simulation::begin(InitialState initial) {
  Document& document = initial.document;
  const auto context = std::make_shared<const Context>(
      Context{document.rule, document.topology, std::move(document.metadata)});
  event_ =
      history_.add({std::nullopt, document.generation, context, {}, stampingOf(std::move(document.pattern))});
  for (Edit& edit : initial.edits)
    event_ = history_.add({event_, document.generation, context, {}, std::move(edit)});
  populationLog_.forgetFrom(0);
  forgetCosts();
  end_ = now();
  ++restarts_;
}

void Simulation::open(InitialState initial) {
  checkpoints_.dropSnapshots();
  universe_.open(initial.document.rule, initial.document.topology,
                 [&](Engine& engine) { makeInitialState(initial, engine); });
  forgetPast();
  begin(std::move(initial));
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
  InitialState initial{{{}, engine().rule(), engine().topology(), 0, context()->metadata}};
  if (filling) initial.edits.emplace_back(*filling);
  changingCells([&] {
    engine().fill(kEverywhere, {});
    makeInitialState(initial, engine());
    begin(std::move(initial));
  });
}

void Simulation::record(Event event) {
  end_ = cursor().end;
  event_ = history_.add(std::move(event));
  bytesSinceCheckpoint_ += history_.bytesOf(event_);
  setEnd(now());
  // Even a click can make generations dearer beyond measure, if the plane was empty.
  batcher_.forget();
}

void Simulation::setEnd(TimePoint end) {
  populationLog_.forgetFrom(history_.partingOf(end_, end));
  end_ = end;
}

void Simulation::apply(Edit edit) {
  makeRoom();
  std::optional<Edit> inverse = inverseOf(edit, engine());
  if (!inverse) checkpoints_.consider(universe_, now(), Checkpoints::Need::Likely);
  const Stopwatch stopwatch;
  changingCells([&] {
    statistics_.seedSeconds += applyEdit(edit, engine());
    record({event_, engine().generation(), context(), {}, std::move(edit), std::move(inverse)});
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

void Simulation::change(Context context, Point offset) {
  if (context == *this->context() && offset == Point{}) return;
  makeRoom();
  const bool keepsCells = universe_.holds(context.rule, context.topology) && offset == Point{};
  const bool sameGrid = context.topology == engine().topology();
  const EngineKind kind = engineKind();
  std::uint64_t dropped = 0;
  if (!keepsCells) {
    checkpoints_.leaveEngine(engine(), now());
    dropped = engine().summarize(kEverywhere).population;
  }
  const Stopwatch stopwatch;
  universe_.convert(context.rule, context.topology, offset);
  checkpoints_.noteWork(stopwatch.seconds());
  record({event_, engine().generation(), std::make_shared<const Context>(std::move(context)), offset,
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

void Simulation::setRule(const Rule& rule) { change({rule, engine().topology(), context()->metadata}); }

void Simulation::setTopology(const Topology& topology) {
  const EngineKind before = engineKind();
  change({engine().rule(), topology, context()->metadata});
  if (engineKind() != before)
    notices_.push_back(fmt::format("This grid runs on the {} engine.", engineKind().name));
}

void Simulation::setEngine(EngineKind kind) {
  checkpoints_.leaveEngine(engine(), now());
  if (infoOf(kind).needsEdges && engine().topology().unbounded()) {
    const FittedGrid room = fitGrid(engine().summarize(kEverywhere).bounds, Edges::Torus);
    if (const std::string reason = whyUnsupported(kind, engine().rule(), room.topology, device()->info());
        !reason.empty())
      throw InputError(reason);
    const std::optional<EngineKind> earlier = universe_.choose(kind);
    try {
      change({engine().rule(), room.topology, context()->metadata}, room.offset);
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
  statistics_ = {};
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
          context(),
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
  const Branch branch = history_.branchTo(now());
  const TimePoint first = history_.beginningOf(now());
  Checkpoint oldest{now(), nullptr};
  const auto offer = [&](TimePoint point, const std::shared_ptr<const Pattern>& cells) {
    if (cells && point <= oldest.point && branch.contains(point) &&
        history_.bytesAfter(point.event) <= editBudget_ / 2)
      oldest = {point, cells};
  };
  for (const Checkpoint& checkpoint : checkpoints_.all()) offer(checkpoint.point, checkpoint.cells);
  if (const std::optional<Edit>& edit = history_.at(first.event).edit)
    offer(first, std::get<Stamping>(*edit).cells);
  setEnd(now());
  if (!oldest.cells) {
    oldest.cells = present();
    history_.forgetAfter(event_);
  }
  history_.beginAt(oldest.point, oldest.cells);
  checkpoints_.dropIf(
      [&](const Checkpoint& one) { return one.point == oldest.point || !history_.knows(one.point); });
  notices_.push_back(
      fmt::format("The history is full, so its oldest part is forgotten. It now begins at generation {}.",
                  firstGeneration()));
}

}  // namespace vklife
