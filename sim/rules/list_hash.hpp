#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace vklife {

struct ListHash {
  std::size_t operator()(const std::vector<std::uint32_t>& list) const {
    return std::hash<std::string_view>()(
        {reinterpret_cast<const char*>(list.data()), list.size() * sizeof(std::uint32_t)});
  }
};

}  // namespace vklife
