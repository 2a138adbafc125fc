#include "app/ui/panels/dialogs.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/editor/typed.hpp"
#include "app/ui/file_actions.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

void wholeNumberRow(const char* name, int& value, int most, const char* help) {
  widget::label(name);
  ImGui::PushID(name);
  ImGui::InputInt("##number", &value, 0);
  ImGui::PopID();
  widget::tooltip(help);
  value = std::clamp(value, 1, most);
}

}  // namespace

bool Dialogs::wanted() const {
  return app_.workspace.files.question() || app_.workspace.files.overwriteQuestion() ||
         app_.workspace.files.archiveQuestion() || app_.workspace.autosaver.offer() != nullptr ||
         app_.dialog != Dialog::None;
}

std::optional<std::size_t> Dialogs::choose(std::initializer_list<Choice> choices, bool firstAllowed) {
  ImGui::Dummy({0, em(0.2F)});
  std::optional<std::size_t> chosen;
  std::size_t index = 0;
  for (const Choice& choice : choices) {
    if (index > 0) ImGui::SameLine();
    const bool allowed = index > 0 || firstAllowed;
    const widget::DisabledIf disabled(!allowed);
    const bool clicked = widget::toggle(choice.caption, index == 0,
                                        {widget::shareOfRow(static_cast<int>(choices.size() - index)), 0});
    widget::tooltip(choice.caption, choice.key);
    if (allowed && (clicked || std::ranges::count(keys_, choice.key) > 0)) chosen = index;
    ++index;
  }
  if (chosen) ImGui::CloseCurrentPopup();
  return chosen;
}

void Dialogs::drawUnsaved(const FileCommands::Question& question) {
  widget::wrapped(fmt::format("{} has edits that are not saved.", app_.workspace.tab.documentName()),
                  color::kText);
  Workspace& workspace = app_.workspace;
  const Count edited = workspace.tab.status().lastEdit.generation;
  const Count shown = workspace.tab.frame().generation;
  const bool moved = edited != shown || workspace.tab.runner().running();
  if (moved) {
    widget::wrapped(fmt::format("You last edited it at generation {}, and it is now at generation {}.",
                                abridged(edited), abridged(shown)));
  }
  const auto chosen = moved ? choose({{"Save as edited", "Enter"},
                                      {"Save as it is now", "N"},
                                      {"Don't save", "D"},
                                      {"Cancel", "Esc"}})
                            : choose({{"Save", "Enter"}, {"Don't save", "D"}, {"Cancel", "Esc"}});
  if (!chosen) return;
  workspace.files.question().reset();
  const auto save = [&app = app_, retry = question.retry] { saveOrAsk(app, retry); };
  if (chosen == 0) workspace.playback.returnToLastEdit(save);
  if (chosen == 1 && moved) save();
  if (chosen == (moved ? 2 : 1)) question.discard();
}

void Dialogs::drawOverwrite(const FileCommands::OverwriteQuestion& question) {
  widget::wrapped(question.hazard, color::kText);
  widget::wrapped("Overwriting it loses what it holds.");
  const auto chosen = choose({{"Save as…", "Enter"}, {"Overwrite", "O"}, {"Cancel", "Esc"}});
  if (chosen) app_.workspace.files.overwriteQuestion().reset();
  if (chosen == 0) question.askForName();
  if (chosen == 1) question.overwrite();
}

void Dialogs::drawArchive(const FileCommands::ArchiveQuestion& question) {
  const std::size_t before = ImGui::IsWindowAppearing() ? 0 : pattern_;
  const std::ptrdiff_t moves = std::ranges::count(keys_, "Down") - std::ranges::count(keys_, "Up");
  pattern_ = static_cast<std::size_t>(
      floorMod(static_cast<std::int64_t>(before) + moves, std::ssize(question.patterns)));
  widget::wrapped(fmt::format("{} has {} patterns.", printable(textOf(question.archive.filename())),
                              question.patterns.size()),
                  color::kText);
  bool opens = false;
  ImGui::BeginChild("patterns", {0, std::min(em(16), ImGui::GetIO().DisplaySize.y - em(10))}, true);
  for (std::size_t index = 0; index < question.patterns.size(); ++index) {
    ImGui::PushID(static_cast<int>(index));
    if (widget::choice(printable(question.patterns[index]), index == pattern_,
                       ImGuiSelectableFlags_AllowDoubleClick)) {
      pattern_ = index;
      opens = ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
    }
    if (moves != 0 && index == pattern_) ImGui::SetScrollHereY();
    ImGui::PopID();
  }
  ImGui::EndChild();
  const auto chosen = choose({{"Open", "Enter"}, {"Cancel", "Esc"}});
  if (!chosen && !opens) return;
  if (opens) ImGui::CloseCurrentPopup();
  const std::filesystem::path path =
      pathOf(fmt::format("{}/{}", textOf(question.archive), question.patterns[pattern_]));
  app_.workspace.files.archiveQuestion().reset();
  if (chosen != 1) app_.workspace.files.open(path);
}

