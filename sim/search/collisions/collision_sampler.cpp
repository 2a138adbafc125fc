#include "sim/search/collisions/collision_sampler.hpp"

#include <algorithm>
#include <array>
#include <random>
#include <span>
#include <utility>

#include "sim/base/errors.hpp"
#include "sim/os/digest.hpp"
#include "sim/search/collisions/collision_list.hpp"
#include "sim/space/chance.hpp"

namespace vklife {
namespace {

// The gliders of one collision arrive within one of these numbers of generations.
constexpr std::array<std::uint16_t, 4> kArrivalWindows{8, 12, 24, 48};
// A partner meets its glider up to this long before that would arrive.
constexpr std::int64_t kLongestLead = 12;
// One in this many gliders gets a partner.
constexpr std::uint32_t kOddsOfPartner = 4;
// One in this many collisions is symmetric. Those make large symmetric objects, and chance would give none.
constexpr std::uint32_t kOddsOfSymmetry = 16;
constexpr std::int64_t kFarthestMirrorImage = 16;
// In a rule that explodes, gliders are aimed only until the start has gained this many cells.
constexpr std::size_t kMaxGrowthOfStart = 200;
constexpr int kMaxAttemptsToPlace = 64;

// The whole is symmetric only if the image of the image is the original.
std::vector<Point> offsetsOfMirrorImages(const LinearMap& mirror) {
  std::vector<Point> offsets;
  for (std::int64_t y = -kFarthestMirrorImage; y <= kFarthestMirrorImage; ++y) {
    for (std::int64_t x = -kFarthestMirrorImage; x <= kFarthestMirrorImage; ++x) {
      if (mirror(Point{x, y}) == Point{-x, -y}) offsets.push_back({x, y});
    }
  }
  return offsets;
}

}  // namespace

// The standard library's distributions differ between compilers, so this has its own.
class CollisionSampler::Random {
 public:
  explicit Random(std::uint64_t seed) : engine_(seed) {}

  std::size_t below(std::size_t end) { return (engine_() >> 32) * end >> 32; }
  std::int64_t upTo(std::int64_t last) {
    return static_cast<std::int64_t>(below(static_cast<std::size_t>(last) + 1));
  }
  template <typename Items>
  const auto& oneOf(const Items& items) {
    return items[below(items.size())];
  }

