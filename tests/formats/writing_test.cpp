#include <random>
#include <string>
#include <vector>

#include "sim/base/errors.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/os/platform.hpp"
#include "sim/rules/notation.hpp"
#include "tests/formats/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace vklife {
namespace {

namespace fs = std::filesystem;

std::string written(const Document& document, Format format, bool gzipped = false) {
  std::ostringstream output;
  writeDocument(output, document, {format, gzipped});
  return output.str();
}

Document documentOf(const std::string& file) { return readText(file).document; }

// Clusters of runs, up to `reach` from the origin.
Document randomDocument(unsigned seed, bool twoStates, std::int64_t reach) {
  std::mt19937_64 random(seed);
  const auto between = [&](std::int64_t low, std::int64_t high) {
    return std::uniform_int_distribution(low, high)(random);
  };
  const std::vector<std::string> rules{
      "Life",     "B2-a/S12",  "B03/S238:K600*+1,500", "MAPAAD//w:T0,400", "/2/3:S501",
      "34/2/25H", "345/2/256", "1/2/5V:T700,450-9"};
  const ParsedRule parsed = parseRule(rules[seed % (twoStates ? 4 : rules.size())]);
  Document document{{},
                    parsed.rule,
                    parsed.topology.value_or(Topology{}),
                    static_cast<std::uint64_t>(between(0, 1'000'000'000'000)),
                    {"x = 1, y = 1", "Zoë", {"3o$!", "", "  #r 1/1"}}};
  Pattern cells;
  for (std::int64_t clusters = between(0, 4); clusters > 0; --clusters) {
    const Point center = between(0, 1) == 0 ? Point{} : Point{between(-reach, reach), between(-reach, reach)};
    for (int i = 0; i < 200; ++i) {
      cells.setRun({center + Point{between(-70, 70), between(-70, 70)}, between(1, i == 0 ? 1500 : 4),
                    static_cast<State>(between(1, parsed.rule.states() - 1))});
    }
  }
  cells.crop(document.topology.area());
  document.cells = cells;
  return document;
}

TEST_CASE("What is written reads back") {
  const Format format = GENERATE(Format::Rle, Format::Macrocell, Format::Life106, Format::Plaintext);
  const bool complete = format == Format::Rle || format == Format::Macrocell;
  for (unsigned seed = 0; seed < 40; ++seed) {
    CAPTURE(format, seed);
    const bool near = format == Format::Plaintext || seed % 3 == 0;
    const Document document = randomDocument(seed, !complete, near ? 200 : kCoordinateLimit - 2000);
    const Loaded loaded = readText(written(document, format, seed % 5 == 0));
    const Document& again = loaded.document;
    CHECK(loaded.format == format);
    CHECK(loaded.notices.empty());
    CHECK(again.metadata == document.metadata);
    if (format == Format::Plaintext) {
      CHECK(again.cells.flatten().translated(document.cells.flatten().bounds().value_or(Rect{}).corner()) ==
            document.cells.flatten());
      continue;
    }
    CHECK(again.cells.flatten() == document.cells.flatten());
    CHECK(again.rule == document.rule);
    CHECK(again.topology == document.topology);
    CHECK(again.generation == (complete ? document.generation : 0));
  }
}

TEST_CASE("Files look as other programs expect") {
  const Document document = documentOf("#CXRLE Pos=0,1 Gen=7\n#N Two\n#r 23/36\nbo2$2o!");
  CHECK(written(document, Format::Rle) ==
        "#CXRLE Pos=0,1 Gen=7\n#N Two\nx = 2, y = 3, rule = B36/S23\nbo2$2o!\n");
  CHECK(written(document, Format::Plaintext) == "!Name: Two\n.O\n.\nOO\n");
  CHECK(written(document, Format::Life106) == "#Life 1.06\n#D Name: Two\n#R B36/S23\n1 1\n0 3\n1 3\n");
  CHECK(written(document, Format::Macrocell) ==
        "[M2] (vklife)\n#R B36/S23\n#G 7\n#N Two\n.*$$**$\n4 1 0 0 0\n5 2 0 0 0\n6 3 0 0 0\n7 0 0 0 4\n");
  CHECK(written({}, Format::Rle) == "#CXRLE Pos=0,0 Gen=0\nx = 0, y = 0, rule = B3/S23\n!\n");
  CHECK(written({}, Format::Rle, true).starts_with("\x1F\x8B"));
}

TEST_CASE("RLE's lines are short and hold whole items") {
  Document document;
  document.rule = parseRule("/2/256").rule;
  Pattern cells;
  for (std::int64_t i = 0; i < 500; ++i)
    cells.setRun({{i * 30, 0}, 1 + i % 25, static_cast<State>(1 + i % 255)});
  document.cells = cells;
  std::istringstream lines(written(document, Format::Rle));
  for (std::string line; std::getline(lines, line);) {
    CHECK(line.size() <= 70);
    if (line.find('=') == std::string::npos)
      CHECK(line.find_last_of(".!ABCDEFGHIJKLMNOPQRSTUVWX") == line.size() - 1);
  }
}

TEST_CASE("Metadata cannot turn into cells") {
  Document document;
  document.metadata = {"a\n3o!", "", {std::string(30'000, 'o')}};
  const Document again = documentOf(written(document, Format::Rle));
  CHECK(again.cells.population() == 0);
  CHECK(again.metadata.name == "a 3o!");
  // Golly's lines end at 20,000 characters.
  CHECK(again.metadata.comments.front().size() < 20'000);
  CHECK(joined(again.metadata.comments) == document.metadata.comments.front());
}

TEST_CASE("A format says what it cannot hold") {
  const Document document = documentOf("#CXRLE Pos=1,2 Gen=3\nx = 1, y = 1, rule = B36/S23:T8,8\no!");
  CHECK(noticesOfSaving(document, Format::Plaintext) ==
        "Plaintext cannot hold the rule B36/S23, the 8 x 8 torus, the position (1,2) or the generation 3; "
        "RLE can.");
  CHECK_THAT(noticesOfSaving(document, Format::Life106), ContainsSubstring("generation 3"));
  CHECK(noticesOfSaving(document, Format::Rle).empty());
  CHECK(noticesOfSaving(documentOf("o!"), Format::Plaintext).empty());
  CHECK_THAT(noticesOfSaving(documentOf("#r B0/S\no!"), Format::Macrocell), ContainsSubstring("B0"));

  const Document far = documentOf("o9000000000bo!");
  CHECK_THAT(noticesOfSaving(far, Format::Rle), ContainsSubstring("Golly needs macrocell"));
  CHECK_THROWS_AS(written(far, Format::Plaintext), InputError);
  for (const Format format : {Format::Plaintext, Format::Life106}) {
    CHECK_THROWS_WITH(written(documentOf("#r /2/3\n2AB!"), format), ContainsSubstring("dying cells"));
  }
  CHECK_THROWS_AS(written(document, Format::MCell), InputError);
}

TEST_CASE("A file that packs like a bomb still reads back") {
  Document document;
  Pattern cells;
  for (std::int64_t y = 0; y < 72; ++y) cells.set({y == 0 ? 0 : 1'000'000, y}, 1);
  document.cells = cells;
  CHECK(documentOf(written(document, Format::Plaintext, true)).cells.flatten() == document.cells.flatten());
}

TEST_CASE("The extension chooses the format") {
  CHECK(outputFormatOf("a.b/c.CELLS").format == Format::Plaintext);
  CHECK_FALSE(outputFormatOf("a.lif").gzipped);
  CHECK(outputFormatOf("a.mc.gz").format == Format::Macrocell);
  CHECK(outputFormatOf("a.mc.gz").gzipped);
  for (const char* name : {"a.mcl", "a.gz", "rle"})
    CHECK_THROWS_WITH(outputFormatOf(name), ContainsSubstring(".cells"));
}

TEST_CASE("A save replaces the file whole or not at all") {
  const ScratchFolder folder;
  const fs::path path = folder / "a.cells";
  saveDocument(path, documentOf("o!"));
  writeAtomically(path, [&](std::ostream& output) {
    output << std::string(200'000, 'O') << std::flush;
    CHECK(contentsOf(path) == "O\n");
  });
  CHECK(fs::file_size(path) == 200'000);
  CHECK_THROWS_AS(saveDocument(path, documentOf("#r /2/3\n2B!")), InputError);
  CHECK(fs::file_size(path) == 200'000);
  CHECK(folder.files() == 1);
}

#ifndef _WIN32
TEST_CASE("A save follows links and keeps permissions") {
  const ScratchFolder folder;
  fs::create_symlink("real.cells", folder / "link.cells");
  saveDocument(folder / "link.cells", documentOf("o!"));
  const fs::perms mode = fs::perms::owner_all | fs::perms::others_read;
  fs::permissions(folder / "real.cells", mode);
  saveDocument(folder / "link.cells", documentOf("2o!"));
  CHECK(fs::is_symlink(folder / "link.cells"));
  CHECK(contentsOf(folder / "real.cells") == "OO\n");
  CHECK(fs::status(folder / "real.cells").permissions() == mode);
}
#endif

TEST_CASE("A save that fails says why") {
  const ScratchFolder folder;
  CHECK_THROWS_WITH(requireWritable(folder / "missing/a.rle"), ContainsSubstring("No such file") ||
                                                                   ContainsSubstring("Path not found") ||
                                                                   ContainsSubstring("cannot find the path"));
  CHECK_THROWS_AS(saveDocument(folder / "missing/a.rle", {}), WriteError);
  CHECK_THROWS_WITH(requireWritable(folder / "."), ContainsSubstring("directory"));
  std::ofstream unopened;
  CHECK_THROWS_AS(writeDocument(unopened, {}), WriteError);
}

TEST_CASE("A device is written to, not replaced") {
  CHECK_NOTHROW(saveDocument(kPlatform == Platform::Windows ? "NUL" : "/dev/null", {}));
  if (kPlatform == Platform::Windows) return;
  CHECK(fs::is_character_file("/dev/null"));
  if (fs::is_character_file("/dev/full")) {
    CHECK_THROWS_WITH(saveDocument("/dev/full", {}), ContainsSubstring("No space left"));
  }
}

}  // namespace
}  // namespace vklife
