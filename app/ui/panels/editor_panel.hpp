#pragma once

#include <string>

#include "app/ui/app_state.hpp"
#include "app/ui/widgets/code_box.hpp"

namespace vklife {

// The kernel editor beside the grid: the text, what is wrong with it, and the attempts so far.
class EditorPanel {
 public:
  void draw(AppState& app);

 private:
  void drawText(AppState& app, float height);

  CodeBox box_;
  // The box has already scrolled to this error, and the changes to those of this file.
  std::string shownError_;
  std::string diffedFile_;
  // This is the text as the box last had it.
  std::string shownText_;
  // What lies below the text took this height in the last frame.
  float footerHeight_ = 0;
};

}  // namespace vklife
