#include "sim/lab/ladder.hpp"

#include <algorithm>
#include <array>

#include <fmt/format.h>

#include "sim/base/wording.hpp"

namespace vklife {
namespace {

constexpr std::array<Lesson, kTopRung> kLessons{{
    {"A thread for each cell",
     "The GPU starts a thread for every cell. Each reads nine bytes from one image and writes one to "
     "another, so no thread sees a half-finished generation. Threads run in subgroups (warps or waves), "
     "usually of 32 or 64 lanes, that do each instruction together.",
     "", ""},
    {"Branchless",
     "When the lanes of a subgroup disagree at an if, it runs one arm and then the other, with the remaining "
     "lanes idle. That is divergence. This rung replaces the ifs with arithmetic, so every lane does the "
     "same.",
     "No lane waits for another's arm now, and the code is shorter.",
     "The arms were short, and compilers often flatten such ifs by themselves. With workgroups this small, "
     "the time also goes on starting them, not on the code."},
    {"A better workgroup",
     "A workgroup of 4x4 fills half of a 32-lane subgroup. A multiprocessor also starts and holds only so "
     "many workgroups, so small ones leave it few threads to switch between while others wait for memory. "
     "That is low occupancy. 32x8 fills its subgroups, and each reads whole rows.",
     "Every lane has a cell, there are 16 times fewer workgroups to start, and more threads are ready while "
     "some wait.",
     "This device's subgroups are narrow, and starting a workgroup costs it little."},
    {"A shared tile",
     "Nine threads read each cell. Shared memory is a small, fast store for one workgroup. Here its threads "
     "load their cells and a border into it once, wait for each other at a barrier, and read their "
     "neighbours there.",
     "Each thread now makes about one read from the image, with its wrapping, in place of nine.",
     "The cache was already serving the repeated reads, while filling the tile and waiting at the barrier "
     "take time."},
    {"A bit for each cell",
     "Bandwidth is how many bytes memory delivers in a second. A cell needs one bit, not eight, so this rung "
     "moves an eighth of the bytes. A thread takes a word of 32 cells, and still counts neighbours one cell "
     "at a time.",
     "One load and one store now serve 32 cells, and so does the cost of starting a thread.",
     "Memory was not the limit, and picking out each bit takes as many instructions as reading a byte did."},
    {"Bitwise adders",
     "AND, OR and XOR work on all 32 bits of a word at once. Wired as the full adders of a circuit, they "
     "count the neighbours of 32 cells in about as many instructions as one cell took.",
     "A loop of hundreds of instructions has become about twenty.",
     "Arithmetic was not the limit: the time goes on loading the tile."},
    {"Several generations per pass",
     "With so little arithmetic left, the time goes on getting cells to and from memory. This rung runs four "
     "generations in the tile before it writes. Errors creep in from the tile's edge by one cell in each "
     "generation, so it needs a wider border, which is computed and thrown away.",
     "Loading and storing are shared among four generations, and a thread reuses the rows of its strip.",
     "The border and the barriers cost as much as the trips to memory did."},
    {"The packed engine",
     "vklife's own kernel keeps its rows in registers, which are faster than shared memory and need no "
     "barrier. Lanes pass their edge cells by subgroup shuffles, a pass runs about eight generations, and "
     "rows share their sums, so 32 cells take eight logic instructions.",
     "Almost every instruction that is left is the rule's own logic.",
     "It is shaped for large grids on a GPU with many registers."},
}};

Finding findingOnMemory(const Traffic& traffic) {
  constexpr double kLimiting = 0.6;
  constexpr double kNearing = 0.25;
  const char* why = "Memory is not the limit here.";
  if (traffic.share() >= kNearing) why = "Memory is a large part of the cost here.";
  if (traffic.share() >= kLimiting)
    why = "Memory is the limit here, so only moving fewer bytes can help much.";
  return {fmt::format("It moves {}/s, or {:.0f}% of the {}/s that a plain copy reaches.",
                      describeBytes(traffic.kernel), 100 * traffic.share(), describeBytes(traffic.copy)),
          why};
}

}  // namespace

const Lesson& lessonOf(std::size_t rung) { return kLessons.at(rung - 1); }

std::optional<std::size_t> rungOfFile(std::string_view file) {
  const auto* found = std::ranges::find(kRungFiles, file);
  return found != kRungFiles.end() ? std::optional(static_cast<std::size_t>(found - kRungFiles.begin()) + 1)
                                   : std::nullopt;
}

std::size_t rungOf(const Trial& trial) {
  return trial.engine == kLadderEngine ? trial.tuning.ladder.rung : kTopRung;
}

Size defaultLadderSize(const gpu::DeviceInfo& device) {
  std::int64_t side = device.software() ? 1024 : std::min(device.maxImageSide, 32768U);
  // Two grids of bytes and their checks should leave most of the memory free.
  while (side > 512 && static_cast<std::uint64_t>(16 * side * side) > device.memoryBytes) side /= 2;
  return {side, side};
}

Trial trialOfRung(std::size_t rung, Size size, const Tuning& tuning) {
  Trial trial{
      std::string(kLadderExperiment), rung < kTopRung ? kLadderEngine : kPackedEngine, size, {}, tuning};
  if (rung < kTopRung) trial.tuning.ladder.rung = rung;
  return trial;
}

std::vector<Finding> findingsOfRung(const Measurement& result, const Measurement* below) {
  const std::size_t rung = rungOf(result.trial);
  if (!result.verified)
    return {{fmt::format("Rung {} gives wrong cells, so its speed does not count.", rung), ""}};
  std::vector<Finding> findings;
  if (below != nullptr && below->verified) {
    const Lesson& lesson = lessonOf(rung);
    findings.push_back(comparisonOf(fmt::format("Rung {}", rung), result, fmt::format("rung {}", rung - 1),
                                    *below, {lesson.ifFaster, lesson.ifNotFaster, lesson.ifNotFaster}));
  }
  if (result.traffic) findings.push_back(findingOnMemory(*result.traffic));
  return findings;
}

}  // namespace vklife
