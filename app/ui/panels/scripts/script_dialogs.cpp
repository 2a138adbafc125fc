#include "app/ui/panels/scripts/script_dialogs.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "app/editor/document/key_names.hpp"
#include "app/editor/document/typed.hpp"
#include "app/ui/panels/scripts/script_menu.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

using QuestionKind = scripting::Dialog::Kind;

bool asksForPath(const scripting::Dialog& question) {
  return question.kind == QuestionKind::OpenFile || question.kind == QuestionKind::SaveFile ||
         question.kind == QuestionKind::Folder;
}

// A message that is too long for the window scrolls.
void drawScriptMessage(const scripting::Dialog& question) {
  constexpr std::size_t kMaxBytes = 20'000;
  if (question.kind == QuestionKind::Warning) {
    widget::text(icon::kWarning, colors().error);
    ImGui::SameLine();
  }
  const std::string message =
      fmt::format("{}", fmt::join(typedLines(utf8Prefix(question.message, kMaxBytes)), "\n"));
  const std::string lines = widget::withLineBreaks(message, ImGui::GetContentRegionAvail().x);
  const float room = std::max(ImGui::GetIO().DisplaySize.y - em(11), em(3));
  const bool scrolls = ImGui::CalcTextSize(lines.c_str()).y > room;
  if (scrolls) ImGui::BeginChild("message", {0, room});
  ImGui::PushTextWrapPos(0);
  widget::text(message);
  ImGui::PopTextWrapPos();
  if (scrolls) ImGui::EndChild();
}

}  // namespace

bool ScriptDialogs::wanted() const {
  const WindowHost* host = app_.workspace.scripts.host();
  if (host == nullptr) return app_.dialog == Dialog::ScriptKeys;
  const std::optional<scripting::Dialog>& question = host->question();
  return question && !asksForPath(*question);
}

void ScriptDialogs::askForPath(WindowHost& host, const scripting::Dialog& question) {
  if (std::exchange(usesFileDialog_, true)) {
    // The question is still open, so the file dialog can only have closed by being cancelled.
    if (!app_.fileDialog.isOpen()) host.answer(std::nullopt);
    usesFileDialog_ = app_.fileDialog.isOpen();
    return;
  }
  std::filesystem::path suggestion = pathOf(question.initial);
  FileDialog::Purpose purpose = FileDialog::Purpose::Folder;
  if (question.kind == QuestionKind::SaveFile) purpose = FileDialog::Purpose::Write;
  if (question.kind == QuestionKind::OpenFile) {
    purpose = FileDialog::Purpose::Import;
    suggestion.replace_filename(
        pathOf("file" + (question.extensions.size() == 1 ? question.extensions[0] : "")));
  }
  app_.fileDialog.ask(purpose, widget::escapedLabel(printable(question.title)), suggestion,
                      [this](const std::filesystem::path& path) {
                        usesFileDialog_ = false;
                        WindowHost* asking = app_.workspace.scripts.host();
                        if (asking != nullptr && asking->question()) asking->answer(textOf(path));
                      });
}

void ScriptDialogs::drawQuestion(WindowHost& host, const scripting::Dialog& question, widget::Keys keys) {
  drawScriptMessage(question);
  const bool asksForText = question.kind == QuestionKind::Text;
  if (!typed_) {
    typed_ = question.initial;
    ++questions_;
  }
  std::string& typed = *typed_;
  if (asksForText) {
    ImGui::PushID(questions_);
    widget::focusedTextBox("##answer", typed, "");
    ImGui::PopID();
  }
  const std::vector<std::string> labels =
      asksForText ? std::vector<std::string>{"OK", "Cancel"} : question.buttons;
  std::vector<std::string> captions(labels.size());
  std::vector<widget::Choice> choices(labels.size());
  for (std::size_t index = 0; index < labels.size(); ++index) {
    captions[index] = widget::escapedLabel(printable(labels[index]));
    choices[index] = {captions[index].c_str(), index == 0 ? "Enter" : ""};
  }
  const std::optional<std::size_t> chosen = widget::chooseAmong(keys, choices);
  if (!chosen) return;
  const bool cancels = *chosen > 0 && question.kind != QuestionKind::Choice;
  host.answer(cancels ? std::nullopt : std::optional(asksForText ? typed : labels[*chosen]));
  typed_.reset();
}

