#include "sim/search/haul.hpp"

#include <algorithm>
#include <limits>
#include <tuple>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/census/object_names.hpp"

namespace vklife {

void Sightings::add(std::uint64_t soup, std::uint64_t times) {
  count += times;
  if (samples.size() == kMaxSamples && soup >= samples.back()) return;
  const auto place = std::ranges::lower_bound(samples, soup);
  if (place != samples.end() && *place == soup) return;
  samples.insert(place, soup);
  if (samples.size() > kMaxSamples) samples.pop_back();
}

void Sightings::add(const Sightings& more) {
  count += more.count;
  for (const std::uint64_t soup : more.samples) add(soup, 0);
  if (more.cleanest && (!cleanest || more.cleanest < cleanest)) cleanest = more.cleanest;
  if (more.occurrences.empty()) return;
  // Blocks of soups finish out of order, but seldom overlap. So only the overlap needs sorting.
  const std::ptrdiff_t before =
      std::ranges::lower_bound(occurrences, more.occurrences.front()) - occurrences.begin();
  const auto inserted = occurrences.insert(std::ranges::upper_bound(occurrences, more.occurrences.back()),
                                           more.occurrences.begin(), more.occurrences.end());
  if (const auto first = occurrences.begin() + before; first != inserted)
    std::sort(first, inserted + std::ssize(more.occurrences));
}

void Sightings::record(std::uint64_t soup, std::uint64_t times, std::uint64_t objectsInSoup, Detail detail) {
  add(soup, times);
  if (const Cleanest own{objectsInSoup - 1, soup};
      detail == Detail::Cleanest && (!cleanest || own < *cleanest))
    cleanest = own;
  if (detail != Detail::Occurrences) return;
  if (occurrences.empty() || occurrences.back().soup != soup) occurrences.push_back({soup, 0});
  occurrences.back().count += times;
}

Sightings::Detail detailOf(const SoupSource& source) {
  if (std::holds_alternative<Collisions>(source)) return Sightings::Detail::Cleanest;
  return std::holds_alternative<PatternList>(source) ? Sightings::Detail::Occurrences
                                                     : Sightings::Detail::None;
}

void recordSoup(Finds& finds, const SoupSource& source, std::uint64_t soup, const SoupObjects& objects) {
  const Sightings::Detail detail = detailOf(source);
  if (objects.empty() && detail == Sightings::Detail::Cleanest)
    finds[kNothingLeft].record(soup, 1, 1, detail);
  std::uint64_t total = 0;
  for (const auto& [apgcode, count] : objects) total += count;
  for (const auto& [apgcode, count] : objects) finds[apgcode].record(soup, count, total, detail);
}

void forEachResult(const SoupRanges& patterns, std::span<const Haul::Row> rows,
                   const std::function<void(std::uint64_t, std::span<const ObjectCount>)>& visit) {
  // This has a pattern, a row and a count for each occurrence.
  std::vector<std::tuple<std::uint64_t, std::size_t, std::uint64_t>> found;
  for (std::size_t row = 0; row < rows.size(); ++row) {
    for (const auto& [pattern, count] : rows[row].sightings.occurrences)
      found.emplace_back(pattern, row, count);
  }
  std::ranges::sort(found);
  auto next = found.begin();
  std::vector<ObjectCount> objects;
  for (const SoupRange range : patterns.ranges()) {
    for (std::uint64_t pattern = range.first; pattern < range.end; ++pattern) {
      for (objects.clear(); next != found.end() && std::get<0>(*next) == pattern; ++next) {
        const Haul::Row& row = rows[std::get<1>(*next)];
        objects.push_back({row.apgcode, row.name, std::get<2>(*next)});
      }
      visit(pattern, objects);
    }
  }
}

std::uint64_t checkedObjectSum(std::uint64_t a, std::uint64_t b) {
  if (a > Haul::kMaxObjects || b > Haul::kMaxObjects - a)
    throw InputError("a census cannot hold more than 10^18 objects");
  return a + b;
}

std::uint64_t objectCountOf(const Finds& finds) {
  std::uint64_t count = 0;
  for (const auto& [apgcode, sightings] : finds) {
    if (apgcode != kNothingLeft) count = checkedObjectSum(count, sightings.count);
  }
  return count;
}

std::uint64_t Haul::objectCount() const { return objectCountOf(objects); }

std::vector<Haul::Row> Haul::rows() const {
  std::vector<Row> rows;
  rows.reserve(objects.size());
  for (const auto& [apgcode, sightings] : objects) {
    if (apgcode != kNothingLeft)
      rows.push_back({apgcode, std::string(commonNameOf(rule, apgcode)), sightings});
  }
  std::ranges::sort(rows, [](const Row& a, const Row& b) {
    return std::tie(b.sightings.count, a.apgcode) < std::tie(a.sightings.count, b.apgcode);
  });
  return rows;
}

std::optional<Haul::Difference> Haul::differenceFrom(const Haul& other) const {
  const auto allPropertiesOf = [](const Haul& haul) {
    std::vector<SourceProperty> all = propertiesOf(haul.source);
    all.insert(all.begin(),
               {{"kind", "kinds of search", nounOf(haul.source) + 's'}, {"rule", "rules", haul.rule.name()}});
    return all;
  };
  const std::vector<SourceProperty> ours = allPropertiesOf(*this);
  const std::vector<SourceProperty> theirs = allPropertiesOf(other);
  const auto [our, their] =
      std::ranges::mismatch(ours, theirs, {}, &SourceProperty::value, &SourceProperty::value);
  if (our == ours.end()) return std::nullopt;
  return Difference{*our, their->value};
}

void Haul::requireSameSearch(const Haul& other) const {
  if (const std::optional<Difference> difference = differenceFrom(other)) {
    throw InputError(fmt::format("the {} differ: {} and {}", difference->own.plural,
                                 inQuotes(difference->own.value), inQuotes(difference->other)));
  }
}

void Haul::merge(const Haul& other) {
  requireSameSearch(other);
  if (const std::optional<SoupRange> both = soups.firstOverlap(other.soups))
    throw InputError(fmt::format("the ranges overlap: {}s {} to {} would be counted twice", nounOf(source),
                                 both->first, both->end - 1));
  checkedObjectSum(objectCount(), other.objectCount());
  for (const SoupRange& range : other.soups.ranges()) soups.add(range);
  for (const SoupRange& range : other.earlyStopSoups.ranges()) earlyStopSoups.add(range);
  for (const auto& [apgcode, sightings] : other.objects) objects[apgcode].add(sightings);
  // JSON has no infinity.
  seconds = std::min(seconds + other.seconds, std::numeric_limits<double>::max());
}

Haul Haul::since(const Haul& earlier) const {
  Haul added{rule,
             source,
             soups.without(earlier.soups),
             seconds - earlier.seconds,
             objects,
             earlyStopSoups.without(earlier.soups)};
  for (const auto& [apgcode, before] : earlier.objects) {
    Sightings& sightings = added.objects.at(apgcode);
    sightings.count -= before.count;
    std::erase_if(sightings.samples, [&](std::uint64_t soup) { return earlier.soups.contains(soup); });
    std::erase_if(sightings.occurrences,
                  [&](const auto& found) { return earlier.soups.contains(found.soup); });
    if (sightings.count == 0) added.objects.erase(apgcode);
  }
  return added;
}

}  // namespace vklife
