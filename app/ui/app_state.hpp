#pragma once

#include <optional>

#include "app/editor/lab_bench.hpp"
#include "app/editor/workspace.hpp"
#include "app/ui/file_dialog.hpp"
#include "app/ui/window.hpp"

namespace vklife {

enum class Tool : std::uint8_t { Seed, Pan };

// What the actions, bars and panels share.
struct AppState {
  Window& window;
  Workspace& workspace;
  LabBench& lab;

  FileDialog fileDialog{};
  Tool tool = Tool::Seed;
  bool showPanel = true;
  bool showHelp = false;
  bool showSource = false;
  bool gridLines = true;
  bool overlay = false;
  int trailLength = 48;
  // In the camera's pixels, while it is over the grid.
  std::optional<glm::dvec2> pointer = std::nullopt;

  // Only the cell engine has workgroups to show.
  bool overlayShown() const {
    return overlay && workspace.frame().engine == EngineKind::Cell && workspace.frame().topology.finite();
  }
};

}  // namespace vklife
