#include "sim/census/apgcodes.hpp"

#include <algorithm>
#include <charconv>
#include <sstream>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/census/object_info.hpp"
#include "sim/formats/apgcode.hpp"
#include "sim/formats/files.hpp"

namespace vklife {
namespace {

constexpr std::string_view kDigits = "0123456789abcdefghijklmnopqrstuvwxyz";
constexpr std::int64_t kBandHeight = 5;
// These are apgsearch's limits. It gives a larger object only an "ov_" code, and so must we.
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

// Returns an empty text if the phase is too large in this orientation.
std::string bodyOf(const Shape& phase, const LinearMap& orientation) {
  Rect box;
  for (const Point cell : phase) {
    box = boundingBoxOf(box, Rect::ofCell(orientation(cell - phase.front())));
    if (box.grown(1).area() > kLargestArea) return {};
  }
  const auto width = static_cast<std::size_t>(box.width);
  std::vector<std::uint8_t> columns(width *
                                    static_cast<std::size_t>(divideRoundingUp(box.height, kBandHeight)));
  for (const Point cell : phase) {
    const auto [x, y] = orientation(cell - phase.front()) - box.corner();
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

}  // namespace

CanonicalForm canonicalFormOf(const Cycle& cycle, std::span<const LinearMap> symmetries) {
  CanonicalForm best;
  for (std::size_t phase = 0; phase < cycle.period(); ++phase) {
    for (const LinearMap& orientation : symmetries) {
      std::string body = bodyOf(cycle.phases[phase], orientation);
      if (body.empty() || body.size() > kLongestBody) continue;
      if (best.body.empty() || body.size() < best.body.size() ||
          (body.size() == best.body.size() && body < best.body)) {
        best = {std::move(body), phase, orientation};
      }
    }
  }
  return best;
}

std::string apgcodeOf(const Cycle& cycle, const CanonicalForm& form) {
  const ObjectKind kind = kindOfCycle(cycle.period(), cycle.shift);
  const char letter = kind == ObjectKind::Spaceship ? 'q' : kind == ObjectKind::Oscillator ? 'p' : 's';
  const std::size_t number = kind == ObjectKind::StillLife ? cycle.phases.front().size() : cycle.period();
  if (form.body.empty()) return fmt::format("ov_{}{}", letter, number);
  return fmt::format("x{}{}_{}", letter, number, form.body);
}

Shape cellsOfCode(const std::string& apgcode) {
  if (!isApgcode(apgcode)) return {};
  try {
    std::istringstream text(apgcode);
    return shapeOf(readDocument(text, "the apgcode").document.cells.flatten());
  } catch (const InputError&) {
    // A census that was read from a file may hold any text.
    return {};
  }
}

std::uint64_t periodOfCode(std::string_view apgcode) {
  if (!spellsCells(apgcode) && !apgcode.starts_with("ov_")) return 0;
  apgcode.remove_prefix(spellsCells(apgcode) ? 1 : 3);
  // The number in a still life's code is its population.
  std::uint64_t period = apgcode.starts_with('s') ? 1 : 0;
  if (apgcode.starts_with('p') || apgcode.starts_with('q'))
    std::from_chars(apgcode.data() + 1, apgcode.data() + apgcode.size(), period);
  return period;
}

}  // namespace vklife
