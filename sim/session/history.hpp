#pragma once

#include <compare>
#include <cstdint>
#include <map>
#include <memory>
#include <optional>
#include <vector>

#include "sim/formats/document.hpp"
#include "sim/session/edit.hpp"

namespace vklife {

// A later event has a higher number.
using EventId = std::uint64_t;

// One state of the universe: what an event left, run on to a generation.
struct TimePoint {
  EventId event = 0;
  std::uint64_t generation = 0;

  friend auto operator<=>(const TimePoint&, const TimePoint&) = default;
};

// Where the universe is, on a timeline that may go on beyond it.
struct Cursor {
  TimePoint now;
  TimePoint end;

  friend bool operator==(const Cursor&, const Cursor&) = default;
};

// All of a document but its cells and generation.
struct Context {
  Rule rule;
  Topology topology;
  Metadata metadata;

  friend bool operator==(const Context&, const Context&) = default;
};

// Something other than a generation that changed the universe.
struct Event {
  // What it followed; nothing if it began with empty space.
  std::optional<EventId> parent;
  std::uint64_t generation = 0;
  // The cells are converted to this, and moved by the offset; then the edit is made.
  std::shared_ptr<const Context> context;
  Point offset{};
  std::optional<Edit> edit = std::nullopt;
  // Takes the cells back, where that is cheap. Otherwise they are replayed.
  std::optional<Edit> inverse = std::nullopt;
};

// The way from a beginning to a point: each event on it, with the last generation before the next.
struct Branch {
  std::vector<TimePoint> stops;

  bool contains(TimePoint point) const;
};

// Every event so far, as trees: an edit made in the past starts a branch. With the rule's own steps between
// them, the events give any point exactly.
class History {
 public:
  EventId add(Event event);
  const Event& at(EventId id) const { return entries_.at(id).event; }
  bool knows(TimePoint point) const;

  Branch branchTo(TimePoint point) const;
  // Where the branch to `point` begins.
  TimePoint beginningOf(TimePoint point) const;
  // The point with this generation on the branch to `end`, or on from it, after the events at that
  // generation.
  TimePoint pointAt(std::uint64_t generation, TimePoint end) const;
  // The first generation at which the branches to these differ, or that only the first reaches.
  std::uint64_t partingOf(TimePoint old, TimePoint next) const;

  // The memory that the events after this one take, roughly.
  std::uint64_t bytesAfter(EventId id) const;
  std::uint64_t bytes() const { return bytes_; }
  std::uint64_t bytesOf(EventId id) const { return entries_.at(id).bytes; }
  // Makes `point`, whose cells these are, a beginning, and forgets all that does not follow from it.
  void beginAt(TimePoint point, std::shared_ptr<const Pattern> cells);
  void forgetAfter(EventId id);
  void clear();

 private:
  struct Entry {
    Event event;
    EventId root = 0;
    std::uint64_t bytes = 0;
  };

  void insert(EventId id, Event event);

  std::map<EventId, Entry> entries_;
  EventId nextId_ = 0;
  std::uint64_t bytes_ = 0;
};

}  // namespace vklife
