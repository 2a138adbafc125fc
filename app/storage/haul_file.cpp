#include "app/storage/haul_file.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <functional>
#include <system_error>
#include <unordered_map>
#include <utility>

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/census/census.hpp"
#include "sim/census/classifier.hpp"
#include "sim/formats/rule_search.hpp"
#include "sim/formats/streams/atomic_file.hpp"
#include "sim/os/paths.hpp"
#include "sim/search/rle_text.hpp"

namespace vklife {
namespace {

using HaulJson = nlohmann::ordered_json;

constexpr std::uint64_t kHaulVersion = 1;
constexpr const char* kEarlyStopKey = "early_stop_ranges";
constexpr const char* kNothingLeftKey = "nothing_left";

std::string countKeyOf(const SoupSource& source) {
  return std::holds_alternative<Collisions>(source) ? "trials" : "soups";
}

void requireValid(bool valid, std::string_view fault) {
  if (!valid) throw InputError(fmt::format("it is damaged: {}", fault));
}

const HaulJson& memberOf(const HaulJson& object, const char* key, bool (HaulJson::*isOfType)() const) {
  const auto member = object.find(key);
  if (member == object.end() || !((*member).*isOfType)())
    requireValid(false, fmt::format("\"{}\" is missing, or has the wrong type", key));
  return *member;
}

std::string stringAt(const HaulJson& object, const char* key) {
  return memberOf(object, key, &HaulJson::is_string).get<std::string>();
}

std::uint64_t unsignedAt(const HaulJson& object, const char* key) {
  return memberOf(object, key, &HaulJson::is_number_unsigned).get<std::uint64_t>();
}

std::vector<std::uint64_t> soupNumbersIn(const HaulJson& list) {
  requireValid(list.is_array(), "a range is not a pair");
  std::vector<std::uint64_t> numbers;
  for (const HaulJson& item : list) {
    requireValid(item.is_number_unsigned() && item.get<std::uint64_t>() <= kSoupNumberLimit,
                 "a range or a list of samples holds something other than soup numbers");
    numbers.push_back(item.get<std::uint64_t>());
  }
  requireValid(std::ranges::adjacent_find(numbers, std::greater_equal()) == numbers.end(),
               "a range or a list of samples is out of order");
  return numbers;
}

SoupRanges rangesAt(const HaulJson& json, const char* key) {
  SoupRanges soups;
  std::uint64_t reached = 0;
  for (const HaulJson& range : memberOf(json, key, &HaulJson::is_array)) {
    const std::vector<std::uint64_t> ends = soupNumbersIn(range);
    requireValid(ends.size() == 2, "a range is not a pair");
    requireValid(ends[0] >= reached, "its ranges overlap, or are out of order");
    soups.add({ends[0], ends[1]});
    reached = ends[1];
  }
  return soups;
}

Sightings sightingsIn(const HaulJson& row, const std::string& apgcode, const Haul& haul) {
  const auto isSearched = [&](std::uint64_t soup) { return haul.soups.contains(soup); };
  Sightings sightings{unsignedAt(row, "count"), soupNumbersIn(memberOf(row, "samples", &HaulJson::is_array))};
  const std::vector<std::uint64_t>& samples = sightings.samples;
  requireValid(!samples.empty() && samples.size() <= Sightings::kMaxSamples &&
                   samples.size() <= sightings.count && std::ranges::all_of(samples, isSearched),
               fmt::format("the samples of {} do not fit its count or the ranges", inQuotes(apgcode)));
  if (std::holds_alternative<Collisions>(haul.source)) {
    const Sightings::Cleanest cleanest{unsignedAt(row, "leftovers"), unsignedAt(row, "cleanest")};
    requireValid(cleanest.soup < kSoupNumberLimit && isSearched(cleanest.soup),
                 fmt::format("the cleanest collision of {} is not in the ranges", inQuotes(apgcode)));
    sightings.cleanest = cleanest;
  }
  return sightings;
}

void readResults(const HaulJson& json, Haul& haul) {
  std::map<std::string, std::uint64_t> totals;
  std::uint64_t next = 0;
  for (const HaulJson& result : memberOf(json, "results", &HaulJson::is_array)) {
    const std::uint64_t pattern = unsignedAt(result, "pattern");
    requireValid(pattern >= next && pattern < kSoupNumberLimit && haul.soups.contains(pattern),
                 "its results are out of order, or outside the ranges");
    next = pattern + 1;
    const HaulJson& objects = memberOf(result, "objects", &HaulJson::is_object);
    for (const auto& item : objects.items()) {
      const std::string& apgcode = item.key();
      const std::uint64_t count = unsignedAt(objects, apgcode.c_str());
      requireValid(haul.objects.contains(apgcode), "a result has an object that the census lacks");
      haul.objects[apgcode].occurrences.push_back({pattern, count});
      totals[apgcode] = checkedObjectSum(totals[apgcode], count);
    }
  }
  for (const auto& [apgcode, sightings] : haul.objects)
    requireValid(totals[apgcode] == sightings.count, "its results do not add up to its census");
}

void readObjects(const HaulJson& json, Haul& haul) {
  for (const HaulJson& row : memberOf(json, "census", &HaulJson::is_array)) {
    const std::string apgcode = stringAt(row, "apgcode");
    requireValid(!apgcode.empty() && printable(apgcode) == apgcode && apgcode != kNothingLeft,
                 "an apgcode is empty or unprintable");
    requireValid(haul.objects.emplace(apgcode, sightingsIn(row, apgcode, haul)).second,
                 fmt::format("{} has two rows", inQuotes(apgcode)));
  }
  requireValid(haul.objectCount() == unsignedAt(json, "objects"), "\"objects\" is not the sum of its counts");
  if (std::holds_alternative<PatternList>(haul.source)) readResults(json, haul);
  if (std::holds_alternative<Collisions>(haul.source) && !json.value(kNothingLeftKey, HaulJson()).is_null())
    haul.objects[kNothingLeft] = sightingsIn(json[kNothingLeftKey], kNothingLeftKey, haul);
}

std::string rootIn(const HaulJson& json) {
  std::string root = stringAt(json, "root");
  requireStorableRoot(root);
  return root;
}

SoupSource sourceIn(const HaulJson& json, const Rule& rule) {
  if (json.contains("patterns")) {
    const std::string digest = stringAt(json, "digest");
    requireValid(consistsOf(digest, "0123456789abcdef"), "\"digest\" is not hexadecimal");
    return PatternList(unsignedAt(json, "patterns"), digest);
  }
  if (!json.contains("gliders")) return RandomSoups(rootIn(json), Symmetry(stringAt(json, "symmetry")));
  const auto has = [&](const char* key) { return !json.value(key, HaulJson()).is_null(); };
  requireValid(whyNoObjects(rule).empty(), "its rule has no gliders");
  requireValid(unsignedAt(json, "gliders") <= CollisionPlan::kMaxGliders, "it has too many gliders");
  return Collisions(rule, {stringAt(json, "glider"), static_cast<int>(unsignedAt(json, "gliders")),
                           has("target") ? cellsOfRle(stringAt(json, "target")) : Shape(),
                           has("root") ? rootIn(json) : ""});
}

// Returns a haul that has only the file's rule and source.
Haul emptyHaulIn(const HaulJson& json) {
  const ParsedRule rule = RuleSearch().parse(stringAt(json, "rule"));
  requireValid(!rule.topology, "its rule has a grid");
  return {rule.rule, sourceIn(json, rule.rule)};
}

// vklife 0.2.0 knew only the symmetries of squares, so it gave an object on hexagons up to three codes.
void mergeHexagonalRows(Haul& haul) {
  if (!whyNoObjects(haul.rule).empty() || symmetriesOf(haul.rule).neighbors == kMooreNeighbors) return;
  ObjectClassifier classifier(haul.rule);
  std::uint64_t total = 0;
  for (const auto& [oldCode, sightings] : std::exchange(haul.objects, {})) {
    for (const std::string& apgcode : classifier.canonicalCodesOf(oldCode)) {
      total = checkedObjectSum(total, sightings.count);
      haul.objects[apgcode].add(sightings);
    }
  }
}

HaulJson listOf(const SoupRanges& soups) {
  HaulJson ranges = HaulJson::array();
  for (const SoupRange range : soups.ranges()) ranges.push_back({range.first, range.end});
  return ranges;
}

Haul haulIn(const HaulJson& json) {
  if (json.is_discarded()) throw InputError("it is not valid JSON");
  if (!json.contains("version") || !json["version"].is_number_unsigned())
    throw InputError("it is not the result of a soup search");
  if (unsignedAt(json, "version") > kHaulVersion)
    throw InputError("it belongs to a later version of vklife, or to another program");
  if (unsignedAt(json, "version") != kHaulVersion || !json.contains("census"))
    throw InputError("it is not the result of a soup search");

  Haul haul = emptyHaulIn(json);
  haul.soups = rangesAt(json, "ranges");
  haul.seconds = memberOf(json, "seconds", &HaulJson::is_number).get<double>();
  requireValid(haul.seconds >= 0, "\"seconds\" is negative");
  const std::string countKey = countKeyOf(haul.source);
  requireValid(unsignedAt(json, countKey.c_str()) == haul.soups.size(),
               fmt::format("\"{}\" is not the size of its ranges", countKey));
  if (std::holds_alternative<PatternList>(haul.source)) {
    requireValid(haul.soups.size() == memberOf(json, "results", &HaulJson::is_array).size(),
                 "it does not have a result for each pattern");
  }
  readObjects(json, haul);
  if (!std::holds_alternative<RandomSoups>(haul.source)) return haul;
  // vklife 0.2.0 does not write this key, and drops it when it resumes a search.
  haul.earlyStopSoups = json.contains(kEarlyStopKey) ? rangesAt(json, kEarlyStopKey) : haul.soups;
  requireValid(haul.soups.contains(haul.earlyStopSoups),
               fmt::format("\"{}\" has soups that it has not counted", kEarlyStopKey));
  if (!json.contains(kEarlyStopKey)) mergeHexagonalRows(haul);
  return haul;
}

HaulJson textOrNull(const std::string& text) { return text.empty() ? HaulJson() : HaulJson(text); }

void addSightings(HaulJson& row, const Sightings& sightings, const Haul& haul) {
  row["count"] = sightings.count;
  row["samples"] = sightings.samples;
  if (!sightings.cleanest) return;
  row["cleanest"] = sightings.cleanest->soup;
  row["leftovers"] = sightings.cleanest->leftovers;
  row["recipe"] = rleOf(std::get<Collisions>(haul.source).recipeOf(sightings.cleanest->soup), haul.rule);
}

// Returns everything but the lists that have a line for each item.
HaulJson headOf(const Haul& haul) {
  HaulJson head{{"version", kHaulVersion}, {"rule", haul.rule.name()}};
  const auto* soups = std::get_if<RandomSoups>(&haul.source);
  const auto* collisions = std::get_if<Collisions>(&haul.source);
  if (soups != nullptr) {
    head["symmetry"] = soups->symmetry().name();
    head["root"] = soups->root();
  } else if (collisions != nullptr) {
    const CollisionPlan& plan = collisions->plan();
    head["glider"] = plan.glider;
    head["gliders"] = plan.gliders;
    head["target"] = textOrNull(plan.target.empty() ? "" : rleOf(plan.target, haul.rule));
    head["root"] = textOrNull(plan.root);
  } else {
    head["patterns"] = soupCountOf(haul.source).value_or(0);
    head["digest"] = std::get<PatternList>(haul.source).digest();
  }
  head["ranges"] = listOf(haul.soups);
  if (soups != nullptr) head[kEarlyStopKey] = listOf(haul.earlyStopSoups);
  head[countKeyOf(haul.source)] = haul.soups.size();
  head["objects"] = haul.objectCount();
  head["seconds"] = haul.seconds;
  head[countKeyOf(haul.source) + "_per_second"] =
      haul.seconds > 0 ? static_cast<double>(haul.soups.size()) / haul.seconds : 0;
  if (collisions != nullptr) head[kNothingLeftKey] = nullptr;
  if (const auto nothing = haul.objects.find(kNothingLeft); nothing != haul.objects.end())
    addSightings(head[kNothingLeftKey], nothing->second, haul);
  return head;
}

}  // namespace

void requireStorableRoot(std::string_view root) {
  if (root.empty()) throw InputError("the root is empty");
  if (printable(root) != root) throw InputError("the root must be UTF-8 text with no control characters");
}

std::string jsonOf(const Haul& haul) {
  // Each object has a line of its own, for grep and diff.
  std::string text = headOf(haul).dump();
  text.pop_back();
  text += ",\"census\":[";
  const char* separator = "\n";
  const std::vector<Haul::Row> rows = haul.rows();
  for (const Haul::Row& row : rows) {
    HaulJson object{{"apgcode", row.apgcode}, {"name", textOrNull(row.name)}};
    addSightings(object, row.sightings, haul);
    text += std::exchange(separator, ",\n") + object.dump();
  }
  if (std::holds_alternative<PatternList>(haul.source)) {
    text += "\n],\"results\":[";
    separator = "\n";
    // There may be millions of results, so they are written without building a JSON value for each.
    std::unordered_map<std::string_view, std::string> keys;
    for (const Haul::Row& row : rows) keys[row.apgcode] = HaulJson(row.apgcode).dump() + ':';
    forEachResult(haul.soups, rows, [&](std::uint64_t pattern, std::span<const ObjectCount> objects) {
      text += fmt::format(R"({}{{"pattern":{},"objects":{{)", std::exchange(separator, ",\n"), pattern);
      const char* comma = "";
      for (const ObjectCount& object : objects)
        text.append(std::exchange(comma, ","))
            .append(keys.at(object.apgcode))
            .append(std::to_string(object.count));
      text += "}}";
    });
  }
  text += "\n]}\n";
  return text;
}

Haul haulOfJson(std::string_view text) { return haulIn(HaulJson::parse(text, nullptr, false)); }

void saveHaul(const std::filesystem::path& path, const Haul& haul) {
  writeAtomically(path, [&](std::ostream& file) { file << jsonOf(haul); });
}

std::optional<HaulSummary> peekAtHaul(const std::filesystem::path& path) {
  std::ifstream file(path, std::ios::binary);
  std::string line;
  std::getline(file, line);
  const HaulJson head = HaulJson::parse(line + "]}", nullptr, false);
  try {
    const Haul empty = emptyHaulIn(head);
    return HaulSummary{empty.rule.name(), empty.source, unsignedAt(head, countKeyOf(empty.source).c_str())};
  } catch (const InputError&) {
    return std::nullopt;
  }
}

Haul loadHaul(const std::filesystem::path& path) {
  const auto failure = [&](std::string_view cause) {
    return InputError(fmt::format("cannot read {}: {}", printable(textOf(path)), cause));
  };
  std::ifstream file(path, std::ios::binary);
  if (!file) throw failure(std::generic_category().message(errno));
  try {
    return haulIn(HaulJson::parse(file, nullptr, false));
  } catch (const InputError& error) {
    throw failure(error.what());
  } catch (const std::ios_base::failure& error) {
    throw failure(error.code().message());
  }
}

}  // namespace vklife
