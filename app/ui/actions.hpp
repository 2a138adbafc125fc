#pragma once

#include <functional>
#include <string>
#include <vector>

#include "app/ui/app_state.hpp"

namespace vklife {

enum class ActionId : std::uint8_t {
  // clang-format off
  New, NewInSameRule, NewAutomaton, Open, OpenClipboard, ReopenTabs, Gallery, PreviousScene, NextScene,
  Save, SaveAs, SaveSelection, Describe, ExportPicture,
  ExportSizedPicture, ExportAnimation, ExportPopulation, NextTab, PreviousTab, CloseTab, Quit,
  Undo, Redo, Cut, Copy, Paste, NextPasteMode, RandomFill, ClearAll, Convert,
  SelectAll, Deselect, ShrinkSelection, ClearInside, ClearOutside, Invert, AdvanceInside, AdvanceOutside,
  RotateClockwise, RotateAnticlockwise, FlipHorizontal, FlipVertical, MoveSelection,
  MoveBackInTime, MoveForwardInTime, MoveInTime, LineUp,
  SeedTool, DrawTool, EraseTool, LineTool, FillTool, SelectTool, PanTool, PickTool, NextTool, LargerBrush,
  SmallerBrush, NextState, PreviousState,
  RunOrPause, Step, StepAtSpeed, Faster, Slower, StepBack, GoTo, SetGeneration, Reset, Identify,
  CountObjects, StopWhenStable, Surprise, Search, MakeFromGliders, HitWithGliders,
  ShowPanelTab, ZoomIn, ZoomOut, Fit, FitSelection, KeepFitted, Follow, Origin, GridLines, NextPalette,
  SidePanel, FullScreen, HideInterface, ZoomTo, PanView,
  DivergenceOverlay, KernelSource, RunKernel, CopyShaders, CheckKernel, Card, Help, Cancel,
  CopyForForum, Labels,
  EditRuleFile, ReloadRuleFile, Icons,
  FindCopies, NextCopy, PreviousCopy, ReplaceCopies, DeleteCopies, ChooseStep,
  RunScript, RunScriptAgain, StopScript, ScriptFolder, ScriptKeys, ShowScriptOutput,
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
  // If this returns false, the menu item and the button are greyed out. The key still works, since the
  // selection that it needs may still be in the runner's queue. If not, the user is told what is missing.
  std::function<bool()> isEnabled = [] { return true; };
  bool repeats = false;
  // This is set for actions that share one id and have a key each. No menu shows them, and the help lists
  // them once.
  bool ofFamily = false;
  // The menu has a separator above an action that starts a group.
  bool startsGroup = false;
  // Consecutive actions with the same title here share a submenu.
  std::string submenu{};

  std::string shortcut() const { return keys.empty() ? "" : keys.front(); }
};

struct Menu {
  const char* title;
  std::vector<Action> actions;
};

using Actions = std::vector<Menu>;

Actions actionsOf(AppState& app);

const Action& actionOf(const Actions& actions, ActionId id);
// Returns null if no action has the key.
const Action* actionWithKey(const Actions& actions, const std::string& key);
// Returns whether the key has done something.
bool performKey(const Actions& actions, const KeyEvent& key);

}  // namespace vklife
