#include "app/ui/widgets/population_graph.hpp"

#include <algorithm>
#include <cmath>
#include <vector>

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"

namespace vklife {

void drawPopulationGraph(std::span<const PopulationSample> samples, const Count& present) {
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

  const Count& first = samples.front().generation;
  const Count& last = samples.back().generation;
  const auto [least, most] = std::ranges::minmax(samples, {}, &PopulationSample::population);
  const auto placeOf = [](const Count& value, const Count& from, const Count& to) {
    return from == to ? 0.5F : static_cast<float>(shareOf(value - from, to - from));
  };
  // Two numbers must fit side by side. The tooltip gives them in full.
  const auto label = [](const Count& number) { return abridged(number, 13); };
  const float top = low.y + em(1.5F);
  const float bottom = high.y - em(1.5F);
  const auto xOf = [&](const Count& generation) {
    return std::lerp(low.x + em(0.5F), high.x - em(0.5F), placeOf(generation, first, last));
  };
  for (const float y : {top, bottom}) canvas.AddLine({xOf(first), y}, {xOf(last), y}, color::kRule);
  write(fmt::format("{} to {} cells", label(least.population), label(most.population)), 0, low.y + em(0.2F));
  write("generation " + label(first), 0, bottom + em(0.25F));
  write(label(last), 1, bottom + em(0.25F));

  std::vector<ImVec2> path;
  for (const PopulationSample& sample : samples)
    path.emplace_back(xOf(sample.generation),
                      std::lerp(bottom, top, placeOf(sample.population, least.population, most.population)));
  canvas.AddPolyline(path.data(), static_cast<int>(path.size()), color::kSeries[2], 0, em(0.08F));
  if (present >= first && present < last)
    canvas.AddLine({xOf(present), top}, {xOf(present), bottom}, color::kAccent);

  if (!ImGui::IsItemHovered()) return;
  const auto nearest = std::ranges::min_element(
      path, {}, [](ImVec2 point) { return std::abs(point.x - ImGui::GetIO().MousePos.x); });
  const PopulationSample& sample = samples[static_cast<std::size_t>(nearest - path.begin())];
  canvas.AddCircleFilled(*nearest, em(0.2F), color::kText);
  widget::tooltip(
      fmt::format("Population {} at generation {}", grouped(sample.population), grouped(sample.generation)));
}

}  // namespace vklife
