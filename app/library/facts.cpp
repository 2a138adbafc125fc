#include "app/library/facts.hpp"

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/base/wording.hpp"
#include "sim/space/speed.hpp"

namespace vklife {
namespace {

// Returns whether the word was understood.
bool noteFact(std::string_view word, Facts& facts) {
  const auto take = [&](std::string_view prefix, std::int64_t& value) {
    if (!takePrefix(word, prefix)) return false;
    value = takeInteger(word, kCoordinateLimit, prefix).value_or(-1);
    return value >= 0;
  };
  if (word == "trail") return facts.trail = true;
  if (word.starts_with("population=")) return take("population=", facts.population.emplace()) && word.empty();
  return (take("period=", facts.period) || take("gliders=", facts.gliders) ||
          take("lifespan=", facts.lifespan) || take("at=", facts.at) || take("copies=", facts.copies) ||
          (take("moves=", facts.moves.x) && take(",", facts.moves.y))) &&
         word.empty();
}

bool makesOneClaim(const Facts& facts) {
  const bool ofPeriod = facts.moves != Point{} || facts.gliders > 0 || facts.trail;
  const bool counts = facts.population || facts.copies > 0;
  if (facts.period > 0) return facts.lifespan == 0 && facts.at == 0 && !counts;
  return !ofPeriod && counts && (facts.lifespan > 0) != (facts.at > 0);
}

}  // namespace

Facts parseFacts(std::string_view text) {
  Facts facts;
  std::string_view rest = text;
  for (std::string_view word = takeWord(rest); !word.empty(); word = takeWord(rest)) {
    if (!noteFact(word, facts)) throw InputError(fmt::format("{} is not a fact", inQuotes(word)));
  }
  if (!makesOneClaim(facts)) throw InputError(fmt::format("{} is not one whole claim", inQuotes(text)));
  return facts;
}

std::string inWords(const Facts& facts) {
  if (facts.copies > 0) return fmt::format("{} copies at generation {}", facts.copies, facts.at);
  if (facts.population == 0) return fmt::format("Gone at generation {}", facts.lifespan + facts.at);
  if (facts.population && facts.lifespan > 0)
    return fmt::format("Settles at {}, as {} cells", facts.lifespan, *facts.population);
  if (facts.population) return fmt::format("{} cells at generation {}", *facts.population, facts.at);
  if (facts.moves != Point{})
    return fmt::format("Period {}, {}", facts.period,
                       describeSpeed(facts.moves, static_cast<std::uint64_t>(facts.period)));
  if (facts.gliders > 0) {
    return fmt::format("Period {}, {} each time", facts.period,
                       counted(static_cast<std::uint64_t>(facts.gliders), "glider"));
  }
  return facts.period == 1 ? "Never changes" : fmt::format("Period {}", facts.period);
}

}  // namespace vklife
