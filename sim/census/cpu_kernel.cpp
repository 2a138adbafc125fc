#include "sim/census/cpu_kernel.hpp"

#include <array>
#include <bit>
#include <cstdint>
#include <cstring>
#include <utility>
#include <vector>

namespace vklife {
namespace {

using Leaves = std::array<const LeafRow*, 4>;

class RememberingKernel {
 public:
  explicit RememberingKernel(hashlife::BaseCase kernel) : kernel_(std::move(kernel)) {}

  // Rules with objects have no B0, so the parity does not matter.
  void operator()(const Leaves& leaves, int generations, bool odd, LeafRow* middle) {
    if (entries_.empty()) entries_.resize(std::size_t{1} << kIndexBits);
    Entry& entry = entries_[hashOf(leaves, generations) >> (64 - kIndexBits)];
    bool known = entry.generations == generations;
    for (std::size_t i = 0; known && i < leaves.size(); ++i)
      known = std::memcmp(leaves[i], entry.leaves[i].data(), sizeof(Leaf)) == 0;
    if (!known) {
      for (std::size_t i = 0; i < leaves.size(); ++i)
        std::memcpy(entry.leaves[i].data(), leaves[i], sizeof(Leaf));
      entry.generations = generations;
      kernel_(leaves, generations, odd, entry.middle.data());
    }
    std::memcpy(middle, entry.middle.data(), sizeof(Leaf));
  }

 private:
  using Leaf = std::array<LeafRow, kLeafSide>;
  struct Entry {
    std::array<Leaf, 4> leaves;
    Leaf middle;
    int generations;
  };

  // This makes the table 2.6 MB.
  static constexpr int kIndexBits = 12;

  // Each leaf has a chain of its own, so that the multiplications overlap.
  static std::uint64_t hashOf(const Leaves& leaves, int generations) {
    constexpr std::uint64_t kGolden = 0x9E3779B97F4A7C15;
    std::array<std::uint64_t, 4> chains{};
    for (std::size_t row = 0; row < kLeafSide; row += 2) {
      for (std::size_t i = 0; i < leaves.size(); ++i) {
        std::uint64_t rows = 0;
        std::memcpy(&rows, leaves[i] + row, sizeof rows);
        chains[i] = (std::rotl(chains[i], 23) + rows) * kGolden;
      }
    }
    auto hash = static_cast<std::uint64_t>(generations);
    for (const std::uint64_t chain : chains) hash = (std::rotl(hash, 23) + chain) * kGolden;
    return hash;
  }

  hashlife::BaseCase kernel_;
  std::vector<Entry> entries_;
};

}  // namespace

hashlife::BaseCase cpuKernelOf(const Rule& rule) {
  return RememberingKernel(hashlife::baseCaseOf(rule, {1, 0}));
}

}  // namespace vklife
