#include "app/ui/file_dialog.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>
#include <imgui_stdlib.h>

#include "app/ui/widgets.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/formats/files.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

namespace fs = std::filesystem;

fs::path expandHome(const std::string& typed) {
  const char* home = std::getenv("HOME");
  return home != nullptr && (typed == "~" || typed.starts_with("~/")) ? home + typed.substr(1) : typed;
}

}  // namespace

void FileDialog::ask(Purpose purpose, std::string title, const fs::path& suggestion, Accept accept) {
  purpose_ = purpose;
  title_ = std::move(title);
  accept_ = std::move(accept);
  opening_ = true;
  warnedOf_.clear();
  std::error_code ignored;
  enter((fs::current_path(ignored) / suggestion).parent_path());
  typed_ = suggestion.filename().string();
}

void FileDialog::enter(const fs::path& folder) {
  folder_ = (folder / "").lexically_normal();
  entries_.clear();
  std::error_code error;
  for (fs::directory_iterator entry(folder_, error); !error && entry != fs::directory_iterator();
       entry.increment(error)) {
    std::error_code ignored;
    const Entry found{!entry->is_directory(ignored), entry->path().filename().string()};
    if (!found.name.starts_with('.') && (!found.isFile || purpose_ != Purpose::Folder))
      entries_.push_back(found);
  }
  std::ranges::sort(entries_);
  if (folder_.has_relative_path()) entries_.insert(entries_.begin(), {false, ".."});
  complaint_ = error ? "Cannot list this folder: " + error.message() : "";
  wantsFocus_ = true;
}

bool FileDialog::drawEntries() {
  std::optional<Entry> chosen;
  ImGui::PushStyleColor(ImGuiCol_ChildBg, color::kWell);
  ImGui::BeginChild(ImGui::GetID(folder_.c_str()), {0, -em(5.6F)}, true);
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(entries_.size()));
  while (visible.Step()) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const Entry& entry = entries_[static_cast<std::size_t>(index)];
      const std::string caption =
          fmt::format("{}  {}", entry.isFile ? icon::kFile : icon::kFolder, printable(entry.name));
      if (widget::choice(caption, entry.name == typed_,
                         ImGuiSelectableFlags_AllowDoubleClick | ImGuiSelectableFlags_DontClosePopups))
        chosen = entry;
    }
  }
  ImGui::EndChild();
  ImGui::PopStyleColor();

  if (!chosen) return false;
  if (chosen->isFile) {
    typed_ = chosen->name;
    return ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left);
  }
  // The second click of a double one would land in the new folder.
  if (!ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) enter(folder_ / chosen->name);
  return false;
}

bool FileDialog::submit() {
  fs::path path = (folder_ / expandHome(typed_)).lexically_normal();
  std::error_code ignored;
  wantsFocus_ = true;
  if (purpose_ != Purpose::Folder && fs::is_directory(path, ignored)) {
    typed_.clear();
    enter(path);
    return false;
  }
  if (purpose_ == Purpose::Open && !fs::exists(path, ignored)) {
    complaint_ = "There is no such file.";
    return false;
  }
  if (purpose_ == Purpose::Save) {
    if (!path.has_extension()) path += ".rle";
    try {
      outputFormatOf(path);
      requireWritable(path);
    } catch (const std::runtime_error& error) {
      complaint_ = error.what();
      return false;
    }
    if (fs::exists(path, ignored) && std::exchange(warnedOf_, path) != path) {
      complaint_ = printable(path.filename().string()) + " exists. Save again to replace it.";
      return false;
    }
  }
  accept_(path);
  return true;
}

void FileDialog::draw(bool cancel) {
  const std::string id = title_ + "###file dialog";
  if (std::exchange(opening_, false)) ImGui::OpenPopup(id.c_str());
  const ImGuiViewport& screen = *ImGui::GetMainViewport();
  ImGui::SetNextWindowPos(screen.GetCenter(), ImGuiCond_Always, {0.5F, 0.5F});
  ImGui::SetNextWindowSize({std::min(em(38), screen.Size.x), std::min(em(28), screen.Size.y)});
  if (!ImGui::BeginPopupModal(id.c_str(), nullptr, ImGuiWindowFlags_NoResize | ImGuiWindowFlags_NoMove))
    return;

  widget::text(printable(folder_.string()), color::kMuted);
  bool submitted = drawEntries();
  if (std::exchange(wantsFocus_, false)) ImGui::SetKeyboardFocusHere();
  ImGui::SetNextItemWidth(-em(11));
  submitted |=
      ImGui::InputTextWithHint("##path", "A name, or a whole path", &typed_,
                               ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  ImGui::SameLine();
  const ImVec2 button(widget::shareOfRow(2), 0);
  constexpr std::array kVerbs{"Open", "Save", "Copy"};
  submitted |= widget::toggle(kVerbs.at(static_cast<std::size_t>(purpose_)), true, button);
  ImGui::SameLine();
  cancel |= ImGui::Button("Cancel", button);
  if (!complaint_.empty()) {
    widget::wrapped(complaint_, color::kError);
  } else if (purpose_ == Purpose::Save) {
    widget::wrapped("The extension chooses the format: .rle, .cells, .lif or .mc, with .gz to compress.");
  }
  if (cancel || (submitted && submit())) ImGui::CloseCurrentPopup();
  ImGui::EndPopup();
}

}  // namespace vklife
