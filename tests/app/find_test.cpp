// Finding the copies of a pattern, and replacing them, with no window and no device.

#include <algorithm>
#include <cstdint>
#include <random>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/census/shape.hpp"
#include "sim/formats/rule_search.hpp"
#include "sim/session/commands/find_and_replace.hpp"
#include "sim/session/commands/rule_and_grid.hpp"
#include "sim/session/commands/selection.hpp"
#include "sim/session/commands/step_and_undo.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/universes.hpp"

namespace vklife::tests::finding {
namespace {

using CellSet = std::set<std::pair<std::int64_t, std::int64_t>>;

Pattern rle(const std::string& body, Point corner = {}, const std::string& rule = "B3/S23") {
  const Pattern cells =
      clipOf(readClipboardText("x = 0, y = 0, rule = " + rule + "\n" + body + "!").document).cells;
  return cells.translated(corner - cells.bounds().value_or(Rect{}).corner());
}

Pattern after(const Pattern& cells, std::uint64_t generations, const Rule& rule = {},
              const Topology& grid = {}) {
  const auto engine = createEngine(kCpuEngine, nullptr, rule, grid);
  engine->write(cells);
  engine->advance(generations);
  return engine->read(kEverywhere);
}

Pattern movedBy(const Pattern& cells, const CellMap& map, const Topology& grid = {}) {
  Pattern moved;
  for (const Point cell : shapeOf(cells)) {
    if (const auto place = grid.resolve(map(cell))) moved.set(*place, cells.get(cell));
  }
  return moved;
}

// There are 8 of these among squares, and 12 among hexagons.
Point symmetry(std::size_t index, Point cell, bool hexagonal = false) {
  if (index % 2 == 1) std::swap(cell.x, cell.y);
  for (std::size_t step = 0; step < index / 2; ++step) cell = {(hexagonal ? cell.x : 0) - cell.y, cell.x};
  return cell;
}

CellSet setOf(const Pattern& cells) {
  CellSet set;
  for (const Point cell : shapeOf(cells)) set.emplace(cell.x, cell.y);
  return set;
}

Pattern patternOf(const SoughtPattern& sought, const FoundCopy& copy, const Topology& grid) {
  Pattern cells;
  for (const Point cell : cellsOnGrid(sought, copy, grid)) cells.set(cell, 1);
  return cells;
}

Clip clipOfCells(const Pattern& cells) { return {cells, cells.bounds().value_or(Rect{}), {}}; }

struct Searched {
  explicit Searched(const Pattern& cells, const Rule& rule = {}, const Topology& grid = {})
      : session(nullptr, kCpuEngine, {}, {{cells, rule, grid, 0, {}}}) {}

  SoughtPattern seek(const Pattern& cells) {
    return present(commands::seekClip(session, clipOfCells(cells), true));
  }
  SoughtPattern seek(const Rect& box) {
    commands::select(session, box);
    return present(commands::seekSelection(session));
  }
  std::vector<FoundCopy> find(const SoughtPattern& sought) {
    return present(commands::findCopies(session, sought)).copies;
  }
  template <typename What>
  std::size_t count(const What& what) {
    return find(seek(what)).size();
  }
  template <typename Value>
  static Value present(std::optional<Value> value) {
    if (!value) throw InputError("it was cancelled");
    return std::move(*value);
  }

