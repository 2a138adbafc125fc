#pragma once

#include <array>

#include "app/ui/app_state.hpp"
#include "app/ui/widgets/choices.hpp"

namespace vklife {

// The contents of the dialogs that ask how a picture or an animation is to be made.
class ExportDialogs {
 public:
  explicit ExportDialogs(AppState& app) : app_(app) {}

  void drawPicture(widget::Keys keys);
  void drawRecording(widget::Keys keys);

 private:
  void drawSize();
  // Returns the window's scene at the chosen size.
  Scene scene() const;

  AppState& app_;
  std::array<int, 2> size_{};
  std::size_t format_ = 0;
  int frames_ = 100;
  int every_ = 1;
  int framesPerSecond_ = 25;
  bool loops_ = true;
};

}  // namespace vklife
