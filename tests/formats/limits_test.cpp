#include <streambuf>

#include <fmt/format.h>

#include "tests/formats/support.hpp"
#include "tests/support/catch.hpp"
#include "tests/support/scratch_folder.hpp"

namespace vklife {
namespace {

// Like a pipe, it cannot seek.
class PipedText : public std::streambuf {
 public:
  explicit PipedText(std::string& text) { setg(text.data(), text.data(), text.data() + text.size()); }
};

std::string cellInEachOf(int tiles) {
  std::string text = "#N Dotted\n";
  for (int tile = 0; tile < tiles; ++tile) text += "o63b";
  return text + "!";
}

// One cell, reached through the same child of every node below the root.
std::string farMacrocell(int rootChild, int child) {
  std::string text = "[M2]\n*$";
  for (int level = 4; level <= 62; ++level) {
    text += fmt::format("\n{}", level);
    for (int i = 0; i < 4; ++i)
      text += fmt::format(" {}", i == (level == 62 ? rootChild : child) ? level - 3 : 0);
  }
  return text;
}

TEST_CASE("A file with many tiles is read whole, also from a pipe") {
  constexpr int kTiles = 70'000;
  std::string text = cellInEachOf(kTiles);
  PipedText buffer(text);
  std::istream pipe(&buffer);
  for (const Loaded& loaded : {readText(text), readDocument(pipe, "pipe")}) {
    CHECK(loaded.document.pattern.population() == kTiles);
    CHECK(loaded.document.pattern.bounds() == Rect{0, 0, 64 * (kTiles - 1) + 1, 1});
    CHECK(loaded.document.metadata == Metadata{"Dotted", "", {}});
  }
}

TEST_CASE("A sparse pattern keeps every state, in tiles that were allocated early or late") {
  std::string text = "x = 0, y = 0, rule = /2/7\n";
  for (const char* cell : {"A63.", "F63.", "B63."}) {
    for (int tile = 0; tile < 70'000; ++tile) text += cell;
    text += '$';
  }
  const Pattern cells = readText(text).document.pattern;
  CHECK(cells.population() == 210'000);
  for (const std::int64_t x : {0, 64 * 69'999})
    CHECK(std::array{cells.get({x, 0}), cells.get({x, 1}), cells.get({x, 2})} ==
          std::array<State, 3>{1, 6, 2});
}

TEST_CASE("Too many tiles for the text are refused, with the limit") {
  // 1,048,576 and one for each 16 of the 6,000,011 bytes.
  CHECK_THROWS_WITH(
      readText(cellInEachOf(1'500'000)),
      "file:2: the pattern is past the limit of 1423576 tiles of 64x64 cells for this much text");
}

TEST_CASE("A macrocell's reach is judged by its cells, not by its root") {
  CHECK(readText(farMacrocell(3, 0)).document.pattern.bounds() == Rect{0, 1, 1, 1});
  CHECK_THROWS_WITH(readText(farMacrocell(3, 3)), ContainsSubstring("2^60 cells from the origin"));
  CHECK_THROWS_WITH(readText(farMacrocell(0, 0)), ContainsSubstring("2^60 cells from the origin"));
}

TEST_CASE("A file past the limit on text is refused by its size") {
  const ScratchFolder folder;
  std::ofstream(folder / "huge.rle") << "o!";
  std::filesystem::resize_file(folder / "huge.rle", kMostTextBytes + 1);
  CHECK_THROWS_WITH(loadDocument(folder / "huge.rle"),
                    ContainsSubstring("the file is past the limit of 16 GiB"));
}

}  // namespace
}  // namespace vklife
