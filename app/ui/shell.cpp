#include "app/ui/shell.hpp"

#include <algorithm>

#include <glm/common.hpp>

#include "app/ui/bars.hpp"
#include "app/ui/help.hpp"
#include "app/ui/widgets.hpp"

namespace vklife {
namespace {

constexpr float kPanelWidth = 21.5F;

constexpr ImGuiWindowFlags kFixed = ImGuiWindowFlags_NoTitleBar | ImGuiWindowFlags_NoResize |
                                    ImGuiWindowFlags_NoMove | ImGuiWindowFlags_NoBringToFrontOnFocus |
                                    ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_NoScrollbar |
                                    ImGuiWindowFlags_NoScrollWithMouse;

// A square-cornered window along the edge of the real one.
void dock(const char* name, ImVec2 corner, ImVec2 size, ImVec2 padding,
          const std::function<void()>& contents) {
  ImGui::SetNextWindowPos(corner);
  ImGui::SetNextWindowSize(size);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowRounding, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowBorderSize, 0);
  ImGui::PushStyleVar(ImGuiStyleVar_WindowMinSize, {1, 1});
  ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, padding);
  ImGui::Begin(name, nullptr, kFixed);
  ImGui::PopStyleVar(4);
  contents();
  ImGui::End();
}

glm::dvec2 toPixels(ImVec2 point) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {point.x * scale.x, point.y * scale.y};
}

ImVec2 toUnits(glm::dvec2 pixel) {
  const ImVec2 scale = ImGui::GetIO().DisplayFramebufferScale;
  return {static_cast<float>(pixel.x) / scale.x, static_cast<float>(pixel.y) / scale.y};
}

}  // namespace

bool Shell::overGrid(glm::dvec2 pixel) const {
  return !popupOpen_ && grid_.contains(pixel) &&
         std::ranges::none_of(floating_, [&](const Box& box) { return box.contains(pixel); });
}

void Shell::handle(const InputEvent& event) {
  if (const auto* key = std::get_if<KeyEvent>(&event)) {
    escaped_ = escaped_ || key->name == "Esc";
    if (!typing_ && !popupOpen_) performKey(actions_, *key);
  } else if (const auto* button = std::get_if<ButtonEvent>(&event)) {
    if (!button->pressed) gridInput_.release(button->button);
    if (button->pressed && overGrid(button->position))
      gridInput_.press(button->button, button->position - grid_.low);
  } else if (const auto* move = std::get_if<MoveEvent>(&event)) {
    gridInput_.move(move->position - grid_.low);
  } else if (const auto* wheel = std::get_if<WheelEvent>(&event)) {
    if (overGrid(wheel->position)) gridInput_.wheel(wheel->turns, wheel->position - grid_.low);
  } else {
    app_.workspace.open(std::get<DropEvent>(event).path);
  }
}

void Shell::drawPanel() {
  if (!ImGui::BeginTabBar("panel")) return;
  const auto tab = [](const char* title, const std::function<void()>& contents) {
    if (!ImGui::BeginTabItem(title)) return;
    ImGui::BeginChild(title);
    contents();
    ImGui::EndChild();
    ImGui::EndTabItem();
  };
  tab("Simulation", [&] { simulationPanel_.draw(app_); });
  tab("Kernel lab", [&] { labPanel_.draw(app_, actions_); });
  ImGui::EndTabBar();
}

void Shell::drawFrame() {
  const ImVec2 screen = ImGui::GetIO().DisplaySize;
  const float menuHeight = ImGui::GetFrameHeight();
  if (ImGui::BeginMainMenuBar()) {
    drawMenus(actions_);
    ImGui::EndMainMenuBar();
  }
  const ImVec2 padding(em(0.5F), std::round(em(0.35F)));
  const float top = menuHeight + ImGui::GetFrameHeight() + 2 * padding.y;
  const float bottom = screen.y - em(1) - 2 * padding.y;
  const float right =
      screen.x - (app_.showPanel ? std::round(std::min(em(kPanelWidth), 0.7F * screen.x)) : 0);
  grid_.low = glm::round(toPixels({0, top}));
  grid_.end = glm::max(glm::round(toPixels({right, bottom})), grid_.low + 1.0);
  app_.workspace.navigator().resize(grid_.end - grid_.low, app_.window.scale());

  dock("toolbar", {0, menuHeight}, {screen.x, top - menuHeight}, padding,
       [&] { drawToolbar(app_, actions_); });
  if (app_.showPanel)
    dock("panel", {right, top}, {screen.x - right, bottom - top}, {em(0.75F), em(0.3F)},
         [&] { drawPanel(); });
  dock("status", {0, bottom}, {screen.x, screen.y - bottom}, {em(0.75F), padding.y},
       [&] { drawStatusBar(app_); });
}

