#pragma once

#include "app/editor/discovery.hpp"
#include "app/editor/find_opener.hpp"
#include "app/editor/kernel_editor.hpp"
#include "app/editor/recovery.hpp"

namespace vklife {

// The state behind the window's controls: the tabs, and what they share. It needs no window, and lives on the
// window's thread.
struct Workspace {
  // `wake` may be called from any thread; call update() soon after.
  Workspace(const gpu::Instance& vulkan, std::unique_ptr<Session> session, const Brush& brush,
            Clipboard system, const std::filesystem::path& autosaveFolder,
            const std::filesystem::path& searchesFolder, const Callback& wake, Toasts::Listener onMessage)
      : instance(vulkan),
        toasts(std::move(onMessage)),
        clipboard(std::move(system)),
        tabs({instance, toasts, clipboard, autosaveFolder, wake}, std::move(session), brush),
        recovery(opener, toasts, autosaveFolder),
        lab(tabs, instance, wake),
        discovery(tabs, instance, toasts, searchesFolder, wake) {}

  // Returns whether anything shown has changed.
  bool update(double drawSeconds = 0) {
    const bool news = tabs.update(drawSeconds);
    const bool labNews = lab.update();
    const bool edited = editor.update();
    const bool found = discovery.update(lab.measuring());
    return toasts.expire() || found || edited || labNews || news;
  }

  // These belong to the tab in front, so a reference to one must not be kept from one frame to the next.
  Tab& tab() const { return tabs.front().tab; }
  Playback& playback() const { return tabs.front().playback; }
  UniverseSetup& setup() const { return tabs.front().setup; }
  FileCommands& files() const { return tabs.front().files; }
  Analysis& analysis() const { return tabs.front().analysis; }
  ObjectCounter& objects() const { return tabs.front().objects; }
  Tools& tools() const { return tabs.front().tools; }

  const gpu::Instance& instance;
  Toasts toasts;
  SharedClipboard clipboard;
  TabList tabs;
  Opener opener{tabs, clipboard};
  Recovery recovery;
  KernelLab lab;
  KernelEditor editor{tabs, opener, lab};
  Discovery discovery;
  FindOpener findOpener{tabs, opener};
};

}  // namespace vklife
