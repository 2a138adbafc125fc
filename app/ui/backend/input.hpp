#pragma once

#include <filesystem>
#include <string>
#include <variant>

#include <glm/vec2.hpp>

// Positions in these events are in the framebuffer's pixels.
namespace vklife {

// A key has the name that menus show, such as "Ctrl+S", "Enter" or "]".
struct KeyEvent {
  std::string name;
  bool repeated = false;
};

enum class Button : std::uint8_t { Left, Right, Middle };

struct ButtonEvent {
  glm::dvec2 position;
  Button button;
  bool pressed;
  bool shift = false;
};

struct MoveEvent {
  glm::dvec2 position;
};

struct WheelEvent {
  glm::dvec2 position;
  double turns;
};

struct DropEvent {
  std::filesystem::path path;
};

using InputEvent = std::variant<KeyEvent, ButtonEvent, MoveEvent, WheelEvent, DropEvent>;

}  // namespace vklife