 private:
  // These are the constants of Knuth's MMIX.
  std::linear_congruential_engine<std::uint64_t, 6364136223846793005, 1442695040888963407, 0> engine_;
};

CollisionSampler::CollisionSampler(const BodyTable& table, int gliders, std::string_view root,
                                   ObjectClassifier& classifier)
    : table_(table), bodyCount_(static_cast<std::size_t>(gliders) + (table.target() ? 1 : 0)) {
  using enum BodyTable::Kind;
  for (const std::uint8_t byte : sha256Of(root)) key_ = absorb(key_, byte);
  const auto addStart = [&](const std::vector<Body>& bodies) {
    Start start{CollidingBodies::of(bodies, table)};
    const std::vector<Hit> hits =
        Reaction(table, bodies, kArrivalWindows.back(), kMaxGrowthOfStart).hits(Glider);
    for (const Hit hit : hits) start.gliders.push_back({hit, approachOf(hit.body.unpacked(), bodies, {})});
    for (const std::uint16_t window : kArrivalWindows) {
      const auto end = std::ranges::lower_bound(hits, window, {}, &Hit::generation);
      start.glidersInWindow.push_back(static_cast<std::size_t>(end - hits.begin()));
    }
    starts_.push_back(std::move(start));
  };
  if (const std::optional<Body> target = table.target()) {
    addStart({*target});
  } else if (const std::optional<CollisionList> pairs = CollisionList::of(table, 2, classifier)) {
    for (std::size_t index = 0; index < pairs->size(); ++index) addStart((*pairs)[index]);
  }
  for (std::uint32_t pose = 0; pose < table.poseCount() && table.kindOf(pose) == Glider; ++pose)
    partners_.push_back(Reaction(table, std::array{Body{pose, {}}}, 1).hits(Glider));
  for (std::size_t index = 0; index < table.symmetryCount() && !table.target(); ++index) {
    const LinearMap& map = table.symmetry(index);
    if (map != LinearMap() && LinearMap{map(map.ofX), map(map.ofY)} == LinearMap())
      mirrors_.push_back({index, offsetsOfMirrorImages(map)});
  }
}

CollisionSampler::Approach CollisionSampler::approachOf(Body glider, std::span<const Body> bodies,
                                                        Approach toOthers) const {
  Approach approach = toOthers;
  for (const Body other : bodies) {
    const Meeting meeting = table_.meetingOf(other, glider);
    approach.isClear = approach.isClear && meeting.interaction >= -kLongestLead;
    approach.touchesSideBySide = approach.touchesSideBySide || meeting.touch == Meeting::kAlways;
    if (meeting.touch != Meeting::kAlways) approach.firstTouch = std::min(approach.firstTouch, meeting.touch);
  }
  return approach;
}

bool CollisionSampler::addIfClear(CollidingBodies& collision, Body glider, Approach known,
                                  std::size_t skipped) const {
  std::vector<Body>& bodies = collision.bodies;
  const auto [firstTouch, isClear, touchesSideBySide] =
      approachOf(glider, std::span(bodies).subspan(skipped), known);
  if (!isClear) return false;
  bodies.push_back(glider);
  // Three that fly side by side can disturb each other even if no two of them would.
  if (touchesSideBySide && !table_.canFlySideBySide(bodies)) {
    bodies.pop_back();
    return false;
  }
  collision.firstTouch = std::min(collision.firstTouch, firstTouch);
  return true;
}

bool CollisionSampler::addAimedGliders(CollidingBodies& collision, std::size_t wanted, Random& random) const {
  const Start& start = random.oneOf(starts_);
  const std::span gliders = std::span(start.gliders).first(random.oneOf(start.glidersInWindow));
  collision = start.collision;
  const std::vector<Body>& bodies = collision.bodies;
  for (int attempt = 0; bodies.size() < wanted && attempt < kMaxAttemptsToPlace && !gliders.empty();
       ++attempt) {
    const auto& [hit, approach] = random.oneOf(gliders);
    if (!addIfClear(collision, hit.body.unpacked(), approach, start.collision.bodies.size())) continue;
    if (bodies.size() == wanted || random.below(kOddsOfPartner) != 0) continue;
    const std::int64_t generation = hit.generation - random.upTo(kLongestLead);
    const Body glider = table_.after(hit.body.unpacked(), generation);
    if (partners_[glider.pose].empty()) continue;
    const Body partner = random.oneOf(partners_[glider.pose]).body.unpacked();
    addIfClear(collision, table_.after({partner.pose, partner.corner + glider.corner}, -generation), {}, 0);
  }
  return bodies.size() == wanted;
}

bool CollisionSampler::addMirrorImage(CollidingBodies& collision, Random& random) const {
  const Mirror& mirror = random.oneOf(mirrors_);
  const Point offset = random.oneOf(mirror.offsets);
  for (const Body body : std::vector(collision.bodies)) {
    const Body image = table_.imageOf(body, mirror.symmetry);
    if (!addIfClear(collision, {image.pose, image.corner + offset}, {}, 0)) return false;
  }
  return true;
}

CollidingBodies CollisionSampler::collisionOf(std::uint64_t number) const {
  constexpr int kMaxStartsTried = 1000;
  Random random(absorb(key_, number));
  const bool canBeSymmetric = bodyCount_ >= 4 && bodyCount_ % 2 == 0 && !mirrors_.empty();
  const bool isSymmetric = canBeSymmetric && random.below(kOddsOfSymmetry) == 0;
  CollidingBodies collision;
  collision.bodies.reserve(bodyCount_);
  for (int attempt = 0; attempt < kMaxStartsTried && !starts_.empty(); ++attempt) {
    if (isSymmetric ? addAimedGliders(collision, bodyCount_ / 2, random) && addMirrorImage(collision, random)
                    : addAimedGliders(collision, bodyCount_, random))
      return collision;
  }
  throw InputError("the gliders of this rule cannot be made to collide");
}

}  // namespace vklife
