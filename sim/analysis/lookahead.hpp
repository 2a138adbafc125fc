#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "sim/engines/engine.hpp"

namespace vklife {

// The summaries of a universe's coming generations, from running it ahead and putting it back.
class Lookahead {
 public:
  // A generation's signature is a hash of this many populations, from its own on.
  static constexpr std::size_t kSignatureLength = 8;

  // Makes sure that the lookahead starts at the engine's generation and has the signature of the next one,
  // with this much detail if it has to run. It need not reach more than `most` ahead. Returns false if
  // cancelled.
  bool startAt(Engine& engine, Trace::Detail detail, std::uint64_t most, const Cancelled& cancelled);
  // The next lookahead starts anew, and is short.
  void discard();

  // Generations up to this far ahead have a signature.
  std::size_t reach() const { return trace_.generations.size() - present_ - kSignatureLength; }
  const Summary& summaryAt(std::size_t ahead) const { return trace_.generations[present_ + ahead]; }
  // Two generations with the same cells, wherever they are, have the same signature.
  std::uint64_t signatureAt(std::size_t ahead) const;
  Trace::Detail detail() const { return trace_.detail; }

 private:
  static constexpr std::uint64_t kShortest = 32;

  // The trace begins with this generation, and the engine's is at this index.
  Count first_;
  Trace trace_;
  std::size_t present_ = 0;
  std::uint64_t length_ = kShortest;
};

}  // namespace vklife
