// The edits that put patterns in step with each other, and those that fill areas.
#include "sim/session/commands/selection.hpp"
#include "tests/support/workspace_fixture.hpp"

namespace vklife::tests {
namespace {

struct BuildingFixture : WorkspaceFixture {
  void perform(void (*command)(Session&)) const { workspace.tab().runner().ask(command); }
};

// A glider moves a cell down and to the right in four generations.
TEST_CASE_METHOD(BuildingFixture,
                 "The selection, or all but it, advances by itself, and the history replays that") {
  const Pattern both = united(glider(), glider({10, 0}));
  open(both, GENERATE(Topology{}, Topology::torus({40, 40})));
  tools().select({-2, -2, 8, 8});
  for (int step = 0; step < 4; ++step) perform(&commands::advanceInside);
  CHECK(saved().cells.flatten() == united(glider({1, 1}), glider({10, 0})));
  for (int step = 0; step < 8; ++step) perform(&commands::advanceOutside);
  const Document advanced = saved();
  CHECK(advanced.generation == 0);
  CHECK(advanced.cells.flatten() == united(glider({1, 1}), glider({12, 2})));

  workspace.playback().step(4);
  workspace.playback().goTo(0);
  CHECK(saved().cells.flatten() == advanced.cells.flatten());
  for (int step = 0; step < 14; ++step) workspace.playback().undo();
  CHECK(saved().cells.flatten() == both);
}

TEST_CASE_METHOD(BuildingFixture,
                 "Cells born across the selection's edge are dropped, as in Golly, with a notice") {
  open(patternFromRows({"OOO"}));
  tools().select({0, 0, 3, 2});
  perform(&commands::advanceInside);
  waitForMessage("Dropped 1 cell");
  CHECK(saved().cells.flatten() == patternFromRows({".O", ".O"}));
  workspace.playback().undo();
  tools().select({0, 1, 3, 2});
  perform(&commands::advanceOutside);
  CHECK(saved().cells.flatten() == patternFromRows({".O", ".O"}, {0, -1}));
}

TEST_CASE_METHOD(BuildingFixture,
                 "A floating paste is stepped, turned and nudged, and the clipboard keeps the original") {
  tools().select({0, 0, 3, 3});
  tools().paster().cut();
  tools().paster().paste();
  for (int step = 0; step < 8; ++step) tools().paster().moveInTime(1);
  tools().moveSelection({-1, 3});
  waitUntil([&] { return tools().preview(Point{1, 1}).outline == Rect{1, 5, 3, 3}; });
  tools().press({1, 1}, false);
  tools().paster().paste();
  tools().turn(turn::kFlipHorizontal);
  for (int step = 0; step < 4; ++step) tools().paster().moveInTime(1);
  tools().press({-9, -9}, false);
  CHECK(saved().cells.flatten() == united(glider({1, 5}), patternFromRows({".O.", "O..", "OOO"}, {-11, -9})));
}

TEST_CASE_METHOD(BuildingFixture, "Setting the generation changes no cell, and can be undone") {
  workspace.playback().step(4);
  finishJobs();
  workspace.playback().setGeneration(1000);
  workspace.playback().step(4);
  finishJobs();
  workspace.playback().reset();
  const Document set = saved();
  CHECK(set.generation == 1000);
  CHECK(set.cells.flatten() == glider({1, 1}));
  for (int step = 0; step < 3; ++step) workspace.playback().undo();
  CHECK(saved().generation == 4);

  workspace.setup().setRule("B0/S2");
  workspace.playback().setGeneration(5);
  waitForMessage("even number");
  tools().select({0, 0, 3, 3});
  perform(&commands::advanceOutside);
  waitForMessage("cannot run ahead");
}

TEST_CASE_METHOD(BuildingFixture, "A selection is inverted and counted") {
  tools().select({0, 0, 3, 2});
  perform(&commands::invertSelection);
  CHECK(saved().cells.flatten() == patternFromRows({"O.O", "OO.", "OOO"}));
  waitUntil([&] { return workspace.tab().frame().selectedPopulation == 4; });
}

TEST_CASE_METHOD(BuildingFixture,
                 "A flood fill stops at cells and at the selection, and refuses open space") {
  open(patternFromRows({".OOO.", "O...O", "O.O.O", "O...O", ".OOO."}));
  drag(Tool::Fill, {1, 1}, {1, 1});
  const Pattern disc = patternFromRows({".OOO.", "OOOOO", "OOOOO", "OOOOO", ".OOO."});
  CHECK(saved().cells.flatten() == disc);
  drag(Tool::Fill, {0, 0}, {0, 0});
  waitForMessage("not closed");
  tools().select({-1, 0, 3, 2});
  drag(Tool::Fill, {0, 0}, {0, 0});
  CHECK(saved().cells.flatten() == united(disc, patternFromRows({"OO", "O"}, {-1, 0})));
  tools().select({});
  drag(Tool::Fill, {2, 2}, {2, 2});
  CHECK(saved().cells.population() == 0);

  // Among hexagons, only one of the diagonals joins.
  open(patternFromRows({"O.O", ".O.", "O.O"}));
  workspace.setup().setRule("B2/S34H");
  drag(Tool::Fill, {1, 1}, {1, 1});
  CHECK(saved().cells.flatten() == patternFromRows({"..O", "...", "O.."}));
}

TEST_CASE_METHOD(BuildingFixture, "A paste is cut only by a grid that the user chose") {
  workspace.tab().runner().ask([](Session& session) {
    session.open({{{}, {}, Topology::torus({8, 8}), 0, {}}, {}, Purpose::Playground, true});
  });
  clipboard = "20o!";
  const auto paste = [&] {
    tools().paster().paste();
    tools().press({0, 0}, false);
    return saved();
  };
  const Document whole = paste();
  CHECK(whole.topology.unbounded());
  CHECK(whole.cells.population() == 20);
  workspace.playback().undo();
  CHECK(saved().topology == Topology::torus({8, 8}));
  workspace.setup().setTopology(Topology::torus({10, 10}));
  CHECK(paste().cells.population() == 10);
}

}  // namespace
}  // namespace vklife::tests
