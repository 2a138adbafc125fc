#pragma once

#include <array>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "app/gallery/scenes.hpp"
#include "sim/engines/registry.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {

enum class Boundary : std::uint8_t { Torus, Plane, Unbounded };
inline constexpr std::array<std::string_view, 3> kBoundaryNames{"torus", "plane", "unbounded"};

inline bool isStandardStream(const std::filesystem::path& path) { return path == "-"; }

// The options that decide a universe, its engine and its device.
struct StartOptions {
  std::optional<std::filesystem::path> file;
  std::optional<Size> size;
  std::optional<Boundary> boundary;
  std::optional<ParsedRule> rule;
  std::vector<std::filesystem::path> ruleFolders;
  std::optional<double> density;
  std::optional<std::uint64_t> seed;
  std::vector<Point> activations;
  // If neither --radius nor --probability is given, the window has a brush of its own.
  std::optional<Brush> brush;
  const GalleryScene* scene = nullptr;

  // If no engine is named, the fastest is used.
  std::optional<EngineKind> engine;
  Tuning tuning;
  std::optional<std::filesystem::path> shaderFolder;
  std::optional<std::string> device;
};

}  // namespace vklife
