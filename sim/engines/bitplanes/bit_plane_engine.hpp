#pragma once

#include <array>
#include <memory>

#include "sim/engines/bitplanes/bit_plane_step.hpp"
#include "sim/engines/engine_info.hpp"
#include "sim/engines/gpu_common/grid_engine.hpp"

namespace vklife {

// The engine for range rules and most rule tables: plain bit planes, one generation per pass, on any
// finite grid. Before each generation, the margins are filled from across the edges.
class BitPlaneEngine final : public GridEngine {
 public:
  BitPlaneEngine(gpu::Device& device, const Rule& rule, const Topology& topology, const Tuning& tuning);

  void configure(const Rule& rule, const Tuning& tuning, const EditedShaders& edits) override;

 private:
  double prepareKernels(std::uint64_t generations) override;
  void simplifyKernels() override { setStep(rule(), true); }
  std::unique_ptr<Engine> createCheckEngine() const override;
  Topology checkGrid() const;
  void checkStep() const;
  void setStep(const Rule& rule, bool simplest);
  std::uint64_t recordStep(gpu::Commands& commands, std::uint64_t done,
                           std::uint64_t maxGenerations) override;
  std::vector<StoragePiece> pieces() const override;
  gpu::Bindings bindings() const;

  BitPlaneLayout layout_;
  std::array<gpu::Buffer, 2> buffers_;
  std::size_t current_ = 0;
  // Fills the margins. It is not needed if the grid's edges do not join, since the margins then stay dead.
  std::shared_ptr<const gpu::Kernel> marginKernel_;
  std::unique_ptr<BitPlaneStep> step_;
  bool simplest_ = false;
  std::optional<double> buildSeconds_;
};

// This engine has no name of its own: "packed" and "sparse" create it for the rules that they cannot run.
std::string whyNotBitPlaneEngine(const Rule& rule, const Topology& grid, const gpu::DeviceInfo* device);
std::unique_ptr<Engine> createBitPlaneEngine(const EngineArguments& arguments);

}  // namespace vklife
