#pragma once

#include <algorithm>
#include <array>
#include <cstdint>
#include <functional>
#include <vector>

namespace vklife {

// On a triangular lattice, the neighbourhood is upside down for cells whose x + y is odd. Both count from the
// grid's top left.
enum class Lattice : std::uint8_t { Square, Hexagonal, Triangular };

// The cells whose weighted sum decides a cell's fate. The centre is one of them.
struct WeightedNeighborhood {
  int range = 1;
  Lattice lattice = Lattice::Square;
  // This is asked only about offsets within the range.
  std::function<int(int dx, int dy)> weightAt;
  // A cell's weight is also multiplied by that of its state.
  std::vector<int> stateWeights{};
};

// A set of whole numbers.
struct Intervals {
  // Each interval starts at one edge, and stops short of the next. The edges rise.
  std::vector<std::int64_t> edges;

  bool contains(std::int64_t number) const {
    return (std::ranges::upper_bound(edges, number) - edges.begin()) % 2 != 0;
  }

  friend bool operator==(const Intervals&, const Intervals&) = default;
};

// Larger than Life and HROT: a cell lives or not by a sum over a wide neighbourhood. States above 1 are
// dying.
//
// No engine adds up the whole neighbourhood. A cell's sum differs from that of the cell stride() rows above
// it only where the weights change from row to row, which for a solid shape is along its upper and lower
// edges. Those places are the taps.
class RangeRule {
 public:
  static constexpr int kLongestRange = 500;

  struct Tap {
    int dx;
    int dy;
    int weight;

    friend bool operator==(const Tap&, const Tap&) = default;
  };
  // The sums at which a cell in state 0 is born, and at which one in state 1 survives.
  struct Outcomes {
    Intervals birth;
    Intervals survival;

    friend bool operator==(const Outcomes&, const Outcomes&) = default;
  };

  // Throws InputError for B0 with more than two states.
  RangeRule(const WeightedNeighborhood& neighborhood, const Outcomes& outcomes);

  int range() const { return range_; }
  Lattice lattice() const { return lattice_; }
  // There is one for each state, and state 0 has none.
  const std::vector<int>& stateWeights() const { return stateWeights_; }
  // Every sum lies between these, and every edge of the outcomes within one more than that.
  std::int64_t leastSum() const { return leastSum_; }
  std::int64_t mostSum() const { return mostSum_; }
  // Every cell within the range has a weight of 1.
  bool isBox() const { return isBox_; }

  // The stride is 1, or 2 if that needs fewer taps, as it does for a checkerboard.
  int stride() const { return stride_; }
  // A tap lies at most range() + stride() rows up.
  const std::vector<Tap>& taps(bool oddCell) const {
    return taps_[oddCell && lattice_ == Lattice::Triangular ? 1 : 0];
  }

  // Empty space stays empty under these. B0 is run as LifeLike::tableAt describes.
  const Outcomes& outcomesAt(std::uint64_t generation) const { return phases_[generation % 2]; }
  bool alternates() const { return phases_[0] != phases_[1]; }

  friend bool operator==(const RangeRule&, const RangeRule&) = default;

 private:
  int range_;
  Lattice lattice_;
  std::vector<int> stateWeights_;
  std::int64_t leastSum_ = 0;
  std::int64_t mostSum_ = 0;
  bool isBox_ = true;
  int stride_ = 1;
  std::array<std::vector<Tap>, 2> taps_;
  std::array<Outcomes, 2> phases_;
};

}  // namespace vklife
