#include "app/ui/backend/window.hpp"

#include <algorithm>
#include <array>
#include <cctype>
#include <cmath>
#include <span>

#include <GLFW/glfw3.h>
#include <fmt/format.h>
#include <glm/common.hpp>

#include "app/ui/backend/window_icon.hpp"
#include "sim/gpu/device_info.hpp"
#include "sim/gpu/errors.hpp"
#include "sim/gpu/loader.hpp"
#include "sim/os/paths.hpp"
#include "sim/os/platform.hpp"

namespace vklife {
namespace {

// These sizes are in points.
constexpr glm::ivec2 kLeastSize{480, 320};
constexpr glm::ivec2 kGreatestSize{8192, 8192};

// On macOS, Cmd does what Ctrl does.
constexpr int kControlKeys = GLFW_MOD_CONTROL | (kPlatform == Platform::MacOs ? GLFW_MOD_SUPER : 0);

bool isControlKey(int key) {
  return key == GLFW_KEY_LEFT_CONTROL || key == GLFW_KEY_RIGHT_CONTROL || key == GLFW_KEY_LEFT_SUPER ||
         key == GLFW_KEY_RIGHT_SUPER;
}

[[noreturn]] void failWithoutDisplay() {
  const char* cause = nullptr;
  glfwGetError(&cause);
  const std::string message = fmt::format(
      "Cannot open a window ({}). Start vklife from a desktop session{}, or add --steps N to run with no "
      "window.",
      cause != nullptr ? cause : "no display", kPlatform == Platform::Linux ? ", with DISPLAY set" : "");
  glfwTerminate();
  throw gpu::DeviceError(message);
}

void startGlfw() {
  const auto canDraw = [] {
    return glfwVulkanSupported() == GLFW_TRUE && !Window::vulkanExtensions().empty();
  };
  // GLFW then finds the same loader by its name, even if that came with vklife.
  gpu::requireLoader();
  // In an app bundle, GLFW would change the folder that the command line's paths start from.
  glfwInitHint(GLFW_COCOA_CHDIR_RESOURCES, GLFW_FALSE);
  if (glfwInit() == GLFW_FALSE) failWithoutDisplay();
  if (canDraw()) return;
  glfwTerminate();
#ifdef GLFW_PLATFORM_X11
  // Newer versions prefer Wayland, but a driver that was built without it can still draw through XWayland.
  glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  if (glfwInit() == GLFW_TRUE && canDraw()) return;
  glfwTerminate();
#endif
  throw gpu::DeviceError(fmt::format("No Vulkan driver can draw on this display. {}", gpu::kDriverAdvice));
}

glm::ivec2 unitsOfRoomOn(GLFWmonitor* monitor) {
  glm::ivec2 room(0);
  glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &room.x, &room.y);
  float pixelsPerUnit = 1;
#ifdef GLFW_PLATFORM_WAYLAND
  // On Wayland, GLFW measures monitors in pixels and windows in points.
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND)
    glfwGetMonitorContentScale(monitor, &pixelsPerUnit, nullptr);
#endif
  return glm::vec2(room) / std::max(pixelsPerUnit, 1.0F);
}

// Keys that type a character come as that character instead, whatever the keyboard's layout.
std::optional<std::string> nameOfKey(int key, int scancode, int modifiers) {
  constexpr std::array<std::pair<int, const char*>, 14> kNamed{{{GLFW_KEY_HOME, "Home"},
                                                                {GLFW_KEY_PAGE_UP, "PgUp"},
                                                                {GLFW_KEY_PAGE_DOWN, "PgDn"},
                                                                {GLFW_KEY_ENTER, "Enter"},
                                                                {GLFW_KEY_KP_ENTER, "Enter"},
                                                                {GLFW_KEY_SPACE, "Space"},
                                                                {GLFW_KEY_TAB, "Tab"},
                                                                {GLFW_KEY_ESCAPE, "Esc"},
                                                                {GLFW_KEY_DELETE, "Del"},
                                                                {GLFW_KEY_BACKSPACE, "Backspace"},
                                                                {GLFW_KEY_LEFT, "Left"},
                                                                {GLFW_KEY_RIGHT, "Right"},
                                                                {GLFW_KEY_UP, "Up"},
                                                                {GLFW_KEY_DOWN, "Down"}}};
  if ((modifiers & (GLFW_MOD_ALT | GLFW_MOD_SUPER) & ~kControlKeys) != 0) return std::nullopt;
  const bool control = (modifiers & kControlKeys) != 0;
  const std::string prefix =
      fmt::format("{}{}", control ? "Ctrl+" : "", (modifiers & GLFW_MOD_SHIFT) != 0 ? "Shift+" : "");
  for (const auto& [code, name] : kNamed) {
    if (code == key) return prefix + name;
  }
  if (key >= GLFW_KEY_F1 && key <= GLFW_KEY_F12) return fmt::format("{}F{}", prefix, key - GLFW_KEY_F1 + 1);
  if (!control) return std::nullopt;
  // A key is named by the layout's letter if that is Latin, and otherwise as on a US keyboard.
  const char* typed =
      key >= GLFW_KEY_SPACE && key < GLFW_KEY_ESCAPE ? glfwGetKeyName(key, scancode) : nullptr;
  if (typed != nullptr && typed[0] >= 'a' && typed[0] <= 'z')
    return prefix + static_cast<char>(std::toupper(typed[0]));
  return key > GLFW_KEY_SPACE && key <= GLFW_KEY_Z ? std::optional(prefix + static_cast<char>(key))
                                                   : std::nullopt;
}

