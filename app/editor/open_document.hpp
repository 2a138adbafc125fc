#pragma once

#include "app/editor/analysis.hpp"
#include "app/editor/autosaver.hpp"
#include "app/editor/exporter.hpp"
#include "app/editor/file_commands.hpp"
#include "app/editor/object_counter.hpp"
#include "app/editor/object_pointer.hpp"
#include "app/editor/playback.hpp"
#include "app/editor/tools.hpp"
#include "app/editor/universe_setup.hpp"

namespace vklife {

// A later tab has a higher number, and no number is used twice.
using TabId = std::uint64_t;

// What all the tabs of a window have in common.
struct TabSurroundings {
  const gpu::Instance& instance;
  Toasts& toasts;
  SharedClipboard& clipboard;
  std::filesystem::path autosaveFolder;
  // This may be called from any thread; update the workspace soon after.
  Callback wake;
};

// A tab, with the controls that act on its document.
struct OpenDocument {
  OpenDocument(TabId number, std::unique_ptr<Session> session, const Brush& brush,
               const TabSurroundings& shared)
      : id(number),
        tab(std::move(session), shared.toasts, shared.wake),
        setup(tab, playback, shared.instance, brush.seed),
        autosaver(tab, shared.autosaveFolder),
        tools(tab, shared.clipboard, brush) {}

  // Returns whether an update may have work to do even though nothing else happens.
  bool watchful() const { return autosaver.watchful() || objects.counting() || pointer.watchful(); }

  TabId id;
  Tab tab;
  Playback playback{tab};
  UniverseSetup setup;
  FileCommands files{tab};
  Analysis analysis{tab};
  ObjectCounter objects{tab};
  ObjectPointer pointer{tab};
  Exporter exporter{tab};
  Autosaver autosaver;
  Tools tools;
  // A scene of the gallery has a palette of its own. This is an index into colorSchemes().
  std::optional<std::size_t> colorScheme;
};

}  // namespace vklife
