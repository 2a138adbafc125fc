// What vklife offers to look at: scenes, presets' starts, surprising rules, and the window's own brush.
#include <set>

#include "app/gallery/surprise.hpp"
#include "assets/embedded.hpp"
#include "render/png.hpp"
#include "sim/base/wording.hpp"
#include "tests/support/desk.hpp"

namespace vklife::tests {
namespace {

TEST_CASE("Every scene has a picture of one size, and a speed and a palette that the window has") {
  CHECK(galleryScenes().size() >= 16);
  CHECK(embedded::galleryPictures().size() == galleryScenes().size());
  for (const GalleryScene& scene : galleryScenes()) {
    INFO(scene.name);
    const auto picture = std::ranges::find(embedded::galleryPictures(), std::string(scene.name) + ".png",
                                           &embedded::File::name);
    REQUIRE(picture != embedded::galleryPictures().end());
    CHECK(readPng(picture->bytes).size == glm::uvec2(480, 300));
    CHECK(std::ranges::count(speeds(), scene.speed) == 1);
    CHECK(colorSchemeNamed(scene.palette));
  }
}

TEST_CASE("The largest soup takes about half of a card's memory") {
  const TestDevice device;
  gpu::DeviceInfo card = device.get()->info();
  card.type = gpu::DeviceType::Discrete;
  card.memoryBytes = std::uint64_t{1} << 29;
  const auto ocean = std::ranges::find(galleryScenes(), Framing::Dive, &GalleryScene::framing);
  // 2^28 bytes hold 2^30 cells, twice over.
  CHECK(ocean->initialState(card, 1).document.topology.size == Size{32768, 32768});
}

TEST_CASE("Every preset's start is alive and changing after a while") {
  for (const NamedRule& preset : namedRules()) {
    INFO(preset.name);
    const Rule rule = parseRule(preset.notation).rule;
    const std::optional<Start> start = startOfPreset(rule);
    REQUIRE(start);
    const auto engine = createEngine(kCpuEngine, nullptr, rule, Topology::torus({128, 96}));
    applyEdit(start.value_or(Start()).editOn(engine->topology(), 1), *engine);
    engine->advance(20);
    const Summary before = engine->summarize(kEverywhere);
    engine->advance(4);
    CHECK(before.population > 0);
    CHECK(engine->summarize(kEverywhere) != before);
  }
}

TEST_CASE_METHOD(Desk, "A preset starts a soup again, and leaves the user's pattern alone") {
  const NamedRule& diamoeba = *std::ranges::find(namedRules(), "Diamoeba", &NamedRule::name);
  workspace.setup().choosePreset(diamoeba);
  CHECK(saved().cells.flatten() == glider());
  workspace.opener.openScene(galleryScenes().front());
  finishJobs();
  workspace.playback().toggleRunning();
  workspace.setup().choosePreset(diamoeba);
  finishJobs();
  CHECK_FALSE(workspace.tab().status().modified);
  const Document soup = saved();
  CHECK(soup.rule.name() == "B35678/S5678");
  CHECK(soup.topology == Topology::torus(kDefaultSize));
  CHECK(soup.cells.population() > 448 * 336 / 3);
}

TEST_CASE_METHOD(Desk, "A surprise runs in another tab than the user's pattern") {
  workspace.opener.surprise();
  waitUntil([&] { return workspace.tab().frame().rule != Rule() && workspace.tab().frame().generation > 0; });
  CHECK(workspace.tab().frame().summary.population > 0);
  workspace.tabs.turn(1);
  CHECK(saved().rule == Rule());
}

TEST_CASE("A surprising rule neither dies nor boils on another soup") {
  std::set<std::string> names;
  for (std::uint64_t seed = 1; seed <= 6; ++seed) {
    const Rule rule = surprisingRule(seed).value_or(Rule());
    INFO(rule.name());
    CHECK(names.insert(rule.name()).second);
    const auto engine = createEngine(kCpuEngine, nullptr, rule, Topology::torus({128, 128}));
    engine->fill(kEverywhere, {kSurpriseDensity, 99});
    engine->advance(300);
    const Pattern before = engine->read(kEverywhere);
    engine->advance(60);
    CHECK(before.population() < 128 * 128 / 2);
    engine->stamp(before, Blend::Xor);
    const Count changed = engine->summarize(kEverywhere).population;
    CHECK(changed > 128);
  }
}

TEST_CASE("Nearly every click of the window's brush lasts") {
  int lasting = 0;
  for (std::uint64_t click = 0; click < 60; ++click) {
    const auto engine = engineFor(kHashLifeEngine, nullptr, "B3/S23");
    engine->activate(std::array{Click{{}, click}}, kLastingBrush);
    engine->advance(500);
    lasting += engine->summarize(kEverywhere).population > 0 ? 1 : 0;
  }
  CHECK(lasting >= 57);
}

TEST_CASE("The time left is estimated only once there is something to go by") {
  CHECK(describeTimeLeft(0.25, 10) == "about 30 s left");
  CHECK(describeTimeLeft(0.01, 10) == "about 16 min left");
  CHECK(describeTimeLeft(0.5, 0.3).empty());
  CHECK(describeTimeLeft(0, 10).empty());
}

}  // namespace
}  // namespace vklife::tests
