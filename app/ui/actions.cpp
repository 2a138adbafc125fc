#include "app/ui/actions.hpp"

#include <algorithm>
#include <iterator>
#include <set>
#include <stdexcept>

#include <fmt/format.h>

#include "app/ui/file_actions.hpp"
#include "app/ui/panels/document/copy_bar.hpp"
#include "app/ui/panels/scripts/script_menu.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/session/commands/selection.hpp"
#include "sim/session/stroke.hpp"

namespace vklife {
namespace {

// An arrow key pans by this share of the view.
constexpr double kPanFraction = 0.1;

using Id = ActionId;
using Arrow = std::pair<const char*, Point>;
constexpr std::array<Arrow, 4> kArrows{
    {{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}}};

Action withFlag(bool Action::* flag, Action action) {
  action.*flag = true;
  return action;
}
Action repeating(Action action) { return withFlag(&Action::repeats, std::move(action)); }
Action inFamily(Action action) { return withFlag(&Action::ofFamily, std::move(action)); }
Action newGroup(Action action) { return withFlag(&Action::startsGroup, std::move(action)); }

// Folds the menu's actions from `first` to `last` into a submenu.
Menu withSubmenu(Menu menu, const char* title, Id first, Id last) {
  const auto begin = std::ranges::find(menu.actions, first, &Action::id);
  const auto end = std::ranges::find(menu.actions.rbegin(), menu.actions.rend(), last, &Action::id).base();
  for (auto action = begin; action != end; ++action) action->submenu = title;
  return menu;
}

Action toggleAction(Id id, std::string name, std::vector<std::string> keys, bool& flag) {
  return {id, std::move(name), std::move(keys), [&flag] { flag = !flag; }, [&flag] { return flag; }};
}

Action pageAction(AppState& app, Id id, std::string name, std::vector<std::string> keys, Page page) {
  return {id, std::move(name), std::move(keys),
          [&app, page] {
            app.page = app.page == page ? Page::Grid : page;
            app.interfaceHidden = false;
          },
          [&app, page] { return app.page == page; }};
}

Action dialogAction(AppState& app, Id id, std::string name, std::vector<std::string> keys, Dialog dialog) {
  return {id, std::move(name), std::move(keys), [&app, dialog] { app.dialog = dialog; }};
}

// With `orPaste`, a floating paste also enables the action.
Action onSelection(Workspace& workspace, Action action, bool orPaste = false) {
  action.isEnabled = [&workspace, orPaste] {
    return !workspace.tools().selection().empty() || (orPaste && workspace.tools().paster().floating());
  };
  return action;
}

Menu fileMenu(AppState& app) {
  Workspace& workspace = app.workspace;
  TabList& tabs = workspace.tabs;
  const auto exportPicture = [&app] {
    askToExport(app, "Export a picture", ".png", [&app](OpenDocument& document, const auto& path) {
      document.exporter.exportPicture(path, app.scene());
    });
  };
  const auto exportPopulation = [&app] {
    askToExport(app, "Export the population", ".csv",
                [](OpenDocument& document, const auto& path) { document.exporter.exportPopulation(path); });
  };
  return {
      "File",
      {{Id::New, "New", {"Ctrl+N"}, [&workspace] { workspace.opener.openBlank(); }},
       {Id::NewInSameRule,
        "New in this rule",
        {"Ctrl+Shift+N"},
        [&workspace] { workspace.opener.openBlankInSameRule(); }},
       {Id::NewAutomaton,
        "New custom automaton",
        {"Ctrl+Shift+A"},
        [&workspace] { workspace.opener.openNewAutomaton(); }},
       {Id::Open, "Open…", {"Ctrl+O"}, [&app] { askToOpen(app); }},
       {Id::OpenClipboard,
        "Open the clipboard",
        {"Ctrl+Shift+O"},
        [&workspace] { workspace.opener.openClipboard(); }},
       pageAction(app, Id::Gallery, "Gallery", {"G"}, Page::Gallery),
       newGroup({Id::Save, "Save", {"Ctrl+S"}, [&app, &tabs] { saveOrAsk(app, tabs.front()); }}),
       {Id::SaveAs, "Save as…", {"Ctrl+Shift+S"}, [&app, &tabs] { askToSaveAs(app, tabs.front()); }},
       onSelection(workspace, {Id::SaveSelection,
                               "Save the selection…",
                               {},
                               [&app, &tabs] { askToSaveSelection(app, tabs.front()); }}),
       dialogAction(app, Id::Describe, "Name and comments…", {"Ctrl+I"}, Dialog::Description),
       newGroup({Id::ExportPicture, "Export a picture…", {"Ctrl+P"}, exportPicture}),
       dialogAction(app, Id::ExportSizedPicture, "Export a picture at any size…", {}, Dialog::Picture),
       dialogAction(app, Id::ExportAnimation, "Record a GIF or video…", {"Ctrl+Shift+P"}, Dialog::Recording),
       {Id::ExportPopulation, "Export the population…", {"Ctrl+E"}, exportPopulation},
       newGroup({Id::NextTab, "Next tab", {"Ctrl+Tab", "Ctrl+PgDn"}, [&tabs] { tabs.cycle(1); }}),
       {Id::PreviousTab, "Previous tab", {"Ctrl+Shift+Tab", "Ctrl+PgUp"}, [&tabs] { tabs.cycle(-1); }},
       {Id::CloseTab,
        "Close the tab",
        {"Ctrl+W"},
        [&workspace] { workspace.closeTab(workspace.tabs.front().id); }},
       {Id::ReopenTabs,
        "Reopen last tabs",
        {"Ctrl+Shift+T"},
        [&app] { app.lastTabs.restore(); },
        {},
        [&app] { return app.lastTabs.canRestore(); }},
       newGroup({Id::Quit, "Quit", {"Ctrl+Q"}, [&app] { app.window.close(); }})}};
}

Menu editMenu(Workspace& workspace) {
  const auto nextMode = [&mode = workspace.clipboard.pasteMode()] {
    mode = static_cast<PasteMode>((static_cast<int>(mode) + 1) % 3);
  };
  Menu menu{
      "Edit",
      {repeating({Id::Undo, "Undo", {"Ctrl+Z", "Z"}, [&workspace] { workspace.scripts.history().undo(); }}),
       repeating({Id::Redo,
                  "Redo",
                  {"Ctrl+Shift+Z", "Ctrl+Y", "Shift+Z"},
                  [&workspace] { workspace.scripts.history().redo(); }}),
       newGroup(onSelection(
           workspace, {Id::Cut, "Cut", {"Ctrl+X"}, [&workspace] { workspace.tools().paster().cut(); }})),
       onSelection(workspace,
                   {Id::Copy, "Copy", {"Ctrl+C"}, [&workspace] { workspace.tools().paster().copy(); }}),
       {Id::Paste, "Paste", {"Ctrl+V", "V"}, [&workspace] { workspace.tools().paster().paste(); }},
       inFamily({Id::NextPasteMode, "Paste mode: Or, Copy, Xor", {"M", "Shift+M"}, nextMode}),
       newGroup(
           {Id::RandomFill, "Random fill", {"Ctrl+5"}, [&workspace] { workspace.setup().fillRandomly(); }}),
       {Id::ClearAll, "Clear everything", {"Ctrl+Del"}, [&workspace] { workspace.setup().clear(); }}}};
  for (const Marking marking : {Marking::None, Marking::History, Marking::Super, Marking::Investigator}) {
    menu.actions.push_back(
        {.id = Id::Convert,
         .name = marking == Marking::None ? "No markers" : std::string(wordOf(marking)),
         .keys = {},
         .perform = [&workspace, marking] { workspace.setup().setMarking(marking); },
         .isOn = [&workspace, marking] { return markingOf(workspace.tab().frame().rule) == marking; },
         .startsGroup = marking == Marking::None});
  }
  menu.actions.push_back(newGroup({Id::CopyForForum, "Copy for a forum", {"Ctrl+Shift+C"}, [&workspace] {
                                     workspace.clipboard.copyForForum(workspace.tab());
                                   }}));
  std::ranges::move(findingActions(workspace), std::back_inserter(menu.actions));
  menu.actions.push_back(
      newGroup({Id::EditRuleFile, "Edit the rule's file", {}, [&workspace] { workspace.ruleFiles.open(); }}));
  menu.actions.push_back(
      {Id::ReloadRuleFile, "Reload the rule's file", {}, [&workspace] { workspace.ruleFiles.reload(); }});
  return menu;
}

Menu selectionMenu(AppState& app) {
  Workspace& workspace = app.workspace;
  const auto editing = [&workspace](void (*command)(Session&)) {
    return [&workspace, command] { workspace.tab().runner().ask(command); };
  };
  const auto selectionAction = [&workspace](Id id, const char* name, const char* key, Callback perform) {
    return onSelection(workspace, {id, name, {key}, std::move(perform)});
  };
  const auto orienting = [&workspace](Id id, const char* name, const char* key, Turn turn) {
    return onSelection(workspace, {id, name, {key}, [&workspace, turn] { workspace.tools().turn(turn); }},
                       true);
  };
  const auto timing = [&workspace](Id id, const char* name, const char* key, int generations) {
    const auto move = [&workspace, generations] { workspace.tools().moveInTime(generations); };
    return repeating(onSelection(workspace, {id, name, {key}, move}, true));
  };
  const auto advanceInside = [&workspace] {
    if (workspace.tools().paster().floating()) return workspace.tools().moveInTime(1);
    workspace.tab().runner().ask(&commands::advanceInside);
  };
  Menu menu{
      "Selection",
      {{Id::SelectAll, "Select all", {"Ctrl+A", "A"}, editing(&commands::selectAll)},
       selectionAction(Id::Deselect, "Deselect", "Ctrl+K", [&workspace] { workspace.tools().select({}); }),
       selectionAction(Id::ShrinkSelection, "Shrink to fit", "S", editing(&commands::shrinkSelection)),
       newGroup(selectionAction(Id::ClearInside, "Clear inside", "Del", editing(&commands::clearInside))),
       selectionAction(Id::ClearOutside, "Clear outside", "Shift+Del", editing(&commands::clearOutside)),
       selectionAction(Id::Invert, "Invert", "Ctrl+Shift+I", editing(&commands::invertSelection)),
       newGroup(repeating(onSelection(
           workspace, {Id::AdvanceInside, "Advance inside", {"Ctrl+Space"}, advanceInside}, true))),
       repeating(selectionAction(Id::AdvanceOutside, "Advance outside", "Shift+Space",
                                 editing(&commands::advanceOutside))),
       newGroup(orienting(Id::RotateClockwise, "Rotate clockwise", ">", turn::kClockwise)),
       orienting(Id::RotateAnticlockwise, "Rotate anticlockwise", "<", turn::kAnticlockwise),
       orienting(Id::FlipHorizontal, "Flip left to right", "X", turn::kFlipHorizontal),
       orienting(Id::FlipVertical, "Flip top to bottom", "Y", turn::kFlipVertical),
       newGroup(timing(Id::MoveBackInTime, "A generation earlier", "{", -1)),
       timing(Id::MoveForwardInTime, "A generation later", "}", 1),
       onSelection(workspace,
                   dialogAction(app, Id::MoveInTime, "Move in time…", {"Ctrl+J"}, Dialog::MoveInTime),
                   true)}};
  menu.actions.push_back({Id::LineUp,
                          "Line up the paste",
                          {"U"},
                          [&workspace] { workspace.tabs.front().pasteGuide.lineUp(); },
                          {},
                          [&workspace] { return workspace.tools().paster().floating(); }});
  menu.actions.push_back(newGroup({Id::MakeFromGliders, "Make this from gliders", {"Shift+G"}, [&workspace] {
                                     workspace.synthesis.makeChosenObject();
                                   }}));
  menu.actions.push_back(
      {Id::HitWithGliders, "Hit this with gliders", {"Shift+H"}, [&app] { app.hitWithGliders(); }});
  for (const Arrow& arrow : kArrows) {
    menu.actions.push_back(
        inFamily(repeating({Id::MoveSelection,
                            "Move it, or a paste",
                            {fmt::format("Shift+{}", arrow.first)},
                            [&workspace, arrow] { workspace.tools().moveSelection(arrow.second); }})));
  }
  return menu;
}

Menu toolsMenu(Workspace& workspace) {
  const auto toolAction = [&workspace](Id id, const char* name, const char* key, Tool tool) {
    return Action{id,
                  name,
                  {key},
                  [&workspace, tool] { workspace.tools().choose(tool); },
                  [&workspace, tool] { return workspace.tools().tool() == tool; }};
  };
  const auto nextTool = [&workspace] {
    workspace.tools().choose(static_cast<Tool>((static_cast<int>(workspace.tools().tool()) + 1) %
                                               (static_cast<int>(Tool::Pick) + 1)));
  };
  const auto resizing = [&workspace](int change) {
    return [&workspace, change] {
      int& size = workspace.tools().brushSize();
      size = std::clamp(size + change, 1, kLargestBrush);
    };
  };
  const auto changingState = [&workspace](int change) {
    return [&workspace, change] {
      Tools& tools = workspace.tools();
      tools.setState(
          static_cast<State>(floorMod(tools.state() + change, workspace.tab().frame().rule.states())));
    };
  };
  return {"Tools",
          {toolAction(Id::SeedTool, "Seed", "F6", Tool::Seed),
           toolAction(Id::DrawTool, "Pencil", "F2", Tool::Draw),
           toolAction(Id::EraseTool, "Erase", "F3", Tool::Erase),
           toolAction(Id::LineTool, "Line", "F7", Tool::Line),
           toolAction(Id::FillTool, "Flood fill", "F10", Tool::Fill),
           toolAction(Id::SelectTool, "Select", "F4", Tool::Select),
           toolAction(Id::PanTool, "Pan", "F5", Tool::Pan),
           toolAction(Id::PickTool, "Pick a state", "F8", Tool::Pick),
           inFamily({Id::NextTool, "Next tool", {"C"}, nextTool}),
           newGroup(repeating({Id::LargerBrush, "Larger brush", {"."}, resizing(1)})),
           repeating({Id::SmallerBrush, "Smaller brush", {","}, resizing(-1)}),
           repeating({Id::NextState, "Draw the next state", {"N"}, changingState(1)}),
           repeating({Id::PreviousState, "Draw the previous state", {"B"}, changingState(-1)})}};
}

Menu runMenu(AppState& app) {
  Workspace& workspace = app.workspace;
  const auto step = [&workspace] {
    Paster& paster = workspace.tools().paster();
    paster.floating() ? paster.moveInTime(1)
                      : workspace.playback().step(workspace.playback().chosenStep().generations);
  };
  const auto changingSpeed = [&workspace](int change) {
    return [&workspace, change] {
      const int index = static_cast<int>(workspace.playback().speedIndex()) + change;
      workspace.playback().setSpeedIndex(static_cast<std::size_t>(std::max(index, 0)));
    };
  };
  const auto countObjects = [&app] {
    app.showPanelTab(panel_tab::kStatistics);
    app.showObjects = true;
    app.workspace.objects().count();
  };
  const auto search = [&app, &discovery = workspace.discovery] {
    app.showPanelTab(panel_tab::kDiscover);
    discovery.searching() ? discovery.stop() : discovery.start();
  };
  return {
      "Run",
      {{Id::RunOrPause, "Run or pause", {"Enter"}, [&workspace] { workspace.playback().toggleRunning(); }},
       repeating({Id::Step, "Next generation", {"Space"}, step}),
       repeating({Id::StepAtSpeed,
                  "Next step at this speed",
                  {"Tab"},
                  [&workspace] { workspace.playback().step(workspace.playback().stepSize()); }}),
       dialogAction(app, Id::ChooseStep, "Step by a number…", {"Shift+Tab"}, Dialog::Step),
       repeating({Id::Faster, "Faster", {"+", "="}, changingSpeed(1)}),
       repeating({Id::Slower, "Slower", {"-", "_"}, changingSpeed(-1)}),
       newGroup(repeating({Id::StepBack,
                           "Previous generation",
                           {"Backspace"},
                           [&workspace] { workspace.playback().stepBack(); }})),
       dialogAction(app, Id::GoTo, "Go to generation…", {"Ctrl+G"}, Dialog::GoTo),
       dialogAction(app, Id::SetGeneration, "Set the generation…", {"Ctrl+Shift+G"}, Dialog::SetGeneration),
       {Id::Reset, "Reset to the start", {"Ctrl+R"}, [&workspace] { workspace.playback().reset(); }},
       newGroup({Id::Identify, "Identify", {"I"}, [&workspace] { workspace.analysis().identify(); }}),
       {Id::CountObjects, "Count the objects", {"O"}, countObjects},
       {Id::StopWhenStable,
        "Stop when stable",
        {"Ctrl+B"},
        [&workspace] { workspace.analysis().setStopsWhenStable(!workspace.analysis().stopsWhenStable()); },
        [&workspace] { return workspace.analysis().stopsWhenStable(); }},
       newGroup({Id::PreviousScene,
                 "Previous scene",
                 {"PgUp"},
                 [&workspace] { workspace.opener.stepThroughScenes(-1); }}),
       {Id::NextScene, "Next scene", {"PgDn"}, [&workspace] { workspace.opener.stepThroughScenes(1); }},
       {Id::Surprise, "Surprise me with a rule", {"!"}, [&workspace] { workspace.opener.surprise(); }},
       {Id::Search, "Search soups for objects", {"D"}, search, [&workspace] {
          return workspace.discovery.searching();
        }}}};
}

std::vector<Action> cameraActions(Workspace& workspace) {
  const auto navigator = [&workspace]() -> Navigator& { return workspace.tab().navigator(); };
  const auto fitSelection = [&workspace] {
    Tab& tab = workspace.tab();
    tab.runner().ask(&commands::requiredSelection, [&tab](std::optional<Rect> cells) {
      if (!cells) return;
      tab.navigator().setWidening(false);
      tab.navigator().fit(*cells);
    });
  };
  const auto keepFitted = [&workspace, navigator] {
    navigator().setWidening(!navigator().widening());
    if (navigator().widening()) workspace.tab().fit();
  };
  std::vector<Action> actions{
      repeating({Id::ZoomIn, "Zoom in", {"]", "Ctrl+]"}, [navigator] { navigator().zoomBy(2); }}),
      repeating({Id::ZoomOut, "Zoom out", {"[", "Ctrl+["}, [navigator] { navigator().zoomBy(0.5); }}),
      {Id::Fit, "Fit the pattern", {"F", "Ctrl+F"}, [&workspace] { workspace.tab().fit(); }},
      onSelection(workspace,
                  {Id::FitSelection, "Fit the selection", {"Shift+F", "Ctrl+Shift+F"}, fitSelection}),
      {Id::KeepFitted,
       "Keep the pattern fitted",
       {"Ctrl+T"},
       keepFitted,
       [navigator] { return navigator().widening(); }},
      {Id::Follow,
       "Follow the pattern",
       {"T"},
       [navigator] { navigator().setFollowing(!navigator().following()); },
       [navigator] { return navigator().following(); }},
      {Id::Origin, "Go to the origin", {"Home", "Ctrl+M"}, [navigator] { navigator().centerOn({}); }}};
  for (const auto& [key, zoom] : {std::pair{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"6", 16}, {"3", 32}})
    actions.push_back(inFamily(
        {Id::ZoomTo, "1 to 32 pixels per cell", {key}, [navigator, to = zoom] { navigator().zoomTo(to); }}));
  for (const Arrow& arrow : kArrows) {
    const auto pan = [navigator, step = glm::dvec2(arrow.second.x, arrow.second.y) * kPanFraction] {
      navigator().pan(-step * navigator().camera().size());
    };
    actions.push_back(inFamily(repeating({Id::PanView, "Pan the view", {arrow.first}, pan})));
  }
  return actions;
}

Menu viewMenu(AppState& app) {
  const auto nextPalette = [&app] {
    app.chooseColorScheme(colorSchemes()[(app.colorScheme() + 1) % colorSchemes().size()]);
  };
  const auto toggleInterface = [&app] {
    app.interfaceHidden = !app.interfaceHidden;
    app.page = Page::Grid;
    if (app.interfaceHidden)
      app.workspace.toasts.showMessage({Message::Kind::Notice, "H or Esc brings the interface back."});
  };
  Menu menu{"View", cameraActions(app.workspace)};
  menu.actions.insert(
      menu.actions.end(),
      {newGroup(toggleAction(Id::GridLines, "Grid lines", {"L", "Ctrl+L"}, app.settings.gridLines)),
       {Id::NextPalette, "Next palette", {"P"}, nextPalette},
       newGroup(toggleAction(Id::SidePanel, "Panel", {"F9"}, app.settings.showPanel)),
       {Id::HideInterface, "Hide the interface", {"H"}, toggleInterface},
       {Id::FullScreen, "Full screen", {"F11"}, [&app] { app.window.toggleFullScreen(); }}});
  menu.actions.push_back(newGroup(toggleAction(Id::Labels, "Labels", {"Shift+L"}, app.showsLabels)));
  menu.actions.push_back(toggleAction(Id::Icons, "Icons of states", {}, app.settings.icons));
  for (const PanelTab& tab : panel_tab::kAll) {
    menu.actions.push_back(
        inFamily({Id::ShowPanelTab, "The panel's tabs", {tab.key}, [&app, &tab] { app.showPanelTab(tab); }}));
  }
  return menu;
}

Menu labMenu(AppState& app) {
  KernelEditor& editor = app.workspace.editor;
  const auto copyShaders = [&app, &editor] {
    app.fileDialog.ask(
        FileDialog::Purpose::Folder, "Copy the kernels to a folder",
        editor.watching() ? editor.drafts().folder() : "vklife-shaders",
        [&editor](const auto& folder) { editor.copyOutAndWatch(folder); }, "Copy");
  };
  return {"Lab",
          {toggleAction(Id::DivergenceOverlay, "Workgroups and divergence", {"W"}, app.overlay),
           {Id::KernelSource,
            "Kernel editor",
            {"K"},
            [&app] { app.showsEditor() = !app.showsEditor(); },
            [&app] { return app.showsEditor(); }},
           {Id::RunKernel,
            "Compile and run the kernel",
            {"Ctrl+Enter"},
            [&app] { app.runsKernel = std::exchange(app.showsEditor(), true); }},
           {Id::CopyShaders, "Copy the kernels out…", {}, copyShaders},
           {Id::CheckKernel, "Check the kernel", {}, [&editor] { editor.check(); }}}};
}

Menu helpMenu(AppState& app) {
  // Each press dismisses one thing, the most pressing first.
  const auto dismiss = [&app] {
    app.workspace.toasts.clear();
    if (app.workspace.scripts.running() && app.page == Page::Grid) {
      app.workspace.scripts.stop();
    } else if (app.workspace.tab().runner().progress()) {
      app.workspace.tab().runner().cancelJobs();
    } else if (app.workspace.synthesis.progress()) {
      app.workspace.synthesis.cancel();
    } else if (app.workspace.objects().counting()) {
      app.workspace.objects().cancel();
    } else if (app.page != Page::Grid) {
      app.page = Page::Grid;
    } else if (app.interfaceHidden) {
      app.interfaceHidden = false;
    } else if (app.showIntroCard || app.widePanel) {
      app.showIntroCard = app.widePanel = false;
    } else if (CopyFinder& copies = app.workspace.tabs.front().copies;
               copies.isOpen() && !app.workspace.tools().paster().floating()) {
      copies.close();
    } else if (app.workspace.analysis().finding() != nullptr && !app.workspace.tools().paster().floating()) {
      app.workspace.analysis().dismissFinding();
    } else if (!app.workspace.tools().cancel()) {
      app.workspace.objects().chosen() != nullptr ? app.workspace.objects().choose("") : app.lab.cancel();
    }
  };
  return {"Help",
          {toggleAction(Id::Card, "What is Life?", {}, app.showIntroCard),
           pageAction(app, Id::Help, "Keys and mouse", {"F1", "?"}, Page::Keys),
           inFamily({Id::Cancel, "Cancel, or deselect", {"Esc"}, dismiss})}};
}

// The other actions need exact cells, a rule or a timeline.
bool worksOnAutomaton(Id id) {
  // clang-format off
  constexpr std::array kWorking{
      Id::New, Id::NewAutomaton, Id::Open, Id::OpenClipboard, Id::ReopenTabs, Id::Gallery, Id::PreviousScene,
      Id::NextScene, Id::Save, Id::SaveAs, Id::ExportPicture, Id::ExportSizedPicture, Id::ExportAnimation, Id::NextTab,
      Id::PreviousTab, Id::CloseTab, Id::Quit, Id::Undo, Id::Redo, Id::RandomFill, Id::ClearAll, Id::DrawTool,
      Id::EraseTool, Id::PanTool, Id::LargerBrush, Id::SmallerBrush, Id::RunOrPause, Id::Step, Id::StepAtSpeed,
      Id::Faster, Id::Slower, Id::Reset, Id::Surprise, Id::ShowPanelTab, Id::ZoomIn, Id::ZoomOut, Id::Fit, Id::Origin,
      Id::GridLines, Id::SidePanel, Id::FullScreen, Id::HideInterface, Id::ZoomTo, Id::PanView, Id::KernelSource,
      Id::RunKernel, Id::Card, Id::Help, Id::Cancel, Id::ChooseStep, Id::RunScript, Id::RunScriptAgain,
      Id::StopScript, Id::ScriptFolder, Id::ScriptKeys, Id::ShowScriptOutput};
  // clang-format on
  return std::ranges::count(kWorking, id) > 0;
}

// In an automaton's tab, such an action is greyed out, and its key says why.
void limitToPatterns(Workspace& workspace, Action& action) {
  const auto isAvailable = [&workspace, id = action.id] {
    const bool stampsAnimal = id == Id::SeedTool && workspace.tools().animal() != nullptr;
    // A search that has begun can be stopped from any tab.
    return !workspace.tab().isAutomaton() || stampsAnimal ||
           (id == Id::Search && workspace.discovery.searching());
  };
  action.isEnabled = [isAvailable, isEnabled = action.isEnabled] { return isAvailable() && isEnabled(); };
  action.perform = [&workspace, isAvailable, name = action.name, perform = action.perform] {
    if (isAvailable()) return perform();
    workspace.toasts.showMessage({Message::Kind::Notice, fmt::format("{}: {}", name, kOnlyOnPatterns)});
  };
}

}  // namespace

Actions actionsOf(AppState& app) {
  Actions actions{withSubmenu(fileMenu(app), "Export", Id::ExportPicture, Id::ExportPopulation),
                  withSubmenu(editMenu(app.workspace), "Convert to", Id::Convert, Id::Convert),
                  withSubmenu(selectionMenu(app), "Rotate or flip", Id::RotateClockwise, Id::FlipVertical),
                  withSubmenu(toolsMenu(app.workspace), "Brush", Id::LargerBrush, Id::PreviousState),
                  runMenu(app),
                  viewMenu(app),
                  labMenu(app),
                  scriptsMenu(app),
                  helpMenu(app)};
  std::set<std::string> keys;
  for (Menu& menu : actions) {
    for (Action& action : menu.actions) {
      for (const std::string& key : action.keys) {
        if (!keys.insert(key).second) throw std::logic_error("two actions have the key " + key);
      }
      if (!worksOnAutomaton(action.id)) limitToPatterns(app.workspace, action);
      limitDuringScripts(app.workspace, action);
    }
  }
  return actions;
}

const Action& actionOf(const Actions& actions, ActionId id) {
  for (const Menu& menu : actions) {
    if (const auto found = std::ranges::find(menu.actions, id, &Action::id); found != menu.actions.end())
      return *found;
  }
  throw std::logic_error("an action is in no menu");
}

const Action* actionWithKey(const Actions& actions, const std::string& key) {
  for (const Menu& menu : actions) {
    for (const Action& action : menu.actions) {
      if (std::ranges::count(action.keys, key) > 0) return &action;
    }
  }
  return nullptr;
}

bool performKey(const Actions& actions, const KeyEvent& key) {
  const Action* action = actionWithKey(actions, key.name);
  if (action == nullptr || (key.repeated && !action->repeats)) return false;
  action->perform();
  return true;
}

}  // namespace vklife
