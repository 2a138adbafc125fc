#include "sim/search/device/soup_kernel_check.hpp"

#include <cstdint>
#include <stdexcept>
#include <vector>

#include "sim/gpu/errors.hpp"
#include "sim/search/device/report_reader.hpp"
#include "sim/search/soup_counter.hpp"
#include "sim/search/soup_scheduler.hpp"

namespace vklife {
namespace {

bool kernelAgreesWithCpu(gpu::Device& device, SoupKernel::Variant variant, const Rule& rule,
                         ObjectClassifier& classifier) {
  // A wrong kernel may never finish. A correct one reports some soups long before this limit.
  constexpr int kMaxDispatches = 200;
  constexpr double kDispatchSeconds = 0.01;
  const std::uint64_t soups = device.info().software() ? 4 : 128;
  const SoupSource source = RandomSoups("check_");
  Haul expected{rule, source};
  SoupScheduler scheduler(expected, {0, soups});
  ReportReader reader(detailOf(source));
  std::uint64_t reported = 0;
  // With fewer slots than soups, the check also covers clearing an arena for the next.
  SoupKernel kernel(device, variant, rule, source, soups / 2);
  const auto nextSoup = [&](SeedBatch& batch) {
    makeSeeds(source, scheduler.openBlock(1).value_or(SoupRange()), batch);
  };
  const auto onReports = [&](soup_layout::Reports reports) {
    const ReportReader::Outcome outcome = reader.read(reports, classifier, scheduler);
    reported += outcome.settledCount + outcome.unsettled.size();
  };
  bool finished = false;
  try {
    for (int dispatch = 0; dispatch < kMaxDispatches && !finished; ++dispatch)
      finished = !kernel.run(kDispatchSeconds, nextSoup, onReports);
  } catch (const gpu::WrongKernel&) {
    return false;
  } catch (const std::out_of_range&) {
    // A report is cut short, or is of a soup that the kernel was not given.
    return false;
  }
  if (finished ? reported != soups : reported == 0) return false;

  // The soups that the kernel gave up on need no comparison, since a search runs those on the CPU.
  const Haul settled = scheduler.haul();
  SoupCounter counter(rule);
  for (const SoupRange range : settled.soups.ranges())
    counter.addFinds(expected.objects, expected.source, range, classifier, [] { return false; });
  return settled.objects == expected.objects;
}

}  // namespace

std::optional<SoupKernel::Variant> checkedSoupKernelVariant(gpu::Device& device, const Rule& rule,
                                                            ObjectClassifier& classifier) {
  const auto passes = [&](SoupKernel::Variant variant) {
    return device.checks().passes({SoupKernel::specOf(rule, device.info(), variant)}, rule.name(),
                                  [&] { return kernelAgreesWithCpu(device, variant, rule, classifier); });
  };
  const SoupKernel::Variant fastest = SoupKernel::fastestVariant(device.info());
  if (passes(fastest)) return fastest;
  constexpr SoupKernel::Variant kSafest = SoupKernel::Variant::SharedMemory;
  if (fastest != kSafest && passes(kSafest)) {
    device.checks().reportFailure("the soup kernel", "the search uses a slower one");
    return kSafest;
  }
  device.checks().reportFailure("the soup kernel", "the search runs on the CPU");
  return std::nullopt;
}

}  // namespace vklife
