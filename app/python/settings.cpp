#include "app/python/settings.hpp"

#include <limits>

#include "app/launch/startup.hpp"
#include "app/launch/values.hpp"

namespace vklife::python {
namespace {

std::optional<EngineKind> parseEngine(std::string_view text) {
  std::vector<std::string_view> names;
  for (const EngineInfo& engine : engines()) names.emplace_back(engine.kind.name);
  const EngineKind kind = engines()[parseChoice(text, names)].kind;
  return kind == kAutoEngine ? std::nullopt : std::optional(kind);
}

void setOption(StartOptions& options, std::string_view name, const std::string& text) {
  if (name == "--size") {
    options.size = parseSize(text, kLongestSide);
  } else if (name == "--topology") {
    options.boundary = static_cast<Boundary>(parseChoice(text, kBoundaryNames));
  } else if (name == "--rule-dir") {
    options.ruleFolders.push_back(parseFolder(text));
  } else if (name == "--random") {
    options.density = parseShare(text);
  } else if (name == "--seed") {
    options.seed = parseWhole(text, 0, std::numeric_limits<std::uint64_t>::max());
  } else if (name == "--engine") {
    options.engine = parseEngine(text);
  } else if (name == "--device") {
    if (text.empty()) throw InputError("the name is empty");
    options.device = text;
  } else if (name == "--threads") {
    options.tuning.cpu.threads = static_cast<unsigned>(parseWhole(text, 1, CpuBudget::kMostThreads));
  } else if (name == "--memory") {
    options.tuning.cpu.memoryBytes = parseBytes(text);
  } else {
    throw InputError("there is no such option");
  }
}

}  // namespace

Count parseSteps(const std::string& text) {
  return naming("--steps", [&] { return parseCount(text, 0); });
}

StartOptions optionsOf(const Settings& settings, const std::optional<std::filesystem::path>& file) {
  StartOptions options;
  options.file = file;
  for (const auto& setting : settings) {
    if (setting.first != "--rule")
      naming(setting.first, [&] { setOption(options, setting.first, setting.second); });
  }
  for (const auto& [name, text] : settings) {
    if (name == "--rule") readRule(text, options);
  }
  return options;
}

}  // namespace vklife::python