Window& ownerOf(GLFWwindow* handle) { return *static_cast<Window*>(glfwGetWindowUserPointer(handle)); }

}  // namespace

Window::Window(Placement placement) {
  startGlfw();
  glfwWindowHint(GLFW_CLIENT_API, GLFW_NO_API);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  glfwWindowHint(GLFW_MAXIMIZED, placement.maximized ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, GLFW_TRUE);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "vklife");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "vklife");
#ifdef GLFW_WAYLAND_APP_ID
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "vklife");
#endif
  // Without this, a full-screen window would vanish at a click on another monitor.
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  const glm::ivec2 points = glm::clamp(placement.points, kLeastSize, kGreatestSize);
  handle_ = glfwCreateWindow(points.x, points.y, "vklife", nullptr, nullptr);
  if (handle_ == nullptr) failWithoutDisplay();
  setWindowIcon(handle_);
  place(points);
  listen();
}

void Window::place(glm::ivec2 points) {
  measureUnits();
  const double unitsPerPoint = scale() / pixelsPerUnit();
  const glm::ivec2 least = glm::dvec2(kLeastSize) * unitsPerPoint;
  glfwSetWindowSizeLimits(handle_, least.x, least.y, GLFW_DONT_CARE, GLFW_DONT_CARE);
  glm::ivec2 units = glm::round(glm::dvec2(points) * unitsPerPoint);
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    const glm::ivec2 room = unitsOfRoomOn(monitor);
    // Some of the height goes to the title bar.
    if (room.x > 0 && room.y > 0) units = glm::min(units, {room.x, room.y * 19 / 20});
  }
  glfwSetWindowSize(handle_, units.x, units.y);
  ordinaryPoints_ = glm::round(glm::dvec2(units) / unitsPerPoint);
}

Window::~Window() { glfwTerminate(); }

void Window::deliver(std::function<void()> input) {
  stirred_ = true;
  if (hold_) {
    held_.push_back(std::move(input));
  } else {
    input();
  }
}

void Window::resumeInput() {
  holdingKey_.reset();
  for (hold_.reset(); !held_.empty() && !hold_;) {
    const std::function<void()> input = std::move(held_.front());
    held_.pop_front();
    input();
  }
}

void Window::record(InputEvent event) {
  deliver([this, event = std::move(event)] { events_.push_back(event); });
}

void Window::noteKey(int key, int scancode, int action, int modifiers) {
  if (typing_ && action == GLFW_PRESS && isControlKey(key) && !pressedKeys_.empty()) {
    hold_.emplace();
    held_.emplace_front([=, this] { noteKey(key, scancode, action, modifiers); });
    return;
  }
  if (keyListener_.key != nullptr) keyListener_.key(handle_, key, scancode, action, modifiers);
  if (action == GLFW_RELEASE) return;
  keyRepeats_ = action == GLFW_REPEAT;
  keyShifted_ = (modifiers & GLFW_MOD_SHIFT) != 0;
  if (key != GLFW_KEY_UNKNOWN && action == GLFW_PRESS) {
    pressedKeys_.push_back(key);
    if ((modifiers & GLFW_MOD_CONTROL) != 0) pressedKeys_.push_back(GLFW_KEY_LEFT_CONTROL);
    if ((modifiers & GLFW_MOD_SUPER) != 0) pressedKeys_.push_back(GLFW_KEY_LEFT_SUPER);
  }
  const std::optional<std::string> name = nameOfKey(key, scancode, modifiers);
  if (!name) return;
  events_.emplace_back(KeyEvent{*name, keyRepeats_});
  const bool edits = typing_ && key != GLFW_KEY_SPACE;
  if ((name->starts_with("Ctrl+") || name == "Enter" || edits) && !keyRepeats_) {
    hold_.emplace();
    holdingKey_ = {key, scancode, modifiers};
  }
}

