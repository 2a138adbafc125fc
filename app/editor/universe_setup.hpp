#pragma once

#include <functional>
#include <string_view>

#include "app/editor/playback.hpp"
#include "app/gallery/starts.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {

// The controls that change a tab's whole universe: its contents, rule, grid, engine, device and kernel.
class UniverseSetup {
 public:
  // Each random fill derives its own seed from `seed`.
  UniverseSetup(Tab& tab, Playback& playback, const gpu::Instance& instance, std::uint64_t seed)
      : tab_(tab), playback_(playback), instance_(instance), seed_(seed) {}

  void clear();
  double& soupDensity() { return soupDensity_; }
  // Fills the selection, or else starts again at generation 0 with everything filled.
  void fillRandomly();

  // A grid suffix changes the grid too.
  void setRule(std::string_view text);
  // These two change the rule. Unless the user has made the pattern, they also start again with cells that
  // suit it.
  void choosePreset(const NamedRule& preset);
  void surprise();
  // Converts the pattern to the same two-state rule with these markers.
  void setMarking(Marking marking);
  void setTopology(const Topology& topology);
  void setMetadata(Metadata metadata);
  void setEngine(EngineKind kind);
  void setDevice(const gpu::DeviceInfo& device);
  // Returns the tuning that was last asked for until the runner has answered, and then the one that runs.
  const Tuning& tuning() const { return tab_.answered() < lastTuning_ ? asked_ : tab_.status().tuning; }
  void setTuning(const Tuning& tuning);

 private:
  using RuleAndStart = std::optional<std::pair<Rule, Start>>;
  void showRule(const char* title, std::function<RuleAndStart(const ProgressCallback&)> choose);
  // `change` becomes one step to undo. It returns the cells that the camera is to fit, if any.
  void record(const char* name, std::function<std::optional<BigRect>(Session&)> change);

  Tab& tab_;
  Playback& playback_;
  const gpu::Instance& instance_;
  std::uint64_t seed_;
  std::uint64_t soups_ = 0;
  double soupDensity_ = kDefaultDensity;
  Tuning asked_;
  Ticket lastTuning_ = 0;
};

}  // namespace vklife
