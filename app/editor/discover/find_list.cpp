#include "app/editor/discover/find_list.hpp"

#include <algorithm>
#include <utility>

#include <fmt/format.h>

#include "app/library/search.hpp"
#include "sim/base/text.hpp"
#include "sim/census/names/small_runs.hpp"
#include "sim/census/object_names.hpp"

namespace vklife {
namespace {

FindList::Group groupOf(const Find& find) {
  using enum FindList::Group;
  if (find.prefix.kind == ObjectKind::StillLife) return StillLifes;
  if (find.prefix.kind == ObjectKind::Oscillator) return Oscillators;
  return find.prefix.kind == ObjectKind::Spaceship ? Spaceships : Others;
}

std::uint64_t firstSoupOf(const Find& find) {
  return find.sightings.samples.empty() ? 0 : find.sightings.samples.front();
}

// A lower key comes first. Inverting a number's bits puts the highest first.
std::array<std::uint64_t, 3> sortKeyOf(const Find& find, FindList::Order order) {
  const auto kind = static_cast<std::uint64_t>(find.prefix.kind);
  const std::uint64_t count = find.sightings.count;
  switch (order) {
    case FindList::Order::Liveliest:
      return {kind, ~find.prefix.number, count};
    case FindList::Order::Newest:
      return {~firstSoupOf(find), count, kind};
    case FindList::Order::Rarest:
      return {count, kind, ~find.prefix.number};
    case FindList::Order::Cleanest:
      return {find.sightings.cleanest.value_or(Sightings::Cleanest()).leftovers, kind, ~find.prefix.number};
    case FindList::Order::Commonest:
      break;
  }
  return {~count, firstSoupOf(find), kind};
}

}  // namespace

void FindList::add(const Rule& rule, const std::string& apgcode, bool isNew) {
  const std::string_view name = commonNameOf(rule, apgcode);
  Find& find = finds_.emplace_back(Find{apgcode, std::string(name), prefixOf(apgcode),
                                        caseFolded(fmt::format("{} {} {} {}", name, kindInWords(apgcode),
                                                               speedOfCode(rule, apgcode), apgcode))});
  nameFromLexicon(find, rule);
  if (isNew) find.sinceFound.emplace();
  ++sizes_.at(static_cast<std::size_t>(Group::All));
  ++sizes_.at(static_cast<std::size_t>(groupOf(find)));
  if (matchesQuery(find)) shown_.push_back(finds_.size() - 1);
}

void FindList::nameFromLexicon(Find& find, const Rule& rule) const {
  if (lexicon_ == nullptr || !find.name.empty()) return;
  find.name = lexicon_->nameOf(rule, find.apgcode);
  if (!find.name.empty()) find.foldedText += ' ' + caseFolded(find.name);
}

void FindList::useLexicon(const Lexicon* lexicon, const Rule& rule) {
  if (lexicon == lexicon_) return;
  lexicon_ = lexicon;
  for (Find& find : finds_) nameFromLexicon(find, rule);
  if (!foldedWords_.empty()) filter();
}

void FindList::update(const Haul& haul) {
  const bool isNew = !finds_.empty();
  for (const auto& [apgcode, sightings] : haul.objects) {
    const auto [place, added] = indexOf_.try_emplace(apgcode, finds_.size());
    if (added) add(haul.rule, apgcode, isNew);
    Find& find = finds_[place->second];
    if (find.sightings.count != sightings.count) find.sightings = sightings;
    if (!newest_ || firstSoupOf(find) > firstSoupOf(finds_[*newest_])) newest_ = place->second;
  }
  sorted_ = false;
  if (!orderFrozen_ || !isNew) sort();
}

bool FindList::matchesQuery(const Find& find) const {
  return (query_.group == Group::All || query_.group == groupOf(find)) &&
         hasAllWords(find.foldedText, foldedWords_);
}

// Sorting an array of precomputed keys is several times faster than comparing the finds themselves.
void FindList::sort() {
  std::vector<std::pair<std::array<std::uint64_t, 3>, std::size_t>> keyed;
  keyed.reserve(shown_.size());
  for (const std::size_t index : shown_) keyed.emplace_back(sortKeyOf(finds_[index], query_.order), index);
  std::ranges::sort(keyed);
  std::ranges::transform(keyed, shown_.begin(), [](const auto& entry) { return entry.second; });
  sorted_ = true;
}

void FindList::setQuery(Query query) {
  if (query == query_) return;
  query_ = std::move(query);
  foldedWords_ = caseFolded(query_.words);
  filter();
}

void FindList::filter() {
  shown_.clear();
  for (std::size_t index = 0; index < finds_.size(); ++index) {
    if (matchesQuery(finds_[index])) shown_.push_back(index);
  }
  sort();
}

void FindList::freezeOrder(bool frozen) {
  orderFrozen_ = frozen;
  if (!frozen && !sorted_) sort();
}

}  // namespace vklife
