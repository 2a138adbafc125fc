#include "app/ui/panels/kernel_controls.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/ui/widgets/widgets.hpp"
#include "sim/base/wording.hpp"

namespace vklife {
namespace {

constexpr std::array<const char*, kVariants.size()> kVariantHelp{
    "Branches on the cell. Where live and dead cells share a subgroup, it runs both arms, one after the "
    "other.",
    "Computes both arms for every cell, and picks one.",
    "Has as many branches, but on a value that a whole workgroup shares, so it runs one arm."};

// Sets one side of the workgroup. The other shrinks to keep the product within the device's limit.
bool sideSlider(const char* name, std::uint32_t& side, std::uint32_t& other, std::uint32_t longest,
                const gpu::DeviceInfo& device) {
  const std::uint32_t most = std::min(longest, device.maxWorkgroupInvocations);
  widget::label(name);
  ImGui::PushID(name);
  const float button = ImGui::GetFrameHeight();
  const float spacing = em(0.2F);
  ImGui::SetNextItemWidth(-2 * (button + spacing));
  int value = static_cast<int>(side);
  widget::slider("##side", value, 1, static_cast<int>(most), "%d", ImGuiSliderFlags_Logarithmic);
  widget::tooltip(fmt::format(
      "Any size gives the same cells. This device allows {} threads in a group. Ctrl+click to type.",
      device.maxWorkgroupInvocations));
  for (const int change : {-1, 1}) {
    ImGui::SameLine(0, spacing);
    if (ImGui::Button(change < 0 ? "–" : "+", {button, button})) value += change;
    widget::tooltip(change < 0 ? "One fewer" : "One more");
  }
  ImGui::PopID();
  const auto wanted = static_cast<std::uint32_t>(std::clamp(value, 1, static_cast<int>(most)));
  other = std::min(other, device.maxWorkgroupInvocations / wanted);
  return std::exchange(side, wanted) != wanted;
}

}  // namespace

void drawVariantAndWorkgroup(Workspace& workspace) {
  Tuning tuning = workspace.setup().tuning();
  CellTuning& cell = tuning.cell;
  bool changed = false;
  const float width = widget::shareOfRow(kVariants.size());
  for (std::size_t index = 0; index < kVariants.size(); ++index) {
    if (index > 0) ImGui::SameLine();
    if (widget::toggle(nameOf(kVariants[index]), cell.variant == kVariants[index], {width, 0})) {
      cell.variant = kVariants[index];
      changed = true;
    }
    widget::tooltip(kVariantHelp[index]);
  }
  const gpu::DeviceInfo& device = workspace.tab().frame().device;
  changed |=
      sideSlider("Workgroup X", cell.workgroup.x, cell.workgroup.y, device.maxWorkgroupSize[0], device);
  changed |=
      sideSlider("Workgroup Y", cell.workgroup.y, cell.workgroup.x, device.maxWorkgroupSize[1], device);
  if (changed) workspace.setup().setTuning(tuning);
}

bool drawJobButton(KernelLab& lab, const LabJob::Progress& progress, const char* caption,
                   std::string_view help) {
  if (!lab.isMeasuring(progress)) {
    const widget::DisabledIf busy(lab.measuring());
    const bool pressed = widget::toggle(caption, true, {-FLT_MIN, 0});
    widget::tooltip(help);
    return pressed;
  }
  const double share = static_cast<double>(progress.results.size()) / static_cast<double>(progress.total);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImGui::ProgressBar(static_cast<float>(share), {-em(5), 0}, "");
  widget::textAt({corner.x + em(0.6F), corner.y + ImGui::GetStyle().FramePadding.y},
                 fmt::format("{} of {}   {}", progress.results.size(), progress.total,
                             describeTimeLeft(share, lab.secondsMeasuring())),
                 colors().text);
  ImGui::SameLine();
  if (ImGui::Button("Cancel", {-FLT_MIN, 0})) lab.cancel();
  widget::tooltip("Stop measuring", "Esc");
  return false;
}

void drawKernelTime(const Workspace& workspace) {
  const Frame& frame = workspace.tab().frame();
  const bool timestamps = infoOf(frame.engine).needsDevice && frame.device.timestamps;
  const std::optional<double> seconds = workspace.tab().meters().secondsPerGeneration();
  widget::fact(timestamps ? "GPU time" : "Wall time",
               seconds ? fmt::format("{}, {} cells/s", describeSeconds(*seconds),
                                     describeCount(workspace.tab().meters().cellUpdatesPerSecond()))
                       : "run or step to measure",
               timestamps ? "For one generation, from the device's timestamp queries"
                          : "For one generation. There are no timestamp queries here.");
}

}  // namespace vklife
