#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/ui/app_state.hpp"

namespace vklife {

enum class ActionId : std::uint8_t {
  // clang-format off
  New, Open, OpenClipboard, Save, SaveAs, SaveSelection, Describe, ExportPicture, ExportAnimation,
  ExportPopulation, Quit, Undo, Redo, Cut, Copy, Paste, NextPasteMode, SelectAll, ShrinkSelection,
  ClearInside, ClearOutside, RotateClockwise, RotateAnticlockwise, FlipAcross, FlipDown, RandomFill,
  ClearAll, Convert, MoveSelection, SeedTool, DrawTool, EraseTool, LineTool, SelectTool, PanTool, PickTool,
  LargerBrush, SmallerBrush, NextState, PreviousState,
  RunOrPause, Step, StepAtSpeed, Faster, Slower, StepBack, GoTo, Reset, Identify,
  StopWhenStable, TurnToPanelTab, ZoomIn, ZoomOut, Fit, Follow, GridLines, NextPalette, SidePanel,
  FullScreen, ZoomTo, PanView, DivergenceOverlay, KernelSource, CopyShaders, CheckKernel, Help, Cancel,
  // clang-format on
};

// One table of actions feeds the menus, the toolbar, the keys and the help.
struct Action {
  ActionId id;
  std::string name;
  // Menus and tooltips show the first key.
  std::vector<std::string> keys;
  std::function<void()> perform;
  // This is set only for an action that switches something on and off.
  std::function<bool()> isOn{};
  bool repeats = false;
  // A family is several actions with one id and a key each. No menu shows it, and the help lists it once.
  bool ofFamily = false;
  // The menu has a separator above an action that starts a group.
  bool startsGroup = false;

  std::string shortcut() const { return keys.empty() ? "" : keys.front(); }
};

struct Menu {
  const char* title;
  std::vector<Action> actions;
};

using Actions = std::vector<Menu>;

Actions actionsOf(AppState& app);

const Action& actionOf(const Actions& actions, ActionId id);
void performKey(const Actions& actions, const KeyEvent& key);

}  // namespace vklife
