// A custom automaton in a tab, with the real runner and no window.

#include <atomic>
#include <cmath>
#include <fstream>
#include <future>

#include <fmt/format.h>
#include <gif_lib.h>

#include "app/editor/tabs/last_tabs.hpp"
#include "render/png.hpp"
#include "tests/support/automaton_tab_fixture.hpp"

namespace vklife::tests {
namespace {

// Its values are small whole numbers, which floats hold exactly.
constexpr const char* kConveyor = R"(#pragma size 12 8
#pragma parameter gain 1 0 10
#pragma parameter spare 0 0 1
#pragma preset Strong gain=3
vec4 next(ivec2 at) { return cell(-1, 0) + gain; }
vec4 start(ivec2 at) { return vec4(at.x + 100 * at.y); }
vec4 brush(ivec2 at, float strength) { return vec4(-5); }
vec3 color(ivec2 at) { return cell(0, 0).x < 0 ? vec3(1, 0, 0) : vec3(0, 0, 1); }
)";
constexpr Size kConveyorSize{12, 8};

std::string conveyorWith(const std::string& from, const std::string& to) {
  std::string code = kConveyor;
  return code.replace(code.find(from), from.size(), to);
}

// Returns the conveyor with a loop in one function, which never ends if the condition holds.
std::string conveyorStuckIn(const std::string& function, const std::string& condition) {
  const std::string head = function + "(ivec2 at) {";
  return conveyorWith(head, fmt::format("{} float n = 0; while ({} && n >= 0) n = abs(sin(n + gain)); "
                                        "if (n > 2) return {}(n);",
                                        head, condition, function == "color" ? "vec3" : "vec4"));
}

FloatGrid gridOfValues(Size size, const std::function<float(Point)>& valueAt) {
  FloatGrid grid(size, 1);
  for (std::int64_t y = 0; y < size.height; ++y) {
    for (std::int64_t x = 0; x < size.width; ++x) grid.at({x, y}, 0) = valueAt({x, y});
  }
  return grid;
}

FloatGrid conveyorStart() {
  return gridOfValues(kConveyorSize, [](Point at) { return static_cast<float>(at.x + 100 * at.y); });
}

FloatGrid conveyed(const FloatGrid& cells, int generations, int gain = 1) {
  return gridOfValues(cells.size, [&](Point at) {
    return cells.at({floorMod(at.x - generations, cells.size.width), at.y}, 0) +
           static_cast<float>(generations * gain);
  });
}

// The area counts from the top left.
FloatGrid withAreaSet(const FloatGrid& cells, const Rect& area, float value) {
  return gridOfValues(cells.size, [&](Point at) { return area.contains(at) ? value : cells.at(at, 0); });
}

std::vector<std::filesystem::path> automatonAutosavesIn(const std::filesystem::path& folder) {
  std::vector<std::filesystem::path> found;
  std::error_code missing;
  for (const auto& entry : std::filesystem::directory_iterator(folder, missing)) {
    if (entry.path().extension() == ".npz") found.push_back(entry.path());
  }
  return found;
}

// Keeps a tab's runner busy for as long as it exists, so that later jobs wait in its queue.
class RunnerBlock {
 public:
  explicit RunnerBlock(Tab& tab) {
    tab.runner().ask(
        [released = release_.get_future().share()](Simulation& /*session*/) { released.wait(); });
  }
  RunnerBlock(const RunnerBlock&) = delete;
  RunnerBlock& operator=(const RunnerBlock&) = delete;
  ~RunnerBlock() { release_.set_value(); }

 private:
  std::promise<void> release_;
};

struct ConveyorFixture : AutomatonTabFixture {
  void openFile(const std::filesystem::path& path) {
    workspace.opener.open(path);
    settle();
  }

  void openCode(const std::string& code = kConveyor) {
    std::ofstream(file) << code;
    openFile(file);
    REQUIRE(workspace.tab().isAutomaton());
  }

  void swapIn(const std::string& code, bool fromStart = false) {
    workspace.automaton().setCode(code);
    workspace.automaton().runCode(fromStart);
    settle();
  }

