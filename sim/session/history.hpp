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
  Count generation{};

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
  // An event that began with empty space has no parent.
  std::optional<EventId> parent;
  Count generation{};
  // The cells are converted to this context and moved by the offset, and then the edit is made.
  std::shared_ptr<const Context> context;
  Point offset{};
  std::optional<Edit> edit = std::nullopt;
  // The inverse is kept where it is cheap. Without one, going back takes a replay.
  std::optional<Edit> inverse = std::nullopt;
};

// The way from a beginning to a point: each event on it, with the last generation before the next.
struct Branch {
  std::vector<TimePoint> stops;

  bool contains(const TimePoint& point) const;
};

// Every event so far, as trees: an edit made in the past starts a branch. With the rule's own steps between
// them, the events give any point exactly.
class History {
 public:
  EventId add(Event event);
  const Event& at(EventId id) const { return entries_.at(id).event; }
  bool knows(const TimePoint& point) const;

  Branch branchTo(const TimePoint& point) const;
  TimePoint beginningOf(const TimePoint& point) const;
  // Finds this generation, after its events, on the branch to `end` or onward from it.
  TimePoint pointAt(const Count& generation, const TimePoint& end) const;
  // Returns the first generation at which the two branches differ, or that only the old one reaches.
  Count partingOf(TimePoint old, TimePoint next) const;

  // Estimates the memory that the events after this one take.
  std::uint64_t bytesAfter(EventId id) const;
  std::uint64_t bytes() const { return bytes_; }
  std::uint64_t bytesOf(EventId id) const { return entries_.at(id).bytes; }
  // Makes `point`, whose cells these are, a beginning, and forgets all that does not follow from it.
  void beginAt(const TimePoint& point, Cells cells);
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
