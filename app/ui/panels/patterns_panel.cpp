#include "app/ui/panels/patterns_panel.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>
#include <imgui.h>

#include "app/library/search.hpp"
#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

constexpr float kThumbnailSide = 2.75F;

// Rectangles stand in for a texture. The backend starts new indices whenever 16 bits run out.
void drawThumbnail(const Thumbnail& picture, ImVec2 corner, float side) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const auto longest = static_cast<float>(std::max(picture.width, picture.height));
  const float fit = std::min((side - em(0.25F)) / longest, em(0.4F));
  const float cell = fit < 1 ? fit : std::floor(fit);
  const float gap = cell >= 4 ? 1 : 0;
  const ImVec2 origin(std::round(corner.x + (side + gap - cell * static_cast<float>(picture.width)) / 2),
                      std::round(corner.y + (side + gap - cell * static_cast<float>(picture.height)) / 2));
  auto shade = picture.shades.begin();
  for (int y = 0; y < picture.height; ++y) {
    for (int x = 0; x < picture.width; ++x, ++shade) {
      if (*shade == 0) continue;
      const ImVec2 low(origin.x + cell * static_cast<float>(x), origin.y + cell * static_cast<float>(y));
      list.AddRectFilled(low, {low.x + cell - gap, low.y + cell - gap},
                         (color::kText & ~IM_COL32_A_MASK) | ImU32{*shade} << IM_COL32_A_SHIFT);
    }
  }
}

void drawPictureBox(const Thumbnail* picture, ImVec2 corner, float side) {
  ImDrawList& list = *ImGui::GetWindowDrawList();
  list.AddRectFilled(corner, {corner.x + side, corner.y + side}, color::kWell, em(0.25F));
  if (picture == nullptr) return;
  if (!picture->shades.empty()) {
    drawThumbnail(*picture, corner, side);
  } else if (!picture->population) {
    const char* sign = picture->problem.empty() ? icon::kFile : icon::kWarning;
    const ImVec2 size = ImGui::CalcTextSize(sign);
    list.AddText({corner.x + (side - size.x) / 2, corner.y + (side - size.y) / 2}, color::kMuted, sign);
  }
}

std::string subtitleOf(const LibraryEntry& entry) {
  if (!entry.problem.empty()) return "Cannot be opened";
  if (entry.facts) return inWords(*entry.facts);
  return entry.category.empty() ? entry.rule : entry.category;
}

// Returns whether it was clicked.
bool drawPatternRow(const LibraryEntry& entry, const Thumbnail* picture, bool chosen) {
  const float side = std::round(em(kThumbnailSide));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float textWidth = ImGui::GetContentRegionAvail().x - side - em(0.6F);
  ImGui::BeginGroup();
  ImGui::PushStyleColor(ImGuiCol_HeaderHovered,
                        ImGui::GetStyleColorVec4(chosen ? ImGuiCol_Header : ImGuiCol_HeaderHovered));
  const bool clicked = ImGui::Selectable("##row", chosen, ImGuiSelectableFlags_AllowDoubleClick, {0, side});
  ImGui::PopStyleColor();
  drawPictureBox(picture, corner, side);
  const float left = std::round(corner.x + side + em(0.6F));
  ImGui::SetCursorScreenPos({left, std::round(corner.y + em(0.3F))});
  widget::text(widget::shortened(entry.name, textWidth),
               entry.problem.empty() ? color::kText : color::kMuted);
  ImGui::SetCursorScreenPos({left, std::round(corner.y + em(1.45F))});
  widget::text(widget::shortened(subtitleOf(entry), textWidth), chosen ? color::kText : color::kMuted);
  ImGui::EndGroup();
  return clicked;
}

