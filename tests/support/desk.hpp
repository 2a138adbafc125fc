#pragma once

#include <thread>

#include "app/editor/editor.hpp"
#include "sim/formats/files.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {

// The window's controls with the real runner and no window: at first, a glider on the cell engine.
struct Desk {
  Desk() {
    workspace.navigator().resize({64, 64}, 1);
    workspace.setListener([this](const Message& message) { told += message.text + '\n'; });
  }

  // Does what the window's loop would, until the condition holds.
  void waitUntil(const std::function<bool()>& condition) {
    for (const Stopwatch patience; !condition();) {
      if (patience.seconds() > 120) FAIL("gave up waiting");
      workspace.requestFrame(false);
      std::this_thread::sleep_for(std::chrono::milliseconds(2));
      editor.update();
      workspace.navigator().glide(0.02);
    }
  }

  void waitToBeTold(const std::string& words) {
    INFO("waiting to be told: " << words);
    waitUntil([&] { return told.find(words) != std::string::npos; });
    told.clear();
  }

  Document saved() {
    workspace.saveAs(folder / "saved.rle");
    waitToBeTold("Saved");
    workspace.finishCommands();
    return loadDocument(folder / "saved.rle").document;
  }

  void open(const Pattern& cells, const Topology& grid = {}) {
    workspace.open([=] { return Loaded{{cells, {}, grid, 0, {}}, Format::Rle, {}}; }, std::nullopt);
    waitUntil(
        [&] { return workspace.frame().topology == grid && workspace.frame().summary == summaryOf(cells); });
  }

  void drag(Tool tool, Point from, Point to, bool shift = false) {
    if (tool != tools.tool()) tools.choose(tool);
    tools.press(from, shift);
    tools.dragTo(to, 1000);
    tools.release();
  }

  TestDevice device;
  ScratchFolder folder;
  std::string clipboard;
  // The messages since the last that was waited for.
  std::string told;
  Workspace workspace{
      device.instance(),
      std::make_unique<Simulation>(device.shared(), kCellEngine, Tuning{},
                                   InitialState{{glider(), {}, Topology::torus({40, 40}), 0, {}}}),
      std::nullopt,
      {},
      [] {}};
  Editor editor{workspace,
                {[this] { return clipboard; }, [this](const std::string& text) { clipboard = text; }},
                folder / "autosave"};
  Tools& tools = editor.tools;
  KernelLab& lab = editor.lab;
};

}  // namespace vklife::tests
