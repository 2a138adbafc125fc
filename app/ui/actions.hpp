#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/ui/app_state.hpp"

namespace vklife {

enum class ActionId : std::uint8_t {
  // clang-format off
  New, Open, OpenClipboard, Gallery, Save, SaveAs, SaveSelection, Describe, ExportPicture, ExportSizedPicture,
  ExportAnimation, ExportPopulation, NextTab, PreviousTab, CloseTab, Quit,
  Undo, Redo, Cut, Copy, Paste, NextPasteMode, RandomFill, ClearAll, Convert,
  SelectAll, Deselect, ShrinkSelection, ClearInside, ClearOutside, Invert, AdvanceInside, AdvanceOutside,
  RotateClockwise, RotateAnticlockwise, FlipAcross, FlipDown, MoveSelection,
  SeedTool, DrawTool, EraseTool, LineTool, FillTool, SelectTool, PanTool, PickTool, NextTool, LargerBrush,
  SmallerBrush, NextState, PreviousState,
  RunOrPause, Step, StepAtSpeed, Faster, Slower, StepBack, GoTo, SetGeneration, Reset, Identify,
  CountObjects, StopWhenStable, Surprise, Search,
  TurnToPanelTab, ZoomIn, ZoomOut, Fit, FitSelection, KeepFitted, Follow, Origin, GridLines, NextPalette,
  SidePanel, FullScreen, Bare, ZoomTo, PanView,
  DivergenceOverlay, KernelSource, RunKernel, CopyShaders, CheckKernel, Card, Help, Cancel,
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
  // Where this says no, the menu and the button are greyed out. The key still acts, since the selection that
  // it needs may be on its way, and otherwise the user is told what is missing.
  std::function<bool()> isEnabled = [] { return true; };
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
// Returns whether the key has done something.
bool performKey(const Actions& actions, const KeyEvent& key);

}  // namespace vklife
