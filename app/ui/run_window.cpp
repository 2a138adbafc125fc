#include "app/ui/run_window.hpp"

#include <random>

#include "app/cli/startup.hpp"
#include "app/cli/terminal.hpp"
#include "app/storage/folders.hpp"
#include "app/ui/display.hpp"
#include "app/ui/shell.hpp"

namespace vklife {
namespace {

// After the last input, tooltips are yet to appear; after news, ImGui needs a frame or two to settle.
constexpr double kSecondsAfterInput = 0.7;
constexpr int kFramesAfterNews = 2;
// While something could change with no event to say so.
constexpr double kSecondsBetweenLooks = 0.2;

// Draws whenever something changes, no faster than the display, and sleeps otherwise.
void loop(AppState& app, Display& display) {
  Shell shell(app);
  Workspace& workspace = app.workspace;
  // A little under the display's, so that the swapchain sets the pace where it can.
  const double frameSeconds = 0.9 * Window::refreshSeconds();
  Stopwatch sinceInput;
  Stopwatch sinceFrame;
  int framesOwed = kFramesAfterNews;
  bool minimized = false;
  const auto wantsFrame = [&] {
    return !minimized &&
           (framesOwed > 0 || sinceInput.seconds() < kSecondsAfterInput || workspace.navigator().gliding());
  };

  // A save that fails as the user quits keeps the window open.
  while (!app.window.takeCloseRequest() || !workspace.finishCommands()) {
    const bool watchful =
        app.lab.shaderFolder() || !workspace.toasts().shown().empty() || workspace.runner().busySeconds() > 0;
    std::optional<double> patience = watchful ? std::optional(kSecondsBetweenLooks) : std::nullopt;
    if (wantsFrame()) patience = frameSeconds - sinceFrame.seconds();
    if (app.window.wait(patience)) sinceInput.restart();

    const bool labNews = app.lab.update();
    if (workspace.update(display.drawSeconds()) || labNews) framesOwed = kFramesAfterNews;
    app.window.setTitle(workspace.title());
    minimized = app.window.size().x == 0 || app.window.size().y == 0;
    if (!wantsFrame() || sinceFrame.seconds() < frameSeconds) continue;

    sinceFrame.restart();
    if (workspace.takeNewView()) {
      const Frame& frame = workspace.frame();
      display.setView(frame.view, frame.marks ? &*frame.marks : nullptr);
    }
    display.beginFrame();
    const Scene scene = shell.draw(app.window.takeEvents());
    workspace.requestFrame(app.overlayShown());
    app.lab.setDrawing(true);
    if (display.endFrame(scene)) framesOwed = std::max(framesOwed - 1, 0);
    app.lab.setDrawing(false);
  }
}

void open(Window& window, const gpu::Instance& instance, Options options, Origin origin, Notices notices) {
  // The start-up soup shows the readable kernel, without tying the files opened later to it.
  const bool showsCell =
      !options.engine && !options.file && !options.size && origin.document.topology.size == kDefaultSize;
  if (showsCell) options.engine = EngineKind::Cell;
  const gpu::DeviceInfo device = chooseDevice(instance, options, notices);
  Tuning tuning = tuningOf(options, device, notices);
  // The lab applies the edits, and shows what is wrong with them.
  tuning.cell.editedShaders.clear();
  Display display(instance, window, device);
  const bool drawsToo = display.device().info().index == device.index;
  auto simulating = withShaderCache(drawsToo ? display.device().openBeside()
                                             : std::make_shared<gpu::Device>(instance, device));
  auto simulation = startSimulation(options, std::move(origin), std::move(simulating), tuning);
  if (showsCell) simulation->forgetEngineChoice();

  const bool named = options.file && !isStandardStream(*options.file);
  Workspace workspace(instance, std::move(simulation), named ? options.file : std::nullopt, brushOf(options),
                      Window::wake);
  LabBench lab(workspace);
  if (options.shaderFolder) lab.watch(*options.shaderFolder);
  if (options.density) workspace.soupDensity() = *options.density;
  for (const std::string& notice : notices) {
    printNotice(notice);
    workspace.tell({Message::Kind::Notice, notice});
  }
  if (!options.file) workspace.toggleRunning();

  AppState app{window, workspace, lab};
  window.setTitle(workspace.title());
  window.show();
  loop(app, display);
}

}  // namespace

ExitCode runWindow(Options options) {
  if (!options.seed) options.seed = std::random_device()();
  Notices notices;
  Origin origin = originOf(options, notices);

  Window window;
  const gpu::Instance instance({options.validate, Window::vulkanExtensions()});
  open(window, instance, std::move(options), std::move(origin), std::move(notices));
  return validationVerdict(instance);
}

}  // namespace vklife