void Shell::drawFloatingWindows() {
  floating_.clear();
  const auto floatWindow = [&](const char* title, bool& shown, ImVec2 size,
                               const std::function<void()>& contents) {
    if (!shown) return;
    const ImVec2 room = toUnits(grid_.end - grid_.low);
    ImGui::SetNextWindowPos(toUnits((grid_.low + grid_.end) / 2.0), ImGuiCond_Appearing, {0.5F, 0.5F});
    ImGui::SetNextWindowSize({std::min(size.x, room.x), std::min(size.y, room.y)}, ImGuiCond_Appearing);
    if (ImGui::Begin(title, &shown, ImGuiWindowFlags_NoCollapse)) contents();
    // Its resizing edges reach a little beyond it.
    const glm::dvec2 corner = toPixels(ImGui::GetWindowPos());
    const double reach = toPixels({em(0.3F), 0}).x;
    floating_.push_back({corner - reach, corner + toPixels(ImGui::GetWindowSize()) + reach});
    ImGui::End();
  };
  floatWindow("Kernel source", app_.showSource, {em(54), em(38)}, [&] { sourceView_.draw(app_); });
  floatWindow("Keys and mouse", app_.showHelp, {em(44), em(29.5F)}, [&] { drawHelp(actions_); });
}

void Shell::drawToasts() {
  const auto& toasts = app_.workspace.toasts().shown();
  if (toasts.empty()) return;
  const ImVec2 corner = toUnits({grid_.low.x, grid_.end.y});
  ImGui::SetNextWindowPos({corner.x + em(0.8F), corner.y - em(0.8F)}, ImGuiCond_Always, {0, 1});
  // As a tooltip, it stays above every window.
  ImGui::Begin("toasts", nullptr,
               ImGuiWindowFlags_NoDecoration | ImGuiWindowFlags_NoInputs | ImGuiWindowFlags_AlwaysAutoResize |
                   ImGuiWindowFlags_NoFocusOnAppearing | ImGuiWindowFlags_Tooltip);
  for (const Toasts::Toast& toast : toasts) {
    const bool notice = toast.message.kind == Message::Kind::Notice;
    widget::text(notice ? icon::kInfo : icon::kWarning, notice ? color::kAccent : color::kError);
    ImGui::SameLine();
    ImGui::PushTextWrapPos(std::min(em(36), ImGui::GetIO().DisplaySize.x - em(3)));
    widget::text(toast.message.text);
    ImGui::PopTextWrapPos();
  }
  ImGui::End();
}

Scene Shell::draw(std::span<const InputEvent> events) {
  for (const InputEvent& event : events) {
    // A key may act on the cells, so the clicks before it go first.
    if (std::holds_alternative<KeyEvent>(event)) gridInput_.flush();
    handle(event);
  }
  gridInput_.flush();
  Navigator& navigator = app_.workspace.navigator();
  navigator.glide(std::min(ImGui::GetIO().DeltaTime, 0.03F));
  const glm::dvec2 pointer = toPixels(ImGui::GetIO().MousePos);
  app_.pointer = overGrid(pointer) ? std::optional(pointer - grid_.low) : std::nullopt;
  if (gridInput_.panning() || (app_.pointer && app_.tool == Tool::Pan))
    ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);

  drawFrame();
  drawFloatingWindows();
  app_.fileDialog.draw(std::exchange(escaped_, false));
  drawToasts();
  popupOpen_ = ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup);
  typing_ = ImGui::GetIO().WantTextInput;

  const Frame& frame = app_.workspace.frame();
  const Workgroup group = frame.tuning.cell.workgroup;
  return {navigator.camera(),
          grid_.low,
          frame.topology,
          frame.rule.states(),
          app_.trailLength,
          app_.gridLines,
          app_.overlayShown() ? std::optional(Size{group.x, group.y}) : std::nullopt};
}

}  // namespace vklife
