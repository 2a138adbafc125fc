#include "sim/synthesis/synthesis.hpp"

#include <algorithm>
#include <cstdint>
#include <deque>
#include <utility>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "sim/base/errors.hpp"
#include "sim/base/stopwatch.hpp"
#include "sim/base/wording.hpp"
#include "sim/census/apgcodes.hpp"
#include "sim/synthesis/recipe_finder.hpp"
#include "sim/synthesis/similar_objects.hpp"

namespace vklife {
namespace {

// Takes turns at several searches of collisions, and after each asks the finder for the object again.
class RecipeSearch {
 public:
  RecipeSearch(std::string apgcode, RecipeRunner& runner, RecipeBook& book, RecipeFinder& finder,
               const Search::OpenResources& openResources, const CancelCallback& timeIsUp)
      : apgcode_(std::move(apgcode)),
        runner_(runner),
        book_(book),
        finder_(finder),
        openResources_(openResources),
        timeIsUp_(timeIsUp) {}

  void run() {
    // The built-in book was made from every collision of two or three of Life's gliders.
    for (int gliders = runner_.rule() == Rule() ? 4 : 2; gliders <= 6; ++gliders)
      fromScratch_.push_back(emptyHaul(gliders, {}, gliders > 2));
    // Each search takes a moment to start, so the turns get longer.
    constexpr double kLongestTurn = 8;
    for (double seconds = 0.5; !isOver(); seconds = std::min(1.5 * seconds, kLongestTurn)) {
      for (Haul& haul : fromScratch_) {
        continueSearch(haul, seconds);
        if (const int gliders = std::get<Collisions>(haul.source).plan().gliders; gliders >= 4)
          hitSimilarObject(seconds);
      }
    }
  }

  void describeTo(std::vector<std::string>& tried) const {
    for (const Haul& haul : fromScratch_) {
      if (haul.soups.size() == 0) continue;
      tried.push_back(fmt::format("{}{} of {} gliders",
                                  haul.soups.size() == soupCountOf(haul.source) ? "all " : "",
                                  pluralizedWithCommas(haul.soups.size(), "collision"),
                                  std::get<Collisions>(haul.source).plan().gliders));
    }
    if (collisionsWithTargets_ == 0) return;
    tried.push_back(fmt::format("{} with {}", pluralizedWithCommas(collisionsWithTargets_, "collision"),
                                pluralized(targetsHit_, "similar object")));
  }

 private:
  bool isOver() { return finder_.cleanRecipeFor(apgcode_) || timeIsUp_(); }

  Haul emptyHaul(int gliders, const Shape& target, bool isRandom) const {
    return {runner_.rule(),
            Collisions(runner_.rule(), {runner_.glider(), gliders, target, isRandom ? randomRoot() : ""})};
  }

  void continueSearch(Haul& haul, double seconds) {
    constexpr double kPollSeconds = 0.02;
    if (isOver()) return;
    if (!resources_.device) resources_ = openResources_(haul.source);
    Search search(haul, {0, Haul::kMaxObjects}, resources_);
    for (const Stopwatch clock; !search.waitFor(kPollSeconds) && clock.seconds() < seconds && !timeIsUp_();)
      continue;
    search.stop();
    haul = search.haul();
    book_.addFinds(haul);
  }

  // Many objects are most easily made from another that has most of their cells.
  void hitSimilarObject(double seconds) {
    if (isOver()) return;
    if (similar_.empty()) {
      const std::vector<std::string> similar =
          objectsSimilarTo(cellsOfCode(apgcode_), book_.finishedObjects(runner_.rule()),
                           runner_.classifier().symmetries().maps);
      similar_.assign(similar.begin(), similar.end());
    }
    if (similar_.empty()) return;
    const Shape target = cellsOfCode(similar_.front());
    similar_.pop_front();
    try {
      for (int gliders = 1; gliders <= 3; ++gliders) {
        Haul haul = emptyHaul(gliders, target, gliders > 1);
        continueSearch(haul, seconds / 2);
        collisionsWithTargets_ += haul.soups.size();
      }
      ++targetsHit_;
    } catch (const InputError&) {
      // The object is too large, or its period too long, for a target.
      return;
    }
  }

  std::string apgcode_;
  RecipeRunner& runner_;
  RecipeBook& book_;
  RecipeFinder& finder_;
  const Search::OpenResources& openResources_;
  Search::Resources resources_;
  const CancelCallback& timeIsUp_;
  std::vector<Haul> fromScratch_;
  std::deque<std::string> similar_;
  std::uint64_t collisionsWithTargets_ = 0;
  std::uint64_t targetsHit_ = 0;
};

}  // namespace

Synthesis synthesize(const Shape& object, const Rule& rule, RecipeBook& book, double seconds,
                     const Search::OpenResources& openResources, const ProgressCallback& onProgress) {
  if (object.empty()) throw InputError("There are no cells to make.");
  const std::optional<std::string> apgcode = wholeCodeOf(object, rule);
  if (!apgcode) {
    throw InputError(
        "Recipes are for still lifes, oscillators and spaceships. These cells do not repeat, or are too "
        "many.");
  }
  const Stopwatch clock;
  bool cancelled = false;
  const CancelCallback timeIsUp = [&] {
    cancelled = cancelled || (onProgress && !onProgress(std::min(clock.seconds() / seconds, 1.0)));
    return cancelled || clock.seconds() >= seconds;
  };
  RecipeRunner runner(rule);
  RecipeFinder finder(runner, book, timeIsUp);
  Synthesis synthesis{rule, *apgcode};
  synthesis.tried.push_back(fmt::format("the recipe book, which has {} for this rule",
                                        pluralized(book.finishedObjects(rule).size(), "object")));
  if (const std::size_t parts = runner.classifier().canonicalCodesOf(*apgcode).size(); parts > 1) {
    synthesis.tried.push_back(
        fmt::format("the collisions of 2 gliders, but no search, since this is {} separate objects", parts));
  } else if (!finder.cleanRecipeFor(*apgcode)) {
    RecipeSearch search(*apgcode, runner, book, finder, openResources, timeIsUp);
    search.run();
    search.describeTo(synthesis.tried);
  }
  synthesis.recipe = finder.cleanRecipeFor(*apgcode);
  if (const std::size_t failed = finder.failedCleanups(*apgcode); failed > 0 && !synthesis.recipe)
    synthesis.tried.push_back(fmt::format("cleaning up {} that made it among other objects",
                                          pluralizedWithCommas(failed, "collision")));
  return synthesis;
}

Document documentOf(const Recipe& recipe, const Synthesis& synthesis, const std::string& title) {
  return {patternOf(recipe.cells),
          synthesis.rule,
          {},
          0,
          {fmt::format("{} from {} gliders", title, recipe.gliders.size()),
           "",
           {fmt::format("These gliders leave only {}, from generation {}.", synthesis.apgcode,
                        withCommas(recipe.fate.lifespan))}}};
}

std::string describeFailure(const Synthesis& synthesis, const std::string& title) {
  return fmt::format("No recipe was found for {}. These were tried: {}.", title,
                     fmt::join(synthesis.tried, "; "));
}

}  // namespace vklife
