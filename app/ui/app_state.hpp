#pragma once

#include <array>
#include <optional>

#include "app/editor/editor.hpp"
#include "app/library/library.hpp"
#include "app/storage/settings_file.hpp"
#include "app/ui/backend/window.hpp"
#include "app/ui/widgets/file_dialog.hpp"
#include "render/palette.hpp"

namespace vklife {

// Those that the user opens; dialogs.hpp draws them.
enum class Dialog : std::uint8_t { None, GoTo, Description, Recording };

// Of the side panel. The settings keep the title.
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
  Editor& editor;
  Library& library;
  Settings& settings;
  Workspace& workspace = editor.workspace;
  Tools& tools = editor.tools;
  Analysis& analysis = editor.analysis;
  KernelLab& lab = editor.lab;

  FileDialog fileDialog{};
  Dialog dialog = Dialog::None;
  bool showHelp = false;
  bool showSource = false;
  bool overlay = false;
  // Set for the panel to turn to settings.tab.
  bool turnToTab = true;
  // In the camera's pixels, while it is over the grid.
  std::optional<glm::dvec2> pointer = std::nullopt;

  // Only the cell engine has workgroups to show.
  bool overlayShown() const {
    return overlay && workspace.frame().engine == kCellEngine && workspace.frame().topology.finite();
  }

  std::size_t colorScheme() const { return colorSchemeNamed(settings.palette).value_or(0); }

  // The grid as the window shows it.
  Scene scene() const {
    const Frame& frame = workspace.frame();
    return {workspace.navigator().camera(),
            {},
            frame.topology,
            frame.rule.states(),
            settings.trailLength,
            settings.gridLines,
            std::nullopt,
            colorScheme()};
  }
};

}  // namespace vklife
