#include "sim/engines/batcher.hpp"

#include <algorithm>

#include "sim/base/stopwatch.hpp"

namespace vklife {
namespace {

constexpr double kMostGrowth = 4;
// Even an empty universe, which takes no time, must not overflow its count of generations.
constexpr double kLargestBatch = 1 << 30;

}  // namespace

Work Batcher::advance(Engine& engine, std::uint64_t most, const Cancelled& cancelled) {
  const std::uint64_t stride = engine.stride();
  const std::uint64_t generations =
      std::min(most, std::max(static_cast<std::uint64_t>(size_) / stride, std::uint64_t{1}) * stride);
  const Stopwatch stopwatch;
  const std::uint64_t from = engine.generation();
  const Work work = engine.advance(generations, cancelled);
  const auto done = static_cast<double>(engine.generation() - from);
  size_ = std::min(
      {done * batchSeconds_ / stopwatch.seconds(), std::max(size_, done * kMostGrowth), kLargestBatch});
  return work;
}

}  // namespace vklife
