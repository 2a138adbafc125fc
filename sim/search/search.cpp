#include "sim/search/search.hpp"

#include <algorithm>
#include <atomic>
#include <chrono>
#include <future>
#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/census/census.hpp"
#include "sim/search/chores.hpp"
#include "sim/search/ledger.hpp"
#include "sim/search/report_reader.hpp"
#include "sim/search/settling.hpp"
#include "sim/search/soup_kernel.hpp"

namespace vklife {

struct Search::Workshop {
  // Each thread has one of these.
  struct Bench {
    Sorter sorter;
    ReportReader reader{};
  };

  Workshop(Haul haul, SoupRange wanted, Means given)
      : rule(haul.rule),
        root(haul.root),
        layout(haul.symmetry.layout(root)),
        soupCount(wanted.size()),
        means(std::move(given)),
        ledger(std::move(haul), wanted) {}

  void direct();
  void searchOnCpu(Chores& chores);
  void searchOnDevice(Chores& chores);
  void settle(SoupRange soups, Chores& chores);

  Rule rule;
  std::string root;
  std::vector<Symmetry::Cell> layout;
  std::uint64_t soupCount;
  Means means;
  Ledger ledger;
  std::vector<Bench> benches;
  std::atomic<bool> stopping = false;
  std::shared_future<void> ended;
};

void Search::Workshop::settle(SoupRange soups, Chores& chores) {
  chores.add([this, soups](std::size_t thread) {
    Finds finds;
    for (std::uint64_t soup = soups.first; soup < soups.end; ++soup) {
      const auto apgcodes = objectsLeftBy(soupOf(soupBitsOf(root, soup), layout), benches[thread].sorter,
                                          [this] { return stopping.load(); });
      if (!apgcodes) return;
      for (const std::string& apgcode : *apgcodes) finds[apgcode].add(soup);
    }
    ledger.credit(soups.first, soups.size(), finds);
  });
}

void Search::Workshop::searchOnCpu(Chores& chores) {
  constexpr std::uint64_t kBlockSoups = 32;
  ledger.startClock();
  for (std::optional<SoupRange> block; !stopping && (block = ledger.openBlock(kBlockSoups));) {
    settle(*block, chores);
    chores.waitUntilAtMost(2 * benches.size());
  }
}

void Search::Workshop::searchOnDevice(Chores& chores) {
  SoupKernel kernel(*means.device, rule, root, layout, soupCount);
  ledger.startClock();
  // Small blocks show the first finds soon, and large ones cost less.
  std::uint64_t opened = 0;
  const auto nextBlock = [&] { return ledger.openBlock(std::min<std::uint64_t>(32 + 8 * opened++, 4096)); };
  const auto onReports = [&](soup_layout::Reports reports) {
    chores.add([this, &chores, reports = std::move(reports)](std::size_t thread) {
      auto& [sorter, reader] = benches[thread];
      if (stopping) return;
      for (const std::uint64_t soup : reader.read(reports, sorter, ledger)) settle({soup, soup + 1}, chores);
    });
  };
  while (!stopping && kernel.run(means.dispatchSeconds, nextBlock, onReports))
    chores.waitUntilAtMost(4 * benches.size());
}

void Search::Workshop::direct() {
  const Sorter sorter(rule);
  if (soupsExplode(layout, sorter)) {
    throw InputError(fmt::format(
        "the soups of {} explode: too many of them grow without settling for a search to be of use",
        rule.name()));
  }
  benches.assign(std::max(means.threads, 1U), {sorter});
  Chores chores(static_cast<unsigned>(benches.size()));
  try {
    if (means.device && SoupKernel::takes(layout)) {
      searchOnDevice(chores);
    } else {
      searchOnCpu(chores);
    }
    chores.waitUntilAtMost(0);
  } catch (...) {
    stopping = true;
    ledger.stopClock();
    throw;
  }
  ledger.stopClock();
}

Search::Search(Haul haul, SoupRange wanted, Means means) {
  if (const std::string why = whyNoObjects(haul.rule); !why.empty()) throw InputError(why);
  workshop_ = std::make_unique<Workshop>(std::move(haul), wanted, std::move(means));
  workshop_->ended = std::async(std::launch::async, &Workshop::direct, workshop_.get());
}

Search::~Search() { stop(); }

bool Search::waitFor(double seconds) {
  const std::shared_future<void> ended = workshop_->ended;
  if (ended.wait_for(std::chrono::duration<double>(seconds)) != std::future_status::ready) return false;
  ended.get();
  return true;
}

void Search::stop() {
  workshop_->stopping = true;
  std::shared_future(workshop_->ended).wait();
}

Haul Search::haul() const { return workshop_->ledger.haul(); }

}  // namespace vklife
