#pragma once

#include "app/library/thumbnail.hpp"
#include "app/ui/widgets/theme.hpp"

namespace vklife {

// How tiles fill the rest of the row.
struct TileLayout {
  TileLayout();

  int columns;
  ImVec2 size;
};

// Draws a pattern's picture above its name. The picture is null until it is ready. Returns whether it was
// clicked.
bool drawPatternTile(const LibraryEntry& entry, const Thumbnail* picture, ImVec2 size, bool chosen);

}  // namespace vklife
