#pragma once

#include <optional>

#include "sim/engines/engine.hpp"

namespace vklife {

// An engine's cells and generation, to go back to.
class SavedState {
 public:
  // A copy on the device is far quicker, but must not outlive the engine.
  enum class Place : std::uint8_t { Host, DeviceIfPossible };

  SavedState(Engine& engine, Place place);

  const Count& generation() const { return generation_; }
  void restore(Engine& engine) const;
  // Compares the engine's cells with these, moved by `shift`. The place must have been placeToCompare()'s.
  bool isHeldBy(Engine& engine, Point shift) const;
  static Place placeToCompare(const Engine& engine, Point shift);

 private:
  Count generation_;
  std::optional<Snapshot> snapshot_;
  Cells cells_;
};

}  // namespace vklife
