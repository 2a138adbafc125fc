#include "sim/analysis/identify.hpp"

#include "sim/analysis/same_cells.hpp"
#include "sim/engines/batcher.hpp"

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
    if (const std::optional<Identity> identity = identifier.look(goOn)) return *identity;
    if (done == mostGenerations || !goOn(0)) return {};
    engine.advance(1);
  }
}

Identifier::Identifier(Engine& engine, std::size_t mostRemembered)
    : engine_(engine), start_(present()), seen_(mostRemembered) {}

std::optional<Identity> Identifier::look(const ProgressCallback& onProgress) {
  const Summary summary = engine_.summarize(kEverywhere);
  if (summary.population == 0) return Identity{Identity::Kind::Empty, 1, {}, engine_.generation()};
  for (const Resemblance& earlier : seen_.note(engine_, summary)) {
    if (const std::optional<Identity> identity = confirm(earlier, onProgress)) return identity;
  }
  return std::nullopt;
}

void Identifier::restore(const Sample& sample) {
  engine_.fill(kEverywhere, {});
  engine_.write(sample.cells);
  engine_.setGeneration(sample.generation);
}

bool Identifier::replayTo(std::uint64_t generation, const ProgressCallback& onProgress) {
  constexpr double kSecondsBetweenAsking = 0.05;
  restore(start_);
  for (Batcher batcher(kSecondsBetweenAsking); engine_.generation() < generation;) {
    const double share = static_cast<double>(engine_.generation() - start_.generation) /
                         static_cast<double>(generation - start_.generation);
    if (onProgress && !onProgress(share)) return false;
    batcher.advance(engine_, generation - engine_.generation());
  }
  return true;
}

std::optional<bool> Identifier::repeats(const Sample& later, const Resemblance& earlier,
                                        const ProgressCallback& onProgress) {
  if (!replayTo(earlier.generation, onProgress)) return std::nullopt;
  return holdsExactly(engine_, later.cells, Point{} - earlier.shift);
}

std::optional<Identity> Identifier::confirm(const Resemblance& earlier, const ProgressCallback& onProgress) {
  const Sample now = present();
  const auto giveUp = [&] {
    restore(now);
    return std::nullopt;
  };
  if (!repeats(now, earlier, onProgress).value_or(false)) return giveUp();

  // The cycle may have begun earlier, in generations that were forgotten or not recognised. It seldom has, so
  // the search first tries the generation just before.
  const std::uint64_t period = now.generation - earlier.generation;
  std::uint64_t since = earlier.generation;
  std::optional<Sample> firstRepeat;
  for (std::uint64_t low = start_.generation; low < since;) {
    const std::uint64_t middle = since == earlier.generation ? since - 1 : low + (since - low) / 2;
    if (!replayTo(middle + period, onProgress)) return giveUp();
    Sample later = present();
    const std::optional<bool> same = repeats(later, {middle, earlier.shift}, onProgress);
    if (!same) return giveUp();
    if (*same) {
      since = middle;
      firstRepeat = std::move(later);
    } else {
      low = middle + 1;
    }
  }
  restore(firstRepeat ? *firstRepeat : now);

  using enum Identity::Kind;
  const Identity::Kind inPlace = period == 1 ? StillLife : Oscillator;
  return Identity{earlier.shift == Point{} ? inPlace : Spaceship, period, earlier.shift, since};
}

}  // namespace vklife
