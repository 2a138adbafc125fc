#include <algorithm>
#include <set>

#include "sim/base/errors.hpp"
#include "sim/search/replicators.hpp"
#include "sim/space/orientation.hpp"
#include "tests/census/support.hpp"

namespace vklife::tests {
namespace {

Counts ashOfSoup(const char* symmetry, std::uint64_t soup, const char* root = "vklife_a") {
  return ashOf(shapeOf(soupOf(root, soup, Symmetry(symmetry))));
}

TEST_CASE("A soup is the SHA-256 of its seed") {
  // sha256sum gives "abc1" a digest that begins db fc.
  Shape firstRow = shapeOf(soupOf("abc", 1, Symmetry()));
  std::erase_if(firstRow, [](Point cell) { return cell.y != -8; });
  CHECK(normalized(firstRow) == shapeFrom("2ob2ob8o!"));
}

TEST_CASE("Each symmetry has the group that its name says") {
  for (const std::string_view name : Symmetry::names()) {
    const Pattern soup = soupOf("groups", 0, Symmetry("i" + std::string(name)));
    int unchanged = 0;
    for (unsigned way = 0; way < 8; ++way) {
      const BoxTransform placing = BoxTransform::inPlace(soup.bounds().value_or(Rect()),
                                                         {(way & 1) != 0, (way & 2) != 0, (way & 4) != 0});
      if (normalized(shapeOf(placing.appliedTo(soup))) == normalized(shapeOf(soup))) ++unchanged;
    }
    // A single row is its own mirror image.
    CHECK(unchanged == (name == "1x256" ? 2 : name[1] == 'x' ? 1 : name[1] - '0'));
  }
  CHECK(Symmetry("G1") == Symmetry());
  CHECK_THROWS_AS(Symmetry("C3"), InputError);
  CHECK_THROWS_AS(Symmetry("iiii"), InputError);
}

TEST_CASE("Soups leave what apgsearch 5.43 finds in them") {
  CHECK(
      ashOfSoup("C1", 0) ==
      Counts{{"xp2_7", 2}, {"xq4_153", 5}, {"xs4_33", 10}, {"xs6_356", 2}, {"xs6_696", 2}, {"xs7_2596", 1}});
  CHECK(ashOfSoup("C1", 66333).at("yl144_1_16_afb5f3db909e60548f086e22ee3353ac") == 1);
}

TEST_CASE("Gliders that meet after a long spell of constant population are not counted") {
  // This is what Golly has after 2^20 generations. In each, apgsearch finds two gliders in place of two
  // blocks.
  CHECK(ashOfSoup("D2_+1", 94, "st_") ==
        Counts{{"xs4_33", 14}, {"xs5_253", 2}, {"xs6_356", 4}, {"xs6_696", 6}, {"xs7_2596", 6}});
  CHECK(ashOfSoup("D2_+1", 467) == Counts{{"xp2_7", 22},
                                          {"xq4_153", 8},
                                          {"xs4_33", 48},
                                          {"xs5_253", 10},
                                          {"xs6_356", 2},
                                          {"xs6_696", 20},
                                          {"xs7_2596", 4}});
}

TEST_CASE("A glider that apgsearch deletes too soon still has its collision") {
  // This is what Golly has after 20,000 generations. With AVX-512, apgsearch finds a second glider.
  CHECK(ashOfSoup("C1", 33563) ==
        Counts{{"xp2_7", 6}, {"xs4_33", 4}, {"xq4_153", 1}, {"xs4_252", 1}, {"xs5_253", 1}});
}

TEST_CASE("The R-pentomino and a switch engine leave what is published") {
  CHECK(ashOf(shapeOf(rPentomino())) == Counts{{"xs4_33", 8},
                                               {"xq4_153", 6},
                                               {"xs6_696", 4},
                                               {"xp2_7", 4},
                                               {"xs5_253", 1},
                                               {"xs7_2596", 1},
                                               {"xs6_356", 1}});
  const Counts engine = ashOf(together({shapeFrom("bobo$o$bo2bo$3b3o!"), shapeFrom("xs4_33", {8, -15})}));
  CHECK(engine.at("yl384_1_59_7aeb1999980c43b4945fb7fcdb023326") == 1);
}

TEST_CASE("A soup ends once a replicator has escaped from it, and not before") {
  ObjectClassifier classifier(parseRule("B36/S23").rule);
  const auto replicatorAt = [](std::int64_t distance) {
    return shapeFrom("2b3o$bo2bo$o3bo$o2bo$3o!", {distance, distance});
  };
  const auto blockAt = [](Point corner) { return shapeFrom("xs4_33", corner); };
  const auto hasEscaped = [&](std::initializer_list<Shape> parts) {
    return ashBesideEscapedReplicator({-8, -8, 16, 16}, together(parts), classifier).has_value();
  };
  CHECK(hasEscaped({replicatorAt(800), blockAt({100, 100}), shapeOf(glider({900, -900}))}));
  // An arena could still settle the first. A block may be the tail of a puffer, or may stop the replicator.
  CHECK_FALSE(hasEscaped({replicatorAt(600), shapeOf(glider({900, -900}))}));
  CHECK_FALSE(hasEscaped({replicatorAt(800), blockAt({600, 600})}));
  CHECK_FALSE(hasEscaped({replicatorAt(800), blockAt({2000, 2000})}));
  // A pi-heptomino is still active, but makes no copies.
  CHECK_FALSE(hasEscaped({shapeFrom("3o$obo$obo!", {800, 800})}));

  // The replicator's copies lie along the diagonal, which passes this block by.
  CHECK(objectsLeftBy(together({replicatorAt(0), blockAt({60, -60})}), classifier, [] { return false; }) ==
        std::vector<std::string>{"zz_REPLICATOR", "xs4_33"});
}

TEST_CASE("A haul is the same however its soups are divided") {
  const Haul empty{Rule(), RandomSoups("parts")};
  const SoupRange all{5, 205};
  const Haul whole = searched(empty, all, {nullptr, 3});
  Haul merged = searched(empty, all.shard(2, 3));
  merged.merge(searched(empty, all.shard(0, 3)));
  CHECK(merged.soups.ranges().size() == 2);
  CHECK_THROWS_WITH(merged.merge(whole), ContainsSubstring("overlap"));
  CHECK_THROWS_WITH(merged.merge({Rule(), RandomSoups("another")}), ContainsSubstring("roots"));
  merged = searched(merged, all);
  CHECK(merged.soups == whole.soups);
  CHECK(merged.objects == whole.objects);
}

TEST_CASE("A haul that would grow too large is left as it is") {
  Haul full{Rule(), RandomSoups("full")};
  full.soups.add({0, 1});
  full.objects["xs4_33"] = {Haul::kMaxObjects, {0}};
  const Finds before = full.objects;
  CHECK_THROWS_WITH(full.merge(searched({Rule(), RandomSoups("full")}, {1, 5})), ContainsSubstring("10^18"));
  CHECK(full.objects == before);
  Search search(full, {1, 5}, {});
  CHECK_THROWS_WITH(search.waitFor(600), ContainsSubstring("10^18"));
  CHECK(search.haul().objects == before);
  CHECK(search.haul().soups == full.soups);
}

TEST_CASE("A search that is stopped holds exactly the soups that it lists") {
  const Haul empty{Rule(), RandomSoups("stopped")};
  Search search(empty, {0, std::uint64_t{1} << 60}, {nullptr, 2});
  while (search.haul().soups.size() == 0) search.waitFor(0.01);
  search.stop();
  const Haul stopped = search.haul();
  Haul again = empty;
  for (const SoupRange& range : stopped.soups.ranges()) again = searched(again, range);
  CHECK(again.objects == stopped.objects);
}

TEST_CASE("A rule that explodes, or has no objects, is refused") {
  CHECK_THROWS_WITH(searched({parseRule("B2/S").rule, RandomSoups("a")}, {0, 10}),
                    ContainsSubstring("explode"));
  // Only some of DryLife's soups explode.
  CHECK_THROWS_WITH(searched({parseRule("B37/S23").rule, RandomSoups("a")}, {0, 10}),
                    ContainsSubstring("explode"));
  CHECK_THROWS_AS(searched({parseRule("345/2/4").rule, RandomSoups("a")}, {0, 10}), InputError);
}

TEST_CASE("Ranges of soups agree with a plain set") {
  std::mt19937 random(3);
  for (int trial = 0; trial < 50; ++trial) {
    SoupRanges ranges;
    std::set<std::uint64_t> expected;
    for (int added = 0; added < 8; ++added) {
      const std::uint64_t first = random() % 40;
      const SoupRange range{first, first + random() % 6};
      ranges.add(range);
      for (std::uint64_t soup = range.first; soup < range.end; ++soup) expected.insert(soup);
    }
    REQUIRE(ranges.size() == expected.size());
    for (const SoupRange& gap : ranges.missingFrom({0, 50})) {
      for (std::uint64_t soup = gap.first; soup < gap.end; ++soup) REQUIRE(expected.insert(soup).second);
    }
    REQUIRE(expected.size() == 50);
  }
}

}  // namespace
}  // namespace vklife::tests
