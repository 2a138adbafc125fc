#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "sim/census/cycle.hpp"
#include "sim/census/names/small_runs.hpp"
#include "sim/rules/rule.hpp"

namespace vklife {

// A glider or a target, as it would be in generation 0 if it met nothing.
struct Body {
  // A pose is one phase of one orientation. This is its index in a BodyTable.
  std::uint32_t pose = 0;
  // This is the corner of its bounding box.
  Point corner;

  friend bool operator==(const Body&, const Body&) = default;
};

// The first generations in which two bodies affect each other, had they been on their way for ever.
struct Meeting {
  static constexpr std::int64_t kNever = std::int64_t{1} << 60;
  // Two bodies that keep their distance meet either always or never.
  static constexpr std::int64_t kAlways = -kNever;

  // They touch if some cell has both in its 3 x 3 block. That alone may change nothing.
  std::int64_t touch = kNever;
  // They interact if the next generation differs from what the two would give apart.
  std::int64_t interaction = kNever;
};

// Moves gliders, and perhaps one target, through space and time without running their cells.
class BodyTable {
 public:
  enum class Kind : std::uint8_t { Glider, Target };

  struct Pose {
    // These have the corner of their bounding box at the origin.
    Shape cells;
    std::vector<PlacedBlock> blocks;
    // The poses of one orientation are numbered consecutively from `firstPhase`.
    std::uint32_t firstPhase = 0;
    std::int64_t period = 0;
    Point shift;
    // This is how far the corner has moved since the first phase.
    Point travel;
  };

  // The glider gets every orientation that the rule's symmetries give. The target keeps its own.
  BodyTable(const Rule& rule, const Cycle& glider, const std::optional<Cycle>& target = std::nullopt);

  const BlockTable& rule() const { return rule_; }
  const Pose& pose(std::uint32_t index) const { return poses_[index]; }
  std::uint32_t poseCount() const { return static_cast<std::uint32_t>(poses_.size()); }
  Kind kindOf(std::uint32_t pose) const { return pose < gliderPoses_ ? Kind::Glider : Kind::Target; }
  // Returns the target in its first phase, with its corner at the origin.
  std::optional<Body> target() const;

  // Returns the body as it is that many generations later. The number may be negative.
  Body after(Body body, std::int64_t generations) const;
  Shape cellsOf(std::span<const Body> bodies, std::int64_t generation = 0) const {
    return shapeOf(unsortedCellsOf(bodies, generation));
  }
  std::vector<Point> unsortedCellsOf(std::span<const Body> bodies, std::int64_t generation) const;

  // These are the rule's symmetries that leave the target, if there is one, as it is.
  std::size_t symmetryCount() const { return maps_.size(); }
  const LinearMap& symmetry(std::size_t index) const { return maps_[index]; }
  Body imageOf(Body body, std::size_t symmetry) const;

  // Takes the 3 x 3 blocks that two patterns have around one cell, and returns whether they interact there.
  bool interact(unsigned block, unsigned otherBlock) const {
    return (block & otherBlock & kCenterBit) != 0 ||
           rule_[block | otherBlock] != (rule_[block] || rule_[otherBlock]);
  }
  // At least one of the two must be a glider.
  Meeting meetingOf(Body a, Body b) const;
  // Returns the first generation in which two bodies that do not fly side by side touch, or Meeting::kNever.
  // Until then, the bodies run as if each were alone.
  std::int64_t firstTouchOf(std::span<const Body> bodies) const;
  // Returns whether the bodies that have the same speed and direction leave each other unchanged.
  bool canFlySideBySide(std::span<const Body> bodies) const;

 private:
  // When a glider meets a body that is in its first phase, for each offset of its corner from that body's.
  // After `period` both have their poses again, and the offset has changed by `drift`. So the map needs only
  // one of each series of offsets that differ by the drift.
  struct MeetingMap {
    std::int64_t period = 0;
    Point drift{};
    Rect offsets{};
    std::vector<Meeting> meetings{};

    // Changes the offset to the one that stands for its series, and returns how many periods earlier that is.
    std::int64_t reduce(Point& offset) const;
    std::size_t indexOf(Point offset) const {
      return static_cast<std::size_t>((offset.y - offsets.y) * offsets.width + offset.x - offsets.x);
    }
  };

  // The maps start from a body's first phase. This takes a pair of poses back to that generation.
  struct Rewind {
    std::size_t map = 0;
    std::int64_t generations = 0;
    Point offset{};
  };

  void addPoses(const Cycle& cycle, const LinearMap& map);
  std::optional<Body> bodyWith(const Shape& cells, Kind kind) const;
  void addSymmetryIfTargetHasIt(const LinearMap& map);
  MeetingMap meetingsBetween(std::uint32_t pose, std::uint32_t gliderPose) const;

  BlockTable rule_;
  std::vector<Pose> poses_;
  std::uint32_t gliderPoses_ = 0;
  std::vector<LinearMap> maps_;
  // For each symmetry, this has the image of each pose whose corner is at the origin.
  std::vector<std::vector<Body>> images_;
  // This is indexed by the pose of a first phase times gliderPoses_, plus a glider's pose.
  std::vector<MeetingMap> meetingMaps_;
  // This is indexed in the same way, by any pose.
  std::vector<Rewind> rewinds_;
};

}  // namespace vklife
