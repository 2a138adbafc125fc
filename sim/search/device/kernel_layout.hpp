#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "sim/search/soups.hpp"

// What the host shares with the kernel in shaders/soups.
namespace vklife::soup_layout {

// The kernel gets these as macros.
constexpr std::uint32_t kArenaSide = 1152;
constexpr std::uint32_t kSlotBytes = 41 << 10;
constexpr std::uint32_t kLongestReport = 4096;

// A soup's centre is put here in the arena. The kernel runs only soups within the other two limits.
constexpr Point kCenter{568, 568};
constexpr Rect kLargestSoup{-256, -256, 512, 512};
constexpr std::uint32_t kMostCells = 1 << 14;

struct Seed {
  SoupBits bits;
  // This is the low corner of the soup's box in the arena, and the corner beyond the box.
  std::array<std::int32_t, 4> box;
  std::uint64_t number;
  // Each of the soup's cells is a word in another buffer, which says which of the bits it depends on.
  std::uint32_t firstCell;
  // With kGaveUp here, the kernel gives up on the soup at once.
  std::uint32_t cellCount;
};

struct Constants {
  std::uint64_t arenasAddress;
  std::uint64_t slotsAddress;
  std::uint32_t firstSeed;
  std::uint32_t seedCount;
  std::uint32_t steps;
};

struct Counters {
  std::uint32_t seedsTaken;
  std::uint32_t wordsReserved;
  std::uint32_t wordsWritten;
  std::uint32_t busySlots;
  std::uint32_t timeIsUp;
};

// A soup's report is a sequence of 32-bit words. The header has the soup's number in two words, and then the
// length of the rest, or kGaveUp. Each cluster follows, as its height and then one word per row.
// A small cluster is one word instead: the top bit is set, and each row takes kSmallWidth of the lowest.
using Reports = std::u32string_view;
constexpr std::uint32_t kSmallWidth = 6;
constexpr std::size_t kReportHeader = 3;
constexpr std::uint32_t kGaveUp = 0xffffffff;

}  // namespace vklife::soup_layout
