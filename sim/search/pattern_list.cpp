#include "sim/search/pattern_list.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/errors.hpp"
#include "sim/base/option_name.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/classifier.hpp"
#include "sim/os/digest.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/search/settling.hpp"

namespace vklife {
namespace {

// Each cell takes 4 bytes, and each object that a pattern leaves takes 16.
constexpr std::size_t kMaxListedPatterns = 10'000'000;
constexpr std::size_t kMaxListedCells = 200'000'000;
// A glider can cross this before a search's first deadline.
constexpr std::int64_t kLargestSearchedSide = 4096;

template <typename Number>
std::string hexDigestOf(const std::vector<Number>& numbers) {
  const std::string_view bytes(reinterpret_cast<const char*>(numbers.data()),
                               numbers.size() * sizeof(Number));
  return fmt::format("{:02x}", fmt::join(sha256Of(bytes), ""));
}

}  // namespace

Shape plainCellsOf(const Document& pattern) {
  if (!pattern.topology.unbounded())
    throw InputError("it has a bounded grid, and searches run on the unbounded plane");
  if (const std::string why = whyNoObjects(plainRuleOf(pattern.rule)); !why.empty()) throw InputError(why);
  const BigRect box = pattern.cells.bounds().value_or(BigRect());
  if (box.width > kLargestSearchedSide || box.height > kLargestSearchedSide) {
    throw InputError(
        fmt::format("it is too large: it must fit in {0} x {0} cells", withCommas(kLargestSearchedSide)));
  }
  const LiveCells live = liveCellsOf(*pattern.cells.flat(), pattern.rule);
  if (live.hasObstacles()) throw InputError("it has markers that change how its cells run");
  if (live.cells.population() > kMaxCellsClassified)
    throw InputError(fmt::format("it has over {} cells", withCommas(kMaxCellsClassified)));
  return shapeOf(live.cells);
}

void PatternList::Builder::add(const Document& pattern) {
  if (ends_.size() == kMaxListedPatterns || coordinates_.size() / 2 > kMaxListedCells) {
    throw InputError(fmt::format("one search takes at most {} patterns, with {} cells in all",
                                 withCommas(kMaxListedPatterns), withCommas(kMaxListedCells)));
  }
  try {
    const Shape cells = plainCellsOf(pattern);
    const Rule own = plainRuleOf(pattern.rule);
    if (!rule_) rule_ = own;
    if (own != *rule_) {
      throw InputError(
          fmt::format("its rule is {}, but that of the patterns before it is {}; choose one with {}",
                      own.name(), rule_->name(), optionName("rule")));
    }
    const Point middle = boundsOf(cells).middle();
    std::size_t at = coordinates_.size();
    coordinates_.resize(at + 2 * cells.size());
    for (const Point cell : cells) {
      coordinates_[at++] = static_cast<std::int16_t>(cell.x - middle.x);
      coordinates_[at++] = static_cast<std::int16_t>(cell.y - middle.y);
    }
  } catch (const InputError& error) {
    throw InputError(fmt::format("pattern {}: {}", ends_.size(), error.what()));
  }
  ends_.push_back(static_cast<std::uint32_t>(coordinates_.size()));
}

PatternList PatternList::Builder::finish() {
  const std::string parts = hexDigestOf(coordinates_) + hexDigestOf(ends_);
  PatternList list(ends_.size(), hexDigestOf(std::vector(parts.begin(), parts.end())));
  list.cells_ = std::make_shared<const Builder>(std::exchange(*this, Builder(rule_)));
  return list;
}

Shape PatternList::startOf(std::uint64_t number) const {
  if (!cells_) throw InputError("a saved census does not hold its patterns, so they must be given again");
  if (number >= size_) throw InputError(fmt::format("there is no pattern {}", number));
  Shape cells;
  for (std::size_t at = number == 0 ? 0 : cells_->ends_[number - 1]; at < cells_->ends_[number]; at += 2)
    cells.push_back({cells_->coordinates_[at], cells_->coordinates_[at + 1]});
  return cells;
}

}  // namespace vklife
