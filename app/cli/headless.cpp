#include <iostream>

#include <fmt/format.h>

#include "app/cli/json.hpp"
#include "app/cli/startup.hpp"
#include "app/cli/subcommands.hpp"
#include "app/storage/folders.hpp"
#include "render/offscreen.hpp"
#include "render/png.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/formats/limits.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/model/errors.hpp"
#include "sim/run/measurement.hpp"
#include "sim/run/pacing.hpp"

namespace vklife {
namespace {

// Long enough that the pauses between batches cost nothing, and short enough for Ctrl+C.
constexpr double kBatchSeconds = 0.1;
constexpr glm::uvec2 kScreenshotSize{1280, 720};

struct Outcome {
  double seconds = 0;
  double cellUpdates = 0;
  ExitCode exitCode = ExitCode::Done;

  double rate() const { return seconds > 0 ? cellUpdates / seconds : 0; }
};

// Before the run, so that a long one is not wasted.
void checkOutputs(const Options& options) {
  if (options.screenshot) requireWritable(*options.screenshot);
  if (!options.out || isStandardStream(*options.out)) return;
  try {
    outputFormatOf(*options.out);
  } catch (const InputError& error) {
    throw InputError(fmt::format("--out: {}", error.what()));
  }
  requireWritable(*options.out);
}

Outcome advance(Engine& engine, std::uint64_t steps) {
  Outcome outcome;
  if (steps == 0) return outcome;
  const Interruption interruption;
  engine.prepare(steps);
  const std::uint64_t start = engine.generation();
  Batcher batcher(kBatchSeconds);
  Progress progress;
  const Stopwatch stopwatch;
  try {
    while (engine.generation() < start + steps && !interruption.requested()) {
      outcome.cellUpdates += batcher.advance(engine, start + steps - engine.generation()).cellUpdates;
      progress.show(fmt::format("generation {} of {}", engine.generation(), start + steps));
    }
    if (interruption.requested()) outcome.exitCode = ExitCode::Interrupted;
  } catch (const gpu::OutOfMemory& error) {
    progress.erase();
    printError(fmt::format("stopped at generation {}. {}", engine.generation(), error.what()));
    outcome.exitCode = ExitCode::NoDevice;
  }
  outcome.seconds = stopwatch.seconds();
  return outcome;
}

void takeScreenshot(const std::filesystem::path& path, gpu::Device& device, Engine& engine,
                    const Summary& summary) {
  Scene scene{{}, {}, engine.topology(), engine.rule().states()};
  scene.camera.resize(kScreenshotSize);
  scene.camera.fit(interestingCells(summary.bounds, engine.topology()), Camera::kFitZoom);
  Offscreen offscreen(device, kScreenshotSize);
  offscreen.setView(engine.sample(scene.camera.viewport()));
  offscreen.draw(scene);
  writeAtomically(path,
                  [&](std::ostream& output) { writePng(output, offscreen.pixels(), kScreenshotSize.x); });
}

void report(const Options& options, Simulation& simulation, const Summary& summary, const Outcome& outcome) {
  const Engine& engine = simulation.engine();
  const gpu::Device* device = simulation.engineKind() == EngineKind::Cpu ? nullptr : simulation.device();
  const std::string deviceName = device != nullptr ? device->info().name : "CPU";
  const std::string hash = fmt::format("{:016x}", summary.hash);
  const std::string rule = engine.rule().name() + engine.topology().suffix();
  const Rect box = summary.bounds.value_or(Rect{});
  if (options.json) {
    printJson({{"generation", engine.generation()},
               {"population", summary.population},
               {"bounds",
                box.empty() ? Json()
                            : Json{{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}}},
               {"hash", hash},
               {"rule", rule},
               {"engine", nameOf(simulation.engineKind())},
               {"device", deviceName},
               {"seconds", outcome.seconds},
               {"cell_updates_per_second", outcome.rate()},
               {"device_memory_bytes", device != nullptr ? device->peakAllocatedBytes() : 0}});
    return;
  }
  const std::string text = fmt::format(
      "generation  {}\npopulation  {}\nbounds      {}\nhash        {}\nrule        {}\nengine      {} on {}\n"
      "time        {}, at {} cell updates a second\n",
      engine.generation(), summary.population,
      box.empty() ? "none" : fmt::format("{} x {} from ({}, {})", box.width, box.height, box.x, box.y), hash,
      rule, nameOf(simulation.engineKind()), deviceName, describeSeconds(outcome.seconds),
      describeCount(outcome.rate()));
  if (options.out && isStandardStream(*options.out)) {
    std::cerr << text;
  } else {
    printResult(text);
  }
}

ExitCode runOn(const gpu::Instance* instance, const Options& options, Origin origin, Notices& notices) {
  std::shared_ptr<gpu::Device> device;
  if (instance != nullptr)
    device =
        withShaderCache(std::make_shared<gpu::Device>(*instance, chooseDevice(*instance, options, notices)));
  const auto simulation = startSimulation(options, std::move(origin), device,
                                          device ? tuningOf(options, device->info(), notices) : Tuning{});
  for (const std::string& notice : notices) printNotice(notice);

  const Outcome outcome = advance(simulation->engine(), options.steps);
  const Summary summary = simulation->engine().summarize(kEverywhere);
  if (options.out) {
    const Document document = simulation->document();
    notices = isStandardStream(*options.out) ? writeDocument(std::cout, document)
                                             : saveDocument(*options.out, document);
    for (const std::string& notice : notices) printNotice(notice);
  }
  if (options.screenshot) takeScreenshot(*options.screenshot, *device, simulation->engine(), summary);
  report(options, *simulation, summary, outcome);
  return outcome.exitCode;
}

}  // namespace

ExitCode runHeadless(Options options) {
  checkOutputs(options);
  Notices notices;
  Origin origin = originOf(options, notices);
  if (options.steps > kLastGeneration - origin.document.generation) {
    throw InputError(fmt::format("--steps: the run would pass generation {}, the last that a file can hold",
                                 kLastGeneration));
  }
  if (options.engine == EngineKind::Cpu && !options.screenshot && !options.device) {
    return runOn(nullptr, options, std::move(origin), notices);
  }
  const gpu::Instance instance({options.validate});
  const ExitCode exitCode = runOn(&instance, options, std::move(origin), notices);
  return exitCode == ExitCode::Done ? validationVerdict(instance) : exitCode;
}

}  // namespace vklife
