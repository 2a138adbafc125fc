#include "sim/session/frames.hpp"

#include <algorithm>

namespace vklife {
namespace {

// While there are generations to run, they get this many times as long as a view or a count took.
constexpr double kSteppingPerView = 1;
constexpr double kSteppingPerSummary = 200;
constexpr double kPacedSteppingPerSummary = 12;
constexpr double kOldestSummarySeconds = 1;
// About a pixel each, in the panel.
constexpr std::size_t kGraphSamples = 320;

void describeSetup(Simulation& simulation, Frame& frame) {
  const Engine& engine = simulation.engine();
  frame.rule = engine.rule();
  frame.topology = engine.topology();
  frame.generation = engine.generation();
  frame.firstGeneration = simulation.firstGeneration();
  frame.lastGeneration = simulation.cursor().end.generation;
  frame.historyBytes = simulation.historyBytes();
  frame.wholeRun = simulation.populationLog().overview(kGraphSamples);
  frame.latestSamples = simulation.populationLog().latest(kGraphSamples);
  frame.engine = simulation.engineKind();
  frame.tuning = simulation.tuning();
  frame.device = simulation.device()->info();
  frame.kernel = detailsOf(engine);
}

// A pattern that lies across a joined edge has no middle worth following.
std::optional<Point> middleOf(const std::optional<Rect>& bounds, const Topology& grid) {
  const auto spans = [](std::int64_t extent, std::int64_t side) {
    return side > 0 && extent > side - side / 8;
  };
  if (!bounds || spans(bounds->width, grid.size.width) || spans(bounds->height, grid.size.height))
    return std::nullopt;
  return bounds->middle();
}

// Returns whether it had to.
bool moveTowards(Viewport& viewport, Point target) {
  const Rect seen = viewport.cells();
  if (Rect::centered({seen.width / 2 + 2, seen.height / 2 + 2}).moved(seen.middle()).contains(target))
    return false;
  const Point corner = seen.corner() + (target - seen.middle());
  viewport.corner = Viewport::covering(Rect::ofCell(corner), viewport.level).corner;
  return true;
}

}  // namespace

Frame firstFrameOf(Simulation& simulation) {
  Frame frame;
  frame.summary = simulation.summarize();
  describeSetup(simulation, frame);
  return frame;
}

bool FrameMaker::due(const FrameRequest& request, Pace pace) const {
  if (pace >= Pace::Behind && clock_.seconds() < earliestFrame_) return false;
  return changed_ || request != lastRequest_ || (summaryStale_ && pace == Pace::Paused);
}

void FrameMaker::refreshSummary(Simulation& simulation, const FrameRequest& request, Pace pace, bool stale) {
  const double stepping = pace == Pace::FlatOut ? kSteppingPerSummary : kPacedSteppingPerSummary;
  const double wait = pace == Pace::Paused || request.follows
                          ? 0
                          : std::min(kOldestSummarySeconds, stepping * summarySeconds_);
  if (!stale || clock_.seconds() < lastSummary_ + wait) {
    summaryStale_ = stale;
    return;
  }
  const Stopwatch counting;
  summary_ = simulation.summarize();
  summarySeconds_ = counting.seconds();
  lastSummary_ = clock_.seconds();
}

void FrameMaker::lendTrails(View& view, const Simulation& simulation) {
  const std::uint64_t generation = simulation.engine().generation();
  const std::uint64_t elapsed = generation - std::exchange(lastGeneration_, generation);
  const bool continues = std::exchange(lastRestarts_, simulation.restarts()) == simulation.restarts();
  if (view.hasTrails) return;
  if (continues) addTrails(view, lastView_, elapsed, simulation.engine().rule().states());
  lastView_ = view.viewport.level == 0 ? view : View{};
}

Frame FrameMaker::make(Simulation& simulation, const FrameRequest& request, Pace pace) {
  lastRequest_ = request;
  changed_ = false;
  refreshSummary(simulation, request, pace, std::exchange(summaryStale_, false));

  const Stopwatch viewing;
  Engine& engine = simulation.engine();
  Frame frame;
  frame.summary = summary_;
  Viewport viewport = request.viewport;
  if (request.follows) frame.followed = middleOf(summary_.bounds, engine.topology());
  frame.jumped = frame.followed && moveTowards(viewport, *frame.followed);

  const double busyBefore = simulation.device()->busySeconds();
  frame.view = engine.sample(viewport.within(engine.topology().area()));
  frame.viewSeconds = simulation.device()->busySeconds() - busyBefore;
  lendTrails(frame.view, simulation);
  if (auto divergence = request.divergence ? divergenceOf(engine, frame.view.viewport) : std::nullopt) {
    frame.divergentShare = divergence->share();
    frame.marks = std::move(divergence->marks);
  }
  earliestFrame_ = clock_.seconds() + kSteppingPerView * viewing.seconds();

  const StepStatistics statistics = simulation.takeStatistics();
  frame.generations = statistics.generations;
  frame.work = statistics.work;
  frame.seedSeconds = statistics.seedSeconds;
  describeSetup(simulation, frame);
  return frame;
}

}  // namespace vklife
