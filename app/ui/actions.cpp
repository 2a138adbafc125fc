#include "app/ui/actions.hpp"

#include <algorithm>
#include <stdexcept>

#include <fmt/format.h>

#include "sim/model/text.hpp"

namespace vklife {
namespace {

// The share of the view that an arrow key pans by.
constexpr double kPanShare = 0.1;

Action repeating(Action action) {
  action.repeats = true;
  return action;
}

Action switchOf(std::string_view menu, std::string name, std::vector<std::string> keys, bool& flag) {
  return {menu, std::move(name), std::move(keys), [&flag] { flag = !flag; }, [&flag] { return flag; }};
}

Actions fileActions(AppState& app) {
  Workspace& workspace = app.workspace;
  const auto saveAs = [&app, &workspace] {
    app.fileDialog.ask(FileDialog::Purpose::Save, "Save as", workspace.file().value_or("pattern.rle"),
                       [&workspace](const auto& path) { workspace.saveAs(path); });
  };
  const auto open = [&app, &workspace] {
    app.fileDialog.ask(FileDialog::Purpose::Open, "Open", workspace.file().value_or("").remove_filename(),
                       [&workspace](const auto& path) { workspace.open(path); });
  };
  return {{"File", "New", {"Ctrl+N"}, [&workspace] { workspace.startAnew(); }},
          {"File", "Open…", {"Ctrl+O"}, open},
          {"File", "Save", {"Ctrl+S"}, [&workspace, saveAs] { workspace.save(saveAs); }},
          {"File", "Save as…", {"Ctrl+Shift+S"}, saveAs},
          {"File", "Quit", {"Ctrl+Q"}, [&app] { app.window.close(); }}};
}

Actions editAndRunActions(AppState& app) {
  Workspace& workspace = app.workspace;
  const auto toolOf = [&app](const char* name, const char* key, Tool tool) {
    return Action{
        "Edit", name, {key}, [&app, tool] { app.tool = tool; }, [&app, tool] { return app.tool == tool; }};
  };
  return {
      {"Edit", "Random fill", {"Ctrl+5"}, [&workspace] { workspace.fillRandomly(); }},
      {"Edit", "Clear", {"Ctrl+Del"}, [&workspace] { workspace.clear(); }},
      toolOf("Seed tool", "F6", Tool::Seed),
      toolOf("Pan tool", "F5", Tool::Pan),
      {"Run", "Run or pause", {"Enter"}, [&workspace] { workspace.toggleRunning(); }},
      repeating({"Run", "Next generation", {"Space"}, [&workspace] { workspace.runner().step(1); }}),
      repeating({"Run",
                 "Next step at this speed",
                 {"Tab"},
                 [&workspace] { workspace.runner().step(workspace.stepSize()); }}),
      {"Run", "Faster", {"+", "="}, [&workspace] { workspace.setSpeedIndex(workspace.speedIndex() + 1); }},
      {"Run",
       "Slower",
       {"-"},
       [&workspace] { workspace.setSpeedIndex(std::max<std::size_t>(workspace.speedIndex(), 1) - 1); }},
      {"Run", "Reset to the start", {"Ctrl+R"}, [&workspace] { workspace.reset(); }}};
}

Actions viewActions(AppState& app) {
  Navigator& navigator = app.workspace.navigator();
  Actions actions{{"View", "Zoom in", {"]"}, [&navigator] { navigator.zoomBy(2); }},
                  {"View", "Zoom out", {"["}, [&navigator] { navigator.zoomBy(0.5); }},
                  {"View", "Fit the pattern", {"F"}, [&app] { app.workspace.fit(); }},
                  switchOf("View", "Grid lines", {"L"}, app.gridLines),
                  switchOf("View", "Side panel", {"F9"}, app.showPanel),
                  {"View", "Full screen", {"F11"}, [&app] { app.window.toggleFullScreen(); }}};
  for (const auto& [key, zoom] : {std::pair{"1", 1}, {"2", 2}, {"4", 4}, {"8", 8}, {"6", 16}, {"3", 32}}) {
    actions.push_back({"", fmt::format("Zoom to {} px a cell", zoom), {key}, [&navigator, to = zoom] {
                         navigator.zoomTo(to);
                       }});
  }
  using Way = std::pair<const char*, glm::dvec2>;
  for (const Way& way :
       {Way{"Left", {1, 0}}, Way{"Right", {-1, 0}}, Way{"Up", {0, 1}}, Way{"Down", {0, -1}}}) {
    actions.push_back(repeating({"", "Pan " + lowercase(way.first), {way.first}, [&navigator, way] {
                                   navigator.pan(way.second * navigator.camera().size() * kPanShare);
                                 }}));
  }
  return actions;
}

Actions labAndHelpActions(AppState& app) {
  const auto copyShaders = [&app] {
    app.fileDialog.ask(FileDialog::Purpose::Folder, "Copy the shaders to a folder",
                       app.lab.shaderFolder().value_or("vklife-shaders"),
                       [&app](const auto& folder) { app.lab.copyShadersTo(folder); });
  };
  const auto dismiss = [&app] {
    app.showHelp = app.showSource = false;
    app.workspace.toasts().clear();
    app.lab.cancel();
  };
  return {switchOf("Lab", "Workgroups and divergence", {"W"}, app.overlay),
          switchOf("Lab", "Kernel source", {"K"}, app.showSource),
          {"Lab", "Copy the shaders out…", {}, copyShaders},
          {"Lab", "Check the kernel", {}, [&app] { app.lab.checkKernel(); }},
          switchOf("Help", "Keys and mouse", {"F1"}, app.showHelp),
          {"", "Dismiss or cancel", {"Esc"}, dismiss}};
}

}  // namespace

Actions actionsOf(AppState& app) {
  Actions actions;
  for (const auto group : {fileActions, editAndRunActions, viewActions, labAndHelpActions})
    std::ranges::move(group(app), std::back_inserter(actions));
  return actions;
}

const Action& actionNamed(const Actions& actions, std::string_view name) {
  const auto found = std::ranges::find(actions, name, &Action::name);
  if (found == actions.end()) throw std::logic_error(fmt::format("no action is named {}", name));
  return *found;
}

void performKey(const Actions& actions, const KeyEvent& key) {
  for (const Action& action : actions) {
    if (std::ranges::count(action.keys, key.name) > 0 && (action.repeats || !key.repeated)) action.perform();
  }
}

}  // namespace vklife
