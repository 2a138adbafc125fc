#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "sim/census/shape.hpp"
#include "sim/rules/rule.hpp"

namespace vklife {

struct CollisionPlan {
  static constexpr int kMaxGliders = 8;

  // This is the glider's apgcode.
  std::string glider{};
  int gliders = 2;
  // With no cells here, the gliders hit only each other.
  Shape target{};
  // This is the seed text of random collisions. If it is empty, the plan is every distinct collision.
  std::string root{};
};

// The numbered collisions of a plan. Copies share their tables, and any thread may use them.
class Collisions {
 public:
  static constexpr const char* kNoun = "collision";
  // A recipe starts this many generations before its first two bodies touch, so that it can be watched.
  static constexpr std::int64_t kApproach = 32;

  // The rule must have objects. Throws InputError, naming the cause, if the plan cannot be carried out.
  Collisions(const Rule& rule, CollisionPlan plan);

  const CollisionPlan& plan() const;

  // The first call of any of the rest builds the tables, which can take a few seconds.

  // Returns nothing if the collisions are random, or are too many to list.
  std::optional<std::uint64_t> size() const;
  // Returns the cells, in no order, just before any two bodies touch. Throws InputError if there is no such
  // collision.
  std::vector<Point> startOf(std::uint64_t number) const;
  // Returns them from earlier, with the target in the phase in which it was given.
  Shape recipeOf(std::uint64_t number) const;

 private:
  class Tables;
  std::shared_ptr<const Tables> tables_;
};

}  // namespace vklife
