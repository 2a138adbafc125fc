#include "render/palette.hpp"

#include <algorithm>
#include <cmath>
#include <span>

namespace vklife {
namespace {

constexpr Color kEmpty{5, 6, 12};
constexpr Color kAlive{240, 246, 255};

struct Stop {
  double position;
  Color color;
};

constexpr std::array<Stop, 5> kTrail{
    {{0, {214, 58, 164}}, {0.1, {130, 44, 168}}, {0.3, {58, 34, 128}}, {0.6, {18, 22, 66}}, {1, kEmpty}}};
constexpr std::array<Stop, 3> kDying{{{0, {255, 204, 77}}, {0.5, {244, 124, 48}}, {1, {176, 44, 52}}}};
constexpr std::array<Stop, 4> kDensity{
    {{0, {62, 58, 146}}, {0.2, {96, 66, 180}}, {0.45, {214, 110, 204}}, {0.75, kAlive}}};

Color along(std::span<const Stop> stops, double position) {
  const auto after = std::ranges::upper_bound(stops, position, {}, &Stop::position);
  if (after == stops.end()) return stops.back().color;
  const Stop& before = *std::prev(after);
  const double share = (position - before.position) / (after->position - before.position);
  const auto blend = [&](std::uint8_t Color::* channel) {
    return static_cast<std::uint8_t>(
        std::lround(std::lerp(before.color.*channel, after->color.*channel, share)));
  };
  return {blend(&Color::red), blend(&Color::green), blend(&Color::blue)};
}

}  // namespace

Palette cellPalette(int states, int trailLength) {
  Palette palette{kEmpty, kAlive};
  // Behind dying states the trail starts dim, so that they are told apart.
  const double trailStart = states > 2 ? 0.3 : 0;
  for (int texel = 2; texel < static_cast<int>(palette.size()); ++texel) {
    const double faded = trailLength > 0 ? trailStart + static_cast<double>(texel - states) / trailLength : 1;
    palette[static_cast<std::size_t>(texel)] =
        texel < states ? along(kDying, (texel - 2.0) / std::max(1, states - 3)) : along(kTrail, faded);
  }
  return palette;
}

Palette densityPalette() {
  Palette palette{kEmpty};
  for (std::size_t texel = 1; texel < palette.size(); ++texel)
    palette[texel] = along(kDensity, static_cast<double>(texel) / 255);
  return palette;
}

}  // namespace vklife
