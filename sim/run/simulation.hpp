#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sim/engines/factory.hpp"
#include "sim/model/document.hpp"

namespace vklife {

// The start-up soup.
constexpr Size kDefaultSize{448, 336};
constexpr double kDefaultDensity = 0.1;

struct Filling {
  Rect region;
  Soup soup;
};

// The whole of a finite side, and `size` along an infinite one.
Rect soupRegion(const Topology& grid, Size size);

struct Seeding {
  std::vector<Click> clicks;
  Brush brush;
};

using Edit = std::variant<Filling, Seeding>;

// How a universe began: a document, and the edits made before its first step. A huge soup takes no memory.
struct Origin {
  Document document;
  std::vector<Edit> edits{};
};

// A finite grid for a pattern that has none, with room to grow.
struct Accommodation {
  Topology topology;
  // How far the pattern must move to be near the origin, where grids are.
  Point offset;

  std::string notice() const;
};
Accommodation accommodate(const std::optional<Rect>& bounds, Edges edges);

// A universe on an engine, and what users do to it. If a change throws, the universe is as it was.
class Simulation {
 public:
  // With no `engine`, the fastest that can run the universe. Only the cpu engine does without a device.
  Simulation(std::shared_ptr<gpu::Device> device, std::optional<EngineKind> engine, Tuning tuning,
             Origin origin);

  Engine& engine() { return *engine_; }
  EngineKind engineKind() const { return kind_; }
  const Tuning& tuning() const { return tuning_; }
  gpu::Device* device() const { return device_.get(); }
  Document document();
  // Counts the times that the cells were replaced, rather than stepped or seeded.
  std::uint64_t restarts() const { return restarts_; }

  // A new universe, on the engine last asked for if that can run it.
  void open(Origin origin);
  void forgetEngineChoice() { chosen_.reset(); }
  void reset();
  // Generation 0 of this rule and grid, with nothing but the filling.
  void restart(const std::optional<Filling>& filling);
  void forgetMetadata() { origin_.document.metadata = {}; }
  // Returns the device's seconds.
  double seed(std::span<const Point> cells, const Brush& brush);

  // These keep the generation, and the cells as far as they fit.
  void setRule(const Rule& rule);
  void setTopology(const Topology& topology);
  void setEngine(EngineKind kind);
  void setDevice(std::shared_ptr<gpu::Device> device);
  void setTuning(const Tuning& tuning);

  // What was decided for the user, or lost, since the last call.
  std::vector<std::string> takeNotices() { return std::exchange(notices_, {}); }

 private:
  EngineKind capableEngine(std::optional<EngineKind> wanted, const Topology& topology);
  void begin(EngineKind kind, Origin origin);
  void moveTo(EngineKind kind, std::shared_ptr<gpu::Device> device, const Rule& rule,
              const Topology& topology, Point offset = {});

  std::shared_ptr<gpu::Device> device_;
  std::optional<EngineKind> chosen_;
  EngineKind kind_ = EngineKind::Cpu;
  Tuning tuning_;
  Origin origin_;
  std::unique_ptr<Engine> engine_;
  std::uint64_t clicks_ = 0;
  std::uint64_t restarts_ = 0;
  std::vector<std::string> notices_;
};

}  // namespace vklife
