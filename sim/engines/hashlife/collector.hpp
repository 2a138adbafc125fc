#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sim/tree/node_table.hpp"

namespace vklife::hashlife {

// Finds the nodes to keep, and then slides them together. No thread may use the table meanwhile.
class Collector {
 public:
  // It keeps the roots, their answers, and what those are made of. With `keepsAnswers` it also keeps the
  // answers of all that it keeps, which are the ones most likely to be wanted again.
  Collector(NodeTable& table, std::span<const NodeId> roots, bool keepsAnswers);

  // Returns what the kept nodes take, without the indexes.
  std::uint64_t bytes() const;
  // Every id changes, and renumbered() gives the new one.
  void compact(const RangeRunner& runRanges);
  NodeId renumbered(NodeId node) const;

 private:
  // A bit for each record. A kept record's new number is the count of those kept before it.
  class Marks {
   public:
    explicit Marks(std::uint32_t records) : bits_(records / 64 + 1) { bits_[0] = 1; }

    bool has(std::uint32_t record) const { return (bits_[record / 64] >> record % 64 & 1) != 0; }
    // Returns whether the mark is new.
    bool add(std::uint32_t record);
    void count();
    std::uint32_t total() const { return before_.back(); }
    std::uint32_t rankOf(std::uint32_t record) const;

   private:
    std::vector<std::uint64_t> bits_;
    std::vector<std::uint32_t> before_;
  };

  const Marks& marksOf(NodeId node) const { return (node & NodeTable::kLeafBit) != 0 ? leaves_ : branches_; }

  NodeTable& table_;
  Marks branches_;
  Marks leaves_;
};

}  // namespace vklife::hashlife
