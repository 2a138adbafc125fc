#pragma once

#include <deque>
#include <functional>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "app/ui/backend/input.hpp"
#include "sim/base/stopwatch.hpp"

struct GLFWmonitor;
struct GLFWwindow;

namespace vklife {

// A window that would not fit the monitor opens smaller.
struct Placement {
  glm::ivec2 points{1280, 800};
  bool maximized = false;
};

// GLFW and its one window, which is hidden until show().
class Window {
 public:
  // Throws DeviceError if there is no display or no Vulkan driver.
  explicit Window(Placement placement = {});
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  GLFWwindow* handle() const { return handle_; }
  static std::vector<std::string> vulkanExtensions();
  // Ends a wait(), from any thread.
  static void wake();

  // Makes the next wait() return at once, and say that the window needs drawing.
  void stir();

  void show();
  void setTitle(const std::string& title);
  void toggleFullScreen();
  void close();
  bool takeCloseRequest();

  std::string clipboard() const;
  void setClipboard(const std::string& text);

  // Returns the ordinary size, even while the window is full screen, maximised or minimised.
  glm::ivec2 sizeInPoints() const { return ordinaryPoints_; }
  bool maximized() const;
  // The size is in pixels, and is 0 while the window is minimised.
  glm::ivec2 size() const;
  // The scale is in pixels per point. A unit is what the window system measures windows in.
  double scale() const;
  double pixelsPerUnit() const { return pixelsPerUnit_; }
  static double refreshSeconds();

  // Gathers events, waiting for one up to this long. Returns whether the window needs drawing for them.
  bool wait(std::optional<double> seconds);
  bool hasEvents() const { return !events_.empty(); }
  std::vector<InputEvent> takeEvents() { return std::exchange(events_, {}); }
  // Returns the GLFW codes of the keys that went down, and of Ctrl if it was held, even if they are up again.
  std::vector<int> takePressedKeys() { return std::exchange(pressedKeys_, {}); }

  // Enter or a shortcut with Ctrl may open a text box, which ImGui takes a few frames to focus, so all later
  // input is held back until resumeInput(). This returns for how long input has been held, if it is.
  std::optional<double> secondsHeld() const { return hold_ ? std::optional(hold_->seconds()) : std::nullopt; }
  void resumeInput();
  // A text box takes a frame's characters and then one other key, and drops the characters if Ctrl is down.
  // So while one has the keyboard, input is also held back wherever a slow frame would lose or reorder it.
  void setTyping(bool typing) { typing_ = typing; }
  // The GUI's own GLFW callbacks, which get keys and characters when they are no longer held back.
  struct KeyListener {
    void (*key)(GLFWwindow*, int key, int scancode, int action, int modifiers) = nullptr;
    void (*character)(GLFWwindow*, unsigned character) = nullptr;
  };
  // Takes GLFW's key callbacks back from a listener that has installed its own.
  void forwardKeysTo(KeyListener listener);

 private:
  void listen();
  GLFWmonitor* monitor() const;
  void place(glm::ivec2 points);
  void measureUnits();
  void noteOrdinarySize();
  void record(InputEvent event);
  void deliver(std::function<void()> input);
  void noteKey(int key, int scancode, int action, int modifiers);
  void releaseHoldingKey();
  void noteCharacter(unsigned character);

  GLFWwindow* handle_ = nullptr;
  std::string title_;
  std::vector<InputEvent> events_;
  std::vector<int> pressedKeys_;
  KeyListener keyListener_;
  bool typing_ = false;
  std::optional<Stopwatch> hold_;
  // This key began the hold.
  struct Key {
    int code, scancode, modifiers;
  };
  std::optional<Key> holdingKey_;
  std::deque<std::function<void()>> held_;
  glm::dvec2 pointer_{0};
  double pixelsPerUnit_ = 1;
  glm::ivec2 ordinaryPoints_{0};
  bool stirred_ = false;
  // A character event has no flags, so it takes those of the key event before it.
  bool keyRepeats_ = false;
  bool keyShifted_ = false;
  // Leaving full screen restores this position and size.
  glm::ivec2 windowedCorner_{0};
  glm::ivec2 windowedSize_{0};
};

}  // namespace vklife
