#include "app/ui/actions.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "app/ui/file_actions.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/session/stroke.hpp"

namespace vklife {
namespace {

// An arrow key pans by this share of the view.
constexpr double kPanShare = 0.1;

using Id = ActionId;
using Way = std::pair<const char*, Point>;
constexpr std::array<Way, 4> kWays{{{"Left", {-1, 0}}, {"Right", {1, 0}}, {"Up", {0, -1}}, {"Down", {0, 1}}}};

Action with(bool Action::* trait, Action action) {
  action.*trait = true;
  return action;
}
Action repeating(Action action) { return with(&Action::repeats, std::move(action)); }
Action inFamily(Action action) { return with(&Action::ofFamily, std::move(action)); }
Action newGroup(Action action) { return with(&Action::startsGroup, std::move(action)); }

Action switchOf(Id id, std::string name, std::vector<std::string> keys, bool& flag) {
  return {id, std::move(name), std::move(keys), [&flag] { flag = !flag; }, [&flag] { return flag; }};
}

Menu fileMenu(AppState& app) {
  const auto exportPicture = [&app] {
    askToExport(app, "Export a picture", ".png",
                [&app](const auto& path) { app.analysis.exportPicture(path, app.scene()); });
  };
  const auto exportPopulation = [&app] {
    askToExport(app, "Export the population", ".csv",
                [&app](const auto& path) { app.analysis.exportPopulation(path); });
  };
  return {"File",
          {{Id::New, "New", {"Ctrl+N"}, [&app] { app.workspace.files.startAnew(); }},
           {Id::Open, "Open…", {"Ctrl+O"}, [&app] { askToOpen(app); }},
           {Id::OpenClipboard,
            "Open the clipboard",
            {"Ctrl+Shift+O"},
            [&app] { app.tools.paster().openClipboard(); }},
           newGroup({Id::Save, "Save", {"Ctrl+S"}, [&app] { saveOrAsk(app); }}),
           {Id::SaveAs, "Save as…", {"Ctrl+Shift+S"}, [&app] { askToSaveAs(app); }},
           {Id::SaveSelection, "Save the selection…", {}, [&app] { askToSaveSelection(app); }},
           {Id::Describe, "Name and comments…", {"Ctrl+I"}, [&app] { app.dialog = Dialog::Description; }},
           newGroup({Id::ExportPicture, "Export a picture…", {"Ctrl+P"}, exportPicture}),
           {Id::ExportAnimation,
            "Export an animation…",
            {"Ctrl+Shift+P"},
            [&app] { app.dialog = Dialog::Recording; }},
           {Id::ExportPopulation, "Export the population…", {"Ctrl+E"}, exportPopulation},
           newGroup({Id::Quit, "Quit", {"Ctrl+Q"}, [&app] { app.window.close(); }})}};
}

Menu editMenu(AppState& app) {
  Workspace& workspace = app.workspace;
  Tools& tools = app.tools;
  const auto editing = [&workspace](void (Canvas::*edit)()) {
    return [&workspace, edit] {
      workspace.tab.runner().ask([edit](Session& session) { (session.canvas().*edit)(); });
    };
  };
  const auto orienting = [&tools](Orientation orientation) {
    return [&tools, orientation] { tools.orient(orientation); };
  };
  const auto nextMode = [&mode = tools.paster().mode()] {
    mode = static_cast<PasteMode>((static_cast<int>(mode) + 1) % 3);
  };
  Menu menu{
      "Edit",
      {repeating({Id::Undo, "Undo", {"Ctrl+Z"}, [&workspace] { workspace.playback.undo(); }}),
       repeating({Id::Redo, "Redo", {"Ctrl+Shift+Z", "Ctrl+Y"}, [&workspace] { workspace.playback.redo(); }}),
       newGroup({Id::Cut, "Cut", {"Ctrl+X"}, [&tools] { tools.paster().cut(); }}),
       {Id::Copy, "Copy", {"Ctrl+C"}, [&tools] { tools.paster().copy(); }},
       {Id::Paste, "Paste", {"Ctrl+V"}, [&tools] { tools.paster().paste(); }},
       inFamily({Id::NextPasteMode, "Paste mode: Or, Copy, Xor", {"M"}, nextMode}),
       newGroup({Id::SelectAll, "Select all", {"Ctrl+A"}, editing(&Canvas::selectAll)}),
       {Id::ShrinkSelection, "Shrink to fit", {"S"}, editing(&Canvas::shrinkSelection)},
       {Id::ClearInside, "Clear inside", {"Del"}, editing(&Canvas::clearInside)},
       {Id::ClearOutside, "Clear outside", {"Shift+Del"}, editing(&Canvas::clearOutside)},
       newGroup({Id::RotateClockwise, "Rotate clockwise", {">"}, orienting(kClockwise)}),
       {Id::RotateAnticlockwise, "Rotate anticlockwise", {"<"}, orienting(kAnticlockwise)},
       {Id::FlipAcross, "Flip left to right", {"X"}, orienting(kFlipAcross)},
       {Id::FlipDown, "Flip top to bottom", {"Y"}, orienting(kFlipDown)},
       newGroup(
           {Id::RandomFill, "Random fill", {"Ctrl+5"}, [&workspace] { workspace.setup.fillRandomly(); }}),
       {Id::ClearAll, "Clear everything", {"Ctrl+Del"}, [&workspace] { workspace.setup.clear(); }}}};
  for (const Marking marking : {Marking::None, Marking::History, Marking::Super, Marking::Investigator}) {
    menu.actions.push_back(
        {.id = Id::Convert,
         .name = fmt::format("Convert to {}", marking == Marking::None ? "plain" : wordOf(marking)),
         .keys = {},
         .perform = [&workspace, marking] { workspace.setup.setMarking(marking); },
         .startsGroup = marking == Marking::None});
  }
  for (const Way& way : kWays) {
    menu.actions.push_back(inFamily(repeating(
        {Id::MoveSelection, "Move the selection", {fmt::format("Shift+{}", way.first)}, [&tools, way] {
           tools.moveSelection(way.second);
         }})));
  }
  return menu;
}

Menu toolsMenu(AppState& app) {
  Tools& tools = app.tools;
  const auto toolOf = [&tools](Id id, const char* name, const char* key, Tool tool) {
    return Action{id,
                  name,
                  {key},
                  [&tools, tool] { tools.choose(tool); },
                  [&tools, tool] { return tools.tool() == tool; }};
  };
  const auto resizing = [&size = tools.brushSize()](int change) {
    return [&size, change] { size = std::clamp(size + change, 1, kLargestBrush); };
  };
  const auto changingState = [&tools, &tab = app.workspace.tab](int change) {
    return [&tools, &tab, change] {
      tools.setState(static_cast<State>(floorMod(tools.state() + change, tab.frame().rule.states())));
    };
  };
  return {"Tools",
          {toolOf(Id::SeedTool, "Seed", "F6", Tool::Seed), toolOf(Id::DrawTool, "Draw", "F2", Tool::Draw),
           toolOf(Id::EraseTool, "Erase", "F3", Tool::Erase), toolOf(Id::LineTool, "Line", "F7", Tool::Line),
           toolOf(Id::SelectTool, "Select", "F4", Tool::Select), toolOf(Id::PanTool, "Pan", "F5", Tool::Pan),
           toolOf(Id::PickTool, "Pick a state", "F8", Tool::Pick),
           newGroup(repeating({Id::LargerBrush, "Larger brush", {"."}, resizing(1)})),
           repeating({Id::SmallerBrush, "Smaller brush", {","}, resizing(-1)}),
           repeating({Id::NextState, "Draw the next state", {"N"}, changingState(1)}),
           repeating({Id::PreviousState, "Draw the previous state", {"B"}, changingState(-1)})}};
}

Menu runMenu(AppState& app) {
  Workspace& workspace = app.workspace;
  Analysis& analysis = app.analysis;
  const auto slower = [&workspace] {
    workspace.playback.setSpeedIndex(std::max<std::size_t>(workspace.playback.speedIndex(), 1) - 1);
  };
  return {
      "Run",
      {{Id::RunOrPause, "Run or pause", {"Enter"}, [&workspace] { workspace.playback.toggleRunning(); }},
       repeating({Id::Step, "Next generation", {"Space"}, [&workspace] { workspace.playback.step(1); }}),
       repeating({Id::StepAtSpeed,
                  "Next step at this speed",
                  {"Tab"},
                  [&workspace] { workspace.playback.step(workspace.playback.stepSize()); }}),
       repeating({Id::Faster,
                  "Faster",
                  {"+", "="},
                  [&workspace] { workspace.playback.setSpeedIndex(workspace.playback.speedIndex() + 1); }}),
       repeating({Id::Slower, "Slower", {"-"}, slower}),
       newGroup(repeating({Id::StepBack,
                           "Previous generation",
                           {"Backspace"},
                           [&workspace] { workspace.playback.stepBack(); }})),
       {Id::GoTo, "Go to generation…", {"Ctrl+G"}, [&app] { app.dialog = Dialog::GoTo; }},
       {Id::Reset, "Reset to the start", {"Ctrl+R"}, [&workspace] { workspace.playback.reset(); }},
       newGroup({Id::Identify, "Identify", {"I"}, [&analysis] { analysis.identify(); }}),
       {Id::StopWhenStable,
        "Stop when stable",
        {"Ctrl+B"},
        [&analysis] { analysis.setStopsWhenStable(!analysis.stopsWhenStable()); },
        [&analysis] { return analysis.stopsWhenStable(); }}}};
}

Menu viewMenu(AppState& app) {
  Navigator& navigator = app.workspace.tab.navigator();
  const auto nextPalette = [&app] {
    app.settings.palette = colorSchemes()[(app.colorScheme() + 1) % colorSchemes().size()].name;
  };
  const auto turnTo = [&app](const PanelTab& tab) {
    return inFamily({Id::TurnToPanelTab, "The panel's tabs", {tab.key}, [&app, title = tab.title] {
                       app.settings.tab = title;
                       app.settings.showPanel = app.turnToTab = true;
                     }});
  };
  Menu menu{"View",
            {repeating({Id::ZoomIn, "Zoom in", {"]"}, [&navigator] { navigator.zoomBy(2); }}),
             repeating({Id::ZoomOut, "Zoom out", {"["}, [&navigator] { navigator.zoomBy(0.5); }}),
             {Id::Fit, "Fit the pattern", {"F"}, [&app] { app.workspace.tab.fit(); }},
             {Id::Follow,
              "Follow the pattern",
              {"T"},
              [&navigator] { navigator.setFollowing(!navigator.following()); },
              [&navigator] { return navigator.following(); }},
             newGroup(switchOf(Id::GridLines, "Grid lines", {"L"}, app.settings.gridLines)),
             {Id::NextPalette, "Next palette", {"P"}, nextPalette},
             newGroup(switchOf(Id::SidePanel, "Side panel", {"F9"}, app.settings.showPanel)),
             {Id::FullScreen, "Full screen", {"F11"}, [&app] { app.window.toggleFullScreen(); }}}};
  for (const PanelTab& tab : panel_tab::kAll) menu.actions.push_back(turnTo(tab));
  for (const auto& [key, zoom] : {std::pair{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"6", 16}, {"3", 32}})
    menu.actions.push_back(inFamily(
        {Id::ZoomTo, "1 to 32 pixels per cell", {key}, [&navigator, to = zoom] { navigator.zoomTo(to); }}));
  for (const Way& way : kWays) {
    menu.actions.push_back(inFamily(repeating({Id::PanView, "Pan the view", {way.first}, [&navigator, way] {
                                                 navigator.pan(-glm::dvec2(way.second.x, way.second.y) *
                                                               navigator.camera().size() * kPanShare);
                                               }})));
  }
  return menu;
}

Menu labMenu(AppState& app) {
  const auto copyShaders = [&app] {
    app.fileDialog.ask(
        FileDialog::Purpose::Folder, "Copy the shaders to a folder",
        app.lab.shaderFolder().value_or("vklife-shaders"),
        [&app](const auto& folder) { app.lab.copyShadersTo(folder); }, "Copy");
  };
  return {"Lab",
          {switchOf(Id::DivergenceOverlay, "Workgroups and divergence", {"W"}, app.overlay),
           switchOf(Id::KernelSource, "Kernel source", {"K"}, app.showSource),
           {Id::CopyShaders, "Copy the shaders out…", {}, copyShaders},
           {Id::CheckKernel, "Check the kernel", {}, [&app] { app.lab.checkKernel(); }}}};
}

Menu helpMenu(AppState& app) {
  // Each press dismisses one thing, the most pressing first.
  const auto dismiss = [&app] {
    app.workspace.toasts.clear();
    if (app.workspace.tab.runner().progress()) {
      app.workspace.tab.runner().cancelJobs();
    } else if (app.showHelp || app.showSource) {
      app.showHelp = app.showSource = false;
    } else if (!app.tools.cancel()) {
      app.lab.cancel();
    }
  };
  return {"Help",
          {switchOf(Id::Help, "Keys and mouse", {"F1"}, app.showHelp),
           inFamily({Id::Cancel, "Cancel, or deselect", {"Esc"}, dismiss})}};
}

}  // namespace

Actions actionsOf(AppState& app) {
  return {fileMenu(app), editMenu(app), toolsMenu(app), runMenu(app),
          viewMenu(app), labMenu(app),  helpMenu(app)};
}

const Action& actionOf(const Actions& actions, ActionId id) {
  for (const Menu& menu : actions) {
    if (const auto found = std::ranges::find(menu.actions, id, &Action::id); found != menu.actions.end())
      return *found;
  }
  throw std::logic_error("an action is in no menu");
}

void performKey(const Actions& actions, const KeyEvent& key) {
  for (const Menu& menu : actions) {
    for (const Action& action : menu.actions) {
      if (std::ranges::count(action.keys, key.name) > 0 && (action.repeats || !key.repeated))
        action.perform();
    }
  }
}

}  // namespace vklife
