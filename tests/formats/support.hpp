#pragma once

#include <filesystem>
#include <fstream>
#include <sstream>
#include <string>

#include "sim/formats/files.hpp"

namespace vklife {

inline Loaded readText(const std::string& text, const Overrides& overrides = {}) {
  std::istringstream input(text);
  return readDocument(input, "file", overrides);
}

inline std::string contentsOf(const std::filesystem::path& path) {
  std::ostringstream bytes;
  bytes << std::ifstream(path, std::ios::binary).rdbuf();
  return bytes.str();
}

inline std::string joined(const Notices& notices) {
  std::string text;
  for (const std::string& notice : notices) text += notice;
  return text;
}

}  // namespace vklife
