#include <initializer_list>
#include <string>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>

#include "sim/base/errors.hpp"
#include "sim/rules/notation.hpp"
#include "tests/formats/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace vklife {
namespace {

using namespace std::string_literals;
using Pairs = std::initializer_list<std::pair<std::string, std::string>>;

constexpr const char* kGlider = "0,0 .1./..1/111";

// The corner of the live box, then its rows with a digit for each state.
std::string pictureOf(const std::string& file, const Overrides& overrides = {}) {
  const Pattern pattern = readText(file, overrides).document.cells.flatten();
  const Rect box = pattern.bounds().value_or(Rect{});
  std::string picture = fmt::format("{},{}", box.x, box.y);
  for (std::int64_t y = box.y; y < box.bottom(); ++y) {
    picture += y == box.y ? ' ' : '/';
    for (std::int64_t x = box.x; x < box.right(); ++x) picture += ".123456789"[pattern.get({x, y}) % 10];
  }
  return picture;
}

std::string repeated(const std::string& text, std::size_t times) {
  std::string result;
  while (times-- > 0) result += text;
  return result;
}

std::string gzipped(std::string text) {
  z_stream stream{};
  deflateInit2(&stream, 6, Z_DEFLATED, MAX_WBITS + 16, 8, Z_DEFAULT_STRATEGY);
  std::string packed(deflateBound(&stream, static_cast<uInt>(text.size())), '\0');
  stream.next_in = reinterpret_cast<Bytef*>(text.data());
  stream.avail_in = static_cast<uInt>(text.size());
  stream.next_out = reinterpret_cast<Bytef*>(packed.data());
  stream.avail_out = static_cast<uInt>(packed.size());
  deflate(&stream, Z_FINISH);
  deflateEnd(&stream);
  return packed.substr(0, stream.total_out);
}

std::string utf16(std::u16string_view text, bool bigEndian) {
  std::string bytes;
  for (const char16_t unit : text) {
    bytes +=
        {static_cast<char>(bigEndian ? unit >> 8 : unit), static_cast<char>(bigEndian ? unit : unit >> 8)};
  }
  return bytes;
}

std::string withLineEnds(const std::string& text, const std::string& lineEnd) {
  std::string result;
  for (const char c : text) result += c == '\n' ? lineEnd : std::string{c};
  return result;
}

TEST_CASE("Each format is known by its content, however it was saved or pasted") {
  const std::vector<std::pair<Format, std::string>> files{
      {Format::Rle, "#C note\nx = 3, y = 3, rule = B3/S23\nbo$2b\no$3o!\n"},
      {Format::Plaintext, "!note\n.O\n..O\nOOO\n"},
      {Format::Life105, "#Life 1.05\n#N\n#P 0 0\n.*\n..*\n#P 0 2\n***\n"},
      {Format::Life106, "#Life 1.06\n2 2\n1 0\n0 2\n2 1\n1 2\n"},
      {Format::Macrocell, "[M2] (golly 3.3)\n#R B3/S23\n$$$$$$$.*$\n..*$***$\n4 0 1 0 2\n"},
      {Format::MCell, "#MCell 4.20\n#GAME Life\n#RULE 23/3\n#L .A$..\n#L A$3A\n"},
      {Format::Apgcode, "xq4_456\n"}};
  for (const auto& [format, text] : files) {
    const std::u16string wide(text.begin(), text.end());
    for (const std::string& file :
         {text, text.substr(0, text.size() - 1), "\xEF\xBB\xBF" + text, withLineEnds(text, "\r\n") + '\x1A',
          withLineEnds(text, "\r"), "\n\t" + withLineEnds(text, " \n    "), "```text\n" + text + "```\n",
          "[code]" + text + "[/code]", "\n[CODE]\n" + text.substr(0, text.size() - 1) + "[/CODE]\n",
          withLineEnds(text, "\u00A0\n"), gzipped(text), gzipped(text.substr(0, 5)) + gzipped(text.substr(5)),
          utf16(u'\uFEFF' + wide, true), utf16(u'\uFEFF' + wide, false),
          gzipped(utf16(u'\uFEFF' + wide, false))}) {
      CAPTURE(file);
      CHECK(pictureOf(file) == kGlider);
      CHECK(readText(file).format == format);
    }
  }
}

TEST_CASE("Loose files give the same glider") {
  for (const std::string& file : std::vector<std::string>{
           "bo$2bo$3o",
           "X=1,Y=1,RULE = b3 / s23\n.A$2.x$oyz!junk",
           "x = 3, y = 3, rule = Life bo$2bo$3o!",
           "#P 5 5\n#R -2 -2\n#r nonsense\nx = 3, y = 3, rule = 23/3\nb o $\n#C between $!\n2bo$3o!",
           "Here is my glider:\n\nx = 3, y = 3\nbo$2bo$3o!\nEnjoy!",
           "#Life 1.05\nx = 3, y = 3\nbo$2bo$3o!",
           ".\no$2.o$3o!",
           ".o.\n..*\nOOO",
           ". O .\n. . O\nO O O",
           "1,0\n2,1\n0,2\n1,2\n2,2\n2,2",
           "#life 1.06\n+1 0\n2\t1\n\n0 2\n1 2\n2 2",
           "XQ4_456",
           "xq4_153\nx = 3, y = 3\nbo$2bo$3o!",
           "Mine: [code]x = 3, y = 3\nbo$2bo$3o![/code]",
           "Code: Select allx = 3, y = 3\nbo$2bo$3o!",
           "Let x = 9, y = 9.\nx = 3, y = 3\nbo$2bo$3o!",
           "x = 3, y = 3, skip = 5, fps = 9, rule = Life \nbo$2bo$3o!",
           "P30!\nx = 3, y = 3\nbo$2bo$3o!",
           repeated("Some words about it.\n", 5000) + "x = 3, y = 3\nbo$2bo$3o!",
           "#C " + repeated("long ", 50'000) + "\nx = 3, y = 3\nbo" + repeated(" ", 200'000) + "$2bo$3o!",
           repeated("!\n", 50'000) + ".O" + repeated(".", 200'000) + "\n..O\nOOO"}) {
    CAPTURE(file.substr(0, 80));
    CHECK(pictureOf(file) == kGlider);
  }
}

TEST_CASE("Nothing is lost where one piece of the input ends and the next begins") {
  // Units of 11 bytes, a prime, so every split within one comes up.
  const std::string file = "x = 0, y = 0, rule = /2/256\r\n" + repeated("1\r\n2pA\u00A02.$", 70'000) + "?";
  CHECK_THROWS_WITH(readText(file), ContainsSubstring("file:70002:"));
  const Pattern pattern = readText(file.substr(0, file.size() - 1)).document.cells.flatten();
  CHECK(pattern.population() == 840'000);
  CHECK(pattern.bounds() == Rect{0, 0, 12, 70'000});
  CHECK(pattern.get({11, 69'999}) == 25);

  std::u16string wide = u"\uFEFFo!";
  for (int i = 0; i < 40'000; ++i) wide += u"🙂\n";
  CHECK(readText(utf16(wide, false)).document.metadata.comments == std::vector<std::string>(40'000, "🙂"));
}

TEST_CASE("Cells go where the file says, or else where Golly puts them") {
  for (const auto& [file, picture] :
       Pairs{{"#N first\n#cxrle pos = -20, 13\nx = 0, y = 0\no2$bo!", "-20,13 1./../.1"},
             {"x=3, y=3, h=-1, v=-2, rule=B3/S23\nbo$2bo$3o!", "-1,-2 .1./..1/111"},
             {"x = 1, y = 1, v = 7 \no!", "0,7 1"},
             {"x = 3, y = 5, rule = Life:T10,10\no!", "-1,-2 1"},
             {"x = 11, y = 1, rule = Life:T10,8\no!", "-5,-4 1"},
             {"x = 30, y = 2, rule = Life:T0,8\no!", "-15,-1 1"},
             {"#CXRLE Pos=2,3\nx = 1, y = 1, rule = Life:P10,10\no!", "2,3 1"},
             {"#CXRLE Pos=-1152921504606846976,0\n2305843009213693952bo!", "1152921504606846976,0 1"},
             {"!a\n\n!b\n\n.*\n\n*", "0,1 .1/../1."},
             {"#Life 1.05\n#R 23/36:T9,9\n#P -3 2\n*\n.\n*", "-3,2 1/./1"},
             {"[M2]\n#R /2/4\n1 1 2 0 3\n2 0 0 0 1", "0,1 12/.3"},
             {"[M2]\n*$\n4 1 0 0 0", "-8,-7 1"},
             {"#MCell\n#GAME Generations\n#RULE 345/2/4\n#BOARD 9x9\n#L 2A$2B", "0,0 11/22"},
             {"#MCell\n#GAME Life\n#RULE 23/3\n#CCOLORS 40\n#L AB.aC$2X", "0,0 11.1/11.."},
             {"#MCell\n#BOARD 20x20\n#L 2$3.3A$3.A", "2,1 111/1.."},
             {"xp2_1w1x1y01zz2", "0,0 1..1...1....1" + repeated("/.............", 10) + "/1............"}}) {
    CAPTURE(file);
    CHECK(pictureOf(file) == picture);
  }
}

TEST_CASE("An apgcode may come with its rule, or within the address of its page") {
  for (const std::string text :
       {"xq4_456/b36s23", "xq4_456/B36/S23", "https://catagolue.hatsya.com/object/xq4_456/b36s23",
        "catagolue.appspot.com/object/xq4_456/b36s23/#comments",
        "https://catagolue.hatsya.com/object?apgcode=xq4_456&rule=b36s23"}) {
    CAPTURE(text);
    CHECK(pictureOf(text) == kGlider);
    CHECK(readText(text).document.rule.name() == "B36/S23");
    const Document named = loadDocument(text).document;
    CHECK(named.cells.population() == 5);
    CHECK(named.rule.name() == "B36/S23");
  }
  for (const char* missing : {"xq4_456.rle", "xq4_456/glider.rle", "xq4_456/glider"})
    CHECK_THROWS_WITH(loadDocument(missing), ContainsSubstring("cannot read"));
}

TEST_CASE("High states have prefixes") {
  const Pattern rle = readText("x = 4, y = 1, rule = /2/256\nXpAqXyO!").document.cells.flatten();
  CHECK(std::vector<int>{rle.get({0, 0}), rle.get({1, 0}), rle.get({2, 0}), rle.get({3, 0})} ==
        std::vector{24, 25, 72, 255});
  CHECK(readText("#MCell\n#RULE /2/256\n#L XaAbXjO").document.cells.flatten() == rle);
}

TEST_CASE("Rule, grid and generation are read") {
  for (const auto& [file, expected] :
       Pairs{{"#r 23/36\n#CXRLE Gen=1,000\nx = 1, y = 1\no!", "B36/S23 1000"},
             {"#r 23/36\nx = 1, y = 1, rule = Day & Night:K10*, 8\no!", "B3678/S34678:K10*,8 0"},
             {"x = 1, y = 1\n#C first\n#r B36/S23\no!", "B36/S23 0"},
             {"x = 1, y = 1\n#r b36s23\no!", "B36/S23 0"},
             {"#R HighLife\n!Name: a\n.O\nOO", "B36/S23 0"},
             {"#R see http://a.example/b\n!Name: a\n.O\nOO", "B3/S23 0"},
             {"x = 1, y = 1\n#r and/or\no!", "B3/S23 0"},
             {"#R B36/S23\n!Name: a\n.O\nOO", "B36/S23 0"},
             {"#R 23/36\n#P 0 0\n*", "B36/S23 0"},
             {"[M2]\n#R B2/S34H:S9\n#G 77", "B2/S34H:S9 77"},
             {"#MCell\n#GAME Generations\n#RULE /2/3\n#BOARD 30x20\n#WRAP 1\n#L A", "/2/3:T30,20 0"},
             {"#MCell\n#GAME Rules table\n#GOLLY B2/S\n#RULE 1,0,0\n#BOARD 30x20\n#L A", "B2/S:P30,20 0"}}) {
    const Document document = readText(file).document;
    CHECK(fmt::format("{}{} {}", document.rule.name(), document.topology.suffix(), document.generation) ==
          expected);
  }
}

TEST_CASE("Overrides place the pattern as if the file had named them") {
  const Overrides torus{std::nullopt, Topology::torus({10, 10})};
  CHECK(pictureOf("x = 3, y = 3, rule = Life:T2,2\nbo$2bo$3o!", torus) == "-1,-1 .1./..1/111");
  CHECK(pictureOf(".O\n..O\nOOO", torus) == "-1,-1 .1./..1/111");
  CHECK(pictureOf("8o!", torus) == "-4,0 11111111");
  CHECK(pictureOf("x = 3, y = 3, rule = Life:T2,2\nbo$2bo$3o!", {std::nullopt, Topology{}}) == kGlider);

  CHECK(pictureOf("x = 3, y = 3, rule = LifeHistory\nBAD$2BC$EAC!", {Rule(), std::nullopt}) == kGlider);
  const std::string notices =
      joined(readText("x = 1, y = 1, rule = LifeSuper\nF!", {Rule(), std::nullopt}).notices);
  CHECK_THAT(notices, ContainsSubstring("markers were dropped") && ContainsSubstring("results will differ"));

  const Rule brain = parseRule("/2/3").rule;
  const Document document = readText("x = 1, y = 1, rule = Unheard:T8,6\nB!", {brain, std::nullopt}).document;
  CHECK(document.rule == brain);
  CHECK(document.topology == Topology::torus({8, 6}));
}

TEST_CASE("Names, authors and comments are kept, as UTF-8") {
  const Metadata expected{"Glider", "René", {"one", "", "  two ?[0m"}};
  for (const char* file : {"#N Glider\n#O René\n#C one\n#D\nx = 1, y = 1\no!\n#c   two \x1B[0m",
                           "!Name: Glider\n!Author: René\n!one\n!\n!   two \x1B[0m\nO"}) {
    CHECK(readText(file).document.metadata == expected);
  }
}

TEST_CASE("Bytes that are not text are replaced, and the cells stay") {
  const std::u16string wide = std::u16string(u"\uFEFF#O Ren") + char16_t{0xD800} + u"e\nbo$2bo$3o!";
  for (const std::string& file : {std::string("#O Ren\xE9"
                                              "e\nbo$2bo$3o!"),
                                  utf16(wide, true)}) {
    CHECK(pictureOf(file) == kGlider);
    CHECK(readText(file).document.metadata.author == "Ren\uFFFDe");
  }
  CHECK_THROWS_WITH(readText(utf16(u"bo$2bo$3o!", false)), ContainsSubstring("no byte order mark"));
}

TEST_CASE("What was dropped or is in doubt gets a notice") {
  CHECK(readText("x = 3, y = 1, rule = Life:P3,1\n3o").notices.empty());
  CHECK(readText("#C PASTE it [[ COLOR PASTE Red LABEL 0 0 4 \"or PASTE it\" ]] PASTE\no!").notices.empty());
  CHECK(readText("x = 1, y = 1, rule = Bosco\no!").notices.empty());
  for (const auto& [file, notice] :
       Pairs{{"x = 0, y = 0, rule = Life:P3,1\n5o$o!", "3 cells outside the 3 x 1 plane"},
             {"x = 3, y = 3\nbo$2b", "cut short"},
             {"[M2]\n*$\n.*$", "cut short"},
             {"bo$2bo$3!", "may be damaged"},
             {"x = 1, y = 2\no$\n#r 23/36\no!", "#r line among the cells"},
             {"#R HighLife\nx = 1, y = 1\no!", "#R line was ignored"},
             {"x = 1, y = 1\n#r Unheard\no!", "kept as a comment"},
             {"x = 1, y = 1\n#R 23/36\no!", "#R line was ignored"},
             {"xs4_3", "cut short"},
             {"b!\n#C [[ RLE ship bo$2bo$3o! PASTE ship[2] 0 0 ]]", "LifeViewer script adds cells"},
             {"#C [[ ZOOM 4\n#C PASTET 30 PASTE 2o! ]]\no!", "LifeViewer script adds cells"},
             {"![[ RANDOMIZE ]]\n.O", "LifeViewer script makes a random pattern"},
             {"o!\n[[ KILLGLIDERS ]]", "LifeViewer script removes"},
             {"x = 1, y = 1, rule = Bugs\no!", "LifeViewer's Bugs is B3567/S15678"},
             {"x = 1, y = 1, rule = majority:T20,20\no!", "LifeViewer's Majority is B45678/S5678"},
             {"x = 1, y = 1, rule = GnarlHistory\no!", "Golly's Gnarl is R1,C0,M1,S1..1,B1..1,NN"},
             {"o!\nx = 1, y = 1\no!", "more than one pattern"},
             {"#R 23/36\nx = 1, y = 1\no!", "#R line was ignored"}}) {
    CHECK_THAT(joined(readText(file).notices), ContainsSubstring(notice));
  }
}

TEST_CASE("A gzip stream that is long enough to be inflated ahead arrives whole and in order") {
  std::string text = "x = 0, y = 0\n";
  for (int row = 0; row < 100'000; ++row) text += std::to_string(row % 61 + 1) + "bo2b3o$\n";
  CHECK(readText(gzipped(text + "!")).document.cells.flatten() ==
        readText(text + "!").document.cells.flatten());
}

TEST_CASE("Anything else is refused with its line and cause") {
  const std::string cut = gzipped("x = 1, y = 1\no!\n");
  std::string damaged = gzipped("3o!");
  damaged[damaged.size() - 6] ^= 1;
  for (const auto& [file, error] :
       Pairs{{"", "1: the file holds no pattern"},
             {"\n<html>", "2: this is a web page"},
             {"#C\nDear all,", "2: expected a pattern"},
             {"\x89PNG\0\0"s, "1: this is binary"},
             {"PK\x03\x04", "1: this file is a zip"},
             {damaged, "1: the gzip stream is damaged"},
             {cut.substr(0, cut.size() - 4), "2: the gzip stream ends early"},
             {"\nx = 3, y = ?", "2: expected a header"},
             {"#r B9\n\no!", "1: rule \"B9\""},
             {"#CXRLE Pos=1.5,2\no!", "1: a position is"},
             {"#CXRLE Gen=-1\no!", "1: the generation"},
             {"x = 1, y = 1\no$\n\x1B[2J!", "3: expected RLE cells in place of \"?[2J!\""},
             {"x = 1, y = 1\no\nB!", "3: a cell has state 2"},
             {"x = 1, y = 1\n0o!", "2: a run count is 0"},
             {"x = 1, y = 1\no12", "2: the cells end in the middle"},
             {"x = 1, y = 1, rule = /2/99\npo!", "2: a state's prefix"},
             {"!\n.O\n.X", "3: expected . (dead)"},
             {"OOO\n O", "2: the spaces here"},
             {"#Life 1.06\n1 2\n3", "3: expected two whole numbers"},
             {"#Life 1.06\n1 2 3", "2: expected two"},
             {"[M2]\n*$\n4 0 0 0 2", "3: node 2 is used before"},
             {"[M2]\n*$\n5 0 0 0 1", "3: node 1 has level 3"},
             {"[M2]\n........*$", "2: expected a leaf"},
             {"[M2]\n*$\n4 1 0", "3: expected a node"},
             {"[M2]\n1 0 0 0 2", "2: a cell has state 2"},
             {"#MCell\n#GAME Cyclic CA\n#L A", "2: MCell's \"Cyclic CA\""},
             {"#MCell\n#GAME Larger than Life\n#L A", "2: the file has no #RULE"},
             {"#MCell\n#L A\n#RULE 2/2", "3: the rule must come before"},
             {"#MCell\n#L A?", "2: expected MCell cells"},
             {"xs4_33y", "1: the apgcode ends"},
             {"xs4_33\nxs4_33", "2: expected nothing after"}}) {
    CAPTURE(file);
    CHECK_THROWS_AS(readText(file), InputError);
    CHECK_THROWS_WITH(readText(file), ContainsSubstring("file:" + error));
  }
  CHECK_THROWS_WITH(loadDocument(VKLIFE_SOURCE_DIR "/missing.rle"), ContainsSubstring("No such file"));
  CHECK_THROWS_WITH(loadDocument(VKLIFE_SOURCE_DIR), ContainsSubstring("directory"));
}

TEST_CASE("Input past a limit is refused") {
  for (const std::string& file : std::vector<std::string>{
           "[M2]\n40001 0 0 0 0", "1000000000000000o!", repeated("6000000o$", 1000), "99999999999999999999b!",
           "1152921504606846977bo!", repeated("2000000000000000000$", 9),
           "#CXRLE Pos=1152921504606846977,0\no!", "#CXRLE Gen=1" + std::string(10'001, '0') + "\no!",
           "#Life 1.06\n0 -1152921504606846977", repeated(gzipped(std::string(1 << 20, 'o')), 70)}) {
    CAPTURE(file.substr(0, 40));
    CHECK_THROWS_WITH(readText(file), ContainsSubstring("the limit"));
  }
}

TEST_CASE("The stored cases load, or are refused, as their index says") {
  const std::filesystem::path folder = VKLIFE_SOURCE_DIR "/tests/cases";
  std::istringstream index(contentsOf(folder / "index.tsv"));
  std::string name;
  std::string steps;
  std::string population;
  int cases = 0;
  for (std::string rest; std::getline(index, rest) && index >> name >> steps >> population; ++cases) {
    CAPTURE(name);
    if (population == "error") {
      CHECK_THROWS_WITH(loadDocument(folder / name), ContainsSubstring(name));
      continue;
    }
    const Document start = loadDocument(folder / name).document;
    const Document end = loadDocument((folder / "expected" / name).replace_extension("rle")).document;
    CHECK(end.generation == start.generation + std::stoul(steps));
    CHECK(end.cells.population() == std::stoul(population));
    if (steps == "0") CHECK(end.cells.flatten() == start.cells.flatten());
  }
  CHECK(cases >= 37);
}

}  // namespace
}  // namespace vklife
