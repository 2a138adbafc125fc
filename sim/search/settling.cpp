#include "sim/search/settling.hpp"

#include "sim/census/settled.hpp"
#include "sim/search/replicators.hpp"

namespace vklife {
namespace {

using Codes = std::vector<std::string>;

constexpr std::uint64_t kLastDeadline = 4 * kFirstDeadline;
// These keep the worst soup to a few seconds. The kernel and ArenaRun give up far sooner, so they never
// settle a soup that these would have stopped.
constexpr std::uint64_t kMaxLeafSteps = 1'500'000;
constexpr std::size_t kMaxAwakeLeaves = 2500;
// HighLife's replicator has usually escaped by then. Larger soups are too costly to examine so often.
constexpr std::uint64_t kFirstLookForReplicator = 4608;
constexpr std::uint64_t kMaxCellsWithReplicator = 20'000;

void addCodes(Codes& codes, const std::vector<PlacedCluster>& clusters) {
  for (const PlacedCluster& placed : clusters) {
    for (const PeriodicCluster::Object& object : placed.cluster->objects) codes.push_back(object.apgcode);
  }
}

// Classifies a soup that has not settled by a deadline. If some cluster neither repeats nor grows steadily,
// or a ship has yet to hit something, this returns nothing so that the soup can run longer, unless it is the
// last chance.
std::optional<Codes> objectsAtDeadline(const ScratchPlane& plane,
                                       const std::vector<std::uint64_t>& populations, bool lastChance,
                                       ObjectClassifier& classifier, const CancelCallback& cancelled) {
  const std::string irregular(codeOfIrregularGrowth(populations));
  if (plane.population() > kMaxCellsClassified) return Codes{irregular};
  ClassifyBudget budget = budgetAtDeadline(cancelled);
  Codes codes;
  std::vector<PlacedCluster> periodic;
  bool grows = false;
  bool unclassified = false;
  for (const Shape& cluster : classifier.clustersAfter(plane.cells(), kLongestPeriodAtDeadline)) {
    const SeparatedClusters parts = classifier.classifyParts(cluster, budget);
    if (parts.growth) codes.push_back(parts.growth->apgcode);
    grows = grows || parts.growth;
    addCodes(codes, parts.periodic);
    periodic.insert(periodic.end(), parts.periodic.begin(), parts.periodic.end());
    unclassified = unclassified || !parts.aperiodic.empty();
    if ((unclassified && !lastChance) || cancelled()) return std::nullopt;
  }
  if (unclassified) {
    codes.push_back(irregular);
  } else if (!grows && !shipsStayClear(periodic, kLongestPeriodAtDeadline)) {
    if (!lastChance) return std::nullopt;
    codes.emplace_back(kPathological);
  }
  return codes;
}

}  // namespace

ClassifyBudget budgetAtDeadline(const CancelCallback& cancelled) {
  return {.longestPeriod = kLongestPeriodAtDeadline,
          .separationGenerations = 64,
          .growth = GrowthBudget::forSoups(),
          .cancelled = cancelled};
}

std::optional<Codes> objectsLeftBy(const Shape& soup, ObjectClassifier& classifier,
                                   const CancelCallback& cancelled) {
  ScratchPlane plane(classifier.kernel(), soup, kSettlingStep);
  std::vector<std::uint64_t> populations;
  std::size_t nextAttempt = 0;
  std::uint64_t nextLookForReplicator = kFirstLookForReplicator;
  for (std::uint64_t deadline = kFirstDeadline; !cancelled();) {
    plane.step();
    plane.step();
    populations.push_back(plane.population());
    if (const auto strides =
            populations.size() >= nextAttempt ? apparentPeriodOf(populations) : std::nullopt) {
      if (const auto settled = clustersIfSettled(plane.cells(), plane.generation(), *strides, classifier)) {
        Codes codes;
        addCodes(codes, settled->placed);
        return codes;
      }
      nextAttempt = populations.size() * 5 / 4;
    }
    if (plane.generation() >= nextLookForReplicator && plane.population() <= kMaxCellsWithReplicator) {
      if (const auto ash = ashBesideEscapedReplicator(boundsOf(soup), plane.cells(), classifier)) {
        Codes codes{std::string(kReplicator)};
        addCodes(codes, *ash);
        return codes;
      }
      nextLookForReplicator = plane.generation() * 5 / 4;
    }
    const bool outOfWork = plane.work() > kMaxLeafSteps || plane.awake() > kMaxAwakeLeaves;
    if (outOfWork || plane.generation() >= deadline) {
      if (auto codes = objectsAtDeadline(plane, populations, outOfWork || deadline == kLastDeadline,
                                         classifier, cancelled))
        return codes;
      deadline *= 2;
    }
  }
  return std::nullopt;
}

bool soupsExplode(const RandomSoups& soups, const ObjectClassifier& classifier) {
  // Each soup that explodes takes seconds, so even one in five would bring a search to a crawl.
  constexpr int kTried = 10;
  constexpr int kTooMany = 2;
  const std::uint64_t large = 6000 + soups.layout().size();
  // The verdict must not depend on the user's root.
  const RandomSoups samples("", soups.symmetry());
  int exploded = 0;
  for (int soup = 0; soup < kTried && exploded < kTooMany; ++soup) {
    ScratchPlane plane(classifier.kernel(), shapeOf(samples.startOf(static_cast<std::uint64_t>(soup))),
                       kSettlingStep);
    // Some rules explode slowly, so a soup that is already sizeable gets longer.
    const auto undecided = [&] {
      return plane.generation() < (plane.population() < large / 3 ? 12'000 : 24'000);
    };
    while (undecided() && plane.work() < 250'000 && plane.population() < large) plane.step();
    if (plane.population() >= large) ++exploded;
  }
  return exploded == kTooMany;
}

}  // namespace vklife
