// How a Simulation reaches any moment of its history: by taking edits back, or from a checkpoint by replay.

#include <algorithm>

#include "platform/stopwatch.hpp"
#include "sim/run/simulation.hpp"

namespace vklife {

bool Simulation::returnTo(const Position& position, const Proceed& proceed) {
  end_ = this->position().end;
  const std::uint64_t parting = history_.partingOf(end_, position.end);
  const bool arrived = travelTo(position.now, proceed);
  census_.forgetFrom(parting);
  end_ = position.end;
  return arrived;
}

bool Simulation::goTo(std::uint64_t generation, const Proceed& proceed) {
  keepEdit(&EditKeeper::keep);
  end_ = position().end;
  const Moment known = history_.momentAt(std::min(generation, end_.generation), end_);
  return travelTo(known, proceed) && advanceTo(generation, proceed);
}

void Simulation::reset() {
  keepEdit(&EditKeeper::keep);
  const Setting present = *setting();
  const Moment start = history_.momentAt(firstGeneration(), now());
  Point offset;
  for (const Moment stop : history_.lineTo(now()).stops) {
    if (stop.event > start.event) offset = offset + history_.at(stop.event).offset;
  }
  end_ = position().end;
  changingCells([&] {
    travelTo(start, {});
    change(present, offset);
  });
}

void Simulation::changingCells(const std::function<void()>& change) {
  const bool whole = !lost_;
  if (whole) lost_ = now();
  change();
  if (whole) lost_.reset();
}

bool Simulation::travelTo(Moment target, const Proceed& proceed) {
  if (target == now()) return true;
  bool arrived = true;
  changingCells([&] {
    if (takeBackTo(target)) return;
    const Line line = history_.lineTo(target);
    const Checkpoint* checkpoint = latestCheckpointOn(line);
    if (!line.contains(now()) || (checkpoint != nullptr && checkpoint->moment > now())) rewindOn(line);
    arrived = replay(line, proceed);
  });
  batcher_.forget();
  return arrived;
}

// If only edits with inverses lie between.
bool Simulation::takeBackTo(Moment target) {
  if (target.generation != engine().generation()) return false;
  std::vector<const Edit*> inverses;
  for (EventId id = event_; id != target.event;) {
    const Event& event = history_.at(id);
    if (!event.parent || !event.inverse || event.generation != target.generation) return false;
    inverses.push_back(&*event.inverse);
    id = *event.parent;
  }
  for (const Edit* inverse : inverses) applyEdit(*inverse, engine());
  event_ = target.event;
  universe_.convert(setting()->rule, setting()->topology, {});
  return true;
}

const Checkpoint* Simulation::latestCheckpointOn(const Line& line) const {
  const bool tiled = dynamic_cast<const TiledEngine*>(&engine()) != nullptr;
  const Checkpoint* latest = nullptr;
  for (const Checkpoint& one : checkpoints_.all()) {
    if (!line.contains(one.moment) || (latest != nullptr && one.moment < latest->moment)) continue;
    const Setting& setting = *history_.at(one.moment.event).setting;
    if (one.cells || (tiled && universe_.holds(setting.rule, setting.topology))) latest = &one;
  }
  return latest;
}

// To the line's last checkpoint, or its beginning.
void Simulation::rewindOn(const Line& line) {
  const Checkpoint* checkpoint = latestCheckpointOn(line);
  const Moment moment = checkpoint != nullptr ? checkpoint->moment : history_.beginningOf(line.stops.front());
  const Event& event = history_.at(moment.event);
  universe_.clearFor(event.setting->rule, event.setting->topology);
  if (checkpoint == nullptr) {
    if (event.edit) applyEdit(*event.edit, engine());
  } else if (checkpoint->cells) {
    engine().write(*checkpoint->cells);
  } else {
    dynamic_cast<TiledEngine&>(engine()).restore(checkpoint->snapshot);
  }
  engine().setGeneration(moment.generation);
  event_ = moment.event;
  checkpoints_.noteRestored();
  ++restarts_;
}

// From now(), which is on the line, to its end.
bool Simulation::replay(const Line& line, const Proceed& proceed) {
  const std::uint64_t from = engine().generation();
  const std::uint64_t to = line.stops.back().generation;
  std::uint64_t halfway = from + (to - from) / 2;
  batcher_.forget();
  for (const Moment stop : line.stops) {
    if (stop.event < event_) continue;
    if (stop.event > event_) {
      const Event& event = history_.at(stop.event);
      const Stopwatch stopwatch;
      universe_.convert(event.setting->rule, event.setting->topology, event.offset);
      if (event.edit) applyEdit(*event.edit, engine());
      event_ = stop.event;
      checkpoints_.noteWork(stopwatch.seconds());
      batcher_.forget();
    }
    while (engine().generation() < stop.generation) {
      const std::uint64_t generation = engine().generation();
      if (proceed && !proceed(static_cast<double>(generation - from) / static_cast<double>(to - from)))
        return false;
      // Checkpoints crowd towards the end, since the next step back is likely to be a short one.
      const bool crowding = generation >= halfway;
      if (crowding) halfway = generation + (to - generation) / 2;
      runBatch(stop.generation - generation,
               crowding ? Checkpoints::Need::Likely : Checkpoints::Need::Routine);
    }
  }
  return true;
}

}  // namespace vklife
