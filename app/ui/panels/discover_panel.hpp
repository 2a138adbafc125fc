#pragma once

#include <cstddef>
#include <optional>

#include "app/editor/object_film.hpp"
#include "app/ui/app_state.hpp"

namespace vklife {

// The Discover tab: a soup search to plan, and then its finds.
class DiscoverPanel {
 public:
  void draw(AppState& app);

 private:
  void drawFinds(AppState& app);
  void drawFind(AppState& app, std::size_t index, float width);
  void drawFindMenu(AppState& app);

  FilmCache films_;
  // This find has been right-clicked, and its menu is to open if `opensMenu_`.
  std::size_t menuFind_ = 0;
  bool opensMenu_ = false;
};

}  // namespace vklife
