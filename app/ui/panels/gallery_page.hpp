#pragma once

#include "app/ui/app_state.hpp"
#include "render/thumbnail_sheet.hpp"

namespace vklife {

// The scenes as large pictures, which a click opens, or the arrows and Enter.
class GalleryPage {
 public:
  // Returns whether the key is one of the gallery's.
  bool takeKey(AppState& app, const std::string& key);
  // Draws in a window with no background, and returns the pictures that are to lie beneath it.
  ThumbnailSheet draw(AppState& app);

 private:
  // The keys have marked no scene until an arrow is pressed.
  std::optional<std::size_t> marked_;
  bool scrollsToMarked_ = false;
  int columns_ = 1;
};

}  // namespace vklife