// Returns whether the shelf is open.
bool drawShelfHeader(const Shelf& shelf) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::PushStyleColor(ImGuiCol_Header, ImGui::GetStyleColorVec4(ImGuiCol_FrameBg));
  const bool open = ImGui::CollapsingHeader("##shelf");
  ImGui::PopStyleColor();
  widget::tooltip(printable(textOf(shelf.folder)));
  const std::string count = shelf.scanning ? "reading…" : grouped(shelf.entries.size());
  const float countAt = width - ImGui::CalcTextSize(count.c_str()).x - em(0.5F);
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({corner.x + em(1.8F), corner.y});
  widget::text(widget::shortened(shelf.title, countAt - em(2.3F)));
  ImGui::SameLine();
  ImGui::SetCursorScreenPos({corner.x + countAt, corner.y});
  widget::text(count, color::kMuted);
  return open;
}

void drawEntryDetails(const LibraryEntry& entry, const Thumbnail* picture) {
  widget::wrapped(entry.name, color::kAccent);
  const std::string& problem = picture != nullptr && entry.problem.empty() ? picture->problem : entry.problem;
  if (!problem.empty()) {
    widget::wrapped(problem, color::kError);
    return;
  }
  if (!entry.discoverer.empty()) widget::wrapped(entry.discoverer);
  std::string figures = entry.rule;
  if (picture != nullptr && picture->population) {
    figures += fmt::format(", {} in {} x {}", widget::cellCount(*picture->population),
                           abridged(picture->bounds.width), abridged(picture->bounds.height));
  } else if (picture != nullptr) {
    figures += ", too large to preview";
  }
  widget::wrapped(figures);
  if (!entry.description.empty()) widget::wrapped(entry.description, color::kText);
  if (entry.file) widget::wrapped(printable(textOf(*entry.file)));
}

}  // namespace

void PatternsPanel::refresh(const Library& library) {
  if (searchedRevision_ == library.revision()) return;
  searchedRevision_ = library.revision();
  hits_.clear();
  if (!trimmed(query_).empty()) hits_ = searchShelves(library.shelves(), query_);
}

void PatternsPanel::drawSearch(const Library& library, const Callbacks& callbacks) {
  const std::string addCaption = fmt::format("{} Folder", icon::kPlus);
  const ImGuiStyle& style = ImGui::GetStyle();
  ImGui::SetNextItemWidth(
      -(ImGui::CalcTextSize(addCaption.c_str()).x + 2 * style.FramePadding.x + style.ItemSpacing.x));
  std::string query = query_;
  const bool entered = widget::textBox(
      "##search", query, "Search", ImGuiInputTextFlags_EnterReturnsTrue | ImGuiInputTextFlags_AutoSelectAll);
  if (query.empty())
    widget::tooltip("Finds names, descriptions, rules and discoverers. Enter chooses the first.");
  if (query != query_) {
    query_ = std::move(query);
    searchedRevision_.reset();
    scrollToTop_ = true;
  }
  refresh(library);
  if (entered && !hits_.empty()) {
    chosen_ = *hits_.front();
    scrollToTop_ = true;
  }
  ImGui::SameLine();
  if (ImGui::Button(addCaption.c_str())) callbacks.askForFolder();
  widget::tooltip("List the patterns in a folder of your own, and in those below it");
}

void PatternsPanel::drawRows(std::size_t count,
                             const std::function<const LibraryEntry&(std::size_t)>& entryAt, Library& library,
                             const Callbacks& callbacks) {
  ImGuiListClipper visible;
  visible.Begin(static_cast<int>(count), std::round(em(kThumbnailSide)) + ImGui::GetStyle().ItemSpacing.y);
  while (visible.Step()) {
    for (int index = visible.DisplayStart; index < visible.DisplayEnd; ++index) {
      const LibraryEntry& entry = entryAt(static_cast<std::size_t>(index));
      ImGui::PushID(index);
      const bool clicked =
          drawPatternRow(entry, library.thumbnailOf(entry), chosen_ && chosen_->key() == entry.key());
      ImGui::PopID();
      if (!clicked) continue;
      chosen_ = entry;
      if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left)) callbacks.open(entry);
    }
  }
}

