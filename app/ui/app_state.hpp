#pragma once

#include <array>
#include <optional>

#include "app/editor/workspace.hpp"
#include "app/library/library.hpp"
#include "app/storage/settings_file.hpp"
#include "app/ui/backend/window.hpp"
#include "app/ui/widgets/file_dialog.hpp"
#include "render/palette.hpp"

namespace vklife {

enum class Dialog : std::uint8_t { None, GoTo, Description, Recording };

// A tab of the side panel. The settings file stores its title.
struct PanelTab {
  const char* title;
  const char* key;
};

namespace panel_tab {

constexpr PanelTab kSimulation{"Simulation", "Ctrl+1"};
constexpr PanelTab kLab{"Kernel lab", "Ctrl+2"};
constexpr PanelTab kPatterns{"Patterns", "Ctrl+3"};
constexpr PanelTab kStatistics{"Statistics", "Ctrl+4"};
inline constexpr std::array kAll{kSimulation, kLab, kPatterns, kStatistics};

}  // namespace panel_tab

// What the actions, bars and panels share.
struct AppState {
  Window& window;
  Workspace& workspace;
  Library& library;
  Settings& settings;
  Tools& tools = workspace.tools;
  Analysis& analysis = workspace.analysis;
  KernelLab& lab = workspace.lab;

  FileDialog fileDialog{};
  Dialog dialog = Dialog::None;
  bool showHelp = false;
  bool showSource = false;
  bool overlay = false;
  // Setting this makes the side panel switch to settings.tab.
  bool turnToTab = true;
  // The pointer is in the camera's pixels, and is set only while it is over the grid.
  std::optional<glm::dvec2> pointer = std::nullopt;

  // Only the cell engine has workgroups to show.
  bool overlayShown() const {
    return overlay && workspace.tab.frame().engine == kCellEngine && workspace.tab.frame().topology.finite();
  }

  std::size_t colorScheme() const { return colorSchemeNamed(settings.palette).value_or(0); }

  Scene scene() const {
    const Frame& frame = workspace.tab.frame();
    return {workspace.tab.navigator().camera(),
            {},
            frame.topology,
            frame.rule,
            settings.trailLength,
            settings.gridLines,
            std::nullopt,
            colorScheme()};
  }
};

}  // namespace vklife
