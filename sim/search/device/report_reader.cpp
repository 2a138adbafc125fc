#include "sim/search/device/report_reader.hpp"

#include <algorithm>
#include <bit>
#include <utility>

#include "sim/gpu/errors.hpp"
#include "sim/search/settling.hpp"

namespace vklife {

soup_layout::Reports copyFirstReports(soup_layout::Reports reports, std::u32string& piece) {
  using soup_layout::kReportHeader;
  constexpr std::size_t kWords = 1 << 17;
  // Going from header to header is far quicker in the copy, which is in the processor's cache.
  piece.assign(reports.substr(0, kWords + kReportHeader + soup_layout::kLongestReport));
  std::size_t end = 0;
  while (end < std::min(kWords, piece.size())) {
    const std::uint32_t length = piece.at(end + kReportHeader - 1);
    end += kReportHeader + (length == soup_layout::kGaveUp ? 0 : length);
  }
  piece.resize(std::min(end, piece.size()));
  return reports.substr(end);
}

ReportReader::KnownCluster& ReportReader::clusterOf(std::u32string_view rows, ObjectClassifier& classifier) {
  if (const auto found = clusters_.find(rows); found != clusters_.end()) return found->second;
  Shape cells;
  for (std::int64_t y = 0; std::uint32_t row : rows) {
    for (; row != 0; row &= row - 1) cells.push_back({std::countr_zero(row), y});
    ++y;
  }
  const PlacedCluster placed = classifier.findPeriod(cells, kLongestPeriodAtDeadline);
  if (!placed.cluster) throw gpu::WrongKernel("the device reported a soup as settled that is not");
  KnownCluster cluster{{}, placed.cluster->objects.size()};
  for (const PeriodicCluster::Object& object : placed.cluster->objects) {
    Finds::value_type* const entry = objectOf(object.apgcode);
    if (cluster.kinds.empty() || cluster.kinds.back().object != entry) cluster.kinds.push_back({entry, 0});
    ++cluster.kinds.back().count;
  }
  return clusters_.emplace(rows, std::move(cluster)).first->second;
}

ReportReader::KnownCluster& ReportReader::smallClusterOf(std::uint32_t word, ObjectClassifier& classifier) {
  SmallCluster& small = smallCache_[word * 0x9E3779B9U >> (32 - kCacheBits)];
  if (small.word != word) {
    std::u32string rows;
    for (std::uint32_t rest = word & ~(1U << 31); rest != 0; rest >>= soup_layout::kSmallWidth)
      rows.push_back(rest % (1U << soup_layout::kSmallWidth));
    small = {word, &clusterOf(rows, classifier)};
  }
  return *small.cluster;
}

void ReportReader::sight(const Kind& kind, std::uint64_t soup, std::uint64_t objectsInSoup) {
  Sightings& sightings = kind.object->second;
  if (sightings.count == 0) sighted_.push_back(kind.object);
  sightings.record(soup, kind.count, objectsInSoup, detail_);
}

void ReportReader::count(std::uint64_t soup, std::u32string_view clusters, ObjectClassifier& classifier) {
  if (clusters.empty() && detail_ == Sightings::Detail::Cleanest) sight({nothingLeft_, 1}, soup, 1);
  inSoup_.clear();
  std::uint64_t objects = 0;
  while (!clusters.empty()) {
    const std::uint32_t first = clusters.front();
    const bool isSmall = first >> 31 != 0;
    const std::u32string_view rows = clusters.substr(1, isSmall ? 0 : first);
    clusters.remove_prefix(1 + rows.size());
    const KnownCluster& cluster = isSmall ? smallClusterOf(first, classifier) : clusterOf(rows, classifier);
    inSoup_.push_back(&cluster);
    objects += cluster.objectCount;
  }
  for (const KnownCluster* cluster : inSoup_) {
    for (const Kind& kind : cluster->kinds) sight(kind, soup, objects);
  }
}

Finds ReportReader::takeFinds() {
  Finds finds;
  for (Finds::value_type* object : sighted_) finds.emplace(object->first, std::exchange(object->second, {}));
  sighted_.clear();
  return finds;
}

ReportReader::Outcome ReportReader::read(soup_layout::Reports reports, ObjectClassifier& classifier,
                                         SoupScheduler& scheduler) {
  // This limits the memory to about 20 MB.
  constexpr std::size_t kMaxClusters = 30'000;
  if (clusters_.size() > kMaxClusters) *this = ReportReader(detail_);

  using Report = std::pair<std::uint64_t, std::u32string_view>;
  struct Block {
    SoupRange soups;
    std::vector<Report> settled{};
  };
  std::vector<Block> blocks;
  Outcome outcome;
  while (!reports.empty()) {
    const std::uint64_t soup = reports.at(0) | std::uint64_t{reports.at(1)} << 32;
    const std::uint32_t length = reports.at(2);
    reports.remove_prefix(soup_layout::kReportHeader);
    if (length == soup_layout::kGaveUp) {
      outcome.unsettled.push_back(soup);
      continue;
    }
    // Soups finish nearly in order, so these are from a few blocks.
    auto block = std::ranges::find_if(
        blocks, [&](const Block& one) { return one.soups.first <= soup && soup < one.soups.end; });
    if (block == blocks.end()) block = blocks.insert(block, {scheduler.blockOf(soup)});
    block->settled.emplace_back(soup, reports.substr(0, length));
    reports = reports.substr(length);
  }
  for (auto& [soups, settled] : blocks) {
    if (detail_ == Sightings::Detail::Occurrences) std::ranges::sort(settled, {}, &Report::first);
    for (const auto& [soup, clusters] : settled) count(soup, clusters, classifier);
    scheduler.record(soups.first, settled.size(), takeFinds());
    outcome.settledCount += settled.size();
  }
  return outcome;
}

}  // namespace vklife
