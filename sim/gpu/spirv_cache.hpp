#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace vklife::gpu {

// Compiled shaders on disk, since starting the compiler takes longer than a short run. Nothing depends on it:
// an entry that is damaged, or cannot be written, is a miss.
class SpirvCache {
 public:
  explicit SpirvCache(std::filesystem::path folder) : folder_(std::move(folder)) {}

  // The key must hold everything that the code depends on.
  std::optional<std::vector<std::uint32_t>> find(const std::string& key) const;
  void store(const std::string& key, const std::vector<std::uint32_t>& code) const;

 private:
  std::filesystem::path pathOf(const std::string& key) const;

  std::filesystem::path folder_;
};

}  // namespace vklife::gpu
