#include <random>
#include <tuple>

#include "sim/base/errors.hpp"
#include "sim/engines/cell/cell_engine.hpp"
#include "sim/engines/circuits/circuit.hpp"
#include "sim/gpu/errors.hpp"
#include "tests/support/edited_kernel.hpp"
#include "tests/support/test_device.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests {
namespace {

TEST_CASE("Kernels that are neither held nor used are let go") {
  TestDevice device;
  const auto numbered = [&](std::uint32_t number) {
    return device.get()->kernel({{"tiles/view_shade.comp"}, {number}});
  };
  const auto held = numbered(0);
  const std::weak_ptr used = numbered(1);
  const std::weak_ptr idle = numbered(2);
  for (std::uint32_t number = 3; number < 60; ++number) {
    numbered(number);
    numbered(1);
    device.get()->run("nothing", [](gpu::Commands& /*commands*/) {});
  }
  CHECK(idle.expired());
  CHECK_FALSE(used.expired());
  CHECK(numbered(0) == held);
}

TEST_CASE("Validation reports a missing barrier, within a submission and across two", "[.validation]") {
  const bool across = GENERATE(false, true);
  const gpu::Instance instance({true});
  gpu::Device device(instance, gpu::bestDevice(instance.devices()));
  const gpu::Buffer a(device, "raced on purpose A", 1024);
  const gpu::Buffer b(device, "raced on purpose B", 1024);
  const auto kernel = device.kernel({{"race.comp", {}, {{"race.comp", R"(#version 450
      layout(binding = 2) readonly buffer From { uint from; };
      layout(binding = 3) writeonly buffer To { uint to; };
      void main() { to = from; })"}}}});
  device.run("race on purpose", [&](gpu::Commands& commands) {
    commands.dispatch({*kernel, gpu::Bindings().with(2, a).with(3, b), {}});
    if (across) commands.submit();
    commands.dispatch({*kernel, gpu::Bindings().with(2, b).with(3, a), {}});
  });
  CHECK(instance.validationMessages() > 0);
}

TEST_CASE("The best device is a real GPU, and any can be found by index or name") {
  std::vector<gpu::DeviceInfo> devices(3);
  for (std::size_t index = 0; index < devices.size(); ++index) devices[index].index = index;
  devices[0].name = "llvmpipe (LLVM 15)";
  devices[0].type = gpu::DeviceType::Software;
  devices[1].name = "Old card";
  devices[1].type = gpu::DeviceType::Discrete;
  devices[1].whyUnusable = "lacks Vulkan 1.1";
  devices[2].name = "Radeon 780M";
  devices[2].type = gpu::DeviceType::Integrated;
  const auto indexOf = [&](std::string_view text) {
    return gpu::findDevice(devices, text).value_or(gpu::DeviceInfo{}).name;
  };

  CHECK(gpu::bestDevice(devices).index == 2);
  CHECK(indexOf("1") == "Old card");
  CHECK(indexOf("RADEON") == "Radeon 780M");
  CHECK(indexOf("780") == "Radeon 780M");
  CHECK(indexOf("lavapipe") == "llvmpipe (LLVM 15)");
  CHECK_FALSE(gpu::findDevice(devices, "7"));
  CHECK_THROWS_WITH(gpu::bestDevice(std::span(devices).subspan(1, 1)),
                    ContainsSubstring("Old card lacks Vulkan 1.1"));
}

TEST_CASE("The default device is the first card that a scheduler has listed") {
  using enum gpu::DeviceType;
  // Vulkan lists these out of PCI order, and one AMD card under two drivers.
  std::vector<gpu::DeviceInfo> all;
  for (const auto& [vendor, address, uuid] : {std::tuple(gpu::kNvidia, "0000:af:00.0", "GPU-60f2c95a-c564"),
                                              {gpu::kNvidia, "0000:3b:00.0", "GPU-dae76d0e-3414"},
                                              {gpu::kAmd, "0000:05:00.0", ""},
                                              {gpu::kAmd, "0000:05:00.0", ""},
                                              {gpu::kAmd, "0000:c1:00.0", "GPU-4b2c1a9f8d3e6f7a"}}) {
    gpu::DeviceInfo& card = all.emplace_back();
    card.index = all.size() - 1;
    card.type = Discrete;
    card.vendor = vendor;
    card.pciAddress = address;
    card.uuid = uuid;
  }
  const auto chosen = [&](const char* cuda, const char* rocr = "") {
    std::vector devices = all;
    gpu::applyVisibleDevices(devices, gpu::kNvidia, "CUDA_VISIBLE_DEVICES", cuda);
    gpu::applyVisibleDevices(devices, gpu::kAmd, "ROCR_VISIBLE_DEVICES", rocr);
    return gpu::defaultDevice(devices).index;
  };

  CHECK(chosen("0") == 1);
  CHECK(chosen("1") == 0);
  CHECK(chosen("0, 1,0") == 1);
  CHECK(chosen("GPU-DAE7,1") == 1);
  CHECK(chosen("", "0") == 2);
  CHECK(chosen("", "1") == 4);
  CHECK(chosen("", "GPU-4b2c1a9f8d3e6f7a") == 4);
  for (const char* none : {"", "-1", "NoDevFiles", "2,0", "GPU-4b2c"})
    CHECK_THROWS_WITH(chosen(none), ContainsSubstring("CUDA_VISIBLE_DEVICES leaves out"));
  all.emplace_back().index = 5;
  all.back().type = Software;
  CHECK(chosen("") == 5);
}

TEST_CASE("Work takes time even if its timestamps are equal") {
  const TestDevice device([](gpu::DeviceInfo& info) { info.secondsPerTick = 0; });
  const gpu::Buffer buffer(*device.get(), "filled", 1024);
  CHECK(device.get()->run("fill", [&](gpu::Commands& commands) { commands.fill(buffer, 0); }) > 0);
}

TEST_CASE("What a device cannot hold is refused with the reason") {
  TestDevice device([](gpu::DeviceInfo& info) {
    info.memoryBytes = 1 << 20;
    info.maxImageSide = 4096;
    info.maxWorkgroupInvocations = 128;
  });
  CHECK_THROWS_AS(engineFor(kPackedEngine, device.get(), "B3/S23:T8192"), gpu::OutOfMemory);
  CHECK_THROWS_WITH(engineFor(kCellEngine, device.get(), "B3/S23:T4097,1"), ContainsSubstring("4096"));
  CHECK_THROWS_WITH(engineFor(kCellEngine, device.get(), "B3/S23:T9", {{{}, {43, 3}}}),
                    ContainsSubstring("128"));
  CHECK_THROWS_AS(engineFor(kSparseEngine, device.get(), "B3/S23:S9"), InputError);
  CHECK(device.get()->allocatedBytes() == 0);
}

TEST_CASE("Allocations stop short of the device's limit on their number") {
  TestDevice device([](gpu::DeviceInfo& info) { info.maxAllocations = 30; });
  std::vector<gpu::Buffer> buffers;
  const auto allocate = [&](std::size_t count) {
    while (buffers.size() < count) buffers.emplace_back(*device.get(), "one of many", 64);
  };
  CHECK_THROWS_AS(allocate(30), gpu::OutOfMemory);
  buffers.clear();
  CHECK_NOTHROW(allocate(5));
}

TEST_CASE("A device without timestamps times its work by the clock") {
  TestDevice device([](gpu::DeviceInfo& info) { info.timestamps = false; });
  const gpu::Buffer buffer(*device.get(), "filled", 64);
  CHECK(device.get()->run("fill", [&](gpu::Commands& commands) { commands.fill(buffer, 1); }) > 0);
}

TEST_CASE("A kernel that does not compile names its line, and the old one goes on") {
  TestDevice device;
  const auto engine = engineFor(kCellEngine, device.get(), "B3/S23:T20,20");
  engine->write(glider());
  EditedShaders broken;
  broken.cell = {{"game_of_life.comp", "#version 450\nvoid main() {\n  oops;\n}\n"}};
  CHECK_THROWS_WITH(engine->configure({}, {}, broken), ContainsSubstring("game_of_life.comp:3"));
  engine->advance(4);
  CHECK(engine->read(kEverywhere) == glider({1, 1}));
}

TEST_CASE("Only subgroups that hold both live and dead cells diverge", "[subgroups]") {
  TestDevice device;
  const Topology grid = Topology::torus({128, 8});
  const Variant variant = GENERATE(from_range(kVariants));
  CellEngine engine(*device.get(), {}, grid, {{variant, {128, 1}}});
  engine.fill({-64, 0, 128, 1}, {1.0});
  engine.write(patternFromRows({"O"}, {5, 2}));
  const Summary before = engine.summarize(kEverywhere);

  const Divergence found = engine.countDivergence({grid.area().corner(), 0, 128, 8}).value_or(Divergence{});
  const std::uint32_t lanes = engine.kernel().lanes();
  CHECK(found.subgroups == 128 * 8 / lanes);
  CHECK(found.divergent == (variant == Variant::Divergent ? 1 : 0));
  CHECK(static_cast<std::uint64_t>(std::ranges::count(found.marks.texels, 1)) == found.divergent * lanes);
  CHECK(engine.summarize(kEverywhere) == before);
}

TEST_CASE("Divergence is counted at the edited kernel's own branches", "[subgroups]") {
  TestDevice device;
  const auto shareWith = [&](Variant variant, const gpu::ShaderFiles& edits) {
    CellEngine engine(*device.get(), {}, Topology::torus({131, 8}), {{variant, {64, 2}}}, {.cell = edits});
    const Divergence found = engine.countDivergence().value_or(Divergence{});
    CHECK(found.places.at(1).lane == 1);
    CHECK(found.places.at(1).subgroup == 0);
    CHECK(found.places.at(127).subgroup == 127 / engine.kernel().lanes());
    return found.share();
  };
  CHECK(shareWith(Variant::Uniform, {}) == 0);
  CHECK(shareWith(Variant::Uniform, shaderWithEdit(kCellKernelFile, "inOddWorkgroup()", "(at.x & 1) == 0")) ==
        1);
  CHECK(shareWith(Variant::Uniform, shaderWithEdit("cell/setup.glsl", "gl_WorkGroupID.x + gl_WorkGroupID.y",
                                                   "gl_GlobalInvocationID.x")) == 1);
  CHECK(shareWith(Variant::Branchless,
                  shaderWithEdit(kCellKernelFile,
                                 "bool alive =", "if /* ( */ (at.x % 2 == 0) cell += 0; bool alive =")) == 1);
}

TEST_CASE("An edited rung is run as it declares, or refused with the reason") {
  TestDevice device;
  const auto create = [&](std::size_t rung, const std::string& from, const std::string& to) {
    return engineFor(kLadderEngine, device.get(), "B3/S23:T128,70", {.ladder = {rung}},
                     {.ladder = shaderWithEdit(kRungFiles.at(rung - 1), from, to)});
  };
  for (const auto& engine : {create(3, "local_size_x = 32", "local_size_x = 7"),
                             create(7, "4;\nconst int kColumns = 30;\nconst int kRows = 56",
                                    "8;\nconst int kColumns = 30;\nconst int kRows = 16")}) {
    engine->write(glider());
    engine->advance(100);
    CHECK(engine->read(kEverywhere) == glider({25, 25}));
  }
  CHECK_THROWS_WITH(create(3, "local_size_y = 8", "local_size_y = 64"),
                    ContainsSubstring("32x64 does not fit"));
  CHECK_THROWS_WITH(create(5, "binding = 3", "binding = 4"), ContainsSubstring("bindings 2 and 3"));
  CHECK_THROWS_WITH(create(7, "kGenerations = 4", "kGenerations = 0"),
                    ContainsSubstring("kGenerations must be"));
}

TEST_CASE("A device without ballots says that it cannot count divergence") {
  TestDevice device([](gpu::DeviceInfo& info) { info.ballots = false; });
  CHECK_FALSE(CellEngine(*device.get(), {}, Topology::torus({8, 8}), {}).countDivergence());
}

TEST_CASE("Circuits compute their tables") {
  std::mt19937 random(3);
  for (const std::size_t inputs : {1U, 3U, 6U, 9U}) {
    TruthTable table{inputs, {}, {}};
    for (std::size_t index = 0; index < std::size_t{1} << inputs; ++index) {
      table.values[index] = random() % 2 == 0;
      table.possible[index] = true;
    }
    const Circuit circuit = synthesize(table);
    for (std::size_t index = 0; index < std::size_t{1} << inputs; ++index)
      REQUIRE(circuit.evaluate(index) == table.values[index]);
    if (inputs <= 3) CHECK(circuit.gates.size() == 1);
  }
}

TEST_CASE("MoltenVK's subgroups are trusted only on Apple's own GPUs") {
  constexpr std::uint32_t kApple = 0x106b;
  CHECK(gpu::reportsTrueSubgroups(true, kApple));
  CHECK_FALSE(gpu::reportsTrueSubgroups(true, gpu::kIntel));
  CHECK(gpu::reportsTrueSubgroups(false, gpu::kIntel));
}

}  // namespace
}  // namespace vklife::tests
