#pragma once

#include "app/editor/analysis.hpp"
#include "app/editor/autosaver.hpp"
#include "app/editor/kernel_lab.hpp"
#include "app/editor/tools.hpp"
#include "app/editor/workspace.hpp"

namespace vklife {

// All that stands behind the window's controls.
class Editor {
 public:
  Editor(Workspace& owner, Clipboard clipboard, std::filesystem::path autosaveFolder)
      : workspace(owner),
        tools(workspace, std::move(clipboard)),
        analysis(workspace),
        lab(workspace),
        autosaver(workspace, std::move(autosaveFolder)) {}
  Editor(const Editor&) = delete;
  Editor& operator=(const Editor&) = delete;
  // Commands that are still waiting refer to the parts.
  ~Editor() { workspace.runner().stop(); }

  // Returns whether anything shown has changed.
  bool update(double drawSeconds = 0) {
    const bool labNews = lab.update();
    const bool news = workspace.update(drawSeconds);
    autosaver.update();
    return labNews || news;
  }

  Workspace& workspace;
  Tools tools;
  Analysis analysis;
  KernelLab lab;
  Autosaver autosaver;
};

}  // namespace vklife
