#include "sim/search/collisions/body_table.hpp"

#include <algorithm>
#include <cstdlib>
#include <numeric>
#include <utility>

namespace vklife {
namespace {

Point times(Point step, std::int64_t count) { return {step.x * count, step.y * count}; }

}  // namespace

BodyTable::BodyTable(const Rule& rule, const Cycle& glider, const std::optional<Cycle>& target)
    : rule_(rule.lifeLike().table()) {
  const std::vector<LinearMap> maps = symmetriesOf(rule).maps;
  for (const LinearMap& map : maps) {
    if (bodyWith(oriented(glider.phases.front(), map), Kind::Glider)) continue;
    addPoses(glider, map);
    gliderPoses_ = poseCount();
  }
  if (target) addPoses(*target, {});
  for (const LinearMap& map : maps) addSymmetryIfTargetHasIt(map);
  for (std::uint32_t pose = 0; pose < poseCount(); ++pose) {
    const Pose& own = poses_[pose];
    const std::int64_t phase = pose - own.firstPhase;
    for (std::uint32_t other = 0; other < gliderPoses_; ++other) {
      meetingMaps_.push_back(phase == 0 ? meetingsBetween(pose, other) : MeetingMap());
      const Body glider = after({other, {}}, -phase);
      rewinds_.push_back(
          {std::size_t{own.firstPhase} * gliderPoses_ + glider.pose, phase, glider.corner + own.travel});
    }
  }
}

void BodyTable::addPoses(const Cycle& cycle, const LinearMap& map) {
  const std::uint32_t first = poseCount();
  const Point start = boundsOf(oriented(cycle.phases.front(), map)).corner();
  for (const Shape& phase : cycle.phases) {
    const Shape placed = oriented(phase, map);
    const Shape cells = normalized(placed);
    poses_.push_back({cells, blocksAround(cells), first, std::ssize(cycle.phases), map(cycle.shift),
                      boundsOf(placed).corner() - start});
  }
}

std::optional<Body> BodyTable::bodyWith(const Shape& cells, Kind kind) const {
  for (std::uint32_t pose = 0; pose < poseCount(); ++pose) {
    const std::optional<Point> corner = moveBetween(poses_[pose].cells, cells);
    if (corner && kindOf(pose) == kind) return Body{pose, *corner};
  }
  return std::nullopt;
}

void BodyTable::addSymmetryIfTargetHasIt(const LinearMap& map) {
  std::vector<Body> images;
  for (std::uint32_t pose = 0; pose < poseCount(); ++pose) {
    const std::optional<Body> image = bodyWith(oriented(poses_[pose].cells, map), kindOf(pose));
    if (!image) return;
    images.push_back(*image);
  }
  maps_.push_back(map);
  images_.push_back(std::move(images));
}

std::int64_t BodyTable::MeetingMap::reduce(Point& offset) const {
  if (drift == Point{}) return 0;
  // The drift's direction cannot be predicted, so projecting onto it is quicker than choosing an axis.
  const std::int64_t periods =
      floorDiv(offset.x * drift.x + offset.y * drift.y, drift.x * drift.x + drift.y * drift.y);
  offset = offset - times(drift, periods);
  return periods;
}

BodyTable::MeetingMap BodyTable::meetingsBetween(std::uint32_t pose, std::uint32_t gliderPose) const {
  const Pose& first = poses_[pose];
  const Pose& second = poses_[gliderPose];
  MeetingMap map{std::lcm(first.period, second.period)};
  map.drift = times(second.shift, map.period / second.period) - times(first.shift, map.period / first.period);
  // The two touch wherever a cell around the one is also a cell around the other.
  const auto forEachTouch = [&](const auto& visit) {
    for (std::int64_t phase = 0; phase < map.period; ++phase) {
      const Body body = after({pose, {}}, phase);
      const Body glider = after({gliderPose, {}}, phase);
      for (const auto& [place, block] : poses_[body.pose].blocks) {
        for (const auto& [gliderPlace, gliderBlock] : poses_[glider.pose].blocks) {
          Point offset = body.corner + place - glider.corner - gliderPlace;
          const std::int64_t generation = phase + map.reduce(offset) * map.period;
          visit(offset, map.drift == Point{} ? Meeting::kAlways : generation, interact(block, gliderBlock));
        }
      }
    }
  };
  forEachTouch([&](Point offset, auto... /*details*/) {
    map.offsets = boundingBoxOf(map.offsets, Rect::ofCell(offset));
  });
  map.meetings.resize(static_cast<std::size_t>(map.offsets.width * map.offsets.height));
  forEachTouch([&](Point offset, std::int64_t generation, bool interacts) {
    Meeting& meeting = map.meetings[map.indexOf(offset)];
    meeting.touch = std::min(meeting.touch, generation);
    if (interacts) meeting.interaction = std::min(meeting.interaction, generation);
  });
  return map;
}

std::optional<Body> BodyTable::target() const {
  return gliderPoses_ < poseCount() ? std::optional(Body{gliderPoses_, {}}) : std::nullopt;
}

Body BodyTable::after(Body body, std::int64_t generations) const {
  const Pose& now = poses_[body.pose];
  const std::int64_t age = body.pose - now.firstPhase + generations;
  const std::int64_t periods = floorDiv(age, now.period);
  const std::uint32_t pose = now.firstPhase + static_cast<std::uint32_t>(age - periods * now.period);
  return {pose, body.corner - now.travel + poses_[pose].travel + times(now.shift, periods)};
}

std::vector<Point> BodyTable::unsortedCellsOf(std::span<const Body> bodies, std::int64_t generation) const {
  std::vector<Point> cells;
  cells.reserve(bodies.size() * poses_.front().cells.size());
  for (const Body body : bodies) {
    const auto [pose, corner] = after(body, generation);
    const Shape& own = poses_[pose].cells;
    cells.insert(cells.end(), own.begin(), own.end());
    for (Point& cell : std::span(cells).last(own.size())) cell = cell + corner;
  }
  return cells;
}

Body BodyTable::imageOf(Body body, std::size_t symmetry) const {
  const Body& image = images_[symmetry][body.pose];
  return {image.pose, image.corner + maps_[symmetry](body.corner)};
}

Meeting BodyTable::meetingOf(Body a, Body b) const {
  if (kindOf(b.pose) == Kind::Target) std::swap(a, b);
  const Rewind& rewind = rewinds_[std::size_t{a.pose} * gliderPoses_ + b.pose];
  const MeetingMap& map = meetingMaps_[rewind.map];
  Point offset = b.corner - a.corner + rewind.offset;
  const std::int64_t elapsed = rewind.generations + map.reduce(offset) * map.period;
  if (!map.offsets.contains(offset)) return {};
  const auto fromNow = [&](std::int64_t generation) {
    return std::abs(generation) == Meeting::kNever ? generation : generation - elapsed;
  };
  const Meeting& meeting = map.meetings[map.indexOf(offset)];
  return {fromNow(meeting.touch), fromNow(meeting.interaction)};
}

std::int64_t BodyTable::firstTouchOf(std::span<const Body> bodies) const {
  std::int64_t first = Meeting::kNever;
  for (std::size_t index = 1; index < bodies.size(); ++index) {
    for (const Body earlier : bodies.first(index)) {
      if (const std::int64_t touch = meetingOf(earlier, bodies[index]).touch; touch != Meeting::kAlways)
        first = std::min(first, touch);
    }
  }
  return first;
}

bool BodyTable::canFlySideBySide(std::span<const Body> bodies) const {
  return std::ranges::all_of(bodies, [&](Body leader) {
    const Pose& own = poses_[leader.pose];
    std::vector<Body> convoy;
    std::int64_t period = 1;
    std::size_t population = 0;
    for (const Body body : bodies) {
      const Pose& other = poses_[body.pose];
      if (times(other.shift, own.period) != times(own.shift, other.period)) continue;
      convoy.push_back(body);
      period = std::lcm(period, other.period);
      population += other.cells.size();
    }
    if (convoy.size() == 1 || convoy.front() != leader) return true;
    if (convoy.size() == 2) return meetingOf(convoy[0], convoy[1]).interaction == Meeting::kNever;
    Shape cells = cellsOf(convoy);
    if (cells.size() != population) return false;
    for (std::int64_t generation = 1; generation <= period; ++generation) {
      cells = nextGeneration(cells, rule_);
      if (cells != cellsOf(convoy, generation)) return false;
    }
    return true;
  });
}

}  // namespace vklife
