#include "app/cli/headless_report.hpp"

#include <iostream>

#include <fmt/format.h>

#include "app/cli/json.hpp"
#include "sim/base/wording.hpp"

namespace vklife {
namespace {

Json jsonOfIdentity(const Identity& identity) {
  const auto known = [&](auto value) {
    return identity.kind == Identity::Kind::Unknown ? Json() : Json(value);
  };
  return {{"kind", nameOf(identity.kind)},
          {"period", known(identity.period)},
          {"dx", known(identity.shift.x)},
          {"dy", known(identity.shift.y)},
          {"since", known(identity.since)}};
}

}  // namespace

void reportRun(const Options& options, Session& session, const Summary& summary, const RunOutcome& outcome) {
  const gpu::Device* device = infoOf(session.engineKind()).needsDevice ? session.device().get() : nullptr;
  const std::string deviceName = device != nullptr ? device->info().name : "CPU";
  const std::string hash = fmt::format("{:016x}", summary.hash);
  const std::string rule = session.rule().name() + session.topology().suffix();
  const Rect box = summary.bounds.value_or(Rect{});
  if (options.json) {
    Json json{{"generation", session.generation()},
              {"population", summary.population},
              {"bounds",
               box.empty() ? Json()
                           : Json{{"x", box.x}, {"y", box.y}, {"width", box.width}, {"height", box.height}}},
              {"hash", hash},
              {"rule", rule},
              {"engine", session.engineKind().name},
              {"device", deviceName},
              {"seconds", outcome.seconds},
              {"cell_updates_per_second", outcome.rate()},
              {"device_memory_bytes", device != nullptr ? device->peakAllocatedBytes() : 0}};
    if (outcome.identity) json["identity"] = jsonOfIdentity(*outcome.identity);
    printJson(json);
    return;
  }
  std::string text = fmt::format(
      "generation  {}\npopulation  {}\nbounds      {}\nhash        {}\nrule        {}\nengine      {} on {}\n"
      "time        {}, at {} cell updates a second\n",
      session.generation(), summary.population,
      box.empty() ? "none" : fmt::format("{} x {} from ({}, {})", box.width, box.height, box.x, box.y), hash,
      rule, session.engineKind().name, deviceName, describeSeconds(outcome.seconds),
      describeCount(outcome.rate()));
  if (outcome.identity) text += fmt::format("identity    {}\n", describe(*outcome.identity));
  if (isStandardStream(options.out.value_or("")) || isStandardStream(options.csv.value_or(""))) {
    std::cerr << text;
  } else {
    printResult(text);
  }
}

}  // namespace vklife