// If this key's release waited with the other input, ImGui would take it for held down, and repeat it.
void Window::releaseHoldingKey() {
  if (!holdingKey_ || keyListener_.key == nullptr) return;
  if (glfwGetKey(handle_, holdingKey_->code) == GLFW_PRESS) return;
  keyListener_.key(handle_, holdingKey_->code, holdingKey_->scancode, GLFW_RELEASE, holdingKey_->modifiers);
  holdingKey_.reset();
}

void Window::noteCharacter(unsigned character) {
  if (keyListener_.character != nullptr) keyListener_.character(handle_, character);
  if (character <= ' ' || character >= 127) return;
  const auto key = static_cast<char>(std::toupper(static_cast<int>(character)));
  // Other characters may need Shift just to be typed.
  events_.emplace_back(
      KeyEvent{std::string(keyShifted_ && std::isalpha(key) != 0 ? "Shift+" : "") + key, keyRepeats_});
}

void Window::forwardKeysTo(KeyListener listener) {
  keyListener_ = listener;
  glfwSetKeyCallback(handle_, [](GLFWwindow* handle, int key, int scancode, int action, int modifiers) {
    ownerOf(handle).deliver([=] { ownerOf(handle).noteKey(key, scancode, action, modifiers); });
  });
  glfwSetCharCallback(handle_, [](GLFWwindow* handle, unsigned character) {
    ownerOf(handle).deliver([=] { ownerOf(handle).noteCharacter(character); });
  });
}

void Window::listen() {
  glfwSetWindowUserPointer(handle_, this);
  forwardKeysTo({});
  glfwSetCursorPosCallback(handle_, [](GLFWwindow* handle, double x, double y) {
    Window& window = ownerOf(handle);
    window.pointer_ = glm::dvec2(x, y) * window.pixelsPerUnit();
    window.record(MoveEvent{window.pointer_});
  });
  glfwSetMouseButtonCallback(handle_, [](GLFWwindow* handle, int button, int action, int modifiers) {
    if (button > GLFW_MOUSE_BUTTON_MIDDLE) return;
    ownerOf(handle).record(ButtonEvent{ownerOf(handle).pointer_, static_cast<Button>(button),
                                       action == GLFW_PRESS, (modifiers & GLFW_MOD_SHIFT) != 0});
  });
  glfwSetScrollCallback(handle_, [](GLFWwindow* handle, double /*across*/, double turns) {
    ownerOf(handle).record(WheelEvent{ownerOf(handle).pointer_, turns});
  });
  glfwSetDropCallback(handle_, [](GLFWwindow* handle, int count, const char** paths) {
    for (const char* path : std::span(paths, paths + count)) ownerOf(handle).record(DropEvent{pathOf(path)});
  });
  constexpr auto kStir = [](GLFWwindow* handle, auto... /*details*/) { ownerOf(handle).stirred_ = true; };
  glfwSetWindowRefreshCallback(handle_, kStir);
  glfwSetFramebufferSizeCallback(handle_, kStir);
  glfwSetWindowContentScaleCallback(handle_, kStir);
  glfwSetWindowIconifyCallback(handle_, kStir);
  glfwSetWindowFocusCallback(handle_, kStir);
  glfwSetCursorEnterCallback(handle_, kStir);
}

std::vector<std::string> Window::vulkanExtensions() {
  std::uint32_t count = 0;
  const char** names = glfwGetRequiredInstanceExtensions(&count);
  return {names, names + count};
}

void Window::wake() { glfwPostEmptyEvent(); }

void Window::stir() {
  stirred_ = true;
  wake();
}

void Window::show() { glfwShowWindow(handle_); }

void Window::setTitle(const std::string& title) {
  if (std::exchange(title_, title) != title) glfwSetWindowTitle(handle_, title.c_str());
}

