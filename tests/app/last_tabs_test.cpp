// The tabs that one window leaves for the next.
#include "app/editor/tabs/last_tabs.hpp"

#include <fstream>

#include "tests/support/workspace_fixture.hpp"

namespace vklife::tests {
namespace {

// A window that starts on a scratch document, as a plain start does.
struct StartedWindow : WorkspaceFixture {
  explicit StartedWindow(const ScratchFolder& state) : lastTabs(workspace.tabs, state / "tabs") {
    workspace.tab().runner().ask([](Session& session) { commands::openPlayground(session, std::nullopt); });
    finishJobs();
  }

  void openFile(const std::filesystem::path& path) {
    workspace.opener.open(path);
    settle();
  }
  void quit() {
    settle();
    lastTabs.store(LastTabs::UnsavedEdits::Discarded);
  }
  // Returns the names of the tabs.
  std::vector<std::string> restore() {
    lastTabs.restore();
    settle();
    std::vector<std::string> names;
    for (const auto& document : workspace.tabs.all()) names.push_back(document->tab.documentName());
    return names;
  }
  Document present() {
    std::optional<Document> document;
    workspace.tab().runner().ask([](Session& session) { return session.document(); },
                                 [&](auto answer) { document = std::move(answer); });
    settle();
    return document.value_or(Document());
  }

