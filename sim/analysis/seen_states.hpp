#pragma once

#include <cstddef>
#include <unordered_map>
#include <vector>

#include "sim/analysis/shape_key.hpp"

namespace vklife {

// An earlier generation with the hash of the present one, once the cells are moved back.
struct Resemblance {
  Count generation;
  Point shift;
};

// Remembers the generations that it is shown, by their hashes. When it is full it forgets every other one, so
// a cycle of any length is still noticed, if a little late.
class SeenStates {
 public:
  // Each state takes about 150 bytes.
  static constexpr std::size_t kCapacity = std::size_t{1} << 20;

  explicit SeenStates(std::size_t capacity = kCapacity) : capacity_(capacity) {}

  // Remembers the engine's generation, which `summary` describes with a hash, and returns those like it,
  // latest first.
  std::vector<Resemblance> note(Engine& engine, const Summary& summary);
  // Remembers another generation of the engine's if its summary alone shows that it is like none, and returns
  // whether it did.
  bool noteIfUnlike(const Engine& engine, const Count& generation, const Summary& summary);

 private:
  struct SeenState {
    // This many states were shown before this one.
    std::uint64_t number;
    Count generation;
    std::uint64_t key;
    Point anchor;
  };

  void remember(const Count& generation, std::uint64_t hashKey, const ShapeKey& shape);
  void addAnchor(const SeenState& state);
  void thin();

  std::size_t capacity_;
  std::uint64_t shown_ = 0;
  // One in this many of the generations shown is kept, starting with the first.
  std::uint64_t spacing_ = 1;
  std::unordered_multimap<std::uint64_t, SeenState> byHash_;
  // This maps each shape key to the distinct places where it was seen.
  std::unordered_multimap<std::uint64_t, Point> anchors_;
};

}  // namespace vklife