  Session session;
};

struct Case {
  const char* rule;
  const char* object;
  std::uint64_t period;
  // These are the indices for symmetry() that the rule allows.
  std::vector<std::size_t> symmetries = {0, 1, 2, 3, 4, 5, 6, 7};
};

bool standsAloneByEngine(const Pattern& form, Point at, const Pattern& cells, const Rule& rule,
                         const Topology& grid) {
  for (const Point cell : shapeOf(form)) {
    for (int index = 0; index < 9; ++index) {
      const Point near = cell + Point{index % 3 - 1, index / 3 - 1};
      if (rule.hexagonal() && (index == 2 || index == 6)) continue;
      const auto place = grid.resolve(near + at);
      if ((place ? cells.get(*place) : 0) != form.get(near)) return false;
    }
  }
  if (rule.states() > 2) return true;
  const Pattern copy = movedBy(form, [&](Point cell) { return cell + at; }, grid);
  Pattern rest = cells;
  for (const Point cell : shapeOf(copy)) rest.set(cell, 0);
  return after(cells, 1, rule, grid) == united(after(copy, 1, rule, grid), after(rest, 1, rule, grid));
}

TEST_CASE("Find: the copies are those that brute force finds, on any grid") {
  const std::vector<Case> cases{
      {"B3/S23", "2o$2o", 1},
      {"B3/S23", "3o", 2},
      {"B3/S23", "bo$2bo$3o", 4},
      {"B3/S23", "2o$o$b3o$3bo", 1},
      {"B2/S34H", "2o", 2, {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}},
      {"/2/3", "2A$2B", 1},
      // Each cell copies the one to its left, so only a flip from top to bottom is allowed.
      {"left", "2o$o$b2o", 1, {0, 7}}};
  BlockTable copiesLeft;
  for (std::size_t block = 0; block < copiesLeft.size(); ++block) copiesLeft[block] = (block >> 5 & 1) != 0;
  std::mt19937 random(30);
  std::size_t total = 0;
  std::size_t acrossEdges = 0;
  for (const Case& test : cases) {
    const bool isLeft = std::string(test.rule) == "left";
    const Rule rule = isLeft ? Rule("left", copiesLeft, 2) : parseRule(test.rule).rule;
    const Pattern object = rle(test.object, {}, isLeft ? "B3/S23" : test.rule);
    std::vector<Pattern> forms;
    for (std::uint64_t phase = 0; phase < test.period; ++phase) {
      for (const std::size_t index : test.symmetries)
        forms.push_back(movedBy(after(object, phase, rule),
                                [&](Point cell) { return symmetry(index, cell, rule.hexagonal()); }));
    }
    for (const std::string suffix :
         {"", ":P24,20", ":T24,20", ":T24+5,20", ":K24*,20", ":C24,20", ":T0,20"}) {
      // A twist mirrors the cells, which these two rules do not allow.
      if ((suffix.starts_with(":K") || suffix.starts_with(":C")) && (isLeft || rule.hexagonal())) continue;
      INFO(test.rule << suffix << " " << test.object);
      const Topology grid = parseRule("B3/S23" + suffix).topology.value_or(Topology{});
      Pattern cells;
      for (int planted = 0; planted < 24; ++planted) {
        Point at{static_cast<std::int64_t>(random() % 24) - 12, 0};
        at.y = static_cast<std::int64_t>(random() % 20) - 10;
        // Some copies are aimed at the edges, where chance seldom puts any.
        if (planted == 13 || planted == 22) at.y = planted == 13 ? -10 : 9;
        if (planted == 16 || planted == 19) at.x = planted == 16 ? -12 : 11;
        const std::size_t turn = random() % 8;
        const Pattern what = planted % 3 == 0   ? rle("o")
                             : planted % 3 == 1 ? forms[random() % forms.size()]
                                                : Pattern();
        cells = united(
            cells,
            movedBy(
                what, [&](Point cell) { return symmetry(rule.hexagonal() ? 0 : turn, cell) + at; }, grid));
      }

      std::set<CellSet> expected;
      for (const Pattern& form : forms) {
        const Point first = shapeOf(form).front();
        for (const Point cell : shapeOf(cells)) {
          const Pattern copy = movedBy(form, [&](Point place) { return place - first + cell; }, grid);
          if (!expected.contains(setOf(copy)) && standsAloneByEngine(form, cell - first, cells, rule, grid))
            expected.insert(setOf(copy));
        }
      }
      Searched searched(cells, rule, grid);
      const SoughtPattern sought = searched.seek(object);
      std::multiset<CellSet> found;
      for (const FoundCopy& copy : searched.find(sought)) {
        found.insert(setOf(patternOf(sought, copy, grid)));
        if (boxesOnGrid(sought, copy, grid).size() > 1) ++acrossEdges;
      }
      CHECK(found == std::multiset(expected.begin(), expected.end()));
      total += expected.size();
    }
  }
  CHECK(total > 60);
  CHECK(acrossEdges > 5);
}

TEST_CASE("Find: a part of the grid that recurs has the same copies only if its surroundings do too") {
  std::mt19937 random(64);
  const Pattern block = rle("2o$2o");
  for (const std::int64_t gap : {0, 40}) {
    // The second pattern is wider than a leaf of the tree.
    const Pattern object = united(block, block.translated({gap, 0}));
    for (const Topology& grid : {Topology{}, Topology::torus({512, 384})}) {
      // Copies lie across the edges of the leaves, and a few are spoilt by a stray cell.
      std::multiset<CellSet> expected;
      Pattern cells;
      for (std::int64_t place = 0; place < 48; ++place) {
        const Point corner{place % 8 * 64 - 256, place / 8 * 64 - 192};
        for (const Point at : {Point{31, 0}, Point{63, 31}}) {
          const auto map = [&](Point cell) { return corner + at + (at.y == 0 ? cell : symmetry(1, cell)); };
          const Pattern copy = movedBy(object, map, grid);
          cells = united(cells, copy);
          if (random() % 12 == 0) {
            cells = united(cells, movedBy(rle("o", {gap + 2, 2}), map, grid));
          } else {
            expected.insert(setOf(copy));
          }
        }
      }
      Searched searched(cells, {}, grid);
      const SoughtPattern sought = searched.seek(object);
      std::multiset<CellSet> found;
      for (const FoundCopy& copy : searched.find(sought)) found.insert(setOf(patternOf(sought, copy, grid)));
      // Blocks that are 40 apart are 24 from those of the next copy, so they pair up in no other way.
      CHECK(found == expected);
    }
  }
}

TEST_CASE("Find: copies that are too many to list are still counted, and are not replaced") {
  // Each leaf of 8 x 8 cells has a block, and each level above it has four times as many.
  std::string macrocell = "[M2]\n**$**$\n";
  for (int level = 4; level <= 43; ++level)
    macrocell += fmt::format("{0} {1} {1} {1} {1}\n", level, level - 3);
  Session session(nullptr, kHashLifeEngine, {}, {readClipboardText(macrocell).document});
  const SoughtPattern block = Searched(Pattern()).seek(rle("2o$2o"));
  const CopySearch found = Searched::present(commands::findCopies(session, block));
  CHECK(found.count == Count(1) << 80);
  CHECK(found.copies.size() == kMaxListedCopies);
  CHECK_THROWS_AS(commands::replaceCopies(session, block, nullptr), InputError);
  CHECK(session.timeline().summarize().population == Count(1) << 82);
}

TEST_CASE("Replace: the replacement is run, turned and moved as each copy was") {
  std::mt19937 random(46);
  // Two gliders in convoy have no symmetry, so each copy is made in only one way.
  const Pattern convoy = united(glider(), after(glider({7, 1}), 1));
  for (const Topology& grid :
       {Topology{}, Topology::torus({120, 80}), Topology{Edges::KleinTopTwist, {120, 80}}}) {
    Clip replacement{soupOfStates(random, {100, 50, 5, 4}, 2), {99, 50, 7, 6}, {}};
    const Pattern laid =
        replacement.cells.translated(clipOfCells(convoy).box.middle() - replacement.box.middle());
    Pattern before;
    Pattern expected;
    for (std::int64_t place = 0; place < 6; ++place) {
      const std::size_t turn = random() % 8;
      const std::uint64_t phase = random() % 4;
      const auto map = [&](Point cell) {
        return symmetry(turn, cell - Point{4, 2}) + Point{place % 3 * 40 - 60, place / 3 * 40 - 40};
      };
      before = united(before, movedBy(after(convoy, phase), map, grid));
      expected = united(expected, movedBy(after(laid, phase), map, grid));
    }
    Searched searched(before, {}, grid);
    CHECK(commands::replaceCopies(searched.session, searched.seek(convoy), &replacement) == 6);
    CHECK(searched.session.read() == expected);
    CHECK(commands::undo(searched.session).step == "the replacement");
    CHECK(searched.session.read() == before);
    CHECK(commands::replaceCopies(searched.session, searched.seek(convoy), nullptr) == 6);
    CHECK(searched.session.read().population() == 0);
  }
}

TEST_CASE("Find: a copy is no part of a larger object, but may be near others") {
  const Pattern block = rle("2o$2o");
  CHECK(Searched(rle("2obo$2ob3o$6bo$2ob3o$bobo$bobo$2bo")).count(block) == 0);
  CHECK(Searched(rle("2o$2o$2b2o$2b2o")).count(block) == 0);
  CHECK(Searched(rle("2ob2o$2ob2o")).count(block) == 2);
  const Pattern trafficLight = rle("2b3o2$o5bo$o5bo$o5bo2$2b3o");
  CHECK(Searched(trafficLight).count(rle("3o")) == 4);
  const Pattern pulsar = rle(
      "2b3o3b3o2$o4bobo4bo$o4bobo4bo$o4bobo4bo$2b3o3b3o2$2b3o3b3o$o4bobo4bo$o4bobo4bo$o4bobo4bo2$2b3o3b3o");
  CHECK(Searched(pulsar).count(rle("3o")) == 0);
}

TEST_CASE("Find: a gun is found in any phase, beside its stream") {
  const Pattern gun = rle(
      "24bo$22bobo$12b2o6b2o12b2o$11bo3bo4b2o12b2o$2o8bo5bo3b2o$2o8bo3bob2o4bobo$10bo5bo7bo$11bo3bo$12b2o");
  Searched searched(after(movedBy(gun, [](Point cell) { return symmetry(3, cell); }), 60));
  const SoughtPattern sought = searched.seek(gun);
  CHECK(sought.period == 30);
  for (std::size_t phase = 0; phase < 30; ++phase, commands::step(searched.session, 1)) {
    const std::vector<FoundCopy> copies = searched.find(sought);
    REQUIRE(copies.size() == 1);
    CHECK(sought.forms[copies[0].form].generation == phase);
  }
}

TEST_CASE("Find: a marked rule is searched by its live cells, and keeps its markers") {
  const auto history = [](const char* body) { return rle(body, {}, "LifeHistory"); };
  Searched searched(history("BA.B3.C$3.B3.A$7.E"), parseRule("LifeHistory").rule);
  CHECK(searched.count(rle("3o")) == 1);
  const Clip cell = clipOfCells(rle("o"));
  const Clip blinker = clipOfCells(rle("o$o$o"));
  CHECK(commands::replaceCopies(searched.session, searched.seek(Rect{7, 0, 1, 3}), &cell) == 1);
  CHECK(searched.session.read() == history("BA.B3.D$3.B3.A$7.D"));
  CHECK(commands::replaceCopies(searched.session, searched.seek(Rect{7, 1, 1, 1}), &blinker) == 2);
  CHECK(searched.session.read() == history(".A$BA.B3.C$.A.B3.A$7.C").translated({0, -1}));
}

TEST_CASE("Replace: Super and Investigator are replaced as Life is, and keep a marker that is nearby") {
  const Clip boat = clipOfCells(rle("2o$obo$bo"));
  for (const char* name : {"LifeSuper", "LifeInvestigator"}) {
    INFO(name);
    Pattern marker;
    marker.set({10, 0}, 4);
    Searched searched(united(united(glider(), glider({20, 0})), marker), parseRule(name).rule);
    CHECK(commands::replaceCopies(searched.session, searched.seek(Rect{0, 0, 3, 3}), &boat) == 2);
    CHECK(searched.session.read() == united(united(boat.cells, boat.cells.translated({20, 0})), marker));
  }
}

TEST_CASE("Find: a part of a circuit is found within others, by its exact states") {
  const Rule rule = RuleSearch().parse("WireWorld").rule;
  const auto wires = [](const char* body) { return rle(body, {}, "WireWorld"); };
  // The second diode faces the other way, and the third holds an electron.
  Searched searched(wires("3.2C6.2C6.2C$4C.6C.7CA.3C$3.2C6.2C6.2C"), rule);
  const SoughtPattern diode = searched.seek(Rect{2, 0, 4, 3});
  CHECK_FALSE(diode.standsAlone);
  CHECK(searched.session.takeNotices().size() == 1);
  CHECK(searched.find(diode).size() == 2);
  CHECK(commands::replaceCopies(searched.session, diode, nullptr) == 2);
  CHECK(searched.session.read() == wires("19.2C$2C4.4C4.5CA.3C$19.2C"));
}

TEST_CASE("Find: a triangle is not taken for one that is upside down") {
  // Both pairs share an edge, and one is a mirror image of the other. The third pair shares only a corner.
  const Rule rule = parseRule("R1,C2,S0-12,B,NL").rule;
  Searched searched(united(united(rle("o$o", {0, 1}), rle("2o", {10, 0})), rle("o$o", {20, 0})), rule);
  CHECK(searched.count(Rect{0, 1, 1, 2}) == 2);
  CHECK(searched.count(Rect{20, 0, 1, 2}) == 1);
}

TEST_CASE("Replace: what cannot be done changes nothing") {
  const Pattern blocks = rle("2o2b2o2b2o$2o2b2o2b2o");
  Searched searched(blocks);
  Session& session = searched.session;
  CHECK_THROWS_WITH(searched.seek(Rect{50, 50, 5, 5}), "There are no live cells to search for.");
  Pattern line;
  line.setRun({{}, kMaxSoughtCells + 1, 1});
  CHECK_THROWS_AS(searched.seek(line), InputError);

  const SoughtPattern pair = searched.seek(Rect{0, 0, 6, 2});
  CHECK(searched.find(pair).size() == 2);
  const Clip dying{rle("AB", {}, "/2/3"), {0, 0, 2, 1}, parseRule("/2/3").rule};
  CHECK_THROWS_AS(commands::replaceCopies(session, pair, &dying), InputError);
  CHECK_FALSE(commands::replaceCopies(session, pair, nullptr, [](double /*fraction*/) { return false; }));
  CHECK(session.read() == blocks);

  CHECK(commands::replaceCopies(session, pair, nullptr) == 1);
  CHECK(session.takeNotices() == Notices{"Skipped 1 that shared cells with an earlier copy."});
  CHECK(session.read() == rle("2o$2o", {8, 0}));
  commands::setRule(session, parseRule("B36/S23"));
  CHECK_THROWS_AS(commands::findCopies(session, pair), InputError);
}

}  // namespace
}  // namespace vklife::tests::finding
