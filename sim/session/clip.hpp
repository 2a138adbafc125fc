#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/formats/files.hpp"

namespace vklife {

// Cells that were copied, or are about to be pasted.
struct Clip {
  Pattern cells;
  // A paste in Copy mode replaces this whole box.
  Rect box;
  Rule rule;
};

// Throws InputError if the document has no live cells, or too many to expand.
Clip clipOf(const Document& document);

// Throws InputError if a part of a pattern cannot run apart from the generation count, as under a rule with
// B0.
void requireSteadyRule(const Rule& rule);

// Returns the clip a generation later, in its bounding box. A clip of Life runs by the universe's rule, since
// text that names no rule is read as Life. Throws InputError if it dies.
Clip advanced(const Clip& clip, const Rule& ofUniverse);

// Returns RLE with no position, as forums and Golly take it, or nothing if a clipboard cannot carry it.
std::optional<std::string> clipboardTextOf(const Clip& clip);

// Reads any format that a file could have, or RLE among other text. Throws InputError.
Loaded readClipboardText(const std::string& text, const RuleSearch& rules = {});

// At most a few thousand rectangles show the cells: exactly if they are few, else roughly or not at all.
std::vector<Rect> sketchOf(const Pattern& cells);
constexpr std::size_t kMostSketchedTiles = 4096;

}  // namespace vklife
