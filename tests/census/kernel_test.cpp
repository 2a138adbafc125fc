#include <filesystem>
#include <string>
#include <vector>

#include "sim/search/device/report_reader.hpp"
#include "sim/search/device/seed_queue.hpp"
#include "sim/search/device/soup_kernel.hpp"
#include "tests/census/support.hpp"
#include "tests/support/scratch_folder.hpp"
#include "tests/support/test_device.hpp"

namespace vklife::tests {
namespace {

// Searches on the device, compares the census with the CPU's, and returns how many soups the device settled.
// The CPU runs whatever the device gives up on, so equal censuses alone would prove nothing.
std::uint64_t settledLikeCpu(const TestDevice& device, const Haul& empty, SoupRange soups,
                             double dispatchSeconds = Search::Resources().dispatchSeconds) {
  Search search(empty, soups,
                {.device = device.shared(),
                 .threads = CpuBudget::defaultThreads(),
                 .dispatchSeconds = dispatchSeconds,
                 .keepsSlowerDevice = true});
  while (!search.waitFor(1)) continue;
  CHECK(search.haul().soups.size() == soups.size());
  CHECK(search.haul().objects == searched(empty, soups, {nullptr, CpuBudget::defaultThreads()}).objects);
  return search.soupsSettledByDevice();
}

Haul emptyHaulOf(const char* ruleName, const std::vector<Shape>& patterns) {
  const Rule rule = parseRule(ruleName).rule;
  PatternList::Builder builder;
  for (const Shape& cells : patterns) builder.add({patternOf(cells), rule, {}, 0, {}});
  return {rule, builder.finish()};
}

// Runs the kernel alone on chosen cells, and returns nothing if it gives up.
std::optional<Counts> settledByKernel(gpu::Device& device, const Shape& cells) {
  const Haul empty = emptyHaulOf("B3/S23", {cells});
  SoupScheduler scheduler(empty, {0, 1});
  ObjectClassifier classifier(empty.rule);
  SoupKernel kernel(device, SoupKernel::fastestVariant(device.info()), empty.rule, empty.source, 1);
  const auto nextBatch = [&](SeedBatch& batch) {
    makeSeeds(empty.source, scheduler.openBlock(1).value_or(SoupRange()), batch);
  };
  const auto read = [&](soup_layout::Reports reports) {
    ReportReader(detailOf(empty.source)).read(reports, classifier, scheduler);
  };
  while (kernel.run(0.01, nextBatch, read)) continue;
  if (scheduler.haul().soups.size() == 0) return std::nullopt;
  return countsOf(scheduler.haul().objects);
}

TEST_CASE("The soup kernel follows ships out of the ash and back, or gives up") {
  const TestDevice device;
  const auto settled = [&](std::initializer_list<Shape> parts) {
    return settledByKernel(*device.get(), together(parts));
  };
  const auto gliderAt = [](std::int64_t x, std::int64_t y) { return shapeOf(glider({x, y})); };
  // This never sleeps, since its period does not divide a pass.
  const Shape aperiodic = shapeFrom(kPentadecathlon, {-60, 20});

  CHECK(settled({shapeFrom("2o!")}) == Counts{});
  CHECK(settled({shapeFrom(kPulsar, {18, 18}), shapeFrom("xq4_6frc", {-50, -50})}) ==
        Counts{{kPulsar, 1}, {"xq4_6frc", 1}});
  // The convoy is too long to be lifted as one.
  CHECK(settled({gliderAt(0, 0), gliderAt(15, 0), gliderAt(30, 0), gliderAt(45, 0)}) ==
        Counts{{"xq4_153", 4}});

  // These need more windows than a team has lanes.
  Shape crowd = gliderAt(170, -170);
  for (std::int64_t i = 0; i < 36; ++i)
    crowd = together({crowd, shapeFrom(kPentadecathlon, {i % 6 * 45 - 100, i / 6 * 45 - 100})});
  CHECK(settled({crowd}) == Counts{{kPentadecathlon, 36}, {"xq4_153", 1}});

  // The reference engine shows how these collisions end.
  const Shape returning = moved(shapeFrom("bo$o$3o!"), {160, 1});
  for (const Shape& target : {shapeFrom("xs4_33", {90, 90}), returning}) {
    const std::unique_ptr<Engine> reference = engineFor(kCpuEngine, nullptr, "B3/S23");
    reference->write(patternOf(together({gliderAt(0, 0), target})));
    reference->advance(720);
    const Shape ash = shapeOf(reference->read(kEverywhere));
    CHECK(settled({gliderAt(0, 0), target, aperiodic}) == ashOf(together({ash, aperiodic})));
    CHECK(settled({gliderAt(0, 0), target}) == ashOf(ash));
  }

  // A switch engine leaves the arena.
  CHECK(settled({shapeFrom("bobo$o$bo2bo$3b3o!"), shapeFrom("xs4_33", {8, -15})}) == std::nullopt);
}

TEST_CASE("The soup kernel settles other rules' ships and oscillators, whatever their periods") {
  const TestDevice device;
  struct Ship {
    const char* rule;
    const char* apgcode;
    const char* obstacle;
    std::int64_t period;
  };
  for (const Ship& ship :
       {Ship{"B3/S2-i34q", "xq5_27", "xs4_33", 5}, Ship{"B368/S245", "xq7_137", "xs4_252", 7}}) {
    CAPTURE(ship.rule);
    const Shape cells = shapeFrom(ship.apgcode);
    const Point shift = classify(cells, parseRule(ship.rule).rule, {.longestPeriod = 8}).shift;
    std::vector<Shape> patterns{{}, cells};
    // The ship is lifted on its way to the obstacle, and is put back in a different phase each time.
    for (std::int64_t periods = 100; periods < 100 + 2 * ship.period; periods += 2)
      patterns.push_back(together({cells, shapeFrom(ship.obstacle, {periods * shift.x, periods * shift.y})}));
    if (ship.period == 5) patterns.push_back(shapeFrom("xp160_3v"));
    const std::uint64_t fitting = patterns.size();
    // This is too wide for the kernel, which leaves it to the CPU.
    patterns.push_back(together({shapeFrom(ship.obstacle), shapeFrom(ship.obstacle, {600, 0})}));
    CHECK(settledLikeCpu(device, emptyHaulOf(ship.rule, patterns), {0, patterns.size()}) == fitting);
  }
}

TEST_CASE("A device's census of collisions is the CPU's") {
  // lavapipe has addresses too, though only NVIDIA's GPUs need them.
  const TestDevice device([](gpu::DeviceInfo& info) { info.buffersByAddress |= info.software(); });
  const bool slow = device.info().software();
  const Haul random{Rule(), Collisions(Rule(), {"xq4_153", 4, {}, "vklife_a"})};
  const SoupRange trials{0, slow ? 100U : 100'000U};
  CHECK(settledLikeCpu(device, random, trials) >= trials.size() * 99 / 100);
}

TEST_CASE("Seeds and their cells keep together as they go round the ring") {
  const TestDevice device;
  // These need several times the room that the ring has for seeds, and for cells.
  std::vector<Shape> patterns;
  for (std::int64_t number = 0; number < 300; ++number) {
    patterns.emplace_back();
    for (std::int64_t cell = 0; cell < number * number % 4001; ++cell)
      patterns.back().push_back({cell % 64, cell / 64});
  }
  const SoupSource source = emptyHaulOf("B3/S23", patterns).source;
  SoupScheduler scheduler({Rule(), source}, {0, patterns.size()});
  SeedQueue queue(source, scheduler, 2);
  SeedRing ring(*device.get(), 11, {});
  const std::span seeds = ring.seeds().mapped<soup_layout::Seed>();
  const std::span cells = ring.cells().mapped<std::uint32_t>();
  for (std::uint64_t number = 0; number < patterns.size(); ++number, ring.dropFirst(1)) {
    ring.fill(11, [&](SeedBatch& batch) { queue.replace(batch); });
    REQUIRE(ring.size() > 0);
    const soup_layout::Seed& seed = seeds[ring.first()];
    REQUIRE(seed.number == number);
    Shape found;
    for (std::uint32_t index = 0; index < seed.cellCount; ++index) {
      const std::uint32_t word = cells[(seed.firstCell + index) % cells.size()];
      found.push_back({word >> 8 & 4095, word >> 20});
    }
    REQUIRE(normalized(found) == patterns[number]);
  }
}

void checkAgainstCpu(const TestDevice& device, const char* rule, const char* symmetry,
                     double dispatchSeconds = Search::Resources().dispatchSeconds) {
  INFO(rule << ' ' << symmetry);
  const Haul empty{parseRule(rule).rule, RandomSoups("vklife_a", Symmetry(symmetry))};
  // These soup numbers need more than 32 bits.
  const std::uint64_t first = (std::uint64_t{1} << 32) - 2;
  const SoupRange soups{first, first + (device.info().software() ? 6 : 1000)};
  CHECK(settledLikeCpu(device, empty, soups, dispatchSeconds) >= soups.size() * 5 / 6);
}

TEST_CASE("A search leaves a device that is slower than the CPU, and keeps a faster one") {
  const TestDevice device;
  const bool slower = device.info().software();
  // These soups settle quickly, which suits a software driver.
  const Haul empty{parseRule(slower ? "B3/S2" : "B3/S23").rule, RandomSoups("vklife_a")};
  Search search(empty, {0, slower ? 3000U : 10'000'000U}, {device.shared(), slower ? 1U : 4U});
  while (!search.waitFor(1)) continue;
  CHECK(search.soupsSettledByDevice() > 0);
  CHECK(search.usesDevice() == !slower);
  CHECK(search.takeNotices().size() == (slower ? 1 : 0));
  if (slower) CHECK(search.haul().objects == searched(empty, {0, 3000}).objects);
}

// Searches a few soups with the kernel checks on, and compares the census with the CPU's.
struct CheckedSearch {
  CheckedSearch(const TestDevice& device, const gpu::Miscompilation& fault,
                const std::filesystem::path& verdicts = {}) {
    device.get()->checkKernels(verdicts, fault);
    const Haul empty{Rule(), RandomSoups("vklife_a")};
    const SoupRange soups{3, 5};
    Search search(empty, soups, {.device = device.shared(), .keepsSlowerDevice = true});
    while (!search.waitFor(1)) continue;
    CHECK(search.haul().objects == searched(empty, soups).objects);
    for (const std::string& notice : search.takeNotices()) notices += notice;
    settledByDevice = search.soupsSettledByDevice();
  }

  std::string notices;
  std::uint64_t settledByDevice;
};

TEST_CASE("A right soup kernel passes its check, which only the first search runs") {
  const ScratchFolder folder;
  for (const bool first : {true, false}) {
    const TestDevice device;
    const CheckedSearch search(device, {}, folder / "checks");
    CHECK(search.notices.empty());
    CHECK(search.settledByDevice == 2);
    CHECK((device.get()->checks().seconds() > 0) == first);
  }
}

TEST_CASE("A soup kernel that does nothing leaves the search to the CPU") {
  const CheckedSearch search(TestDevice(), {"soups/settle"});
  CHECK_THAT(search.notices, ContainsSubstring("the search runs on the CPU"));
  CHECK(search.settledByDevice == 0);
}

TEST_CASE("A soup kernel that is slightly wrong leaves the search to the CPU", "[thorough]") {
  // These lose the ships, lose a soup's report, and run other soups than those asked for.
  const auto [right, wrong] = GENERATE(table<const char*, const char*>(
      {{"for (uint ship = 0; ship < soup.shipCount;", "for (uint ship = 1; ship < soup.shipCount;"},
       {"bool report() {",
        "bool report() { if (SLOT.number.x == 1) { clearArena(); soup.phase = IDLE; return true; }"},
       {"((word & 31) ^ 7)", "((word & 31) ^ 6)"}}));
  INFO(wrong);
  const CheckedSearch search(TestDevice(), {"soups/settle", right, wrong});
  CHECK_THAT(search.notices, ContainsSubstring("the search runs on the CPU"));
  CHECK(search.settledByDevice == 0);
}

TEST_CASE("A soup kernel that is wrong with subgroups is replaced by one without them") {
  // A device with narrower subgroups can pose as one with these, since the broken kernel does nothing.
  const TestDevice device([](gpu::DeviceInfo& info) {
    if (SoupKernel::fastestVariant(info) == SoupKernel::Variant::Subgroups) return;
    info.shuffles = info.ballots = info.reductions = true;
    info.vendor = gpu::kAmd;
    info.narrowestSubgroup = 32;
    info.subgroupSizeControl = false;
  });
  const CheckedSearch search(device, {"soups/settle ONE_SUBGROUP=1"});
  CHECK_THAT(search.notices, ContainsSubstring("the search uses a slower one"));
  CHECK(search.settledByDevice == 2);
}

TEST_CASE("Teams share a workgroup only in a kernel that asks for its subgroups to reconverge") {
  gpu::DeviceInfo info = TestDevice().info();
  info.fusesLogicGreedily = true;
  info.subgroupsReconverge = GENERATE(true, false);
  const gpu::ShaderSpec shader = SoupKernel::specOf(Rule(), info, SoupKernel::Variant::Subgroups).shader;
  CHECK((shader.defines.at("TEAMS_PER_GROUP") > 1) == info.subgroupsReconverge);
  const std::vector<std::uint32_t> code = gpu::ShaderCompiler().compile(shader);
  // SPIR-V spells this as OpExecutionMode in three words: itself, the entry point, and the mode.
  constexpr std::uint32_t kOpExecutionMode = 3 << 16 | 16;
  constexpr std::uint32_t kSubgroupUniformControlFlow = 4421;
  bool asks = false;
  for (std::size_t word = 0; word + 2 < code.size(); ++word)
    asks |= code[word] == kOpExecutionMode && code[word + 2] == kSubgroupUniformControlFlow;
  CHECK(asks == info.subgroupsReconverge);
}

TEST_CASE("A device's census is the CPU's") {
  const TestDevice device;
  checkAgainstCpu(device, "B3/S23", "C1");
  // Every dispatch is then over its time, as on a machine that is very busy.
  checkAgainstCpu(device, "B3/S23", "C1", 1e-9);
}

TEST_CASE("A device's census is the CPU's in other rules and symmetries", "[thorough]") {
  const TestDevice device;
  checkAgainstCpu(device, "B3/S23", "D4_x1");
  checkAgainstCpu(device, "B2n3/S23-q", "C1");
  if (device.info().software()) return;
  for (const char* rule : {"B36/S23", "B368/S245", "B3/S2-i34q"}) checkAgainstCpu(device, rule, "C1");
  checkAgainstCpu(device, "B3/S23", "1x256");
  checkAgainstCpu(device, "B3678/S34678", "iC2_2");
  checkAgainstCpu(
      TestDevice([](gpu::DeviceInfo& info) { info.subgroupsReconverge = info.buffersByAddress = false; }),
      "B3/S23", "C1");
  checkAgainstCpu(TestDevice([](gpu::DeviceInfo& info) { info.shuffles = false; }), "B3/S23", "D2_+1");
}

}  // namespace
}  // namespace vklife::tests
