#include "app/editor/workspace.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/storage/folders.hpp"
#include "sim/formats/files.hpp"
#include "sim/model/errors.hpp"
#include "sim/model/notation.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

constexpr double kFramesPerSecond = 60;
constexpr std::uint64_t kFlatOutStep = 4096;

bool hasWritableFormat(const std::filesystem::path& path) {
  try {
    outputFormatOf(path);
    return true;
  } catch (const InputError&) {
    return false;
  }
}

}  // namespace

Workspace::Workspace(const gpu::Instance& instance, std::unique_ptr<Simulation> simulation,
                     std::optional<std::filesystem::path> file, const Brush& brush,
                     std::function<void()> wake)
    : instance_(instance),
      wake_(std::move(wake)),
      frame_(firstFrameOf(*simulation)),
      brush_(brush),
      tuning_(simulation->tuning()),
      file_(std::move(file)),
      runnersFile_(file_),
      runner_(std::move(simulation), wake_) {
  runner_.setSpeed(kSpeeds[speedIndex_]);
  fit();
}

void Workspace::later(std::function<void()> action) {
  {
    const std::scoped_lock lock(laterMutex_);
    later_.push_back(std::move(action));
  }
  wake_();
}

bool Workspace::update(double drawSeconds) {
  std::vector<std::function<void()>> actions;
  {
    const std::scoped_lock lock(laterMutex_);
    actions.swap(later_);
  }
  for (const auto& action : actions) action();

  const std::vector<Message> messages = runner_.takeMessages();
  for (const Message& message : messages) {
    if (message.kind != Message::Kind::Notice) {
      tuningRefused_ = true;
      ++errors_;
    }
    if (message.kind == Message::Kind::ShaderError) {
      shaderError_ = message.text;
      tell({Message::Kind::Error,
            "The old kernel goes on: " + message.text.substr(0, message.text.find('\n'))});
    } else {
      tell(message);
    }
  }

  std::optional<Frame> frame = runner_.takeFrame();
  if (frame) {
    if (frame->tuning != frame_.tuning || frame->engine != frame_.engine || frame->rule != frame_.rule ||
        frame->topology != frame_.topology || frame->device.index != frame_.device.index) {
      meters_.restart(clock_.seconds());
    }
    frame_ = std::move(*frame);
    meters_.add(frame_, drawSeconds, clock_.seconds());
    if (std::exchange(tuningRefused_, false)) tuning_ = frame_.tuning;
    newView_ = true;
  }
  return toasts_.expire(clock_.seconds()) || frame || !messages.empty() || !actions.empty();
}

bool Workspace::finishCommands() {
  const std::size_t before = errors_;
  while (runner_.busySeconds() > 0) std::this_thread::sleep_for(std::chrono::milliseconds(5));
  update();
  return errors_ == before;
}

void Workspace::requestFrame(bool divergence) {
  runner_.requestFrame({navigator_.camera().viewport(), divergence});
}

void Workspace::toggleRunning() {
  const bool starting = !runner_.running();
  if (starting) meters_.restart(clock_.seconds());
  runner_.setRunning(starting);
}

void Workspace::setSpeedIndex(std::size_t index) {
  speedIndex_ = std::min(index, kSpeeds.size() - 1);
  runner_.setSpeed(kSpeeds[speedIndex_]);
}

std::uint64_t Workspace::stepSize() const {
  const double speed = kSpeeds[speedIndex_];
  return speed == Pacer::kFlatOut ? kFlatOutStep
                                  : static_cast<std::uint64_t>(std::max(1.0, speed / kFramesPerSecond));
}

void Workspace::reset() {
  runner_.setRunning(false);
  runner_.post([](Simulation& simulation) { simulation.reset(); });
}

void Workspace::clear() {
  runner_.post([](Simulation& simulation) { simulation.restart(std::nullopt); });
}

void Workspace::startAnew() {
  runner_.setRunning(false);
  runner_.post([this](Simulation& simulation) {
    simulation.restart(std::nullopt);
    simulation.forgetMetadata();
    fitAfter(simulation);
    tieTo(std::nullopt);
  });
}

