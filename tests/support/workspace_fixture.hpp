#pragma once

#include <algorithm>
#include <thread>

#include "app/editor/workspace.hpp"
#include "sim/formats/files.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {

constexpr std::size_t kFlatOutIndex = 15;

// A fixture with the window's Workspace and a real runner, but no window. It starts with a glider on the cell
// engine.
struct WorkspaceFixture {
  explicit WorkspaceFixture(WakeCallback onWake = [] {}) : wake(std::move(onWake)) {
    workspace.tab().navigator().resize({64, 64}, 1);
  }

  Tools& tools() const { return workspace.tools(); }
  std::size_t tabCount() const { return workspace.tabs.all().size(); }

  // Runs the updates of the window's main loop until the condition holds.
  void waitUntil(const std::function<bool()>& condition) {
    for (const Stopwatch waiting; !condition();) {
      if (waiting.seconds() > 120) FAIL("gave up waiting");
      workspace.tab().requestFrame(false);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      workspace.update();
      workspace.tab().navigator().glide(0.02);
    }
  }

  // Waits for the pending jobs, and for any that their replies start. Returns whether they all succeeded.
  bool finishJobs() const {
    const std::size_t errors = workspace.tab().errors();
    for (; !workspace.tab().hasNoPendingJobs(); workspace.tab().update())
      std::this_thread::sleep_for(std::chrono::milliseconds(1));
    return workspace.tab().errors() == errors;
  }

  // Waits for the jobs of every tab, and for those that their replies start.
  void settle() {
    waitUntil([&] {
      return std::ranges::all_of(workspace.tabs.all(),
                                 [](const auto& document) { return document->tab.hasNoPendingJobs(); });
    });
    workspace.update();
  }

  void waitForMessage(const std::string& words) {
    INFO("waiting to be told: " << words);
    waitUntil([&] { return messages.find(words) != std::string::npos; });
    messages.clear();
  }

  // Rests the pointer on the cell until it shows this name, or nothing if the name is empty.
  void restOn(Point cell, const std::string& name) {
    HoverIdentifier& pointer = workspace.tabs.front().pointer;
    waitUntil([&] {
      pointer.moveTo(workspace.tab().navigator().camera().pixelOf(cell) + 0.5);
      return (pointer.object() != nullptr ? pointer.object()->name : "") == name;
    });
  }

  Document saved() {
    workspace.files().saveAs(folder / "saved.rle", {}, UnsavedDrawing::GiveUp);
    waitForMessage("Saved");
    finishJobs();
    return loadDocument(folder / "saved.rle").document;
  }

  void open(const Pattern& cells, const Topology& grid = {}) {
    workspace.opener.open([=] { return LoadedDocument{{cells, {}, grid, 0, {}}, Format::Rle, {}}; },
                          std::nullopt);
    waitUntil([&] {
      return workspace.tab().frame().topology == grid && workspace.tab().frame().summary == summaryOf(cells);
    });
  }

  void drag(Tool tool, Point from, Point to, bool shift = false) const {
    if (tool != tools().tool()) tools().choose(tool);
    tools().press(from, shift);
    tools().dragTo(to, 1000);
    tools().release();
  }

  WakeCallback wake;
  TestDevice device;
  ScratchFolder folder;
  std::string clipboard;
  // The messages that have been shown since the last wait for one.
  std::string messages;
  std::string clipboardAtLastMessage;
  Workspace workspace{
      device.instance(),
      std::make_unique<Session>(device.shared(), kCellEngine, Tuning{},
                                InitialState{{glider(), {}, Topology::torus({40, 40}), 0, {}}}),
      {},
      {[this] { return clipboard; }, [this](const std::string& text) { clipboard = text; }},
      folder / "autosave",
      folder / "searches",
      folder / "recipes.txt",
      wake,
      [this](const Message& message) {
        messages += message.text + '\n';
        clipboardAtLastMessage = clipboard;
      }};
  KernelLab& lab = workspace.lab;
  KernelEditor& editor = workspace.editor;
};

}  // namespace vklife::tests