void ScriptDialogs::listScripts() {
  scripts_ = userScripts();
  const auto add = [this](const std::filesystem::path& path) {
    if (std::ranges::count(scripts_, path, &ScriptFile::path) == 0) scripts_.push_back(describeScript(path));
  };
  for (const auto& [key, path] : app_.settings.scriptKeys) add(path);
  for (const std::filesystem::path& path : app_.settings.recentScripts) add(path);
  for (const ScriptFile& example : exampleScripts()) add(example.path);
  chosenScript_ = 0;
  refusal_.clear();
}

void ScriptDialogs::assignKey(const std::filesystem::path& script, const std::string& key) {
  refusal_.clear();
  const bool removes = key == "Del" || key == "Backspace";
  if (const Action* action = actionWithKey(actions_, key); action != nullptr && !removes) {
    refusal_ = fmt::format("{} is taken: {}.", shownKeys(key), action->name);
    return;
  }
  app_.settings.scriptKeys.erase(keyOfScript(app_.settings, script));
  if (!removes) app_.settings.scriptKeys[key] = script;
}

void ScriptDialogs::drawKeys(widget::Keys keys) {
  if (ImGui::IsWindowAppearing()) listScripts();
  bool moved = false;
  for (const std::string& key : keys) {
    if (scripts_.empty() || key == "Enter" || key == "Esc") continue;
    if (key != "Up" && key != "Down") {
      assignKey(scripts_[chosenScript_].path, key);
      continue;
    }
    chosenScript_ = (chosenScript_ + (key == "Down" ? 1 : scripts_.size() - 1)) % scripts_.size();
    moved = true;
  }
  widget::wrapped("Choose a script, and press the key that is to run it.", colors().text);
  ImGui::BeginChild("scripts", {0, std::min(em(14), ImGui::GetIO().DisplaySize.y - em(12))}, true);
  for (std::size_t index = 0; index < scripts_.size(); ++index) {
    const ScriptFile& script = scripts_[index];
    const ImVec2 corner = ImGui::GetCursorScreenPos();
    const float width = ImGui::GetContentRegionAvail().x;
    const std::string key = shownKeys(keyOfScript(app_.settings, script.path));
    const float keyWidth = ImGui::CalcTextSize(key.c_str()).x;
    if (widget::choice(widget::shortened(script.title, width - keyWidth - em(1)), index == chosenScript_))
      chosenScript_ = index;
    widget::tooltip(script.description);
    widget::textAt({corner.x + width - keyWidth, corner.y}, key, colors().text);
    if (moved && index == chosenScript_) ImGui::SetScrollHereY();
  }
  ImGui::EndChild();
  if (refusal_.empty()) {
    widget::wrapped(shownKeys("Ctrl+6 to Ctrl+9 are free. Del takes a key away."));
  } else {
    widget::wrapped(refusal_, colors().error);
  }
  if (widget::choose(keys, {{"Done", std::ranges::count(keys, "Esc") > 0 ? "Esc" : "Enter"}}))
    app_.dialog = Dialog::None;
}

void ScriptDialogs::draw(widget::Keys keys) {
  ScriptControls& scripts = app_.workspace.scripts;
  WindowHost* host = scripts.host();
  // Esc stops a script from any of its dialogs, or else a loop of them could never be left.
  if ((typed_ || usesFileDialog_) && std::ranges::count(keys, "Esc") > 0) scripts.stop();
  const std::optional<scripting::Dialog> question = host != nullptr ? host->question() : std::nullopt;
  if (host != nullptr && question) {
    // No input has opened this dialog, so nothing else draws the frames in which it fades in and takes the
    // keyboard.
    constexpr double kSecondsToOpen = 0.7;
    if (!typed_ && !usesFileDialog_) sinceQuestion_.restart();
    if (sinceQuestion_.seconds() < kSecondsToOpen) app_.workspace.scheduler.redrawAfter(0);
    if (asksForPath(*question)) return askForPath(*host, *question);
    const std::string title =
        widget::escapedLabel(question->title.empty() ? scripts.title() : printable(question->title));
    return widget::modal((title + "###script").c_str(), 30, [&] { drawQuestion(*host, *question, keys); });
  }
  if (typed_ || usesFileDialog_) {
    // The script has ended with its dialog open.
    typed_.reset();
    usesFileDialog_ = false;
    app_.fileDialog.close();
    widget::closePopups();
  }
  if (app_.dialog == Dialog::ScriptKeys) widget::modal("Keys for scripts", 26, [&] { drawKeys(keys); });
}

}  // namespace vklife