void Workspace::fillRandomly() {
  const Soup soup{soupDensity_, absorb(brush_.seed, ++soups_)};
  runner_.post([this, soup](Simulation& simulation) {
    const Topology& grid = simulation.engine().topology();
    simulation.restart(Filling{soupRegion(grid, kDefaultSize), soup});
    // On an endless grid, the soup could be out of sight.
    if (!grid.finite()) fitAfter(simulation);
  });
}

void Workspace::seed(std::vector<Point> cells) {
  std::erase_if(cells, [&](Point cell) { return !frame_.topology.area().contains(cell); });
  if (!cells.empty()) runner_.seed(std::move(cells), brush_);
}

void Workspace::fit() { navigator_.fit(interestingCells(frame_.summary.bounds, frame_.topology)); }

// On the runner's thread.
void Workspace::fitAfter(Simulation& simulation) {
  Engine& engine = simulation.engine();
  later([this, cells = interestingCells(engine.summarize(kEverywhere).bounds, engine.topology())] {
    navigator_.fit(cells);
  });
}

void Workspace::setRule(std::string_view text) {
  const ParsedRule parsed = parseRule(text);
  if (parsed.topology) setTopology(*parsed.topology);
  runner_.post([rule = parsed.rule](Simulation& simulation) { simulation.setRule(rule); });
}

void Workspace::setTopology(const Topology& topology) {
  runner_.post([this, topology](Simulation& simulation) {
    if (topology == simulation.engine().topology()) return;
    simulation.setTopology(topology);
    if (topology.finite()) later([this, topology] { navigator_.fit(topology.area()); });
  });
}

void Workspace::setEngine(EngineKind kind) {
  runner_.post([this, kind](Simulation& simulation) {
    const Topology before = simulation.engine().topology();
    simulation.setEngine(kind);
    if (simulation.engine().topology() != before) fitAfter(simulation);
  });
}

void Workspace::setDevice(const gpu::DeviceInfo& device) {
  runner_.post([this, device](Simulation& simulation) {
    simulation.setDevice(withShaderCache(std::make_shared<gpu::Device>(instance_, device)));
  });
}

void Workspace::setTuning(const Tuning& tuning) {
  if (tuning.cell.editedShaders != tuning_.cell.editedShaders || tuning == tuning_) shaderError_.clear();
  tuning_ = tuning;
  runner_.setTuning(tuning);
}

void Workspace::open(const std::filesystem::path& path) {
  runner_.post([this, path](Simulation& simulation) {
    Loaded loaded = loadDocument(path);
    simulation.open({std::move(loaded.document)});
    runner_.setRunning(false);
    for (std::string& notice : loaded.notices) runner_.tell({Message::Kind::Notice, std::move(notice)});
    fitAfter(simulation);
    tieTo(path);
  });
}

// On the runner's thread.
void Workspace::tieTo(const std::optional<std::filesystem::path>& path) {
  runnersFile_ = path;
  later([this, path] { file_ = path; });
}

// On the runner's thread.
void Workspace::write(Simulation& simulation, const std::filesystem::path& path) {
  Notices notices = saveDocument(path, simulation.document());
  notices.push_back(
      fmt::format("Saved {} at generation {}.", path.filename().string(), simulation.engine().generation()));
  for (std::string& notice : notices) runner_.tell({Message::Kind::Notice, std::move(notice)});
  tieTo(path);
}

void Workspace::saveAs(const std::filesystem::path& path) {
  runner_.post([this, path](Simulation& simulation) { write(simulation, path); });
}

void Workspace::save(std::function<void()> askForName) {
  runner_.post([this, askForName = std::move(askForName)](Simulation& simulation) {
    if (runnersFile_ && hasWritableFormat(*runnersFile_)) {
      write(simulation, *runnersFile_);
    } else {
      later(askForName);
    }
  });
}

std::string Workspace::title() const {
  return fmt::format("{} - vklife", file_ ? printable(file_->filename().string()) : "Untitled");
}

}  // namespace vklife
