#include "app/cli/headless_report.hpp"

#include <iostream>

#include <fmt/format.h>

#include "app/cli/json.hpp"
#include "sim/base/wording.hpp"

namespace vklife {
namespace {

using Members = std::vector<std::pair<const char*, std::string>>;

// The JSON library's numbers have 64 bits, so objects that may hold larger ones are put together as text.
std::string objectOf(const Members& members) {
  std::string text;
  for (const auto& [key, value] : members)
    text += fmt::format("{}\"{}\":{}", text.empty() ? '{' : ',', key, value);
  return text + '}';
}

std::string jsonOfIdentity(const Identity& identity) {
  const auto known = [&](const Count& value) {
    return identity.kind == Identity::Kind::Unknown ? "null" : value.text();
  };
  return objectOf({{"kind", textOfJson(nameOf(identity.kind))},
                   {"period", known(identity.period)},
                   {"dx", known(identity.shift.x)},
                   {"dy", known(identity.shift.y)},
                   {"since", known(identity.since)}});
}

std::string jsonOfBounds(const BigRect& box) {
  if (box.empty()) return "null";
  return objectOf(
      {{"x", box.x.text()}, {"y", box.y.text()}, {"width", box.width.text()}, {"height", box.height.text()}});
}

}  // namespace

void reportRun(const Options& options, Session& session, const Summary& summary, const RunOutcome& outcome) {
  const std::optional<EngineChoice> choice = session.inspect(std::mem_fn(&Engine::choice));
  const EngineKind engine = choice ? choice->busiest : session.engineKind();
  const gpu::Device* device = infoOf(engine).needsDevice ? session.device().get() : nullptr;
  const std::string deviceName = device != nullptr ? device->info().name : "CPU";
  const std::string hash = summary.hash ? fmt::format("{:016x}", *summary.hash) : "none, at this size";
  const std::string rule = session.rule().name() + session.topology().suffix();
  const BigRect box = summary.bounds.value_or(BigRect());
  if (options.json) {
    Members members{
        {"generation", session.generation().text()},
        {"population", summary.population.text()},
        {"bounds", jsonOfBounds(box)},
        {"hash", summary.hash ? textOfJson(hash) : "null"},
        {"rule", textOfJson(rule)},
        {"engine", textOfJson(engine.name)},
        {"device", textOfJson(deviceName)},
        {"seconds", textOfJson(outcome.seconds)},
        {"cell_updates_per_second", textOfJson(outcome.rate())},
        {"device_memory_bytes", textOfJson(device != nullptr ? device->peakAllocatedBytes() : 0)}};
    if (outcome.identity) members.emplace_back("identity", jsonOfIdentity(*outcome.identity));
    printResult(objectOf(members) + '\n');
    return;
  }
  std::string text = fmt::format(
      "generation  {}\npopulation  {}\nbounds      {}\nhash        {}\nrule        {}\nengine      {} on {}\n"
      "time        {}, at {} cell updates a second\n",
      session.generation(), summary.population,
      box.empty() ? "none" : fmt::format("{} x {} from ({}, {})", box.width, box.height, box.x, box.y), hash,
      rule, engine.name, deviceName, describeSeconds(outcome.seconds), describeCount(outcome.rate()));
  if (outcome.identity) text += fmt::format("identity    {}\n", describe(*outcome.identity));
  if (isStandardStream(options.out.value_or("")) || isStandardStream(options.csv.value_or(""))) {
    std::cerr << text;
  } else {
    printResult(text);
  }
}

}  // namespace vklife
