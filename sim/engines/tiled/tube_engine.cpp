#include "sim/engines/tiled/tube_engine.hpp"

#include <algorithm>
#include <cmath>
#include <string>

#include "sim/base/errors.hpp"
#include "sim/gpu/errors.hpp"

namespace vklife {
namespace {

// The pattern's spread is checked at this interval, in generations.
constexpr std::int64_t kStretch = 256;
// Computing a shorter gap costs less than another length does.
constexpr std::int64_t kShortestSkippedGap = 1 << 16;
constexpr std::size_t kMostLengths = 32;

std::vector<Rect> tileBoxesOf(const Pattern& pattern) {
  std::vector<Rect> boxes;
  const Rect bounds = pattern.bounds().value_or(Rect{});
  for (const auto& [corner, tile] : pattern.tiles()) boxes.push_back(intersection(tileBox(corner), bounds));
  return boxes;
}

}  // namespace

TubeEngine::TubeEngine(Factory factory, const Rule& rule, const Topology& topology, Tuning tuning)
    : Engine(rule, topology), factory_(std::move(factory)), tuning_(std::move(tuning)) {
  lengths_.push_back(factory_(rule, lengthAround({0, 0, 1, 1}, true), tuning_));
}

Topology TubeEngine::lengthAround(const Rect& region, bool roomy) const {
  Topology length = topology();
  const auto span = [roomy](std::int64_t first, std::int64_t count, std::int64_t& center,
                            std::int64_t& side) {
    // Whole blocks spare the packed engine its side margins.
    center = (first + count / 2) & -kTileSize;
    side = (count + (roomy ? count / 4 : 0) + 4 * kStretch) & (-2 * kTileSize);
  };
  if (length.size.width == 0) {
    span(region.x, region.width, length.center.x, length.size.width);
  } else {
    span(region.y, region.height, length.center.y, length.size.height);
  }
  return length;
}

std::unique_ptr<Engine> TubeEngine::createLength(const Rect& region, bool roomy) const {
  try {
    return factory_(rule(), lengthAround(region, roomy), tuning_);
  } catch (const InputError&) {
    // Less room to grow may still fit.
    if (roomy) return createLength(region, false);
    const std::int64_t cells = topology().size.width == 0 ? region.width : region.height;
    throw InputError("this engine cannot hold a pattern " + std::to_string(cells) +
                     " cells long on an endless side");
  }
}

std::vector<Rect> TubeEngine::groupsOf(std::vector<Rect> regions) const {
  std::ranges::sort(regions, {}, topology().size.width == 0 ? &Rect::x : &Rect::y);
  for (std::int64_t gap = kShortestSkippedGap;; gap *= 2) {
    const auto reachOf = [&](const Rect& region) { return lengthAround(region, true).area().grown(gap / 2); };
    std::vector<Rect> groups;
    for (Rect region : regions) {
      for (; !groups.empty() && !intersection(reachOf(groups.back()), reachOf(region)).empty();
           groups.pop_back())
        region = hull(groups.back(), region);
      groups.push_back(region);
    }
    if (groups.size() <= kMostLengths) return groups;
    regions = std::move(groups);
  }
}

bool TubeEngine::covers(const Rect& region) const {
  const Rect part = intersection(region, topology().area());
  return part.empty() || std::ranges::any_of(lengths_, [&](const auto& length) {
           return length->topology().area().contains(part);
         });
}

void TubeEngine::cover(std::vector<Rect> regions) {
  if (std::ranges::all_of(regions, [&](const Rect& region) { return covers(region); })) return;
  for (Rect& region : regions) region = intersection(region, topology().area());
  std::erase_if(regions, [](const Rect& region) { return region.empty(); });
  replaceLengths(std::move(regions));
}

void TubeEngine::replaceLengths(std::vector<Rect> regions) {
  const Pattern cells = read(kEverywhere);
  std::ranges::copy(tileBoxesOf(cells), std::back_inserter(regions));
  std::vector<std::unique_ptr<Engine>> lengths;
  for (const Rect& group : groupsOf(std::move(regions)))
    lengths.emplace_back(createLength(group, true))->write(cells);
  lengths_ = std::move(lengths);
}

void TubeEngine::configure(const Rule& rule, const Tuning& tuning) {
  // The first length builds the kernel, so only it can fail.
  for (const auto& length : lengths_) length->configure(rule, tuning);
  tuning_ = tuning;
  setRule(rule);
}

double TubeEngine::prepare(std::uint64_t generations) {
  double seconds = 0;
  for (const auto& length : lengths_) {
    length->setGeneration(generation());
    seconds += length->prepare(generations);
  }
  return seconds;
}

Work TubeEngine::compute(std::uint64_t generations, const Cancelled& cancelled) {
  Work work;
  for (const Count end = generation() + generations; generation() < end && !cancelled();) {
    const std::uint64_t some = (end - generation()).atMost(kStretch);
    const auto nearsAnEnd = [&](const auto& length) {
      const Rect bounds = length->summarize(kEverywhere).nearBounds();
      return !bounds.empty() && !covers(bounds.grown(static_cast<std::int64_t>(some) + 1));
    };
    try {
      if (std::ranges::any_of(lengths_, nearsAnEnd)) replaceLengths({});
    } catch (const InputError&) {
      throw gpu::OutOfMemory("The pattern has grown longer than this engine can hold.");
    }
    // Whatever may run out of memory comes before any length has moved on.
    prepare(some);
    for (const auto& length : lengths_) work += length->advance(some);
    setGeneration(generation() + some);
  }
  return work;
}

std::optional<Pattern> TubeEngine::readAtMost(const Rect& region, std::size_t mostTiles) {
  Pattern all;
  for (const auto& length : lengths_) {
    std::optional<Pattern> part = length->readAtMost(region, mostTiles - all.tiles().size());
    if (!part || lengths_.size() == 1) return part;
    for (const auto& [corner, tile] : part->tiles()) all.setTile(corner, tile);
  }
  return all;
}

void TubeEngine::stamp(const Pattern& pattern, Blend blend) {
  if (blend != Blend::Erase) cover(tileBoxesOf(pattern));
  for (const auto& length : lengths_) length->stamp(pattern, blend);
}

void TubeEngine::fill(const Rect& region, const Soup& soup) {
  if (soup.density > 0) cover({region});
  for (const auto& length : lengths_) length->fill(region, soup);
}

double TubeEngine::activate(std::span<const Click> clicks, const Brush& brush) {
  std::vector<Rect> reaches;
  for (const Click& click : clicks) reaches.push_back(brush.reachOf(click));
  cover(std::move(reaches));
  double seconds = 0;
  for (const auto& length : lengths_) {
    std::vector<Click> own;
    std::ranges::copy_if(clicks, std::back_inserter(own),
                         [&](const Click& click) { return length->topology().area().contains(click.cell); });
    if (!own.empty()) seconds += length->activate(own, brush);
  }
  return seconds;
}

Summary TubeEngine::summarize(const Rect& region) {
  Summary all;
  for (const auto& length : lengths_) all += length->summarize(region);
  return all;
}

View TubeEngine::sample(const Viewport& viewport) {
  View all = lengths_.front()->sample(viewport);
  for (const auto& length : std::span(lengths_).subspan(1)) {
    // A texel's brightness is the square root of its count, and at level 0 only one length has it.
    std::ranges::transform(
        all.texels, length->sample(viewport).texels, all.texels.begin(), [](std::uint8_t a, std::uint8_t b) {
          return b == 0 ? a : static_cast<std::uint8_t>(std::min(std::lround(std::hypot(a, b)), 255L));
        });
  }
  return all;
}

}  // namespace vklife