void Dialogs::drawRecovery(const Autosave& orphan) {
  const std::optional<std::filesystem::path>& original = orphan.original();
  widget::wrapped(fmt::format("vklife ended before your edits to {} were saved, but it kept a copy of them.",
                              original ? printable(textOf(original->filename())) : "a new pattern"),
                  color::kText);
  if (const auto chosen = choose({{"Recover", "Enter"}, {"Delete the copy", "Del"}, {"Later", "Esc"}}))
    app_.workspace.autosaver.answer(static_cast<Autosaver::Answer>(*chosen));
}

void Dialogs::drawGoTo() {
  if (ImGui::IsWindowAppearing()) generation_.clear();
  if (!ImGui::IsAnyItemActive() && !ImGui::IsMouseDown(ImGuiMouseButton_Left)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-FLT_MIN);
  widget::textBox("##generation", generation_, "Such as 5206, 1e12 or 2^64; or +100 or -100");
  const std::optional<Count> target = typedGeneration(generation_, app_.workspace.tab.frame().generation);
  if (target || generation_.empty()) {
    widget::wrapped("An earlier one is replayed exactly, with your edits.");
  } else {
    widget::wrapped(fmt::format("That is not a generation from 0 to 10^{}.", Count::kLargestPowerOfTen),
                    color::kError);
  }
  const auto chosen = choose({{"Go", "Enter"}, {"Cancel", "Esc"}}, target.has_value());
  if (chosen) app_.dialog = Dialog::None;
  if (chosen == 0 && target) app_.workspace.playback.goTo(*target);
}

void Dialogs::drawDescription() {
  if (ImGui::IsWindowAppearing()) {
    metadata_ = app_.workspace.tab.status().context->metadata;
    comments_ = fmt::format("{}", fmt::join(metadata_.comments, "\n"));
  }
  widget::label("Name");
  if (ImGui::IsWindowAppearing()) ImGui::SetKeyboardFocusHere();
  widget::textBox("##name", metadata_.name, "");
  widget::label("Author");
  widget::textBox("##author", metadata_.author, "");
  widget::text("Comments", color::kMuted);
  if (widget::textArea("##comments", comments_, std::min(em(14), ImGui::GetIO().DisplaySize.y - em(12))))
    metadata_.comments = typedLines(comments_);
  // In the comments box, Enter starts a new line.
  const auto chosen = choose({{"Apply", ImGui::IsItemActive() ? "Ctrl+Enter" : "Enter"}, {"Cancel", "Esc"}});
  if (chosen) app_.dialog = Dialog::None;
  if (chosen == 0)
    app_.workspace.setup.setMetadata(
        {printable(trimmed(metadata_.name)), printable(trimmed(metadata_.author)), metadata_.comments});
}

void Dialogs::drawRecording() {
  wholeNumberRow("Frames", frames_, 100'000, "How many pictures the GIF has");
  wholeNumberRow("Step", every_, 1'000'000'000, "Generations from one frame to the next");
  wholeNumberRow("Frames/s", framesPerSecond_, 50, "How fast it plays, up to 50");
  widget::wrapped(
      fmt::format("A looping GIF of this view, over the next {} generations.",
                  grouped(static_cast<std::uint64_t>(frames_ - 1) * static_cast<std::uint64_t>(every_))));
  const auto chosen = choose({{"Record…", "Enter"}, {"Cancel", "Esc"}});
  if (chosen) app_.dialog = Dialog::None;
  if (chosen != 0) return;
  const Recording recording{static_cast<std::uint64_t>(frames_), static_cast<std::uint64_t>(every_),
                            static_cast<double>(framesPerSecond_)};
  askToExport(app_, "Export an animation", ".gif", [&app = app_, recording](const auto& path) {
    app.analysis.exportRecording(path, app.scene(), recording);
  });
}

void Dialogs::draw(std::span<const std::string> keys) {
  keys_ = keys;
  if (const auto overwriting = app_.workspace.files.overwriteQuestion()) {
    widget::modal("Overwrite the file?", 28, [&] { drawOverwrite(*overwriting); });
  } else if (const std::optional<FileCommands::Question> question = app_.workspace.files.question()) {
    widget::modal("Unsaved edits", 36, [&] { drawUnsaved(*question); });
  } else if (const auto& archive = app_.workspace.files.archiveQuestion()) {
    widget::modal("Open from a zip archive", 32, [&] { drawArchive(*archive); });
  } else if (const Autosave* orphan = app_.workspace.autosaver.offer()) {
    widget::modal("Recover unsaved work", 28, [&] { drawRecovery(*orphan); });
  } else if (app_.dialog == Dialog::GoTo) {
    widget::modal("Go to generation", 24, [&] { drawGoTo(); });
  } else if (app_.dialog == Dialog::Description) {
    widget::modal("Name and comments", 38, [&] { drawDescription(); });
  } else if (app_.dialog == Dialog::Recording) {
    widget::modal("Animation", 22, [&] { drawRecording(); });
  }
}

}  // namespace vklife
