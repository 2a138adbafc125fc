#pragma once

#include <functional>
#include <span>
#include <string>

#include "sim/session/clip.hpp"
#include "sim/session/timeline.hpp"
#include "sim/session/undo_list.hpp"

namespace vklife {

struct Ink {
  // State 0 erases.
  State state = 1;
  // A stroke that begins on a cell of this state erases instead.
  bool toggles = false;
};

enum class PasteMode : std::uint8_t { Or, Copy, Xor };

// The selection, and edits that can be undone. What cannot be done
// throws InputError, in words for the user.
class Canvas {
 public:
  Canvas(Universe& universe, Timeline& timeline)
      : universe_(universe), timeline_(timeline), resting_(state()) {}

  // Whatever `action` does to the timeline becomes one step to undo.
  void record(std::string name, const std::function<void()>& action, Gesture gesture = {});
  // Makes the generations since the last step into one step to undo.
  void noteRun();
  // Call this when the timeline has a new history.
  void forgetSteps();

  // These return the step's name, or an empty string if there was no step.
  std::string undo(const ProgressCallback& onProgress = {});
  std::string redo(const ProgressCallback& onProgress = {});
  void goTo(const Count& generation, const ProgressCallback& onProgress = {}, Gesture gesture = {});

  void seed(std::span<const Point> cells, const Brush& brush, Gesture gesture = {});
  // Draws straight lines through the path's cells.
  void draw(std::span<const Point> path, int brushSize, Ink ink, Gesture gesture = {});
  // Puts the middle of the clip's box on that cell. Returns what the user should hear of, if anything.
  std::string paste(const Clip& clip, const Orientation& orientation, Point middle, PasteMode mode);

  // The rectangle is empty if nothing is selected.
  Rect selection() const { return intersection(selection_, room()); }
  // Throws InputError if nothing is selected.
  Rect requiredSelection() const;
  void select(const Rect& cells) { selection_ = intersection(cells, room()); }
  void selectAll();
  void shrinkSelection();
  Clip copy() const;
  void clearInside();
  void clearOutside();
  void orientSelection(const Orientation& orientation);
  void moveSelection(Point offset);

 private:
  UndoList::State state() const { return {timeline_.cursor(), selection_}; }
  Rect room() const;
  void place(std::string name, const Placing& placing);
  void updateSteps();
  void restore(const UndoList::State& state, const ProgressCallback& onProgress);

  Universe& universe_;
  Timeline& timeline_;
  Rect selection_;
  UndoList steps_;
  // The last step left this state.
  UndoList::State resting_;
  Gesture stroke_;
  bool strokeErases_ = false;
};

}  // namespace vklife
