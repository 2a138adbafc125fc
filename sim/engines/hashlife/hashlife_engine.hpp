#pragma once

#include <memory>
#include <optional>
#include <string>

#include "sim/engines/engine_info.hpp"
#include "sim/engines/hashlife/step_size.hpp"
#include "sim/engines/hashlife/stepper.hpp"
#include "sim/engines/leaf_engine.hpp"
#include "sim/tree/quadtree.hpp"

namespace vklife {

// The unbounded plane as a quadtree that memoizes the future of each square. It runs on the CPU, and its
// speed follows how regular the pattern is, not how large. worker.cpp explains how.
//
// A leaf is 32x32 cells in bit planes, and a branch takes 20 bytes: four 32-bit ids and its result. The base
// case runs 64x64 cells for up to 16 generations in vector registers (base_case.hpp). Any number of
// generations is one pass over the tree (step_plan.hpp), and the results for powers of two stay valid when
// the step size changes.
//
// All threads share one table without locks. When it reaches the memory budget it is compacted in place, even
// in the middle of a step, and if that frees too little the steps get shorter. On a pattern such as Gemini,
// most of the time goes on cache misses in the table of branches, which neither larger leaves nor wider
// vectors reduce.
class HashLifeEngine final : public LeafEngine {
 public:
  HashLifeEngine(const Rule& rule, const CpuBudget& budget)
      : HashLifeEngine(rule, budget, hashlife::baseCaseOf(rule, budget)) {}
  // The base case must be the rule's.
  HashLifeEngine(const Rule& rule, const CpuBudget& budget, hashlife::BaseCase baseCase);

  void configure(const Rule& rule, const Tuning& tuning, const EditedShaders& edits) override;
  Count stride() const override { return stepSize_.planned(); }
  Work runBatch(const Batch& batch, const CancelCallback& cancelled) override;
  void forgetSpeed() override { stepSize_ = {}; }
  void releaseCaches() override;
  std::string takeNotice() override { return std::exchange(notice_, {}); }

  std::optional<Pattern> readAtMost(const Rect& region, std::size_t maxTiles) override;
  Pattern read(const Rect& region) override { return cells().flatten(region); }
  std::optional<Cells> cellsAtMost(std::size_t /*maxTiles*/) override { return Cells(present()); }
  void stamp(const Pattern& pattern, Blend blend) override;
  void writeTree(const std::shared_ptr<const Quadtree>& tree) override;
  void fill(const Rect& region, const Soup& soup) override;
  void crop(const Rect& kept) override;
  double activate(std::span<const Click> clicks, const Brush& brush) override;

  Summary summarize(const Rect& region) override;
  std::optional<std::uint64_t> hash() override;
  View sample(const Viewport& viewport) override;
  View view(const Viewport& viewport) override { return sample(viewport); }

  const std::shared_ptr<const Quadtree>& present();
  const hashlife::BaseCase& baseCase() const { return baseCase_; }
  std::uint64_t collections() const { return tables_->stepper.collections(); }

 private:
  // The nodes and their remembered results, which are valid for one rule only.
  struct Tables {
    Tables(const Rule& rule, const hashlife::BaseCase& baseCase, const CpuBudget& budget);

    NodeTable table;
    hashlife::Stepper stepper;
  };

  Work compute(std::uint64_t generations, const CancelCallback& cancelled) override;
  void takeStep(const Count& maxGenerations, double stepSeconds, const CancelCallback& shouldPause);
  NodeTable& table() { return tables_->table; }
  void setTree(Tree tree);

  CpuBudget budget_;
  hashlife::BaseCase baseCase_;
  std::unique_ptr<Tables> tables_;
  Tree tree_;
  // Everything that reads the cells reads this copy, which is made when it is first wanted.
  std::shared_ptr<const Quadtree> present_;
  hashlife::StepSize stepSize_;
  // This counts from the last step that was completed, since one that thrashes is paused many times.
  std::uint64_t collectionsSinceStep_ = 0;
  bool warnedOfMemory_ = false;
  std::string notice_;
};

std::string whyNotHashLife(const Rule& rule, const Topology& grid, const gpu::DeviceInfo* device);
EngineInfo hashLifeEngineInfo();

}  // namespace vklife
