#pragma once

#include <algorithm>
#include <array>
#include <string_view>

namespace vklife {

// A lookup table of characters. On long text it is several times faster than find_first_of() and
// consistsOf(), which search their list again for each character.
class CharacterSet {
 public:
  constexpr explicit CharacterSet(std::string_view characters) {
    for (const char c : characters) members_[static_cast<unsigned char>(c)] = true;
  }

  bool contains(char c) const { return members_[static_cast<unsigned char>(c)]; }
  bool containsAllOf(std::string_view text) const {
    return std::ranges::all_of(text, [this](char c) { return contains(c); });
  }

 private:
  std::array<bool, 256> members_{};
};

}  // namespace vklife
