#include "app/gallery/surprise.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <functional>

#include "sim/rules/notation.hpp"
#include "sim/space/chance.hpp"

namespace vklife {
namespace {

// These are shares of the cells. Ash repeats after 60 generations, so what differs by then is still going on.
constexpr double kLeastActivity = 0.04;
// A soup that boils leaves no open space.
constexpr double kLeastOpenSpace = 0.3;

// A small torus for trying rules. Hundreds are tried for each that is found, and the reference engine, which
// is written to be plainly right, would take seconds over them.
class TrialSoup {
 public:
  TrialSoup(NeighborCounts counts, int states, std::uint64_t seed) : counts_(counts), states_(states) {
    const Chance chance = Chance::of(kSurpriseDensity, seed, 0);
    for (std::size_t y = 0; y < kSide; ++y)
      alive_[y] = occupied_[y] = chance.picksInRow({0, static_cast<std::int64_t>(y)}, kSide);
  }

  void advance(int generations) {
    for (; generations > 0; --generations) step();
  }

  // Returns the share of cells that are dead in one and not in the other.
  double differenceFrom(const TrialSoup& other) const {
    int differing = 0;
    for (std::size_t y = 0; y < kSide; ++y) differing += std::popcount(occupied_[y] ^ other.occupied_[y]);
    return static_cast<double>(differing) / (kSide * kSide);
  }

  // Returns the share of cells that have only dead cells within two steps.
  double openSpace() const {
    int open = 0;
    for (std::size_t y = 0; y < kSide; ++y) {
      std::uint64_t crowded = 0;
      for (std::size_t row = y; row < y + 5; ++row) crowded |= occupied_[row % kSide];
      for (int step = 0; step < 4; ++step) crowded |= std::rotl(crowded, 1);
      open += std::popcount(~crowded);
    }
    return static_cast<double>(open) / (kSide * kSide);
  }

 private:
  static constexpr std::size_t kSide = 64;
  static constexpr std::size_t kMostDyingStates = 8;
  // A row has a bit for each cell.
  using Rows = std::array<std::uint64_t, kSide>;

  // Entry n has the cells of the row that have n live neighbours.
  std::array<std::uint64_t, 9> neighborCountsOfRow(std::size_t y) const {
    const std::uint64_t above = alive_[(y + kSide - 1) % kSide];
    const std::uint64_t below = alive_[(y + 1) % kSide];
    std::array<std::uint64_t, 9> having{~std::uint64_t{0}};
    for (const std::uint64_t neighbor :
         {above, below, std::rotl(above, 1), std::rotr(above, 1), std::rotl(below, 1), std::rotr(below, 1),
          std::rotl(alive_[y], 1), std::rotr(alive_[y], 1)}) {
      for (std::size_t count = 8; count > 0; --count)
        having[count] = (having[count] & ~neighbor) | (having[count - 1] & neighbor);
      having[0] &= ~neighbor;
    }
    return having;
  }

  void step() {
    Rows next{};
    for (std::size_t y = 0; y < kSide; ++y) {
      const std::array<std::uint64_t, 9> having = neighborCountsOfRow(y);
      for (std::size_t count = 0; count < having.size(); ++count) {
        if ((counts_.birth >> count & 1U) != 0) next[y] |= having[count] & ~occupied_[y];
        if ((counts_.survival >> count & 1U) != 0) next[y] |= having[count] & alive_[y];
      }
    }
    // A cell is alive or dying for as long as it has been alive in one of the last few generations.
    const auto remembered = static_cast<std::size_t>(states_ - 1);
    if (age_ == 0) lately_[0] = alive_;
    lately_[++age_ % remembered] = alive_ = next;
    occupied_ = {};
    for (std::size_t back = 0; back < remembered; ++back)
      std::ranges::transform(occupied_, lately_[back], occupied_.begin(), std::bit_or());
  }

  NeighborCounts counts_;
  int states_;
  std::size_t age_ = 0;
  Rows alive_{};
  Rows occupied_{};
  std::array<Rows, kMostDyingStates + 1> lately_{};
};

// Several soups must agree, since one may be lucky.
bool staysLively(NeighborCounts counts, int states, std::uint64_t seed) {
  for (std::uint64_t number = 0; number < 4; ++number) {
    TrialSoup soup(counts, states, absorb(seed, number));
    for (const int generations : {40, 100, 200}) {
      soup.advance(generations);
      const TrialSoup before = soup;
      soup.advance(60);
      if (soup.differenceFrom(before) < kLeastActivity || soup.openSpace() < kLeastOpenSpace) return false;
    }
  }
  return true;
}

}  // namespace

std::optional<Rule> surprisingRule(std::uint64_t seed, const ProgressCallback& onProgress) {
  constexpr std::array kStates{2, 2, 2, 2, 3, 4, 6, 10};
  constexpr std::uint32_t kCounts = 0x1ff;
  // Births from no neighbour or one always explode.
  constexpr std::uint32_t kBirthCounts = 0x1fc;
  for (std::uint64_t attempt = 0; !onProgress || onProgress(0); ++attempt) {
    const std::uint64_t bits = absorb(absorb(0, seed), attempt);
    const NeighborCounts counts{static_cast<std::uint32_t>(bits) & kBirthCounts,
                                static_cast<std::uint32_t>(bits >> 16) & kCounts};
    // Few rules of two states pass, so each number of states gets a long turn.
    const int states = kStates[absorb(absorb(1, seed), attempt / 2000) % kStates.size()];
    if (staysLively(counts, states, bits)) return ruleFromCounts(counts, states);
  }
  return std::nullopt;
}

}  // namespace vklife
