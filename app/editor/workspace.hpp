#pragma once

#include "app/editor/analysis.hpp"
#include "app/editor/autosaver.hpp"
#include "app/editor/kernel_lab.hpp"
#include "app/editor/playback.hpp"
#include "app/editor/tools.hpp"
#include "app/editor/universe_setup.hpp"

namespace vklife {

// The state behind the window's controls. It needs no window, and lives on the window's thread.
struct Workspace {
  // `wake` may be called from any thread; call update() soon after.
  Workspace(const gpu::Instance& vulkan, std::unique_ptr<Session> session, const Brush& brush,
            Clipboard clipboard, std::filesystem::path autosaveFolder, const Callback& wake)
      : instance(vulkan),
        tab(std::move(session), toasts, wake),
        setup(tab, instance, brush.seed),
        autosaver(tab, files, std::move(autosaveFolder)),
        tools(tab, files, brush, std::move(clipboard)),
        lab(tab, setup, instance, wake) {}

  // Returns whether anything shown has changed.
  bool update(double drawSeconds = 0) {
    const bool labNews = lab.update();
    const bool news = tab.update(drawSeconds);
    autosaver.update();
    return toasts.expire() || labNews || news;
  }

  const gpu::Instance& instance;
  Toasts toasts;

  Tab tab;
  Playback playback{tab};
  UniverseSetup setup;
  FileCommands files{tab};
  Analysis analysis{tab};
  Autosaver autosaver;

  Tools tools;
  KernelLab lab;
};

}  // namespace vklife
