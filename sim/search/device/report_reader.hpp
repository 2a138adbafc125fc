#pragma once

#include <array>
#include <cstdint>
#include <functional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "sim/census/classifier.hpp"
#include "sim/search/device/kernel_layout.hpp"
#include "sim/search/soup_scheduler.hpp"

namespace vklife {

// Copies the first half megabyte or so of whole reports to `piece`, and returns the rest.
soup_layout::Reports copyFirstReports(soup_layout::Reports reports, std::u32string& piece);

// Counts the clusters in the kernel's reports, for one thread. Soups leave the same few clusters over and
// over, so it splits and names each only the first time.
class ReportReader {
 public:
  struct Outcome {
    std::uint64_t settledCount = 0;
    std::vector<std::uint64_t> unsettled;
  };

  explicit ReportReader(Sightings::Detail detail) : detail_(detail) {}
  // A copy would point into the original.
  ReportReader(ReportReader&&) = default;
  ReportReader& operator=(ReportReader&&) = default;

  // Records the soups that have settled in the scheduler, and returns the numbers of the others.
  Outcome read(soup_layout::Reports reports, ObjectClassifier& classifier, SoupScheduler& scheduler);

 private:
  struct Kind {
    Finds::value_type* object;
    std::uint64_t count;
  };
  struct KnownCluster {
    std::vector<Kind> kinds;
    std::uint64_t objectCount = 0;
  };
  struct RowsHash : std::hash<std::u32string_view> {
    using is_transparent =
        void;  // NOLINT(readability-identifier-naming): the standard library looks for this name.
  };

  struct SmallCluster {
    std::uint32_t word = 0;
    KnownCluster* cluster = nullptr;
  };
  static constexpr int kCacheBits = 10;

  Finds::value_type* objectOf(const std::string& apgcode) { return &*objects_.try_emplace(apgcode).first; }
  KnownCluster& clusterOf(std::u32string_view rows, ObjectClassifier& classifier);
  KnownCluster& smallClusterOf(std::uint32_t word, ObjectClassifier& classifier);
  void count(std::uint64_t soup, std::u32string_view clusters, ObjectClassifier& classifier);
  void sight(const Kind& kind, std::uint64_t soup, std::uint64_t objectsInSoup);
  Finds takeFinds();

  Sightings::Detail detail_;
  // The sightings count only the block of soups that is being read.
  Finds objects_;
  Finds::value_type* nothingLeft_ = objectOf(kNothingLeft);
  std::vector<Finds::value_type*> sighted_;
  std::unordered_map<std::u32string, KnownCluster, RowsHash, std::equal_to<>> clusters_;
  // Most clusters are small, and this cache finds those several times as fast as the map.
  std::array<SmallCluster, 1 << kCacheBits> smallCache_{};
  std::vector<const KnownCluster*> inSoup_;
};

}  // namespace vklife
