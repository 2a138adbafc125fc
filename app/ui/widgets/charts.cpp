#include "app/ui/widgets/charts.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"
#include "sim/base/wording.hpp"

namespace vklife::chart {
namespace {

// A dark box that takes its place in the layout, and maps values into itself.
class Plot {
 public:
  Plot(float height, ImVec2 most) : low_(ImGui::GetCursorScreenPos()), most_(most) {
    ImGui::Dummy({ImGui::GetContentRegionAvail().x, height});
    high_ = ImGui::GetItemRectMax();
    ImDrawList& canvas = *ImGui::GetWindowDrawList();
    canvas.AddRectFilled(low_, high_, colors().well, ImGui::GetStyle().FrameRounding);
    for (const float share : {0.0F, 0.5F, 1.0F})
      canvas.AddLine(at({0, share * most.y}), at({most.x, share * most.y}), colors().rule);
    canvas.AddText({low_.x + em(0.5F), low_.y + em(0.15F)}, colors().muted, describeSeconds(most.y).c_str());
  }

  ImVec2 at(ImVec2 value) const {
    return {std::lerp(low_.x + em(0.5F), high_.x - em(0.5F), most_.x > 0 ? value.x / most_.x : 0),
            std::lerp(high_.y - em(0.4F), low_.y + em(1.3F), most_.y > 0 ? value.y / most_.y : 0)};
  }

 private:
  ImVec2 low_;
  ImVec2 high_;
  ImVec2 most_;
};

void legend(std::span<const Series> series) {
  for (const Series& one : series) {
    if (&one != series.data()) ImGui::SameLine(0, em(0.9F));
    widget::text(one.name, one.tint);
  }
}

}  // namespace

void lines(std::span<const Series> series, const char* across) {
  ImVec2 most;
  for (const Series& one : series) {
    for (const ImVec2 point : one.points) most = {std::max(most.x, point.x), std::max(most.y, point.y)};
  }
  const Plot plot(em(9), most);
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  // Earlier lines are drawn wider, so that one that coincides with a later one still shows.
  float width = em(0.07F) * static_cast<float>(series.size() + 1);
  for (const Series& one : series) {
    std::vector<ImVec2> path;
    for (const ImVec2 point : one.points)
      canvas.AddCircleFilled(path.emplace_back(plot.at(point)), width, one.tint);
    canvas.AddPolyline(path.data(), static_cast<int>(path.size()), one.tint, 0, width);
    width = std::max(em(0.1F), width - em(0.16F));
  }
  const std::string extent = fmt::format("{} {:g}", across, most.x);
  const ImVec2 corner = plot.at({most.x, 0});
  canvas.AddText({corner.x - ImGui::CalcTextSize(extent.c_str()).x, corner.y - em(1.1F)}, colors().muted,
                 extent.c_str());
  legend(series);
}

void stacks(std::span<const Series> series, std::size_t slots) {
  std::vector<float> totals(series.front().points.size());
  for (const Series& one : series) {
    for (std::size_t index = 0; index < totals.size(); ++index) totals[index] += one.points[index].y;
  }
  const Plot plot(em(5), {static_cast<float>(slots), totals.empty() ? 0 : std::ranges::max(totals)});
  for (std::size_t index = 0; index < totals.size(); ++index) {
    const auto x = static_cast<float>(slots - totals.size() + index);
    float base = 0;
    for (const Series& one : series) {
      const float top = base + one.points[index].y;
      ImGui::GetWindowDrawList()->AddRectFilled(plot.at({x, top}), plot.at({x + 1, std::exchange(base, top)}),
                                                one.tint);
    }
  }
  legend(series);
}

void bar(const std::string& caption, const std::string& value, float share, ImVec2 whisker, ImU32 tint) {
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const float width = ImGui::GetContentRegionAvail().x;
  ImGui::Dummy({width, em(1.5F)});
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddText(corner, colors().muted, caption.c_str());
  canvas.AddText({corner.x + width - ImGui::CalcTextSize(value.c_str()).x, corner.y}, colors().text,
                 value.c_str());
  const auto at = [&](float across, float down) {
    return ImVec2(corner.x + across * width, corner.y + em(down));
  };
  canvas.AddRectFilled(at(0, 1.1F), at(1, 1.5F), colors().well, em(0.1F));
  canvas.AddRectFilled(at(0, 1.1F), at(share, 1.5F), tint, em(0.1F));
  canvas.AddLine(at(whisker.x, 1.3F), at(whisker.y, 1.3F), colors().text);
  for (const float end : {whisker.x, whisker.y}) canvas.AddLine(at(end, 1.1F), at(end, 1.5F), colors().text);
}

ImU32 heat(float share) {
  const auto channel = [&](float cold, float middle, float hot) {
    return (share < 0.5F ? std::lerp(cold, middle, 2 * share) : std::lerp(middle, hot, 2 * share - 1)) / 255;
  };
  return ImGui::ColorConvertFloat4ToU32(
      {channel(26, 104, 190), channel(28, 48, 84), channel(70, 150, 36), 1});
}

}  // namespace vklife::chart