// Returns the monitor under the window's middle, or at the origin on Wayland, which hides positions.
GLFWmonitor* Window::monitor() const {
  glm::ivec2 corner(0);
  glm::ivec2 units(0);
  glfwGetWindowPos(handle_, &corner.x, &corner.y);
  glfwGetWindowSize(handle_, &units.x, &units.y);
  int count = 0;
  GLFWmonitor** monitors = glfwGetMonitors(&count);
  for (GLFWmonitor* one : std::span(monitors, static_cast<std::size_t>(count))) {
    glm::ivec2 low(0);
    glm::ivec2 room(0);
    glfwGetMonitorWorkarea(one, &low.x, &low.y, &room.x, &room.y);
    const glm::ivec2 middle = corner + units / 2 - low;
    if (middle.x >= 0 && middle.y >= 0 && middle.x < room.x && middle.y < room.y) return one;
  }
  return glfwGetPrimaryMonitor();
}

void Window::toggleFullScreen() {
  GLFWmonitor* monitor = this->monitor();
  if (glfwGetWindowMonitor(handle_) != nullptr) {
    glfwSetWindowMonitor(handle_, nullptr, windowedCorner_.x, windowedCorner_.y, windowedSize_.x,
                         windowedSize_.y, 0);
  } else if (const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr) {
    glfwGetWindowPos(handle_, &windowedCorner_.x, &windowedCorner_.y);
    glfwGetWindowSize(handle_, &windowedSize_.x, &windowedSize_.y);
    glfwSetWindowMonitor(handle_, monitor, 0, 0, mode->width, mode->height, mode->refreshRate);
  }
}

void Window::close() { glfwSetWindowShouldClose(handle_, GLFW_TRUE); }

bool Window::takeCloseRequest() {
  if (glfwWindowShouldClose(handle_) == 0) return false;
  glfwSetWindowShouldClose(handle_, GLFW_FALSE);
  // If the window stays open, it must be redrawn to show why.
  stir();
  return true;
}

std::string Window::clipboard() const {
  const char* text = glfwGetClipboardString(handle_);
  return text != nullptr ? text : "";
}

void Window::setClipboard(const std::string& text) { glfwSetClipboardString(handle_, text.c_str()); }

bool Window::maximized() const { return glfwGetWindowAttrib(handle_, GLFW_MAXIMIZED) != 0; }

glm::ivec2 Window::size() const {
  glm::ivec2 pixels(0);
  if (glfwGetWindowAttrib(handle_, GLFW_ICONIFIED) == 0)
    glfwGetFramebufferSize(handle_, &pixels.x, &pixels.y);
  return pixels;
}

double Window::scale() const {
  float across = 1;
  glfwGetWindowContentScale(handle_, &across, nullptr);
  return std::clamp(across, 0.5F, 8.0F);
}

void Window::measureUnits() {
  int units = 0;
  int pixels = 0;
  glfwGetWindowSize(handle_, &units, nullptr);
  glfwGetFramebufferSize(handle_, &pixels, nullptr);
  // A unit is a pixel on X11 and Windows, and a point on Wayland and macOS. Any other ratio means a resize
  // between the two readings.
  if (pixels == units) {
    pixelsPerUnit_ = 1;
  } else if (std::abs(pixels - units * scale()) <= 1) {
    pixelsPerUnit_ = scale();
  }
}

void Window::noteOrdinarySize() {
  // The size is read first, since window managers announce a new state before they resize.
  const glm::ivec2 pixels = size();
  if (pixels.x > 0 && pixels.y > 0 && !maximized() && glfwGetWindowMonitor(handle_) == nullptr)
    ordinaryPoints_ = glm::round(glm::dvec2(pixels) / scale());
}

double Window::refreshSeconds() {
  GLFWmonitor* monitor = glfwGetPrimaryMonitor();
  const GLFWvidmode* mode = monitor != nullptr ? glfwGetVideoMode(monitor) : nullptr;
  return 1.0 / (mode != nullptr && mode->refreshRate >= 24 ? mode->refreshRate : 60);
}

bool Window::wait(std::optional<double> seconds) {
  if (!seconds) {
    glfwWaitEvents();
  } else if (*seconds > 0) {
    glfwWaitEventsTimeout(*seconds);
  } else {
    glfwPollEvents();
  }
  releaseHoldingKey();
  if (stirred_) {
    measureUnits();
    noteOrdinarySize();
  }
  return std::exchange(stirred_, false);
}

}  // namespace vklife
