#pragma once

#include <string>

#include "app/ui/app_state.hpp"
#include "sim/lab/shader_folder.hpp"

namespace vklife {

// The contents of the window that shows the cell engine's GLSL, and where an edit fails to compile.
class SourceView {
 public:
  void draw(AppState& app);

 private:
  gpu::ShaderFiles builtIn_ = editableShaders();
  std::string file_ = "game_of_life.comp";
  // The view has already scrolled to this error.
  std::string shownError_;
};

}  // namespace vklife
