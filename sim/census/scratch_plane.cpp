#include "sim/census/scratch_plane.hpp"

#include <bit>
#include <utility>

namespace vklife {
namespace {

constexpr auto kSide = static_cast<std::int64_t>(kLeafSide);

// The processor's own instruction for this cannot be assumed, and this sum vectorises.
std::uint32_t populationOf(const std::array<LeafRow, kLeafSide>& rows) {
  std::uint32_t halves = 0;
  for (LeafRow row : rows) {
    row -= row >> 1 & 0x55555555;
    row = (row & 0x33333333) + (row >> 2 & 0x33333333);
    row = (row + (row >> 4)) & 0x0f0f0f0f;
    halves += (row + (row >> 8)) & 0x00ff00ff;
  }
  return (halves & 0xffff) + (halves >> 16);
}

}  // namespace

ScratchPlane::ScratchPlane(const hashlife::BaseCase& kernel, const Shape& cells, int stride)
    : kernel_(kernel), stride_(stride) {
  Place* place = nullptr;
  for (const Point cell : cells) {
    const Point index{cell.x >> kLeafLevel, cell.y >> kLeafLevel};
    if (place == nullptr || place->index != index) place = &placeAt(index);
    place->sides[0].cells[static_cast<std::size_t>(cell.y & (kSide - 1))] |= 1U << (cell.x & (kSide - 1));
    // The second step must compute these leaves even if the first leaves nothing.
    wake(*place, 0);
  }
  for (Place* filled : awake_[0]) store(*filled, 0, std::exchange(filled->sides[0].cells, {}));
}

ScratchPlane::Place& ScratchPlane::placeAt(Point index) {
  Place*& place = byIndex_[index];
  if (place == nullptr) place = &places_.emplace_back(Place{index});
  return *place;
}

const std::array<ScratchPlane::Place*, 4>& ScratchPlane::straddledBy(Place& place, std::size_t phase) {
  std::array<Place*, 4>& four = place.sides[phase].straddled;
  if (four[0] == nullptr) {
    const Point first = phase == 1 ? place.index : place.index - Point{1, 1};
    four = {&placeAt(first), &placeAt(first + Point{1, 0}), &placeAt(first + Point{0, 1}),
            &placeAt(first + Point{1, 1})};
  }
  return four;
}

void ScratchPlane::wake(Place& place, std::size_t phase) {
  if (!std::exchange(place.sides[phase].awake, true)) awake_[phase].push_back(&place);
}

void ScratchPlane::store(Place& place, std::size_t phase, const Leaf& cells) {
  Side& side = place.sides[phase];
  // Each reader covers a quarter of this leaf, and sees a step's distance beyond that.
  const auto seen = kLeafSide / 2 + static_cast<std::size_t>(stride_);
  LeafRow upper = 0;
  LeafRow lower = 0;
  for (std::size_t row = 0; row < seen; ++row) upper |= side.cells[row] ^ cells[row];
  for (std::size_t row = kLeafSide - seen; row < kLeafSide; ++row) lower |= side.cells[row] ^ cells[row];
  const std::size_t unseen = kLeafSide - seen;
  const std::array<LeafRow, 4> changes{upper << unseen, upper >> unseen, lower << unseen, lower >> unseen};
  for (std::size_t quarter = 0; quarter < changes.size(); ++quarter) {
    if (changes[quarter] != 0) wake(*straddledBy(place, phase)[quarter], 1 - phase);
  }
  side.cells = cells;
  for (std::size_t row = 0; row < kLeafSide; ++row) side.envelope[row] |= cells[row];
  populations_[phase] -= side.population;
  side.population = populationOf(cells);
  populations_[phase] += side.population;
}

void ScratchPlane::step() {
  const std::size_t from = std::exchange(phase_, 1 - phase_);
  for (Place* place : awake_[phase_]) {
    const auto [nw, ne, sw, se] = straddledBy(*place, phase_);
    Leaf cells;
    kernel_({nw->sides[from].cells.data(), ne->sides[from].cells.data(), sw->sides[from].cells.data(),
             se->sides[from].cells.data()},
            stride_, false, cells.data());
    place->sides[phase_].awake = false;
    if (cells != place->sides[phase_].cells) store(*place, phase_, cells);
  }
  work_ += awake_[phase_].size();
  awake_[phase_].clear();
  generation_ += static_cast<std::uint64_t>(stride_);
}

void ScratchPlane::collect(std::vector<Point>& cells, std::size_t phase, Leaf Side::* which) const {
  const std::int64_t offset = phase == 0 ? 0 : kSide / 2;
  for (const Place& place : places_) {
    const Leaf& rows = place.sides[phase].*which;
    if (rows == Leaf{}) continue;
    Point left{place.index.x * kSide + offset, place.index.y * kSide + offset};
    for (LeafRow row : rows) {
      for (; row != 0; row &= row - 1) cells.push_back(left + Point{std::countr_zero(row), 0});
      ++left.y;
    }
  }
}

Shape ScratchPlane::cells() const {
  std::vector<Point> cells;
  cells.reserve(population());
  collect(cells, phase_, &Side::cells);
  return shapeOf(std::move(cells));
}

Shape ScratchPlane::envelope() const {
  std::vector<Point> cells;
  collect(cells, 0, &Side::envelope);
  collect(cells, 1, &Side::envelope);
  return shapeOf(std::move(cells));
}

}  // namespace vklife
