#include "sim/search/collisions/collisions.hpp"

#include <algorithm>
#include <future>
#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"
#include "sim/search/collisions/collision_list.hpp"
#include "sim/search/collisions/collision_sampler.hpp"
#include "sim/search/collisions/glider.hpp"

namespace vklife {
namespace {

std::optional<Cycle> cycleOfTarget(const Shape& cells, const Rule& rule) {
  // A BodyTable grows with the target's area and period, and takes longer to build with each of its cells.
  constexpr std::int64_t kLargestSide = 128;
  constexpr std::size_t kMaxCells = 1000;
  constexpr std::uint64_t kLongestPeriod = 64;
  if (cells.empty()) return std::nullopt;
  if (const Rect box = boundsOf(cells);
      std::max(box.width, box.height) > kLargestSide || cells.size() > kMaxCells) {
    throw InputError(fmt::format("the target is too large: it may have {0} cells, within {1} x {1}",
                                 withCommas(kMaxCells), kLargestSide));
  }
  if (std::optional<Cycle> cycle = findShortCycle(cells, rule.lifeLike().table(), kLongestPeriod))
    return cycle;
  throw InputError(fmt::format(
      "the target must be still, or repeat within {} generations, so that it can wait for the gliders",
      kLongestPeriod));
}

}  // namespace

// Makes the collisions of a plan, from a list or at random.
struct CollisionMaker {
  CollisionMaker(const Rule& rule, const CollisionPlan& plan, const Cycle& glider,
                 const std::optional<Cycle>& target)
      : table(rule, glider, target) {
    ObjectClassifier classifier(rule);
    if (plan.root.empty()) {
      list = CollisionList::of(table, plan.gliders, classifier);
    } else {
      sampler.emplace(table, plan.gliders, plan.root, classifier);
    }
  }

  CollidingBodies collisionOf(std::uint64_t number) const {
    if (sampler) return sampler->collisionOf(number);
    if (!list || number >= list->size()) throw InputError(fmt::format("there is no collision {}", number));
    return CollidingBodies::of((*list)[number], table);
  }

  BodyTable table;
  std::optional<CollisionList> list;
  std::optional<CollisionSampler> sampler;
};

class Collisions::Tables {
 public:
  Tables(const Rule& rule, CollisionPlan plan) : plan_(std::move(plan)) {
    plan_.target = normalized(plan_.target);
    maker_ = std::async(std::launch::deferred, [this, rule, glider = cycleOfGlider(rule, plan_.glider),
                                                target = cycleOfTarget(plan_.target, rule)] {
      return std::make_unique<const CollisionMaker>(rule, plan_, glider, target);
    });
  }

  const CollisionPlan& plan() const { return plan_; }
  const CollisionMaker& maker() const { return *maker_.get(); }

 private:
  CollisionPlan plan_;
  // Reading a search file needs no tables, and a merge reads many, so they are built on first use.
  std::shared_future<std::unique_ptr<const CollisionMaker>> maker_;
};

Collisions::Collisions(const Rule& rule, CollisionPlan plan) {
  const int fewest = plan.target.empty() ? 2 : 1;
  if (plan.gliders < fewest || plan.gliders > CollisionPlan::kMaxGliders) {
    throw InputError(fmt::format("a collision has 2 to {} gliders, or 1 or more and a target",
                                 CollisionPlan::kMaxGliders));
  }
  tables_ = std::make_shared<const Tables>(rule, std::move(plan));
}

const CollisionPlan& Collisions::plan() const { return tables_->plan(); }

std::optional<std::uint64_t> Collisions::size() const {
  const std::optional<CollisionList>& list = tables_->maker().list;
  return list ? std::optional(list->size()) : std::nullopt;
}

std::vector<Point> Collisions::startOf(std::uint64_t number) const {
  const CollisionMaker& maker = tables_->maker();
  const auto [bodies, firstTouch] = maker.collisionOf(number);
  return maker.table.unsortedCellsOf(bodies, firstTouch);
}

Shape Collisions::recipeOf(std::uint64_t number) const {
  const CollisionMaker& maker = tables_->maker();
  const BodyTable& table = maker.table;
  const auto [bodies, firstTouch] = maker.collisionOf(number);
  std::int64_t generation = firstTouch - kApproach;
  // A target is always the first body.
  if (table.target()) {
    const std::uint32_t pose = table.after(bodies.front(), generation).pose;
    generation -= pose - table.pose(pose).firstPhase;
  }
  return table.cellsOf(bodies, generation);
}

}  // namespace vklife
