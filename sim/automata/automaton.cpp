#include "sim/automata/automaton.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

#include <fmt/format.h>

#include "sim/automata/code_analysis.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/option_name.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/space/chance.hpp"

namespace vklife {
namespace {

constexpr const char* kSumOutsideRule = "only next() can read a sum";

gpu::Image createFloatImage(gpu::Device& device, const char* name, Size size, int channels) {
  requireWithinLimits(size, channels);
  if (std::max(size.width, size.height) > device.info().maxImageSide)
    throw InputError(
        fmt::format("{} allows at most {} cells per side", device.info().name, device.info().maxImageSide));
  using enum gpu::ImageUse;
  return {device, name, narrow(size.width), narrow(size.height),
          channels == 1 ? OneFloat : (channels == 2 ? TwoFloats : FourFloats)};
}

// Throws if the code lacks a function that vklife calls, since the compiler's error for that names no line.
// The code is compiled first, because a syntax error is the more likely cause.
void requireFunctions(gpu::Device& device, const AutomatonProgram& program) {
  const AutomatonSource& source = *program.source();
  const auto require = [&](const std::string& name, std::size_t line, const std::string& signature) {
    if (source.functions.contains(name)) return;
    device.compiler().compile(program.withCode("view.comp"));
    throw errorInCode(line, fmt::format("this function is missing: {}", signature));
  };
  require("next", 1, "vec4 next(ivec2 at)");
  for (const WeightedSum& sum : source.sums)
    require(sum.name, sum.line, fmt::format("float {}(vec2 offset)", sum.name));
}

std::shared_ptr<const gpu::Kernel> buildEditKernel(gpu::Device& device, const AutomatonProgram& program) {
  requireFunctions(device, program);
  const gpu::ShaderSpec spec = program.withCode("edit.comp");
  const std::vector<std::uint32_t> code = device.compiler().compile(spec);
  requireFixedGlobals(code);
  forbidUse(code, "main", "_sum", kSumOutsideRule);
  forbidUse(code, "start", "cell", "start() has no cells to read yet");
  return device.kernel({spec});
}

std::shared_ptr<const gpu::Kernel> buildViewKernel(gpu::Device& device, const AutomatonProgram& program) {
  const gpu::ShaderSpec spec = program.withCode("view.comp");
  forbidUse(device.compiler().compile(spec), "main", "_sum", kSumOutsideRule);
  return device.kernel({spec});
}

std::uint64_t bytesOf(Size size, std::size_t floatsPerCell) {
  return sizeof(float) * floatsPerCell * static_cast<std::uint64_t>(size.width * size.height);
}

// The estimate is low, so that the first dispatches of a slow rule are short.
gpu::DispatchSlicer slicerFor(const gpu::DeviceInfo& device) {
  return gpu::DispatchSlicer(device.software() ? 1e7 : 1e8);
}

}  // namespace

bool FloatSummary::isUniform() const {
  constexpr float kVisibleDifference = 1e-3F;
  return notFinite == 0 && std::ranges::equal(least, most, [](float low, float high) {
           return high - low < kVisibleDifference;
         });
}

std::string describeNotFinite(const FloatSummary& summary, std::uint64_t generation) {
  if (!summary.firstNotFinite) return {};
  return fmt::format("At generation {}, {} {} NaN or infinite, starting at ({}, {}).", withCommas(generation),
                     pluralized(summary.notFinite, "cell"), summary.notFinite == 1 ? "is" : "are",
                     summary.firstNotFinite->x, summary.firstNotFinite->y);
}

Automaton::Automaton(gpu::Device& device, std::shared_ptr<const AutomatonSource> source, AutomatonSetup setup)
    : device_(device),
      program_(std::move(source), setup.grid.edges),
      setup_(std::move(setup)),
      editKernel_(buildEditKernel(device, program_)),
      viewKernel_(buildViewKernel(device, program_)),
      images_{createFloatImage(device, "floats A", setup_.grid.size, this->source()->channels),
              createFloatImage(device, "floats B", setup_.grid.size, this->source()->channels)},
      sums_(createSumBuffer(
          device,
          std::max<std::uint64_t>(bytesOf(setup_.grid.size, this->source()->sums.size()), sizeof(float)))),
      slicer_(slicerFor(device.info())) {
  setup_.parameters = this->source()->valuesFrom(setup_.parameters);
  stepper_ = std::make_unique<AutomatonStepper>(
      device, program_, setup_.grid.size, tabulateWeights(device, program_, inputs()), setup_.workgroup);
}

PassInputs Automaton::inputs() const {
  const Size size = setup_.grid.size;
  AutomatonConstants constants{narrow(size),
                               {1 / static_cast<float>(size.width), 1 / static_cast<float>(size.height)},
                               absorb(0, setup_.seed),
                               generation_};
  std::ranges::transform(source()->parameters, constants.parameters.begin(),
                         [&](const Parameter& parameter) { return setup_.parameters.at(parameter.name); });
  return {gpu::Bindings{.images = {&current(), &images_.at(1 - currentImage_)}}.with(kSumsBinding, sums_),
          constants};
}

void Automaton::setGeneration(std::uint64_t generation) {
  generation_ = generation;
  rowsDone_ = 0;
}

void Automaton::setParameters(const ParameterValues& values) {
  source()->requireValid(values);
  const ParameterValues before = setup_.parameters;
  for (const auto& [name, value] : values) setup_.parameters[name] = value;
  rowsDone_ = 0;
  try {
    std::vector<WeightTable> weights = tabulateWeights(device_, program_, inputs());
    if (weights == stepper_->weights()) return;
    stepper_ = std::make_unique<AutomatonStepper>(device_, program_, setup_.grid.size, std::move(weights),
                                                  setup_.workgroup);
    secondsPerPass_ = 0;
  } catch (...) {
    setup_.parameters = before;
    throw;
  }
}

void Automaton::setWorkgroup(const std::optional<Workgroup>& workgroup) {
  stepper_ =
      std::make_unique<AutomatonStepper>(device_, program_, setup_.grid.size, stepper_->weights(), workgroup);
  setup_.workgroup = workgroup;
  slicer_ = slicerFor(device_.info());
  secondsPerPass_ = 0;
  rowsDone_ = 0;
  rowsPerBand_ = 1;
}

void Automaton::edit(const EditArguments& arguments, std::uint64_t draw) {
  PassInputs pass = inputs();
  // An edit's random numbers must differ from those that the rule gets in the same generation.
  pass.constants.seed = absorb(absorb(pass.constants.seed, arguments.kind + 1), draw);
  if (arguments.kind < narrow(EditKind::Paint)) pass.constants.firstGeneration = 0;
  rowsDone_ = 0;
  device_.run("edit", [&](gpu::Commands& commands) {
    slicerFor(device_.info())
        .dispatch(
            commands,
            {*editKernel_, pass.bindings, pass.constants.with(arguments), smallGroupsFor(setup_.grid.size)},
            setup_.grid.size.area());
  });
  swapImages();
  generation_ = pass.constants.firstGeneration;
}

void Automaton::start() { edit({.kind = narrow(EditKind::Start)}, 0); }

void Automaton::fillRandomly(double density, std::uint64_t draw) {
  edit({.density = static_cast<float>(density), .kind = narrow(EditKind::RandomFill)}, draw);
}

void Automaton::paint(const BrushStroke& stroke) {
  const auto floatsOf = [](Point cell) {
    return std::array{static_cast<float>(cell.x), static_cast<float>(cell.y)};
  };
  edit({floatsOf(stroke.from), floatsOf(stroke.to), static_cast<float>(stroke.radius), 0,
        narrow(stroke.erases ? EditKind::Erase : EditKind::Paint)},
       ++strokes_);
}

void Automaton::write(const FloatGrid& cells) {
  const Size size = setup_.grid.size;
  if (cells.size != size || cells.channels != source()->channels) {
    throw InputError(fmt::format("the cells are {} x {} with {}, but the automaton has {} x {} with {}",
                                 cells.size.width, cells.size.height, pluralized(cells.channels, "channel"),
                                 size.width, size.height, pluralized(source()->channels, "channel")));
  }
  const int channels = storedChannels(cells.channels);
  const gpu::Buffer staging(device_, "floats", bytesOf(size, narrow(channels)), gpu::Memory::Host);
  const std::span<float> floats = staging.mapped<float>();
  if (channels == cells.channels) {
    std::ranges::copy(cells.values, floats.begin());
  } else {
    std::ranges::copy(cells.reshaped(size, channels).values, floats.begin());
  }
  device_.run("write floats", [&](gpu::Commands& commands) {
    commands.upload(staging, current(), narrow(size.width), narrow(size.height));
  });
  rowsDone_ = 0;
}

FloatGrid Automaton::read() {
  FloatGrid cells(setup_.grid.size, storedChannels(source()->channels));
  const gpu::Buffer staging(device_, "floats", bytesOf(cells.size, narrow(cells.channels)),
                            gpu::Memory::Host);
  device_.run("read floats", [&](gpu::Commands& commands) { commands.download(current(), staging); });
  std::ranges::copy(staging.mapped<float>(), cells.values.begin());
  if (cells.channels != source()->channels) cells = cells.reshaped(cells.size, source()->channels);
  return cells;
}

std::uint64_t Automaton::generationAfter(const Count& steps) const {
  if (steps > kLastGeneration - generation_)
    throw InputError(optionName("steps") + ": an automaton cannot run past generation 2^63 - 1");
  return generation_ + steps.atMost();
}

Work Automaton::advance(std::uint64_t maxGenerations, double seconds) {
  if (generation_ == kLastGeneration && maxGenerations > 0)
    throw InputError("This is the last generation that an automaton can reach.");
  const std::uint64_t end = generation_ + std::min(maxGenerations, kLastGeneration - generation_);
  if (end == generation_) return {};
  if (!stepper_->mayNotEnd()) return advanceInPasses(end - generation_, seconds);
  const Stopwatch running;
  Work work;
  do {
    work += advanceInBands();
  } while (generation_ < end && running.seconds() < seconds);
  return work;
}

Work Automaton::advanceInPasses(std::uint64_t maxGenerations, double seconds) {
  const double passes = secondsPerPass_ > 0 ? std::clamp(seconds / secondsPerPass_, 1.0, 1e6) : 1;
  const std::uint32_t perPass = stepper_->generationsPerPass();
  const std::uint64_t generations = std::min(maxGenerations, static_cast<std::uint64_t>(passes) * perPass);
  const std::uint64_t end = generation_ + generations;
  // A software driver compiles a kernel at its first dispatch, which must not count as the time of a
  // generation.
  if (secondsPerPass_ == 0 && device_.info().software()) {
    device_.run("warm up",
                [&](gpu::Commands& commands) { stepper_->record(commands, slicer_, inputs(), 1); });
    slicer_.learn(0);
  }
  const Stopwatch wall;
  const double busy = device_.run("automaton", [&](gpu::Commands& commands) {
    while (generation_ < end) {
      const std::uint32_t count = narrow(std::min<std::uint64_t>(perPass, end - generation_));
      stepper_->record(commands, slicer_, inputs(), count);
      swapImages();
      generation_ += count;
    }
  });
  slicer_.learn(busy);
  secondsPerPass_ =
      wall.seconds() / static_cast<double>(divideRoundingUp<std::uint64_t>(generations, perPass));
  return {busy, setup_.grid.size.area() * static_cast<double>(generations)};
}

// A loop that runs away spoils the image being written. So the images are swapped only once a whole
// generation is known to be sound. The bands let a very slow generation be paused.
Work Automaton::advanceInBands() {
  constexpr double kBandSeconds = 0.02;
  const PassInputs pass = inputs();
  gpu::Dispatch band = stepper_->ruleDispatch(pass, 1);
  const std::uint32_t rows = band.groups[1];
  band.firstGroup[1] = rowsDone_;
  band.groups[1] = std::min(rowsPerBand_, rows - rowsDone_);
  const double busy = device_.run("automaton", [&](gpu::Commands& commands) {
    if (rowsDone_ == 0) stepper_->recordSums(commands, slicer_, pass);
    commands.dispatch(band);
  });
  slicer_.learn(0);
  if (busy < kBandSeconds / 4) rowsPerBand_ = std::min(2 * rowsPerBand_, rows);
  if (busy > kBandSeconds) rowsPerBand_ = std::max(rowsPerBand_ / 2, 1U);
  rowsDone_ += band.groups[1];
  if (rowsDone_ < rows) return {busy, 0};
  swapImages();
  setGeneration(generation_ + 1);
  return {busy, setup_.grid.size.area()};
}

const gpu::Buffer& Automaton::hostScratch(std::uint64_t bytes) {
  if (scratch_ && scratch_->bytes() >= bytes) return *scratch_;
  return scratch_.emplace(device_, "results", bytes, gpu::Memory::Host);
}

View Automaton::view(const Viewport& viewport) {
  // One texel of this level holds any grid, and a higher one would overflow in the kernel.
  constexpr int kHighestLevel = 14;
  const Rect grid = setup_.grid.area();
  Viewport wanted = viewport;
  if (viewport.level > kHighestLevel) wanted = Viewport::covering(grid, kHighestLevel);
  View view{.viewport = wanted.within(grid), .texels = {}, .isSmooth = source()->isSmooth};
  const Size texels{view.viewport.width, view.viewport.height};
  view.colors.resize(view.viewport.texelCount());
  if (view.colors.empty()) return view;

  const std::span<std::byte> bytes = std::as_writable_bytes(std::span(view.colors));
  const gpu::Buffer& colors = hostScratch(bytes.size());
  const PassInputs pass = inputs();
  const ViewArguments arguments{narrow(view.viewport.cells().corner() - grid.corner()), narrow(texels),
                                view.viewport.level};
  device_.run("view", [&](gpu::Commands& commands) {
    slicerFor(device_.info())
        .dispatch(commands,
                  {*viewKernel_, pass.bindings.with(kFirstAutomatonBinding, colors),
                   pass.constants.with(arguments), smallGroupsFor(texels)},
                  texels.area());
  });
  std::ranges::copy(colors.mapped<std::byte>().first(bytes.size()), bytes.begin());
  return view;
}

FloatSummary Automaton::summarize(const Rect& region) {
  constexpr std::uint32_t kColumnsPerWorkgroup = 64;
  constexpr std::uint32_t kMostBands = 8;
  const std::uint32_t width = narrow(region.width);
  const std::uint32_t bandHeight = std::max(divideRoundingUp(narrow(region.height), kMostBands), 128U);
  const std::uint32_t bands = divideRoundingUp(narrow(region.height), bandHeight);
  const gpu::Buffer& results = hostScratch(sizeof(SummaryPart) * width * bands);
  const std::shared_ptr<const gpu::Kernel> kernel = device_.kernel({program_.withoutCode("summarize.comp")});
  const PassInputs pass = inputs();
  device_.run("summarize", [&](gpu::Commands& commands) {
    commands.dispatch(
        {*kernel,
         pass.bindings.with(kFirstAutomatonBinding, results),
         pass.constants.with(SummaryArguments{narrow(region.corner()), narrow(region.size()), bandHeight}),
         {divideRoundingUp(width, kColumnsPerWorkgroup), bands}});
  });

  const std::span<const SummaryPart> parts = results.mapped<SummaryPart>().first(std::size_t{width} * bands);
  FloatSummary summary{.least = parts[0].least, .most = parts[0].most};
  for (std::size_t index = 0; index < parts.size(); ++index) {
    const SummaryPart& part = parts[index];
    for (std::size_t channel = 0; channel < kMaxChannels; ++channel) {
      summary.total[channel] += part.total[channel];
      summary.least[channel] = std::min(summary.least[channel], part.least[channel]);
      summary.most[channel] = std::max(summary.most[channel], part.most[channel]);
    }
    summary.notFinite += part.notFinite;
    if (part.notFinite > 0 && (!summary.firstNotFinite || part.firstRow < summary.firstNotFinite->y))
      summary.firstNotFinite = Point{region.x + static_cast<std::int64_t>(index % width), part.firstRow};
  }
  return summary;
}

}  // namespace vklife
