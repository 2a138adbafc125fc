#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "sim/census/sorter.hpp"

namespace vklife {

// A lull is a long spell of constant population that ends, as when a glider crosses the ash and then hits
// something. apgsearch may take a lull for the soup's end, and count the glider. A census that is to equal
// Catagolue's must do the same.
//
// shaders/soups/settle.comp notices the same lulls, and leaves their soups to the host.
class Lulls {
 public:
  static constexpr std::uint64_t kInterval = 12;

  explicit Lulls(std::uint64_t population) : population_(population) {}

  // Call it with the population after every kInterval generations.
  void note(std::uint64_t population);

  // Returns what apgsearch finds in the soup, if it stops within a lull.
  std::optional<Sorted> earlyEndOf(const Shape& soup, Sorter& sorter) const;

 private:
  struct Generations {
    std::uint64_t first;
    std::uint64_t end;
  };

  std::uint64_t population_;
  std::uint64_t intervals_ = 0;
  std::uint64_t quietIntervals_ = 0;
  std::vector<Generations> lulls_;
};

}  // namespace vklife
