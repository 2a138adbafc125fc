#include "app/ui/panels/life_card.hpp"

#include <cmath>
#include <string>

#include "app/ui/widgets/widgets.hpp"

namespace vklife {
namespace {

constexpr std::int64_t kExampleSide = 7;
constexpr double kSecondsPerExampleStep = 1;
// The example runs so slowly that a long trail would cover it.
constexpr int kExampleTrail = 4;
constexpr float kCardWidth = 29;

ImU32 tintOf(Color color) { return IM_COL32(color.red, color.green, color.blue, 255); }

void legendEntry(std::initializer_list<Color> shades, const char* meaning) {
  for (const Color shade : shades) {
    const ImVec2 low = ImGui::GetCursorScreenPos();
    ImGui::Dummy({em(1), em(1)});
    ImGui::GetWindowDrawList()->AddRectFilled(low, ImGui::GetItemRectMax(), tintOf(shade));
    ImGui::GetWindowDrawList()->AddRect(low, ImGui::GetItemRectMax(), colors().rule);
    ImGui::SameLine(0, 0);
  }
  ImGui::SameLine(0, em(0.4F));
  widget::text(meaning, colors().muted);
}

int liveNeighborsOf(const View& view, Point cell) {
  int count = 0;
  for (std::int64_t place = 0; place < 9; ++place) {
    const std::int64_t x = floorMod(cell.x + place % 3 - 1, kExampleSide);
    const std::int64_t y = floorMod(cell.y + place / 3 - 1, kExampleSide);
    if (Point{x, y} != cell && view.texels[static_cast<std::size_t>(y * kExampleSide + x)] == 1) ++count;
  }
  return count;
}

}  // namespace

LifeCard::LifeCard()
    : example_(createEngine(kCpuEngine, nullptr, {}, Topology::torus({kExampleSide, kExampleSide}))) {
  Pattern glider;
  for (const Point cell : {Point{-1, -2}, {0, -1}, {-2, 0}, {-1, 0}, {0, 0}}) glider.set(cell, 1);
  example_->write(glider);
  view_ = example_->view(Viewport::covering(example_->topology().area(), 0));
}

void LifeCard::drawExample(const Palette& palette) {
  if (sinceStep_.seconds() >= kSecondsPerExampleStep) {
    sinceStep_.restart();
    example_->advance(1);
    const View earlier = std::exchange(view_, example_->view(view_.viewport));
    addTrails(view_, earlier, 1, 2);
  }
  const float side = std::round(em(1.4F));
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::Dummy({side * kExampleSide, side * kExampleSide});
  for (std::int64_t index = 0; index < std::ssize(view_.texels); ++index) {
    const Point cell{index % kExampleSide, index / kExampleSide};
    const std::uint8_t texel = view_.texels[static_cast<std::size_t>(index)];
    const ImVec2 low(corner.x + side * static_cast<float>(cell.x),
                     corner.y + side * static_cast<float>(cell.y));
    ImGui::GetWindowDrawList()->AddRectFilled(low, {low.x + side - 1, low.y + side - 1},
                                              tintOf(palette[texel]));
    const int count = liveNeighborsOf(view_, cell);
    if (count == 0) continue;
    const std::string digit = std::to_string(count);
    const ImU32 onDead = count == 3 ? tintOf(palette[1]) : colors().muted;
    widget::textAt({low.x + (side - ImGui::CalcTextSize(digit.c_str()).x) / 2, low.y + em(0.15F)}, digit,
                   texel == 1 ? tintOf(palette[0]) : onDead);
  }
}

void LifeCard::draw(AppState& app, const Actions& actions) {
  const ColorScheme& scheme = colorSchemes()[app.colorScheme()];
  const Palette palette = cellPalette(Rule(), kExampleTrail, scheme, 0.6);
  ImGui::PushTextWrapPos(em(kCardWidth));
  widget::text("The Game of Life", colors().accent);
  drawExample(palette);
  ImGui::SameLine(0, em(0.9F));
  ImGui::BeginGroup();
  widget::text("Each cell counts its live neighbours, of eight. Then all cells change at once:");
  widget::text("A live cell with 2 or 3 lives on.\nAny other live cell dies.\nAn empty cell with 3 is born.",
               colors().accent);
  widget::text("That is the whole game. These five cells walk, and are called a glider.");
  ImGui::EndGroup();
  ImGui::PopTextWrapPos();

  legendEntry({scheme.alive}, "alive");
  ImGui::SameLine(0, em(1));
  if (const Palette trail = cellPalette(2, kExampleTrail, scheme); trail[2] != scheme.empty) {
    legendEntry({trail[2], trail[3], trail[4]}, "dead, and fading");
    ImGui::SameLine(0, em(1));
  }
  legendEntry({scheme.empty}, "empty");
  ImGui::Dummy({em(kCardWidth - 1), em(0.1F)});
  if (widget::toggle("See the gallery", true)) actionOf(actions, ActionId::Gallery).perform();
  ImGui::SameLine();
  if (ImGui::Button("Draw my own")) actionOf(actions, ActionId::New).perform();
  ImGui::SameLine();
  if (ImGui::Button("Close")) app.showCard = false;
}

}  // namespace vklife
