#include <array>
#include <limits>

#include <fmt/format.h>

#include "app/cli/option_sets.hpp"
#include "app/launch/values.hpp"
#include "sim/base/errors.hpp"

namespace vklife {
namespace {

template <typename Enum, std::size_t Count>
std::vector<std::string_view> namesOf(const std::array<Enum, Count>& values) {
  std::vector<std::string_view> names;
  names.reserve(Count);
  for (const Enum value : values) names.push_back(nameOf(value));
  return names;
}

}  // namespace

std::vector<CLI::Option*> addCellOptions(CLI::App& command, Options& options) {
  OptionGroup group(command, "The cell engine");
  CellTuning& cell = options.tuning.cell;
  return {group.choice("--variant", namesOf(kVariants), "How it applies the rule (branchless)",
                       [&](std::size_t index) { cell.variant = kVariants.at(index); }),
          group.value("--workgroup", "XxY", "Its workgroup size (16x16)",
                      [&](const auto& text) {
                        const Size size = parseSize(text, std::numeric_limits<std::uint16_t>::max());
                        cell.workgroup = {static_cast<std::uint32_t>(size.width),
                                          static_cast<std::uint32_t>(size.height)};
                      }),
          group.value("--branch-cost", "N", "Rounds of busywork in each arm (0)",
                      [&](const auto& text) {
                        cell.branchCost =
                            static_cast<std::uint32_t>(parseWhole(text, 0, CellTuning::kMaxBranchCost));
                      }),
          group.flag("--shared-tile", "Read neighbours through shared memory", cell.sharedTile),
          group.path("--shader-dir", "DIR", "Use the shaders in this folder; the window reloads them",
                     options.shaderFolder)};
}

OptionGroup addDeviceOptions(CLI::App& command, Options& options) {
  OptionGroup group(command, "Device");
  group.value("--device", "N|NAME", "An index or part of a name from `vklife devices` (the best GPU)",
              [&](const auto& text) {
                if (text.empty()) throw InputError("the name is empty");
                options.device = text;
              });
  group.flag("--validate", "Vulkan validation with synchronization checks; any message fails the run",
             options.validate);
  return group;
}

void addThreads(OptionGroup& group, const char* help, Options& options) {
  group.value("--threads", "N", help, [&](const auto& text) {
    options.tuning.cpu.threads = static_cast<unsigned>(parseWhole(text, 1, CpuBudget::kMostThreads));
  });
}

void addEngineOptions(CLI::App& app, Options& options) {
  std::vector<std::string_view> names;
  for (const EngineInfo& engine : engines()) names.emplace_back(engine.kind.name);
  OptionGroup group = addDeviceOptions(app, options);
  group.choice("--engine", names, "auto is the fastest that can run the universe", [&](std::size_t index) {
    const EngineKind kind = engines()[index].kind;
    options.engine = kind == kAutoEngine ? std::nullopt : std::optional(kind);
  });
  group.value("--rung", "N",
              fmt::format("Run this kernel of the lab's ladder, from 1 to {}", kRungFiles.size()),
              [&](const auto& text) { options.tuning.ladder.rung = parseWhole(text, 1, kRungFiles.size()); });
  addThreads(group, "Threads for HashLife (every core)", options);
  group.value("--memory", "SIZE", "What HashLife may remember, such as 512M or 4G (half of the memory)",
              [&](const auto& text) { options.tuning.cpu.memoryBytes = parseBytes(text); });
}

}  // namespace vklife
