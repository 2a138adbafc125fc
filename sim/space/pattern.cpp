#include "sim/space/pattern.hpp"

#include <algorithm>
#include <bit>
#include <span>
#include <utility>

namespace vklife {
namespace {

constexpr auto kRowsPerTile = static_cast<std::size_t>(kTileSize);

std::size_t planesFor(State state) { return static_cast<std::size_t>(std::bit_width(state)); }

// Missing planes equal planes of zeros.
bool sameCells(const Tile& a, const Tile& b) {
  const Tile::Plane zeros{};
  for (std::size_t p = 0; p < std::max(a.planes.size(), b.planes.size()); ++p) {
    if ((p < a.planes.size() ? a.planes[p] : zeros) != (p < b.planes.size() ? b.planes[p] : zeros)) {
      return false;
    }
  }
  return true;
}

std::uint64_t cellsInState(const Tile& tile, std::size_t y, State state) {
  std::uint64_t cells = ~std::uint64_t{0};
  for (std::size_t p = 0; p < tile.planes.size(); ++p) {
    cells &= (state >> p & 1) != 0 ? tile.planes[p][y] : ~tile.planes[p][y];
  }
  return cells;
}

// Joins the pieces of a run that crosses tiles.
class RunJoiner {
 public:
  explicit RunJoiner(const std::function<void(const Run&)>& visit) : visit_(visit) {}

  void addRow(Point corner, const Tile& tile, std::size_t y) {
    for (std::uint64_t left = tile.occupied(y); left != 0;) {
      const int x = std::countr_zero(left);
      const bool twoStates = tile.planes.size() == 1;
      const State state = twoStates ? State{1} : tile.get(static_cast<std::size_t>(x), y);
      const int length = std::countr_one((twoStates ? left : cellsInState(tile, y, state)) >> x);
      left &= ~bitSpan(x, length);
      const Point start = corner + Point{x, static_cast<std::int64_t>(y)};
      if (start != run_.start + Point{run_.length, 0} || state != run_.state) {
        flush();
        run_ = {start, 0, state};
      }
      run_.length += length;
    }
  }

  void flush() const {
    if (run_.length > 0) visit_(run_);
  }