  LastTabs lastTabs;
};

using TabNames = std::vector<std::string>;

std::filesystem::path gliderFileIn(const ScratchFolder& folder, const char* name) {
  saveDocument(folder / name, {glider(), {}, {}, 0, {}});
  return folder / name;
}

TEST_CASE("Last tabs come back in order, with their generation, timeline, view, speed and tool") {
  const ScratchFolder state;
  Camera camera;
  {
    StartedWindow first(state);
    CHECK(!first.lastTabs.canRestore());
    first.openFile(gliderFileIn(state, "a 100%.rle"));
    first.workspace.playback().step(40);
    first.workspace.playback().setSpeed({Speed::kFlatOut});
    first.tools().choose(Tool::Select);
    Navigator& navigator = first.workspace.tab().navigator();
    navigator.zoomTo(16);
    navigator.glide(10);
    navigator.pan({1003, -77});
    camera = navigator.camera();
    first.open(glider({7, 7}));
    first.workspace.playback().step(4);
    first.workspace.tabs.cycle(-1);
    first.quit();
  }
  StartedWindow second(state);
  REQUIRE(second.restore() == TabNames{"a 100%.rle", "Untitled"});
  CHECK(!second.lastTabs.canRestore());
  CHECK(second.workspace.tab().title() == "a 100%.rle - vklife");
  CHECK(second.present().generation == 40);
  CHECK(second.present().cells.flatten() == glider({10, 10}));
  CHECK(second.workspace.playback().speed() == Speed{Speed::kFlatOut});
  CHECK(second.tools().tool() == Tool::Select);
  CHECK(second.workspace.tab().navigator().camera().zoom() == 16);
  CHECK(second.workspace.tab().navigator().camera().pixelOf({}) == camera.pixelOf({}));
  second.workspace.tabs.cycle(1);
  CHECK(second.present().cells.flatten() == glider({8, 8}));
  second.workspace.playback().reset();
  CHECK(second.present().cells.flatten() == glider({7, 7}));
}

TEST_CASE("Last tabs leave out discarded edits, and cope with files that have changed or gone") {
  const ScratchFolder state;
  {
    StartedWindow first(state);
    for (const char* name : {"changed.rle", "gone.rle", "edited.rle"})
      first.openFile(gliderFileIn(state, name));
    first.drag(Tool::Draw, {10, 10}, {20, 10});
    first.workspace.opener.openBlank();
    first.drag(Tool::Draw, {0, 0}, {6, 0});
    first.quit();
  }
  saveDocument(state / "changed.rle", {glider({-500, 500}), {}, {}, 0, {}});
  std::filesystem::remove(state / "gone.rle");
  StartedWindow second(state);
  REQUIRE(second.restore() == TabNames{"changed.rle", "gone.rle", "edited.rle"});
  CHECK_THAT(second.messages,
             ContainsSubstring("changed.rle has changed") && ContainsSubstring("gone.rle is no longer"));
  for (const auto& [title, cells] : {std::pair{"changed.rle - vklife", glider({-500, 500})},
                                     {"*gone.rle - vklife", glider()},
                                     {"edited.rle - vklife", glider()}}) {
    second.workspace.tabs.cycle(1);
    CHECK(second.workspace.tab().title() == title);
    CHECK(second.present().cells.flatten() == cells);
  }
}

TEST_CASE("A file that changed while it was open comes back as it is now") {
  const ScratchFolder state;
  {
    StartedWindow first(state);
    first.openFile(gliderFileIn(state, "a.rle"));
    saveDocument(state / "a.rle", {glider({-500, 500}), {}, {}, 0, {}});
    first.quit();
  }
  StartedWindow second(state);
  REQUIRE(second.restore() == TabNames{"a.rle"});
  CHECK_THAT(second.messages, ContainsSubstring("a.rle has changed"));
  CHECK(second.present().cells.flatten() == glider({-500, 500}));
}

TEST_CASE("A tab with no file that fails to reopen is kept for the next time") {
  const ScratchFolder state;
  StoredTab unreadable;
  unreadable.cells = "x = 3, y = 1, rule = NotInstalled\n3o!\n";
  saveTabs(newTabsFileIn(state / "tabs"), std::array{unreadable});
  {
    StartedWindow failing(state);
    failing.restore();
    CHECK_THAT(failing.messages, ContainsSubstring("NotInstalled"));
    failing.quit();
  }
  const std::vector<std::filesystem::path> files = tabsFilesIn(state / "tabs");
  REQUIRE(files.size() == 1);
  Notices notices;
  CHECK(std::ranges::count(loadTabs(files.front(), notices), unreadable.cells, &StoredTab::cells) == 1);
}

TEST_CASE("Last tabs survive a soup, a scene and a second window, until documents replace them") {
  const ScratchFolder state;
  {
    StartedWindow one(state);
    StartedWindow other(state);
    one.openFile(gliderFileIn(state, "a.rle"));
    other.openFile(gliderFileIn(state, "b.rle"));
    one.quit();
    other.quit();
  }
  StartedWindow(state).quit();
  {
    StartedWindow watching(state);
    watching.workspace.opener.openScene(galleryScenes().front());
    watching.quit();
  }
  {
    StartedWindow restoring(state);
    CHECK(restoring.restore() == TabNames{"a.rle", "b.rle", std::string(galleryScenes().front().title)});
    CHECK(restoring.workspace.tab().status().isScratch);
    restoring.workspace.tabs.close(*restoring.workspace.tabs.all().front());
    restoring.quit();
  }
  CHECK(StartedWindow(state).restore() == TabNames{"b.rle", std::string(galleryScenes().front().title)});
}

TEST_CASE("Last tabs store only the file of a huge pattern") {
  const ScratchFolder state;
  Pattern scattered;
  for (std::int64_t index = 0; index < 2500; ++index)
    scattered.set({index % 50 * 64 - 1600, index / 50 * 64 - 1600}, 1);
  saveDocument(state / "huge.rle", {scattered, {}, Topology::torus({3200, 3200}), 0, {}});
  {
    StartedWindow first(state);
    first.workspace.tab().runner().ask([path = state / "huge.rle"](Session& session) {
      session.preferEngine(kCpuEngine);
      commands::openFile(session, path, {});
    });
    first.quit();
  }
  REQUIRE(tabsFilesIn(state / "tabs").size() == 1);
  CHECK(std::filesystem::file_size(tabsFilesIn(state / "tabs").front()) < 1000);
  StartedWindow second(state);
  CHECK(second.restore() == TabNames{"huge.rle"});
  CHECK(second.present().cells.flatten() == scattered);
}

TEST_CASE("Last tabs that are damaged are set aside, and those of a later release are left alone") {
  const ScratchFolder state;
  std::filesystem::create_directory(state / "tabs");
  std::ofstream(state / "tabs/1.txt") << "\xff\xfe";
  std::ofstream(state / "tabs/2.txt") << "vklife tabs 2\n";
  std::ofstream(state / "tabs/3.txt") << "vklife tabs 1\ntab\ncells <html>\ntab\nlog2-zoom x\ntool x\nnew "
                                         "key\ncells #N Row%0Ax = 3, y = 1%0A3o!\n";
  StartedWindow window(state);
  CHECK(window.restore() == TabNames{"Row"});
  window.quit();
  CHECK(std::filesystem::exists(state / "tabs/1.txt.damaged"));
  CHECK(std::filesystem::exists(state / "tabs/2.txt"));
}

TEST_CASE_METHOD(WorkspaceFixture, "A run stands still behind a dialog, and resumes as the same undo step") {
  const auto generation = [&] {
    workspace.tab().runner().afterPendingJobs({});
    finishJobs();
    return workspace.tab().status().cursor.now.generation;
  };
  workspace.playback().setSpeedIndex(kFlatOutIndex);
  workspace.playback().toggleRunning();
  waitUntil([&] { return generation() > 0; });
  workspace.tabs.setDialogOpen(true);
  const Count stopped = generation();
  // The end of a measurement must not restart it.
  workspace.tabs.setMeasuring(false);
  for (int look = 0; look < 10; ++look) CHECK(generation() == stopped);
  workspace.tabs.setDialogOpen(false);
  waitUntil([&] { return generation() > stopped; });
  workspace.playback().undo();
  CHECK(generation() == 0);
}

}  // namespace
}  // namespace vklife::tests
