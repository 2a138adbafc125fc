#include "sim/search/device/soup_kernel.hpp"

#include <algorithm>
#include <utility>

#include "sim/base/background_task.hpp"
#include "sim/census/clusters.hpp"
#include "sim/engines/gpu_common/rule_shader.hpp"
#include "sim/engines/gpu_common/shader_types.hpp"
#include "sim/search/settling.hpp"

namespace vklife {
namespace {

using namespace soup_layout;

constexpr std::uint32_t kLanes = 32;
// An arena has a layer for even rounds, one for odd rounds, and one for a snapshot or the envelope.
constexpr std::uint64_t kArenaBytes = std::uint64_t{3} * kArenaSide * kArenaSide / 8;
constexpr std::uint32_t kSeedsPerSlot = 128;
constexpr std::uint64_t kReportWordsPerSlot = 2048;

// Teams do not need each other. But NVIDIA's compiler takes 128 registers unless a workgroup this large holds
// it to 64, and the teams that then fit on a multiprocessor are faster. Teams can share a workgroup
// only if each one's lanes are sure to rejoin after a branch.
std::uint32_t teamsPerGroup(const gpu::DeviceInfo& info, SoupKernel::Variant variant) {
  const bool shared =
      variant == SoupKernel::Variant::Subgroups && info.subgroupsReconverge && info.fusesLogicGreedily;
  return shared ? info.maxWorkgroupInvocations / kLanes : 1;
}

std::uint32_t slotCountFor(const gpu::DeviceInfo& info, std::uint32_t teams, std::uint64_t soups) {
  // This many teams fill a multiprocessor.
  const std::uint64_t resident = std::uint64_t{info.computeUnits} * (info.software() ? 4 : 32);
  const std::uint64_t fitting = std::min(info.maxBufferBytes, info.memoryBytes / 8) / kArenaBytes;
  return std::max(narrow(std::min({resident, fitting, soups})) / teams, 1U) * teams;
}

gpu::Buffer reportBuffer(gpu::Device& device, std::uint32_t slots) {
  return {device, "soup reports", 4 * (slots * kReportWordsPerSlot + kReportHeader + kLongestReport),
          gpu::Memory::Host};
}

}  // namespace

SoupKernel::Variant SoupKernel::fastestVariant(const gpu::DeviceInfo& info) {
  // With 32 lanes to a subgroup, Intel's GPUs have so few registers that the kernel would spill most of them.
  if (info.vendor == gpu::kIntel) return Variant::SharedMemory;
  const bool teamFitsSubgroup =
      info.narrowestSubgroup >= kLanes || (info.subgroupSizeControl && info.subgroupSize >= kLanes);
  return info.shuffles && info.ballots && info.reductions && teamFitsSubgroup ? Variant::Subgroups
                                                                              : Variant::SharedMemory;
}

gpu::KernelSpec SoupKernel::specOf(const Rule& rule, const gpu::DeviceInfo& info, Variant variant) {
  const bool oneSubgroup = variant == Variant::Subgroups;
  gpu::ShaderSpec shader = RuleShader(rule).specOf("soups/settle.comp", info);
  shader.defines.insert({{"ONE_SUBGROUP", oneSubgroup ? 1 : 0},
                         {"SUBGROUPS_RECONVERGE", oneSubgroup && info.subgroupsReconverge ? 1 : 0},
                         {"TEAMS_PER_GROUP", teamsPerGroup(info, variant)},
                         {"ACROSS_CORNERS", reachesAcrossCorners(rule.lifeLike().table()) ? 1 : 0},
                         {"ARENA_SIDE", kArenaSide},
                         {"SLOT_BYTES", kSlotBytes},
                         {"LONGEST_REPORT", kLongestReport},
                         {"SMALL_WIDTH", kSmallWidth},
                         {"LONGEST_PERIOD", kLongestPeriodAtDeadline},
                         {"BY_ADDRESS", info.buffersByAddress ? 1 : 0}});
  const std::uint32_t lanes = oneSubgroup ? std::max(kLanes, info.narrowestSubgroup) : 0;
  return {shader, {}, lanes, lanes == kLanes};
}

SoupKernel::SoupKernel(gpu::Device& device, Variant variant, const Rule& rule, const SoupSource& source,
                       std::uint64_t soups)
    : device_(device),
      kernel_(device.kernel(specOf(rule, device.info(), variant))),
      teamsPerGroup_(teamsPerGroup(device.info(), variant)),
      slotCount_(slotCountFor(device.info(), teamsPerGroup_, soups)),
      arenas_(device, "soup arenas", slotCount_ * kArenaBytes, gpu::Memory::Device, gpu::Access::ByAddress),
      slots_(device, "soup slots", std::uint64_t{slotCount_} * kSlotBytes, gpu::Memory::Device,
             gpu::Access::ByAddress),
      counters_(device, "soup counters", sizeof(Counters)),
      countersOnHost_(device, "soup counters", sizeof(Counters), gpu::Memory::Host),
      ring_(device, slotCount_ * kSeedsPerSlot, sharedCellsOf(source)),
      reports_{reportBuffer(device, slotCount_), reportBuffer(device, slotCount_)} {
  device.run("clear soup arenas", [&](gpu::Commands& commands) {
    commands.fill(arenas_, 0);
    commands.fill(slots_, 0);
  });
}

void SoupKernel::handOver(const OnReports& onReports) {
  if (wordsToHandOver_ > 0)
    onReports({reports_[1].mapped<char32_t>().data(), std::exchange(wordsToHandOver_, 0)});
}

bool SoupKernel::run(double dispatchSeconds, const SeedRing::NextBatch& nextBatch,
                     const OnReports& onReports) {
  ring_.fill(2 * slotCount_ + lastTaken_ + lastTaken_ / 8, nextBatch);
  const Constants constants{arenas_.address(), slots_.address(), ring_.first(), ring_.size(), steps_};
  BackgroundTask<> filling;
  const double seconds = device_.run("settle soups", [&](gpu::Commands& commands) {
    commands.fill(counters_, 0);
    commands.barrier();
    const gpu::Bindings bindings{
        {}, {&arenas_, &slots_, &ring_.cells(), &counters_, &ring_.seeds(), reports_.data()}};
    commands.dispatch({*kernel_, bindings, constants, {slotCount_ / teamsPerGroup_, 1}});
    commands.barrier();
    commands.copy(counters_, 0, countersOnHost_, 0, sizeof(Counters));
    commands.submit();
    // On the fastest devices, these two together take about as long as the dispatch.
    filling = BackgroundTask<>([&](const BackgroundTask<>::Context& context) {
      ring_.fill(4 * slotCount_ + 3 * lastTaken_, nextBatch, context.stopToken());
    });
    handOver(onReports);
  });
  // The ring usually has enough for the next dispatch already, so the device need not wait for the rest.
  filling.requestStop();
  filling.take();

  const Counters counters = countersOnHost_.mapped<Counters>().front();
  const std::uint32_t taken = std::min(counters.seedsTaken, constants.seedCount);
  mostWaiting_ = std::max(mostWaiting_, ring_.size());
  // The ring must hold the seeds of the running dispatch and of the next, so quick soups need short
  // dispatches.
  const double roomInRing = 0.4 * mostWaiting_ / std::max(taken, 1U);
  ring_.dropFirst(taken);
  lastTaken_ = taken;
  std::swap(reports_[0], reports_[1]);
  wordsToHandOver_ = std::min(counters.wordsWritten, narrow(reports_[1].mapped<char32_t>().size()));
  // lavapipe breaks out of a kernel's loops after 65,535 iterations in all.
  const double maxSteps = device_.info().software() ? 256 : 16384;
  const double fitting = steps_ * std::min({2.0, dispatchSeconds / seconds, roomInRing});
  steps_ = narrow(std::clamp<double>(fitting, kFewestSteps, maxSteps));

  if (counters.busySlots > 0 || ring_.size() > 0 || taken > 0) return true;
  handOver(onReports);
  return false;
}

}  // namespace vklife
