#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string_view>
#include <vector>

#include "sim/census/classifier.hpp"
#include "sim/search/collisions/hits.hpp"

namespace vklife {

struct CollidingBodies {
  static CollidingBodies of(const std::vector<Body>& bodies, const BodyTable& table) {
    return {bodies, table.firstTouchOf(bodies)};
  }

  std::vector<Body> bodies{};
  std::int64_t firstTouch = Meeting::kNever;
};

// Makes random collisions in which the gliders are aimed, since most that are placed blindly would miss.
//
// A collision starts from the target, or else from two gliders that collide. Each further glider is one that
// would hit that start, or the partner of such a glider, which meets it just before it arrives.
//
// Search files refer to collisions by their numbers, so a root and a number must always give the same one.
class CollisionSampler {
 public:
  // The table must outlive the sampler.
  CollisionSampler(const BodyTable& table, int gliders, std::string_view root, ObjectClassifier& classifier);

  // Throws InputError if the gliders cannot be made to collide.
  CollidingBodies collisionOf(std::uint64_t number) const;

 private:
  class Random;

  // How a glider meets some bodies. It is not clear of them if it meets one long before the collision begins.
  struct Approach {
    std::int64_t firstTouch = Meeting::kNever;
    bool isClear = true;
    bool touchesSideBySide = false;
  };
  struct AimedGlider {
    Hit hit;
    // This is for the bodies of its start.
    Approach approach;
  };
  struct Start {
    CollidingBodies collision;
    std::vector<AimedGlider> gliders{};
    // For each window of arrival, this many of the gliders arrive within it.
    std::vector<std::size_t> glidersInWindow{};
  };

  struct Mirror {
    std::size_t symmetry;
    // An image may be moved by any of these.
    std::vector<Point> offsets;
  };

  // These return false if they could not place the gliders.
  bool addAimedGliders(CollidingBodies& collision, std::size_t wanted, Random& random) const;
  bool addMirrorImage(CollidingBodies& collision, Random& random) const;
  // `known` is the glider's approach to the first `skipped` bodies.
  bool addIfClear(CollidingBodies& collision, Body glider, Approach known, std::size_t skipped) const;
  Approach approachOf(Body glider, std::span<const Body> bodies, Approach toOthers) const;

  const BodyTable& table_;
  std::size_t bodyCount_;
  std::uint64_t key_ = 0;
  std::vector<Start> starts_;
  // For each pose at the origin, these are the gliders that first interact with it in generation 0.
  std::vector<std::vector<Hit>> partners_;
  // These symmetries are mirrors and the half turn.
  std::vector<Mirror> mirrors_;
};

}  // namespace vklife
