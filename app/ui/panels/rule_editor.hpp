#pragma once

#include <string>

#include "app/editor/workspace.hpp"

namespace vklife {

// Presets, a box to type a rule in, and a switch for each count of neighbours.
class RuleEditor {
 public:
  void draw(Workspace& workspace);

 private:
  void drawTextBox(Workspace& workspace);

  // The running rule, when the box was last set from it.
  std::string shown_;
  std::string typed_;
  std::string error_;
};

}  // namespace vklife