 private:
  const std::function<void(const Run&)>& visit_;
  Run run_;
};

}  // namespace

bool Tile::empty() const {
  return std::ranges::all_of(planes, [](const Plane& plane) { return plane == Plane{}; });
}

std::uint64_t Tile::occupied(std::size_t y) const {
  std::uint64_t cells = 0;
  for (const Plane& plane : planes) cells |= plane[y];
  return cells;
}

State Tile::get(std::size_t x, std::size_t y) const {
  std::uint64_t state = 0;
  for (std::size_t p = 0; p < planes.size(); ++p) state |= (planes[p][y] >> x & 1) << p;
  return static_cast<State>(state);
}

std::size_t PointHash::operator()(Point point) const {
  // The hash must mix well, since tile corners are multiples of 64 and often lie on straight lines.
  std::uint64_t hash = static_cast<std::uint64_t>(point.x) * 0x9E3779B97F4A7C15;
  hash = (hash ^ hash >> 32) + static_cast<std::uint64_t>(point.y);
  hash *= 0xBF58476D1CE4E5B9;
  return hash ^ hash >> 32;
}

State Pattern::get(Point cell) const {
  const auto found = tiles_.find(tileCorner(cell));
  return found == tiles_.end() ? State{0} : found->second.get(withinTile(cell.x), withinTile(cell.y));
}

void Pattern::set(Point cell, State state) { setRun({cell, 1, state}); }

void Pattern::setRun(const Run& run) {
  const std::int64_t end = run.start.x + run.length;
  for (Point at = run.start; at.x < end;) {
    const Point corner = tileCorner(at);
    const std::int64_t count = std::min(end, corner.x + kTileSize) - at.x;
    const std::uint64_t cells = bitSpan(at.x - corner.x, count);
    at.x += count;
    if (run.state == 0 && !tiles_.contains(corner)) continue;
    Tile& tile = tileAt(corner, planesFor(run.state));
    for (std::size_t p = 0; p < tile.planes.size(); ++p) {
      std::uint64_t& row = tile.planes[p][withinTile(at.y)];
      row = (run.state >> p & 1) != 0 ? row | cells : row & ~cells;
    }
  }
}

void Pattern::setTile(Point corner, Tile tile) { tiles_.insert_or_assign(corner, std::move(tile)); }

Tile& Pattern::tileAt(Point corner, std::size_t planes) {
  Tile& tile = tiles_[corner];
  if (tile.planes.size() < planes) tile.planes.resize(planes);
  return tile;
}

void Pattern::overlay(Point corner, const Tile& tile) {
  const std::size_t right = withinTile(corner.x);
  const std::size_t down = withinTile(corner.y);
  // An unaligned tile overlaps up to four tiles. Only those that receive cells are created.
  for (const Point part :
       {Point{0, 0}, Point{kTileSize, 0}, Point{0, kTileSize}, Point{kTileSize, kTileSize}}) {
    if (part.x != 0 && right == 0) continue;
    const std::size_t first = part.y == 0 ? 0 : kRowsPerTile - down;
    const std::size_t end = part.y == 0 ? kRowsPerTile - down : kRowsPerTile;
    Tile* target = nullptr;
    for (std::size_t p = 0; p < tile.planes.size(); ++p) {
      for (std::size_t y = first; y < end; ++y) {
        const std::uint64_t row = tile.planes[p][y];
        const std::uint64_t cells = part.x == 0 ? row << right : row >> (kRowsPerTile - right);
        if (cells == 0) continue;
        if (target == nullptr) target = &tileAt(tileCorner(corner) + part, tile.planes.size());
        target->planes[p][(y + down) % kRowsPerTile] |= cells;
      }
    }
  }
}

std::uint64_t Pattern::population() const {
  std::uint64_t count = 0;
  for (const auto& [corner, tile] : tiles_) {
    for (std::size_t y = 0; y < kRowsPerTile; ++y) {
      // On baseline x86-64, popcount is a library call, so empty rows are worth skipping.
      if (const std::uint64_t cells = tile.occupied(y); cells != 0)
        count += static_cast<unsigned>(std::popcount(cells));
    }
  }
  return count;
}

std::optional<Rect> Pattern::bounds() const {
  Rect box;
  for (const auto& [corner, tile] : tiles_) {
    if (box.contains(tileBox(corner))) continue;
    std::uint64_t columns = 0;
    std::uint64_t rows = 0;
    for (std::size_t y = 0; y < kRowsPerTile; ++y) {
      const std::uint64_t cells = tile.occupied(y);
      columns |= cells;
      rows |= static_cast<std::uint64_t>(cells != 0) << y;
    }
    if (rows == 0) continue;
    const Point low{std::countr_zero(columns), std::countr_zero(rows)};
    const Point end{kTileSize - std::countl_zero(columns), kTileSize - std::countl_zero(rows)};
    box = boundingBoxOf(box, Rect::between(corner + low, corner + end));
  }
  return box.empty() ? std::nullopt : std::optional(box);
}

void Pattern::forEachRun(const std::function<void(const Run&)>& visit) const {
  using Placed = std::pair<Point, const Tile*>;
  std::vector<Placed> sorted;
  sorted.reserve(tiles_.size());
  for (const auto& [corner, tile] : tiles_) sorted.emplace_back(corner, &tile);
  std::ranges::sort(sorted, {}, [](const Placed& tile) { return std::pair(tile.first.y, tile.first.x); });

  RunJoiner runs(visit);
  for (auto band = sorted.begin(); band != sorted.end();) {
    const auto end =
        std::find_if(band, sorted.end(), [&](const Placed& tile) { return tile.first.y != band->first.y; });
    for (std::size_t y = 0; y < kRowsPerTile; ++y) {
      for (const auto& [corner, tile] : std::span(band, end)) runs.addRow(corner, *tile, y);
    }
    band = end;
  }
  runs.flush();
}

Pattern Pattern::translated(Point offset) const {
  Pattern moved;
  moved.reserveTiles(tiles_.size());
  for (const auto& [corner, tile] : tiles_) moved.overlay(corner + offset, tile);
  return moved;
}

void Pattern::crop(const Rect& region) {
  for (auto entry = tiles_.begin(); entry != tiles_.end();) {
    const Rect whole = tileBox(entry->first);
    const Rect kept = intersection(whole, region);
    if (!kept.empty() && kept != whole) {
      const std::uint64_t columns = bitSpan(kept.x - whole.x, kept.width);
      const std::uint64_t rows = bitSpan(kept.y - whole.y, kept.height);
      for (Tile::Plane& plane : entry->second.planes) {
        for (std::size_t y = 0; y < kRowsPerTile; ++y) plane[y] &= (rows >> y & 1) != 0 ? columns : 0;
      }
    }
    entry = kept.empty() ? tiles_.erase(entry) : std::next(entry);
  }
}

std::uint64_t Pattern::bytes() const {
  // An estimate of the hash table's node and bucket, and of the allocator's headers.
  constexpr std::uint64_t kOverheadBytes = 96;
  std::uint64_t total = 0;
  for (const auto& [corner, tile] : tiles_)
    total += kOverheadBytes + tile.planes.size() * sizeof(Tile::Plane);
  return total;
}

Pattern Pattern::mapped(const StateMap& map) const {
  if (map == kSameStates) return *this;
  Pattern result;
  forEachRun([&](const Run& run) { result.setRun({run.start, run.length, map[run.state]}); });
  return result;
}

void Pattern::limitStates(int states) {
  const auto highest = static_cast<State>(std::clamp(states - 1, 0, 255));
  for (auto& [corner, tile] : tiles_) {
    if (highest >> tile.planes.size() != 0) continue;
    for (std::size_t y = 0; y < kRowsPerTile; ++y) {
      // Compares 64 states with `highest` at once, from the lowest bit up.
      std::uint64_t above = 0;
      for (std::size_t p = 0; p < tile.planes.size(); ++p) {
        above = (highest >> p & 1) != 0 ? above & tile.planes[p][y] : above | tile.planes[p][y];
      }
      for (Tile::Plane& plane : tile.planes) plane[y] &= ~above;
    }
    tile.planes.resize(planesFor(highest));
  }
}

bool operator==(const Pattern& a, const Pattern& b) {
  const auto agrees = [](const Pattern& one, const Pattern& other) {
    return std::ranges::all_of(one.tiles_, [&](const auto& entry) {
      const auto found = other.tiles_.find(entry.first);
      return found == other.tiles_.end() ? entry.second.empty() : sameCells(entry.second, found->second);
    });
  };
  return agrees(a, b) && agrees(b, a);
}

}  // namespace vklife
