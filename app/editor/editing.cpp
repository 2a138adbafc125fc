#include "app/editor/editing.hpp"

#include <fmt/format.h>

#include "app/editor/stroke.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/wording.hpp"

namespace vklife {

void Editing::noteRun() {
  if (simulation_.now() != resting_.cursor.now)
    steps_.add({"the run", {resting_.cursor, selection_}, state(), {}});
  resting_ = state();
}

void Editing::record(std::string name, const std::function<void()>& action, Gesture gesture) {
  // Generations that pass during a stroke are part of it.
  if (!steps_.continues(gesture)) noteRun();
  const UndoList::State before = state();
  const auto note = [&] {
    if (simulation_.now() == before.cursor.now) return;
    resting_ = state();
    steps_.add({std::move(name), before, resting_, gesture});
  };
  try {
    action();
  } catch (...) {
    // The part that was done can be undone.
    if (simulation_.whole()) note();
    throw;
  }
  note();
}

void Editing::forgetSteps() {
  steps_ = {};
  selection_ = {};
  resting_ = state();
}

void Editing::restore(const UndoList::State& state, const ProgressCallback& onProgress) {
  simulation_.returnTo(state.cursor, onProgress);
  selection_ = state.selection;
  resting_ = this->state();
}

void Editing::updateSteps() {
  noteRun();
  steps_.keepOnly([&](const Cursor& cursor) { return simulation_.remembers(cursor); });
}

std::string Editing::undo(const ProgressCallback& onProgress) {
  updateSteps();
  const UndoList::Step* step = steps_.toUndo();
  if (step == nullptr) return {};
  restore(step->before, onProgress);
  steps_.undid();
  return step->name;
}

std::string Editing::redo(const ProgressCallback& onProgress) {
  updateSteps();
  const UndoList::Step* step = steps_.toRedo();
  if (step == nullptr) return {};
  restore(step->after, onProgress);
  steps_.redid();
  return step->name;
}

void Editing::goTo(std::uint64_t generation, const ProgressCallback& onProgress, Gesture gesture) {
  noteRun();
  record("the move in time", [&] { simulation_.goTo(generation, onProgress); }, gesture);
}

Rect Editing::room() const {
  // No file could hold a cell beyond the limit.
  return intersection(simulation_.engine().topology().area(),
                      Rect::centered({2 * kCoordinateLimit, 2 * kCoordinateLimit}));
}

void Editing::seed(std::span<const Point> cells, const Brush& brush, Gesture gesture) {
  record("the seeding", [&] { simulation_.seed(cells, brush); }, gesture);
}

void Editing::draw(std::span<const Point> path, int brushSize, Ink ink, Gesture gesture) {
  if (path.empty()) return;
  if (!gesture || std::exchange(stroke_, gesture) != gesture) {
    strokeErases_ =
        ink == Ink::Dead ||
        (ink == Ink::Opposite && simulation_.engine().read(Rect::ofCell(path.front())).population() > 0);
  }
  Pattern cells = paint(path, brushSize);
  cells.crop(room());
  if (cells.population() == 0) return;
  record(
      strokeErases_ ? "the erasing" : "the drawing",
      [&] { simulation_.apply(stampingOf(std::move(cells), strokeErases_ ? Blend::Erase : Blend::Or)); },
      gesture);
}

std::string Editing::paste(const Clip& clip, const Orientation& orientation, Point middle, PasteMode mode) {
  const Placing placing = Placing::centeredOn(clip.box, orientation, middle);
  const Rect target = intersection(placing.target(), room());
  if (target.empty()) throw InputError("That is outside the grid, so nothing was pasted.");
  std::string notice;
  record("the paste", [&] {
    // Text that names no rule is read as Life, so that one says nothing.
    if (clip.rule != Rule() && clip.rule != simulation_.engine().rule()) {
      const bool empty = simulation_.summarize().population == 0;
      if (empty) simulation_.setRule(clip.rule);
      notice = fmt::format(fmt::runtime(empty ? "The rule is now the pattern's, {}. "
                                              : "The pattern was made for another rule, {}. "),
                           clip.rule.name());
    }
    Pattern cells = placing.appliedTo(clip.cells);
    cells.crop(target);
    cells.limitStates(simulation_.engine().rule().states());
    if (const std::uint64_t lost = clip.cells.population() - cells.population(); lost > 0)
      notice += fmt::format("{} did not fit the grid or the rule.", counted(lost, "cell"));
    simulation_.apply(stampingOf(std::move(cells), mode == PasteMode::Xor ? Blend::Xor : Blend::Or,
                                 mode == PasteMode::Copy ? target : Rect{}));
  });
  return notice;
}

Rect Editing::requiredSelection() const {
  if (selection().empty())
    throw InputError("Select some cells first: drag with the select tool (F4), or press Ctrl+A.");
  return selection();
}

void Editing::selectAll() {
  select(simulation_.summarize().bounds.value_or(Rect{}));
  if (selection_.empty()) throw InputError("Nothing lives, so there is nothing to select.");
}

void Editing::shrinkSelection() {
  const std::optional<Rect> bounds = simulation_.engine().summarize(requiredSelection()).bounds;
  if (!bounds) throw InputError("Nothing lives in the selection.");
  select(*bounds);
}

Clip Editing::copy() const {
  const Rect box = requiredSelection();
  return {simulation_.engine().read(box), box, simulation_.engine().rule()};
}

void Editing::clearInside() {
  record("the clearing", [&] { simulation_.apply(Filling{requiredSelection(), {}}); });
}

void Editing::clearOutside() {
  record("the clearing", [&] { simulation_.apply(Cropping{requiredSelection()}); });
}

void Editing::fillSelection(const Soup& soup) {
  record("the random fill", [&] { simulation_.apply(Filling{requiredSelection(), soup}); });
}

void Editing::place(std::string name, const Placing& placing) {
  if (!room().contains(placing.target()))
    throw InputError("The selection would not fit on the grid that way.");
  record(std::move(name), [&] {
    simulation_.apply(placing);
    selection_ = placing.target();
  });
}

void Editing::orientSelection(const Orientation& orientation) {
  place(orientation.swapsAxes ? "the rotation" : "the flip",
        Placing::inPlace(requiredSelection(), orientation));
}

void Editing::moveSelection(Point offset) {
  const Rect box = requiredSelection();
  if (offset != Point{}) place("the move", {box, {}, box.corner() + offset});
}

}  // namespace vklife
