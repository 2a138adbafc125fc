#pragma once

#include <cstdint>

#include "sim/engines/engine.hpp"

namespace vklife {

// Advances in batches of about one length, between which the caller can draw, report or stop.
class Batcher {
 public:
  explicit Batcher(double batchSeconds) : batchSeconds_(batchSeconds) {}

  Work advance(Engine& engine, std::uint64_t most, const Cancelled& cancelled = {});
  // Call this when generations may have become slower.
  void forget() { size_ = 0; }

 private:
  double batchSeconds_;
  double size_ = 0;
};

}  // namespace vklife
