#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/formats/files.hpp"

namespace vklife {

// Cells that were copied, or are about to be pasted.
struct Clip {
  Pattern cells;
  // What a paste in Copy mode replaces.
  Rect box;
  Rule rule;
};

// Throws InputError if nothing lives in it.
Clip clipOf(Document document);

// RLE with no position, as forums and Golly take it. Nothing if it is more than a clipboard carries.
std::optional<std::string> clipboardTextOf(const Clip& clip);

// Any format that a file could have, or RLE among other text. Throws InputError.
Loaded readClipboardText(const std::string& text);

// A few thousand rectangles that show the cells: exactly if they are few, and else roughly or not at all.
std::vector<Rect> sketchOf(const Pattern& cells);
constexpr std::size_t kMostSketchedTiles = 4096;

}  // namespace vklife
