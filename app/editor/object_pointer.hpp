#pragma once

#include <future>
#include <memory>
#include <optional>

#include <glm/vec2.hpp>

#include "app/editor/tab.hpp"
#include "sim/census/object_finder.hpp"

namespace vklife {

// Names the object that the pointer rests on. The frames bring the cells around it, and they are studied on
// another thread, so that the universe does not wait.
class ObjectPointer {
 public:
  explicit ObjectPointer(Tab& tab) : tab_(tab) {}

  // Call this for each drawing, with the pointer in the camera's pixels, or with nothing if it is elsewhere
  // or busy.
  void moveTo(std::optional<glm::dvec2> pixel);
  // Returns whether anything shown has changed.
  bool update();
  // Returns whether update() may have work to do even though nothing else happens.
  bool watchful() const { return naming_.valid() || studied_ != tab_.frame().surroundings; }

  // Returns null unless the pointer is on or beside an object.
  const PlacedObject* object() const;

 private:
  Tab& tab_;
  std::optional<glm::dvec2> pixel_;
  Stopwatch sinceMove_;
  std::shared_ptr<const Surroundings> studied_;
  // Only the naming thread uses this, and the future waits for that thread.
  ObjectFinder finder_;
  std::future<std::optional<PlacedObject>> naming_;
  Stopwatch sinceNaming_;
  double leastPause_ = 0;
  std::optional<PlacedObject> object_;
};

}  // namespace vklife
