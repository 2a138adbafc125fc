#include "app/ui/widgets/population_graph.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"

namespace vklife {

void drawPopulationGraph(std::span<const PopulationSample> samples, std::uint64_t present) {
  const ImVec2 low = ImGui::GetCursorScreenPos();
  ImGui::Dummy({ImGui::GetContentRegionAvail().x, em(10)});
  const ImVec2 high = ImGui::GetItemRectMax();
  ImDrawList& canvas = *ImGui::GetWindowDrawList();
  canvas.AddRectFilled(low, high, color::kWell, ImGui::GetStyle().FrameRounding);
  const auto write = [&](const std::string& words, float across, float y) {
    const float x =
        std::lerp(low.x + em(0.5F), high.x - em(0.5F) - ImGui::CalcTextSize(words.c_str()).x, across);
    canvas.AddText({std::round(x), std::round(y)}, color::kMuted, words.c_str());
  };
  if (samples.size() < 2) {
    write("Run the universe to draw the graph.", 0.5F, low.y + em(4.5F));
    return;
  }

  const std::uint64_t first = samples.front().generation;
  const std::uint64_t last = samples.back().generation;
  const auto [least, most] = std::ranges::minmax(samples, {}, &PopulationSample::population);
  const auto shareOf = [](std::uint64_t value, std::uint64_t from, std::uint64_t to) {
    return from == to ? 0.5F : static_cast<float>(value - from) / static_cast<float>(to - from);
  };
  const float top = low.y + em(1.5F);
  const float bottom = high.y - em(1.5F);
  const auto xOf = [&](std::uint64_t generation) {
    return std::lerp(low.x + em(0.5F), high.x - em(0.5F), shareOf(generation, first, last));
  };
  for (const float y : {top, bottom}) canvas.AddLine({xOf(first), y}, {xOf(last), y}, color::kRule);
  write(fmt::format("{} to {} cells", widget::grouped(least.population), widget::grouped(most.population)), 0,
        low.y + em(0.2F));
  write("generation " + widget::grouped(first), 0, bottom + em(0.25F));
  write(widget::grouped(last), 1, bottom + em(0.25F));

  std::vector<ImVec2> path;
  for (const PopulationSample& sample : samples)
    path.emplace_back(xOf(sample.generation),
                      std::lerp(bottom, top, shareOf(sample.population, least.population, most.population)));
  canvas.AddPolyline(path.data(), static_cast<int>(path.size()), color::kSeries[2], 0, em(0.08F));
  if (present >= first && present < last)
    canvas.AddLine({xOf(present), top}, {xOf(present), bottom}, color::kAccent);

  if (!ImGui::IsItemHovered()) return;
  const auto nearest = std::ranges::min_element(
      path, {}, [](ImVec2 point) { return std::abs(point.x - ImGui::GetIO().MousePos.x); });
  const PopulationSample& sample = samples[static_cast<std::size_t>(nearest - path.begin())];
  canvas.AddCircleFilled(*nearest, em(0.2F), color::kText);
  widget::tooltip(fmt::format("{} at generation {}", widget::cellCount(sample.population),
                              widget::grouped(sample.generation)));
}

}  // namespace vklife
