#include "app/gallery/scenes.hpp"

#include <array>

#include "sim/engines/registry.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {
namespace {

using enum Framing;

// The grids are small enough for a software driver to run and draw at full speed.
// clang-format off
constexpr auto kScenes = std::to_array<GalleryScene>({
    {"gun", "Glider gun", "Two shuttles meet every 30 generations, and each meeting sends a glider on its way.",
     "B3/S23", {.pattern = "gosper-glider-gun"}, {20}, "neon", Still, {-24, -10, 72, 45}},
    {"breeder", "Breeder", "Thirty-eight cells lay machines that lay more cells. Watch the counter race to a trillion generations.",
     "B3/S23", {.pattern = "rileys-breeder"}, {60, Speed::Steps::Doubling}, "ember", Widen, {-80, -50, 160, 100}, 1'000'000'000'000},
    {"ocean", "The largest soup", "This is as large a soup as your card holds with ease. Turn the wheel to see how much more there is.",
     "B3/S23", {0.35}, {60}, "neon", Dive},
    {"bosco", "Bosco's bugs", "Each cell counts 120 neighbours. Hollow bugs crawl out of the noise, and bump into each other.",
     "R5,C0,M1,S34..58,B34..45,NM:T480,300", {0.5}, {30}, "lagoon"},
    {"wireworld", "WireWorld gates", "Electrons circle in clocks, and race along copper to gates that pass one on only if it comes alone.",
     "WireWorld", {.pattern = "wireworld-gates"}, {10}, "neon", Still, {-38, -25, 76, 50}},
    {"replicator", "Replicator", "Every pattern copies itself under this rule. The copies clash, cancel, and come back eightfold.",
     "B1357/S1357", {.pattern = "fredkin-replicator"}, {5}, "plain", Widen, {-40, -25, 80, 50}},
    {"acorn", "Acorn", "Seven cells take 5,206 generations to settle, and throw out 13 gliders on the way.",
     "B3/S23", {.pattern = "acorn"}, {60}, "ember", Still, {-128, -72, 224, 140}},
    {"brain", "Brian's Brain", "A cell fires once and then must rest, so nothing can stand still. Almost everything is a spaceship.",
     "/2/3:T320,200", {0.2}, {20}, "colorblind"},
    {"loops", "Langton's loops", "Each loop pushes out an arm and folds it into a daughter. Those that are walled in die, like coral.",
     "Langtons-Loops", {.pattern = "langtons-loop"}, {120}, "neon", Widen, {-48, -30, 96, 60}},
    {"spirals", "Spirals", "Waves of firing and rest wind themselves into spirals, as in some chemical reactions.",
     "2/234/5:T320,200", {0.12}, {20}, "ember"},
    {"spacefiller", "Spacefiller", "Four corners race apart at half the speed of light, and pave all between them with stripes.",
     "B3/S23", {.pattern = "spacefiller"}, {30}, "lagoon", Widen, {-120, -75, 240, 150}},
    {"day-and-night", "Day & Night", "Light and dark obey the same law here. Islands of each grow inside the other, and wear away.",
     "B3678/S34678:T320,200", {0.5}, {60}, "neon"},
    {"star-wars", "Star Wars", "Fixed stations trade streams of fire. Click to start a new battle.",
     "345/2/4:T320,200", {0.3}, {30}, "neon"},
    {"snowflake", "Snowflake", "On hexagons, a cell freezes if just one neighbour has. One seed grows six equal arms.",
     "B1/S0123456H", {1, 1}, {5}, "colorblind", Widen, {-16, -16, 32, 32}},
    {"ant", "Langton's ant", "An ant turns by the colour under it. After 10,000 steps of chaos, it builds a highway.",
     "Langtons-Ant", {.pattern = "langtons-ant"}, {1000}, "neon", Still, {-64, -40, 128, 80}, 13'000},
    {"rule-30", "Rule 30", "Each row follows from the one above. The left side keeps order, and the right passes for random.",
     "W30", {1, 1}, {30}, "paper", Widen, {-64, -6, 128, 80}},
    {"puffer", "Puffer train", "Two spaceships escort a burning engine, whose smoke goes on churning far behind it.",
     "B3/S23", {.pattern = "puffer-train"}, {60}, "neon", Widen, {-40, -50, 160, 100}},
    {"maze", "Maze", "A small blot grows outwards, and freezes into corridors behind its edge.",
     "B3/S12345:T240,150", {0.4, 16}, {20}, "lagoon"},
    {"waffle", "Waffle", "Each cell counts 224 neighbours. A solid blot bakes itself into a lattice.",
     "R7,C0,M1,S100..200,B75..170,NM:T480,300", {.pattern = "waffle"}, {10}, "ember"},
    {"bloomerang", "Bloomerang", "Cells take 22 generations to fade, so their fronts curl and bloom.",
     "234/34678/24:T320,200", {0.3}, {30}, "lagoon"},
});
// clang-format on

// Life takes two bits per cell. The rest of the memory is for checkpoints and for other programs.
Topology largestTorus(const gpu::DeviceInfo& device) {
  constexpr std::int64_t kSoftwareSide = 4096;
  // An integrated GPU reports memory that it shares with the whole system, and is slower too.
  const double bytes =
      static_cast<double>(device.memoryBytes) / (device.type == gpu::DeviceType::Discrete ? 2 : 16);
  const auto fits = [&](std::int64_t side) {
    const Topology torus = Topology::torus({side, side});
    return !device.software() && torus.size.area() / 4 <= bytes &&
           whyUnsupported(kPackedEngine, {}, torus, device).empty();
  };
  std::int64_t side = kSoftwareSide;
  while (fits(side + kSoftwareSide)) side += kSoftwareSide;
  return Topology::torus({side, side});
}

}  // namespace

InitialState GalleryScene::initialState(const gpu::DeviceInfo& device, std::uint64_t seed) const {
  ParsedRule parsed = parseRule(rule);
  const Topology grid = framing == Dive ? largestTorus(device) : parsed.topology.value_or(Topology{});
  return {{{}, std::move(parsed.rule), grid, 0, {std::string(title), "", {std::string(caption)}}},
          {start.editOn(grid, seed)},
          Purpose::Playground,
          true};
}

std::span<const GalleryScene> galleryScenes() { return kScenes; }

}  // namespace vklife