void PatternsPanel::drawShelves(Library& library, const Callbacks& callbacks) {
  std::optional<std::filesystem::path> rescanned;
  std::optional<std::filesystem::path> removed;
  const bool added = library.shelves().size() > knownShelves_.value_or(SIZE_MAX);
  for (const Shelf& shelf : library.shelves()) {
    ImGui::PushID((shelf.folder.empty() ? shelf.title : textOf(shelf.folder)).c_str());
    const bool isNew = added && &shelf == &library.shelves().back();
    if (isNew) ImGui::SetNextItemOpen(true);
    const bool open = drawShelfHeader(shelf);
    if (isNew) ImGui::SetScrollHereY(0);
    if (open && shelf.source == Shelf::Source::User) {
      const ImVec2 button(widget::shareOfRow(2), 0);
      if (ImGui::Button(fmt::format("{} Read again", icon::kRescan).c_str(), button))
        rescanned = shelf.folder;
      widget::tooltip("Look for files that have been added or changed");
      ImGui::SameLine();
      if (ImGui::Button(fmt::format("{} Remove", icon::kClose).c_str(), button)) removed = shelf.folder;
      widget::tooltip("Take the folder off this list. Its files stay where they are.");
    }
    if (open && !shelf.complaint.empty()) {
      widget::wrapped(shelf.complaint, color::kError);
    } else if (open && shelf.entries.empty() && !shelf.scanning) {
      widget::wrapped("No .rle, .mc, .cells, .lif or .mcl files here.");
    }
    drawRows(
        open ? shelf.entries.size() : 0,
        [&](std::size_t index) -> const LibraryEntry& { return shelf.entries[index]; }, library, callbacks);
    ImGui::PopID();
  }
  if (rescanned) library.addFolder(*rescanned);
  if (removed) library.removeFolder(*removed);
  knownShelves_ = library.shelves().size();
}

void PatternsPanel::draw(Library& library, const Callbacks& callbacks) {
  // A folder that has just been added should be seen.
  if (library.shelves().size() > knownShelves_.value_or(SIZE_MAX)) query_.clear();
  drawSearch(library, callbacks);

  const float buttons = ImGui::GetFrameHeightWithSpacing();
  const float details = std::round(std::min(em(9), 0.3F * ImGui::GetContentRegionAvail().y));
  ImGui::BeginChild(trimmed(query_).empty() ? "shelves" : "hits", {0, -(details + buttons + em(0.8F))});
  if (trimmed(query_).empty()) {
    drawShelves(library, callbacks);
  } else {
    if (std::exchange(scrollToTop_, false)) ImGui::SetScrollY(0);
    if (hits_.empty()) widget::wrapped("No pattern has all of those words.");
    drawRows(
        hits_.size(), [&](std::size_t index) -> const LibraryEntry& { return *hits_[index]; }, library,
        callbacks);
  }
  ImGui::EndChild();

  ImGui::Separator();
  ImGui::BeginChild(ImGui::GetID(chosen_ ? chosen_->key().c_str() : "none"), {0, -buttons});
  if (chosen_) {
    drawEntryDetails(*chosen_, library.thumbnailOf(*chosen_));
  } else {
    widget::wrapped("Click a pattern to read about it, or double-click to open it.");
  }
  ImGui::EndChild();

  const widget::DisabledIf unusable(!chosen_ || !chosen_->problem.empty());
  const ImVec2 button(widget::shareOfRow(2), 0);
  if (widget::toggle("Open", true, button) && chosen_) callbacks.open(*chosen_);
  widget::tooltip("Replace the universe with this pattern, under its own rule", "Double-click");
  ImGui::SameLine();
  if (ImGui::Button("Stamp", button) && chosen_) callbacks.stamp(*chosen_);
  widget::tooltip("Place a copy in the present universe, where you click");
}

}  // namespace vklife