  void step(int generations) const { workspace.playback().step(generations); }

  // This paints the 3 x 3 cells of kDab.
  void dab(Tool tool = Tool::Draw) const {
    tools().brushSize() = 3;
    drag(tool, {0, 0}, {0, 0});
  }

  void saveAs(const char* name) {
    workspace.files().saveAs(folder / name);
    waitForMessage("Saved");
  }

  void openScene(std::string_view name) {
    workspace.opener.openScene(*std::ranges::find(galleryScenes(), name, &GalleryScene::name));
    settle();
  }

  static constexpr Rect kDab{5, 3, 3, 3};
  std::filesystem::path file = folder / "conveyor.glsl";
};

TEST_CASE_METHOD(ConveyorFixture, "An automaton opens running, and steps, paints, restarts and undoes") {
  openCode();
  CHECK(workspace.tab().runner().running());
  CHECK(tabCount() == 2);
  std::vector states{conveyorStart()};
  const auto expect = [&](FloatGrid next) {
    CHECK(cells() == next);
    states.push_back(std::move(next));
  };
  step(2);
  step(3);
  expect(conveyed(states.back(), 5));
  CHECK_FALSE(isModified());

  // A stroke is one undo step, however many frames it takes.
  tools().brushSize() = 1;
  tools().press({-4, -2}, false);
  tools().flush();
  tools().dragTo({0, -2}, 100);
  tools().flush();
  tools().dragTo({0, 1}, 100);
  tools().release();
  expect(withAreaSet(withAreaSet(states.back(), {2, 2, 5, 1}, -5), {6, 2, 1, 4}, -5));
  CHECK(isModified());
  dab(Tool::Erase);
  expect(withAreaSet(states.back(), kDab, 0));
  step(1);
  expect(conveyed(states.back(), 1));
  workspace.playback().reset();
  expect(conveyorStart());
  workspace.setup().clear();
  expect(FloatGrid(kConveyorSize, 1));

  for (auto state = states.rbegin() + 1; state != states.rend(); ++state) {
    workspace.playback().undo();
    CHECK(cells() == *state);
  }
  workspace.playback().undo();
  waitForMessage("nothing to undo");
  for (std::size_t redone = 1; redone <= 4; ++redone) {
    workspace.playback().redo();
    CHECK(cells() == states[redone]);
  }
  CHECK(present().generation == 6);

  workspace.playback().toggleRunning();
  letRun();
  waitUntil([&] { return workspace.tab().frame().generation > 8; });
  const AutomatonDocument running = present();
  CHECK(*running.cells == conveyed(states[4], static_cast<int>(running.generation) - 6));
}

TEST_CASE_METHOD(ConveyorFixture, "An automaton's sliders, presets and workgroup take effect") {
  openCode();
  AutomatonControls& automaton = workspace.automaton();
  automaton.setParameter("gain", 2);
  CHECK(automaton.parameter("gain") == 2);
  automaton.setWorkgroup(Workgroup{5, 3});
  step(2);
  const FloatGrid slid = conveyed(conveyorStart(), 2, 2);
  CHECK(cells() == slid);
  automaton.choosePreset(status().source->presets.at(0));
  step(1);
  CHECK(cells() == conveyed(slid, 1, 3));
  workspace.playback().undo();
  workspace.playback().undo();
  CHECK(cells() == slid);
  CHECK(automaton.parameter("gain") == 2);

  // A slider keeps its value through a swap, unless the edit is of its default.
  swapIn(conveyorWith("+ gain", "+ gain + spare"));
  CHECK(automaton.parameter("gain") == 2);
  swapIn(conveyorWith("gain 1", "gain 4"));
  CHECK(automaton.parameter("gain") == 4);

  {
    const RunnerBlock busy(workspace.tab());
    automaton.setParameter("gain", 7);
    automaton.runCode();
    automaton.setParameter("spare", 1);
  }
  CHECK(status().parameters == ParameterValues{{"gain", 7}, {"spare", 1}});
}

TEST_CASE_METHOD(ConveyorFixture,
                 "An automaton keeps its cells through a change of size, edges or channels") {
  openCode();
  const FloatGrid start = conveyorStart();
  workspace.setup().setTopology(Topology::plane({8, 4}));
  const FloatGrid middle = gridOfValues({8, 4}, [&](Point at) { return start.at(at + Point{2, 2}, 0); });
  CHECK(cells() == middle);
  step(1);
  CHECK(cells() == withAreaSet(conveyed(middle, 1), {0, 0, 1, 4}, 1));
  for (const Topology& unfit : {Topology{}, Topology::torus({20'000, 4}), Topology{Edges::Sphere, {8, 8}}}) {
    workspace.setup().setTopology(unfit);
    CHECK_FALSE(finishJobs());
  }
  workspace.playback().undo();
  workspace.playback().undo();
  CHECK(cells() == start);
  CHECK(workspace.tab().status().context->topology == Topology::torus(kConveyorSize));

  swapIn(std::string("#pragma channels 3\n") + kConveyor);
  step(2);
  const FloatGrid wide = cells();
  REQUIRE(wide.channels == 3);
  const auto channel = [&](int index) {
    return gridOfValues(wide.size, [&](Point at) { return wide.at(at, index); });
  };
  CHECK(channel(0) == conveyed(start, 2));
  CHECK(channel(2) == conveyed(FloatGrid(kConveyorSize, 1), 2));
  swapIn(kConveyor);
  CHECK(cells() == conveyed(start, 2));
  // The channels that were dropped come back with the code, and an undo.
  swapIn(std::string("#pragma channels 3\n") + kConveyor);
  workspace.playback().undo();
  CHECK(cells() == wide);
}

TEST_CASE_METHOD(ConveyorFixture, "Faulty code leaves an automaton's old code running, and keeps the text") {
  openCode();
  step(1);
  const auto [faulty, line] = GENERATE(table<std::string, int>({{conveyorWith("+ gain", "+ oops"), 5},
                                                                {conveyorWith("gain 1 0", "gain 1"), 2},
                                                                {conveyorStuckIn("next", "true"), 5},
                                                                {conveyorStuckIn("color", "true"), 8}}));
  swapIn(faulty, true);
  CHECK_THAT(status().error, ContainsSubstring(fmt::format("automaton.glsl:{}:", line)));
  CHECK(status().runningCode == kConveyor);
  CHECK(workspace.automaton().code() == faulty);
  step(2);
  CHECK(cells() == conveyed(conveyorStart(), 3));
  CHECK_FALSE(status().error.empty());
  swapIn(kConveyor, true);
  CHECK(status().error.empty());
  CHECK(cells() == conveyorStart());
}

TEST_CASE_METHOD(ConveyorFixture, "A file of faulty code opens, to be mended") {
  openCode(GENERATE(conveyorWith("+ gain", "+ oops"), conveyorStuckIn("start", "true")));
  CHECK_FALSE(status().error.empty());
  CHECK(workspace.automaton().showsCode());
  CHECK_FALSE(workspace.tab().runner().running());
  dab();
  waitForMessage("The code has an error");
  swapIn(kConveyor);
  CHECK(workspace.tab().runner().running());
  CHECK(cells() == conveyorStart());
}

TEST_CASE_METHOD(ConveyorFixture,
                 "A loop that turns endless later stops an automaton at its last good cells") {
  SECTION("in the rule") {
    openCode(conveyorStuckIn("next", "generation == 4"));
    letRun();
    waitForMessage("Stopped at generation 4");
    CHECK_FALSE(workspace.tab().runner().running());
    CHECK(cells() == conveyed(conveyorStart(), 4));
    CHECK_THAT(status().error, ContainsSubstring("automaton.glsl:5:"));
    // After a restart, the same code runs well again.
    workspace.playback().reset();
    CHECK(status().error.empty());
    step(4);
  }
  SECTION("in the colours") {
    openCode(conveyorStuckIn("color", "generation == 4"));
    step(4);
    waitForMessage("Line 8");
    CHECK(cells() == conveyed(conveyorStart(), 4));
    waitUntil([&] { return workspace.tab().frame().generation == 4; });
    CHECK_FALSE(workspace.tab().frame().view.colors.empty());
  }
  swapIn(kConveyor);
  step(2);
  CHECK(cells() == conveyed(conveyorStart(), 6));
}

TEST_CASE_METHOD(ConveyorFixture, "An automaton's NaN is reported once, with its place") {
  openCode(conveyorWith("+ gain;", "+ (at == ivec2(7, 2) ? sqrt(-gain) : gain);"));
  step(1);
  waitForMessage("At generation 1, 1 cell is NaN or infinite, starting at (7, 2).");
  CHECK(std::isnan(cells().at({7, 2}, 0)));
  step(1);
  waitUntil([&] { return workspace.tab().frame().floats.value_or(FloatSummary()).notFinite == 2; });
  CHECK(messages.empty());
}

TEST_CASE_METHOD(ConveyorFixture,
                 "A saved automaton continues exactly, but only once the user runs its code") {
  openCode();
  workspace.automaton().setParameter("gain", 2);
  step(3);
  dab();
  const FloatGrid drawn = withAreaSet(conveyed(conveyorStart(), 3, 2), kDab, -5);
  saveAs("all.npz");
  CHECK_FALSE(isModified());

  openFile(folder / "all.npz");
  CHECK(tabCount() == 3);
  letRun();
  step(1);
  dab(Tool::Erase);
  workspace.playback().reset();
  workspace.setup().fillRandomly();
  workspace.setup().setTopology(Topology::torus({9, 9}));
  workspace.playback().toggleRunning();
  waitForMessage("Stopped at generation 3");
  CHECK(status().hasUnseenCode);
  CHECK(status().runningCode.empty());
  CHECK(workspace.automaton().showsCode());
  CHECK(workspace.automaton().code() == kConveyor);
  CHECK(cells() == drawn);
  CHECK_FALSE(isModified());

  workspace.tabs.setMeasuring(true);
  workspace.automaton().runCode();
  settle();
  step(2);
  CHECK(cells() == conveyed(drawn, 2, 2));
  workspace.playback().reset();
  CHECK(cells() == drawn);
  CHECK(present().generation == 3);
}

TEST_CASE_METHOD(ConveyorFixture,
                 "An automaton's code and cells can be saved apart, and put together again") {
  openCode();
  bool askedForName = false;
  const auto save = [&] {
    workspace.files().save([&](UnsavedDrawing /*drawing*/) { askedForName = true; });
    settle();
  };
  const std::string edited = conveyorWith("gain 1", "gain 2");
  workspace.automaton().setCode(edited);
  save();
  CHECK(contentsOf(file) == edited);
  CHECK_FALSE(askedForName);
  step(1);
  dab();
  save();
  CHECK(askedForName);
  saveAs("cells.npy");
  CHECK(isModified());

  openFile(file);
  openFile(folder / "cells.npy");
  CHECK(tabCount() == 3);
  step(2);
  CHECK(cells() == conveyed(withAreaSet(conveyed(conveyorStart(), 1), kDab, -5), 2, 2));

  workspace.opener.openBlank();
  openFile(folder / "cells.npy");
  waitForMessage("an array has no rule");
  waitUntil([&] { return tabCount() == 4; });
}

TEST_CASE_METHOD(ConveyorFixture, "Closing an automaton asks about unsaved code, and leaves no autosave") {
  openCode();
  workspace.automaton().setCode("// only begun");
  workspace.tabs.close(workspace.tabs.front());
  settle();
  const std::optional<FileCommands::Question> question = workspace.files().question();
  REQUIRE(question.has_value());
  CHECK(tabCount() == 2);
  {
    // An autosave may still be waiting for the runner when the user discards the tab.
    const RunnerBlock busy(workspace.tab());
    workspace.tabs.front().autosaver.writeAutomaton();
    workspace.tabs.front().autosaver.discard();
  }
  question.value_or(FileCommands::Question()).discard();
  waitUntil([&] { return tabCount() == 1; });
  CHECK(automatonAutosavesIn(folder / "autosave").empty());
  CHECK(contentsOf(file) == kConveyor);
}

TEST_CASE_METHOD(ConveyorFixture, "An automaton's code is autosaved before it runs, and recovered unrun") {
  openCode();
  step(2);
  const std::string edited = conveyorWith("+ gain", "+ 2 * gain");
  swapIn(edited);
  const std::vector<std::filesystem::path> autosaves = automatonAutosavesIn(folder / "autosave");
  REQUIRE(autosaves.size() == 1);
  const ScratchFolder left;
  std::filesystem::copy(autosaves.front(), left / "");

  ConveyorFixture next;
  Recovery recovery(next.workspace.opener, next.workspace.toasts, left / "");
  recovery.answer(Recovery::Answer::Recover);
  CHECK(next.status().hasUnseenCode);
  CHECK(next.workspace.automaton().code() == edited);
  CHECK(next.workspace.tab().status().file == file);
  CHECK(next.isModified());
  // The autosave's note of the user's folders does not pass into a file that may be shared.
  next.saveAs("shared.npz");
  CHECK(loadAutomaton(next.folder / "shared.npz").original.empty());
  next.waitUntil([&] { return std::filesystem::is_empty(left / ""); });
  next.workspace.automaton().runCode();
  next.settle();
  next.step(1);
  CHECK(next.cells() == conveyed(conveyed(conveyorStart(), 2), 1, 2));

  dab();
  workspace.tabs.front().autosaver.writeLast();
  CHECK(*loadAutomaton(autosaves.front()).cells == withAreaSet(conveyed(conveyorStart(), 2), kDab, -5));
}

TEST_CASE_METHOD(ConveyorFixture, "An automaton survives a lost device, and waits to be run again") {
  std::atomic<bool> losesDevice = false;
  const gpu::Instance faulty({validating(), {}, [&] {
                                return losesDevice.exchange(false) ? gpu::Fault::DeviceLost
                                                                   : gpu::Fault::None;
                              }});
  const auto doomed = std::make_shared<gpu::Device>(faulty, gpu::bestDevice(faulty.devices()));
  OpenDocument document(1, std::make_unique<AutomatonSession>(doomed), {},
                        {faulty, workspace.toasts, workspace.clipboard, folder / "lost", workspace.scheduler,
                         workspace.lexicon});
  Runner& runner = document.tab.runner();
  runner.setSuspended(true);
  const auto read = [&] {
    AutomatonDocument found;
    runner.ask([&](AutomatonSession& session) { found = session.document(); });
    waitUntil([&] {
      document.tab.update();
      document.automaton.update();
      return document.tab.hasNoPendingJobs();
    });
    REQUIRE(found.cells);
    return *found.cells;
  };
  runner.ask([](AutomatonSession& session) { session.open({kConveyor}, Purpose::Document); });
  read();
  document.playback.step(2);
  document.setup.clear();
  document.playback.undo();
  document.automaton.setParameter("gain", 4);
  document.automaton.setCode(conveyorWith("+ gain", "+ 2 * gain"));
  runner.ask([&](Simulation& /*session*/) { losesDevice = true; });
  document.playback.step(5);
  CHECK(read() == conveyed(conveyorStart(), 2));
  CHECK_THAT(messages, ContainsSubstring("The cells are those of generation 2."));
  CHECK(document.automaton.status().hasUnseenCode);
  document.automaton.runCode();
  document.playback.step(1);
  CHECK(read() == conveyed(conveyed(conveyorStart(), 2), 1, 8));
}

TEST_CASE_METHOD(ConveyorFixture, "Stepping through the scenes keeps to one tab, whichever kind they are") {
  const std::span<const GalleryScene> scenes = galleryScenes();
  const auto last = std::ranges::find_if(scenes.rbegin(), scenes.rend(), &GalleryScene::isAutomaton);
  const auto pattern = std::ranges::find_if_not(last, scenes.rend(), &GalleryScene::isAutomaton);
  openScene(pattern->name);
  const auto stepTo = [&](int places, const GalleryScene& scene) {
    workspace.opener.stepThroughScenes(places);
    waitUntil([&] { return shownScene(workspace.tab().status()) == &scene; });
    settle();
    CHECK(workspace.tab().isAutomaton() == scene.isAutomaton());
    CHECK(workspace.tab().runner().running());
  };
  stepTo(1, pattern[-1]);
  CHECK(tabCount() == 2);
  stepTo(-1, *pattern);
  CHECK(tabCount() == 2);
  // Edited code is the user's work, and keeps its tab.
  stepTo(1, pattern[-1]);
  const TabId edited = workspace.tabs.front().id;
  workspace.automaton().setCode(kConveyor);
  openScene(pattern->name);
  CHECK(tabCount() == 3);
  CHECK(workspace.tabs.find(edited) != nullptr);
}

TEST_CASE_METHOD(ConveyorFixture,
                 "Typing that was meant for a replaced automaton does not reach the new one") {
  workspace.opener.openNewAutomaton();
  settle();
  CHECK_FALSE(isModified());
  std::ofstream(file) << kConveyor;
  workspace.opener.open(file);
  workspace.automaton().setCode("x");
  CHECK(status().code == kConveyor);
  CHECK(workspace.automaton().code() == kConveyor);
}

TEST_CASE_METHOD(ConveyorFixture, "The last tabs bring automata back paused") {
  const ScratchFolder state;
  openCode();
  step(2);
  saveAs("later.npz");
  openFile(file);
  LastTabs(workspace.tabs, state / "tabs").store(LastTabs::UnsavedEdits::Discarded);

  ConveyorFixture next;
  LastTabs lastTabs(next.workspace.tabs, state / "tabs");
  lastTabs.restore();
  CHECK(next.cells() == conveyorStart());
  CHECK(next.workspace.tab().status().file == file);
  CHECK_FALSE(next.workspace.tab().runner().running());
  next.workspace.tabs.cycle(-1);
  CHECK(next.status().hasUnseenCode);
  CHECK(next.cells() == conveyed(conveyorStart(), 2));
}

TEST_CASE_METHOD(ConveyorFixture, "A creature is chosen with its parameters, and stamped") {
  const std::string still = R"(#pragma size 12 8
#pragma parameter R 1 1 50
#pragma parameter T 1 1 50
#pragma parameter m 0 0 1
#pragma parameter s 0 0 1
vec4 next(ivec2 at) { return cell(0, 0); }
)";
  const Animals animals = readAnimals(R"([
      {"name": "Dot", "params": {"R": 2, "T": 5, "b": "1", "m": 0.25, "s": 0.125}, "cells": "o!"},
      {"name": "Block", "params": {"R": 3, "T": 7, "b": "1", "m": 0.5, "s": 0.25}, "cells": "3o$3o$3o!"}])");
  workspace.opener.openUnsavedAutomaton({.code = still, .animals = std::make_shared<const Animals>(animals)});
  settle();
  workspace.automaton().chooseAnimal(1);
  const FloatGrid alone = withAreaSet({kConveyorSize, 1}, kDab, 1);
  CHECK(cells() == alone);
  CHECK(status().parameters == ParameterValues{{"R", 3}, {"T", 7}, {"m", 0.5F}, {"s", 0.25F}});
  drag(Tool::Seed, {-4, -2}, {-4, -2});
  // The stamp is turned, so only its middle is certain.
  CHECK(cells().at({2, 2}, 0) == Approx(1));
  CHECK(withAreaSet(cells(), {0, 0, 5, 5}, 0) == alone);
  workspace.playback().reset();
  CHECK(cells() == alone);

  swapIn(kConveyor);
  CHECK(tools().animal() == nullptr);
  CHECK(tools().tool() == Tool::Draw);
}

TEST_CASE_METHOD(ConveyorFixture, "Pictures and recordings of an automaton have its own colours") {
  openCode();
  step(0);
  dab();
  Scene scene{.camera = {}, .topology = Topology::torus(kConveyorSize), .gridLines = false};
  scene.camera.resize({48, 32});
  scene.camera.fit(scene.topology.area(), 4);
  Exporter& exporter = workspace.tabs.front().exporter;
  exporter.exportPicture(folder / "a.png", scene);
  waitForMessage("Saved the picture");
  const Bitmap picture = readPng(contentsOf(folder / "a.png"));
  REQUIRE(picture.size == glm::uvec2(48, 32));
  const FloatGrid expected = withAreaSet(conveyorStart(), kDab, -5);
  const FloatGrid shown = gridOfValues(kConveyorSize, [&](Point at) {
    const glm::uvec2 pixel(scene.camera.pixelOf(at + scene.topology.area().corner()) +
                           scene.camera.zoom() / 2);
    const Color color = picture.pixels.at(pixel.y * picture.size.x + pixel.x);
    return color == Color{255, 0, 0} ? -5 : (color == Color{0, 0, 255} ? conveyorStart().at(at, 0) : 0.5F);
  });
  CHECK(shown == expected);

  exporter.exportRecording(folder / "a.gif", scene, {4, 2, 2}, true);
  waitForMessage("Saved 4 frames");
  const auto close = [](GifFileType* gif) { DGifCloseFile(gif, nullptr); };
  const std::unique_ptr<GifFileType, decltype(close)> gif(
      DGifOpenFileName((folder / "a.gif").c_str(), nullptr), close);
  REQUIRE((gif && DGifSlurp(gif.get()) == GIF_OK));
  CHECK(gif->ImageCount == 4);
  CHECK(cells() == conveyed(expected, 6));
  workspace.playback().undo();
  CHECK(cells() == expected);
}

TEST_CASE_METHOD(ConveyorFixture, "What works only on patterns is refused in an automaton's tab") {
  openCode();
  clipboard = "bo$2bo$3o!";
  std::ofstream(folder / "a.rule") << "@RULE a\n";
  Playback& playback = workspace.playback();
  UniverseSetup& setup = workspace.setup();
  const std::vector<std::function<void()>> operations{
      [&] { playback.stepBack(); },
      [&] { playback.goTo(5); },
      [&] { playback.scrubTo(5); },
      [&] { playback.setGeneration(5); },
      [&] { setup.setRule("B36/S23"); },
      [&] { setup.choosePreset({"", "WireWorld", ""}); },
      [&] { setup.setMarking(Marking::History); },
      [&] { setup.setMetadata({"Name", "", {}}); },
      [&] { setup.setEngine(kPackedEngine); },
      [&] { setup.setDevice(device.info()); },
      [&] { setup.setTuning({}); },
      [&] { drag(Tool::Line, {0, 0}, {2, 2}); },
      [&] { drag(Tool::Fill, {0, 0}, {0, 0}); },
      [&] { drag(Tool::Select, {0, 0}, {2, 2}); },
      [&] { drag(Tool::Pick, {0, 0}, {0, 0}); },
      [&] { tools().moveSelection({1, 0}); },
      [&] { tools().paster().paste(); },
      [&] { tools().paster().cut(); },
      [&] { workspace.analysis().identify(); },
      [&] { workspace.analysis().setStopsWhenStable(true); },
      [&] { workspace.objects().count(); },
      [&] { workspace.files().saveSelection(folder / "a.rle"); },
      [&] { workspace.tabs.front().exporter.exportPopulation(folder / "a.csv"); },
      [&] { workspace.opener.open(folder / "a.rule"); },
      [&] { editor.check(); },
      [&] { editor.showFirstWrongCell(); },
      [&] { editor.makeAutomaton(); },
  };
  for (std::size_t index = 0; index < operations.size(); ++index) {
    INFO("operation " << index);
    operations[index]();
    settle();
    CHECK_THAT(std::exchange(messages, {}), ContainsSubstring(kOnlyOnPatterns));
  }
  CHECK_FALSE(tools().paster().floating());
  CHECK_FALSE(workspace.objects().counting());
  CHECK(tools().selection().empty());
  CHECK_FALSE(isModified());
  step(1);
  CHECK(cells() == conveyed(conveyorStart(), 1));
}

}  // namespace
}  // namespace vklife::tests
