#pragma once

#include <cstddef>
#include <cstdint>
#include <exception>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/formats/rule_search.hpp"
#include "sim/session/session.hpp"
#include "sim/space/big_geometry.hpp"

namespace vklife::scripting {

// Identifies a document for as long as a script runs. Golly calls these layers.
using TabNumber = std::uint64_t;

// Thrown through a script's call when the script is being stopped.
class Stopped : public std::exception {
 public:
  const char* what() const noexcept override { return "The script was stopped."; }
};

struct Viewpoint {
  BigPoint middle{};
  // A cell is 2^magnification pixels wide.
  int magnification = 0;
};

struct Dialog {
  // python/golly/_user.py sends these by their numbers.
  enum class Kind : std::uint8_t { Note, Warning, Choice, Text, OpenFile, SaveFile, Folder };

  Kind kind = Kind::Note;
  std::string title{};
  std::string message{};
  // This is the text that is offered, or the path at which a file dialog begins.
  std::string initial{};
  // These label the buttons of a Note, a Warning or a Choice. The first is the default.
  std::vector<std::string> buttons{};
  // A file dialog lists the files with these extensions, such as ".rle", or all files if there are none.
  std::vector<std::string> extensions{};
};

// What a script needs that differs between the window and a headless run.
//
// Every function but interrupt() is called on the script's thread, one at a time, and may wait for as long
// as it needs. An exception becomes an error in the script, at the call that caused it.
// While a script runs, nothing else may edit or run its tabs, since it remembers the cells that it has read.
class Host {
 public:
  Host() = default;
  Host(const Host&) = delete;
  Host& operator=(const Host&) = delete;
  virtual ~Host() = default;

  // Called on another thread. From then on, any call that waits for that thread must throw Stopped instead.
  virtual void interrupt() = 0;

  // Calls `work` on the session's own thread, and passes on what it throws. It must not return while `work`
  // is running. A script never replaces a session's document, so all that it does can be undone.
  virtual void withSession(TabNumber tab, const std::function<void(Session&)>& work) = 0;
  virtual RuleSearch ruleSearch(TabNumber tab) = 0;

  // Returns the tabs that hold patterns, from left to right.
  virtual std::vector<TabNumber> tabs() = 0;
  virtual TabNumber frontTab() = 0;
  // Adds an empty unbounded plane as the last tab.
  virtual TabNumber addTab() = 0;
  virtual void showTab(TabNumber tab) = 0;
  // `index` is the place that the tab is to have in tabs().
  virtual void moveTab(TabNumber tab, std::size_t index) = 0;
  // This is never called for the only tab.
  virtual void closeTab(TabNumber tab) = 0;

  virtual Viewpoint viewpoint(TabNumber tab) = 0;
  virtual void setViewpoint(TabNumber tab, const Viewpoint& viewpoint) = 0;
  // Returns the size of the grid's picture, in pixels.
  virtual Size viewSize() = 0;
  // The script wants its work so far to be seen. It may ask thousands of times a second.
  virtual void redraw() = 0;

  // These two take the names of Golly's options, such as "showgrid", "autofit" and "drawingstate", whose
  // values are whole numbers. Three more names are "cursor" ("Draw", "Pick", "Select", "Move", "Zoom In" or
  // "Zoom Out"), "step" (the generations in a step, which is only set) and "colors" (red, green and blue for
  // each state from 0, separated by spaces, or empty for the usual colours).
  // "replaced" is set when new() or open() has put another pattern in the tab.
  // A host ignores the names that it has no use for, and the script's side then remembers their values.
  virtual std::optional<std::string> option(TabNumber tab, std::string_view name) = 0;
  virtual void setOption(TabNumber tab, std::string_view name, const std::string& value) = 0;

  virtual std::string clipboard() = 0;
  virtual void setClipboard(const std::string& text) = 0;

  // Each status replaces the last, and an empty one clears it.
  virtual void showStatus(const std::string& text, bool isError) = 0;
  // Takes a piece of the script's standard output or error, which need not be a whole line.
  virtual void print(const std::string& text, bool isError) = 0;
  // Returns the button's label, the text or the path. Returns nothing if the user cancels.
  virtual std::optional<std::string> ask(const Dialog& dialog) = 0;

  // Events are spelled as Golly's getevent() spells them, such as "key a none" or "click 3 -4 left shift".
  // From the first call of nextEvent() until releaseEvents(), keys and clicks on the grid are queued for the
  // script. The result is empty if none is waiting.
  virtual std::string nextEvent() = 0;
  virtual void releaseEvents() = 0;
  // Handles an event as usual, unless that would change the cells.
  virtual void handleEvent(const std::string& event) = 0;
  // Returns the cell under the mouse.
  virtual std::optional<BigPoint> pointedCell() = 0;
};

}  // namespace vklife::scripting
