#pragma once

#include <functional>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "sim/lab/measurement.hpp"

// The kernel lab's experiments, for the window and for `bench --suite lab` alike.
namespace vklife {

enum class Experiment : std::uint8_t { Sweep, BranchCost, Compare };
inline constexpr std::array kExperiments{Experiment::Sweep, Experiment::BranchCost, Experiment::Compare};

std::string_view nameOf(Experiment experiment);

// Large enough to fill the device, and small enough for the cpu engine to verify at once.
Size defaultLabSize(const gpu::DeviceInfo& device);

// An experiment varies some of `base`, and keeps the rest.
std::vector<Trial> trialsOf(Experiment experiment, const Trial& base, const gpu::DeviceInfo& device);

// Times trials on one device, each repeat from the same soup, and verifies them against the cpu engine, or
// packed against cell.
class Lab {
 public:
  struct Hooks {
    // Asked between generations.
    std::function<bool()> cancelled = [] { return false; };
    // Whether something else has used the device since it was last asked. Such a repeat is taken again.
    std::function<bool()> disturbed = [] { return false; };
  };

  Lab(gpu::Device& device, Hooks hooks) : device_(device), hooks_(std::move(hooks)) {}

  // Nothing if it was cancelled.
  std::optional<Measurement> measure(const Trial& trial);

 private:
  struct Reference {
    Size size;
    Rule rule;
    Summary summary;
  };

  double timeOneRun(Engine& engine, const Trial& trial, std::uint64_t generations) const;
  double timeQuietRun(Engine& engine, const Trial& trial, std::uint64_t generations) const;
  Summary referenceFor(const Trial& trial);

  gpu::Device& device_;
  Hooks hooks_;
  std::optional<Reference> reference_;
  bool warm_ = false;
};

}  // namespace vklife
