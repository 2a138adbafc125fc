#include "sim/analysis/identify.hpp"

#include "sim/analysis/same_cells.hpp"
#include "sim/base/errors.hpp"

namespace vklife {

Identity identify(Engine& engine, std::uint64_t mostGenerations, const ProgressCallback& onProgress) {
  Identifier identifier(engine);
  std::uint64_t done = 0;
  bool cancelled = false;
  const ProgressCallback goOn = [&](double /*share*/) {
    const double share = static_cast<double>(done) / std::max(1.0, static_cast<double>(mostGenerations));
    cancelled = cancelled || (onProgress && !onProgress(share));
    return !cancelled;
  };
  for (;; ++done) {
    if (const std::optional<Identity> identity = identifier.look(engine, goOn)) return *identity;
    if (done == mostGenerations || !goOn(0)) return {};
    engine.advance(1);
  }
}

Identifier::Identifier(Engine& engine, std::size_t mostRemembered)
    : start_(present(engine)), seen_(mostRemembered) {}

std::optional<Identity> Identifier::look(Engine& engine, const ProgressCallback& onProgress) {
  Summary summary = engine.summarize(kEverywhere);
  if (!summary.hash) summary.hash = engine.hash();
  if (!summary.hash) throw InputError("The pattern is too large to identify. Select a part of it.");
  if (summary.population == 0) return Identity{Identity::Kind::Empty, 1, {}, engine.generation()};
  for (const Resemblance& earlier : seen_.note(engine, summary)) {
    // If a look failed halfway and is repeated, it finds its own record.
    if (earlier.generation == engine.generation()) continue;
    if (const std::optional<Identity> identity = confirm(engine, earlier, onProgress)) return identity;
  }
  return std::nullopt;
}

void Identifier::restore(Engine& engine, const Sample& sample) {
  engine.fill(kEverywhere, {});
  engine.write(sample.cells);
  engine.setGeneration(sample.generation);
}

bool Identifier::replayTo(Engine& engine, const Count& generation, const ProgressCallback& onProgress) const {
  constexpr double kSecondsBetweenAsking = 0.05;
  restore(engine, start_);
  engine.forgetSpeed();
  while (engine.generation() < generation) {
    if (onProgress &&
        !onProgress(shareOf(engine.generation() - start_.generation, generation - start_.generation)))
      return false;
    engine.runBatch({generation - engine.generation(), kSecondsBetweenAsking}, {});
  }
  return true;
}

std::optional<bool> Identifier::repeats(Engine& engine, const Sample& later, const Resemblance& earlier,
                                        const ProgressCallback& onProgress) const {
  if (!replayTo(engine, earlier.generation, onProgress)) return std::nullopt;
  return holdsExactly(engine, later.cells, Point{} - earlier.shift);
}

std::optional<Identity> Identifier::confirm(Engine& engine, const Resemblance& earlier,
                                            const ProgressCallback& onProgress) const {
  const Sample now = present(engine);
  const auto giveUp = [&] {
    restore(engine, now);
    return std::nullopt;
  };
  if (!repeats(engine, now, earlier, onProgress).value_or(false)) return giveUp();

  // The cycle may have begun earlier, in generations that were forgotten or not recognised. It seldom has, so
  // the search first tries the generation just before.
  const std::uint64_t period = (now.generation - earlier.generation).atMost();
  Count since = earlier.generation;
  std::optional<Sample> firstRepeat;
  for (Count low = start_.generation; low < since;) {
    const Count middle = since == earlier.generation ? since - 1 : low + (since - low) / 2;
    if (!replayTo(engine, middle + period, onProgress)) return giveUp();
    Sample later = present(engine);
    const std::optional<bool> same = repeats(engine, later, {middle, earlier.shift}, onProgress);
    if (!same) return giveUp();
    if (*same) {
      since = middle;
      firstRepeat = std::move(later);
    } else {
      low = middle + 1;
    }
  }
  restore(engine, firstRepeat ? *firstRepeat : now);

  using enum Identity::Kind;
  const Identity::Kind inPlace = period == 1 ? StillLife : Oscillator;
  return Identity{earlier.shift == Point{} ? inPlace : Spaceship, period, earlier.shift, since};
}

}  // namespace vklife
