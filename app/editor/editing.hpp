#pragma once

#include <functional>
#include <span>
#include <string>

#include "app/editor/clip.hpp"
#include "app/editor/undo_list.hpp"
#include "sim/session/simulation.hpp"

namespace vklife {

enum class Ink : std::uint8_t {
  Alive,
  Dead,
  // Dead if the stroke began on a cell that is not.
  Opposite,
};

enum class PasteMode : std::uint8_t { Or, Copy, Xor };

// The selection, and edits that can be undone. It belongs to the simulation's thread. What cannot be done
// throws InputError, in words for the user.
class Editing {
 public:
  explicit Editing(Simulation& simulation) : simulation_(simulation), resting_(state()) {}

  // Whatever `action` does to the simulation becomes one step to undo.
  void record(std::string name, const std::function<void()>& action, Gesture gesture = {});
  // The generations since the last step become one.
  void noteRun();
  // For a simulation that has a new history.
  void forgetSteps();

  // These return the step's name; empty if there was none.
  std::string undo(const ProgressCallback& onProgress = {});
  std::string redo(const ProgressCallback& onProgress = {});
  void goTo(std::uint64_t generation, const ProgressCallback& onProgress = {}, Gesture gesture = {});

  void seed(std::span<const Point> cells, const Brush& brush, Gesture gesture = {});
  // Along straight lines through the path's cells.
  void draw(std::span<const Point> path, int brushSize, Ink ink, Gesture gesture = {});
  // With the middle of the clip's box on that cell. Returns what the user should hear of, if anything.
  std::string paste(const Clip& clip, const Orientation& orientation, Point middle, PasteMode mode);

  // Empty if there is none.
  Rect selection() const { return intersection(selection_, room()); }
  // The same, but it throws if there is none.
  Rect requiredSelection() const;
  void select(const Rect& cells) { selection_ = intersection(cells, room()); }
  void selectAll();
  void shrinkSelection();
  Clip copy() const;
  void clearInside();
  void clearOutside();
  void fillSelection(const Soup& soup);
  void orientSelection(const Orientation& orientation);
  void moveSelection(Point offset);

 private:
  UndoList::State state() const { return {simulation_.cursor(), selection_}; }
  // Where cells may be put.
  Rect room() const;
  void place(std::string name, const Placing& placing);
  void updateSteps();
  void restore(const UndoList::State& state, const ProgressCallback& onProgress);

  Simulation& simulation_;
  Rect selection_;
  UndoList steps_;
  // As the last step left it.
  UndoList::State resting_;
  Gesture stroke_;
  bool strokeErases_ = false;
};

}  // namespace vklife
