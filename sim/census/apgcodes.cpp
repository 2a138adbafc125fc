#include "sim/census/apgcodes.hpp"

#include <algorithm>
#include <string_view>
#include <utility>

#include <fmt/format.h>

namespace vklife {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr std::int64_t kBandHeight = 5;
// These are apgsearch's limits, past which its codes and ours would differ.
constexpr double kLargestArea = 40'000;
constexpr std::size_t kLongestBody = 1280;

void appendGap(std::string& body, std::size_t columns) {
  for (; columns >= 40; columns -= 39) body += "yz";
  if (columns >= 4) {
    body += {'y', kDigits[columns - 4]};
  } else if (columns > 0) {
    body += "0wx"[columns - 1];
  }
}

std::string bodyOf(const Shape& phase, const Orientation& orientation) {
  const Rect box = orientation.appliedTo(boundsOf(phase));
  const auto width = static_cast<std::size_t>(box.width);
  std::vector<std::uint8_t> columns(width *
                                    static_cast<std::size_t>(divideRoundingUp(box.height, kBandHeight)));
  for (const Point cell : phase) {
    const auto [x, y] = turned(cell, orientation) - box.corner();
    columns[static_cast<std::size_t>(y / kBandHeight * box.width + x)] |=
        static_cast<std::uint8_t>(1 << y % kBandHeight);
  }
  std::string body;
  for (std::size_t i = 0, gap = 0; i < columns.size(); ++i) {
    if (i > 0 && i % width == 0) {
      body += 'z';
      gap = 0;
    }
    if (columns[i] == 0) {
      ++gap;
    } else {
      appendGap(body, std::exchange(gap, 0));
      body += kDigits[columns[i]];
    }
  }
  return body;
}

unsigned turnedBlock(unsigned block, const Orientation& orientation) {
  const Point corner = orientation.appliedTo(Rect{0, 0, 3, 3}).corner();
  unsigned result = 0;
  for (unsigned bit = 0; bit < 9; ++bit) {
    const auto [x, y] = turned({bit % 3, bit / 3}, orientation) - corner;
    result |= (block >> bit & 1U) << (3 * y + x);
  }
  return result;
}

}  // namespace

std::vector<Orientation> symmetriesOf(const BlockTable& table) {
  std::vector<Orientation> symmetries;
  for (unsigned which = 0; which < 8; ++which) {
    const Orientation orientation{(which & 4) != 0, (which & 2) != 0, (which & 1) != 0};
    unsigned block = 0;
    while (block < table.size() && table[block] == table[turnedBlock(block, orientation)]) ++block;
    if (block == table.size()) symmetries.push_back(orientation);
  }
  return symmetries;
}

CanonicalForm canonicalFormOf(const Cycle& cycle, std::span<const Orientation> symmetries) {
  CanonicalForm best;
  for (std::size_t phase = 0; phase < cycle.period(); ++phase) {
    if (boundsOf(cycle.phases[phase]).grown(1).area() > kLargestArea) continue;
    for (const Orientation& orientation : symmetries) {
      std::string body = bodyOf(cycle.phases[phase], orientation);
      if (body.size() > kLongestBody) continue;
      if (best.body.empty() || body.size() < best.body.size() ||
          (body.size() == best.body.size() && body < best.body)) {
        best = {std::move(body), phase, orientation};
      }
    }
  }
  return best;
}

std::string apgcodeOf(const Cycle& cycle, const CanonicalForm& form) {
  const char kind = cycle.shift != Point{} ? 'q' : cycle.period() > 1 ? 'p' : 's';
  const std::size_t number = kind == 's' ? cycle.phases.front().size() : cycle.period();
  if (form.body.empty()) return fmt::format("ov_{}{}", kind, number);
  return fmt::format("x{}{}_{}", kind, number, form.body);
}

}  // namespace vklife
