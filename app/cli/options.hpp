#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "app/gallery/scenes.hpp"
#include "sim/engines/registry.hpp"
#include "sim/os/interruption.hpp"
#include "sim/rules/notation.hpp"

namespace vklife {

enum class ExitCode : std::uint8_t { Done = 0, Failed = 1, BadInput = 2, NoDevice = 3 };

// Returns Done, or 128 plus the signal's number.
inline ExitCode exitCodeOf(const Interruption& interruption) {
  return static_cast<ExitCode>(interruption.exitStatus());
}

enum class Mode : std::uint8_t { Window, Headless, Bench, Devices };
enum class Suite : std::uint8_t { Speed, Lab, Frames, Ladder };
enum class Boundary : std::uint8_t { Torus, Plane, Unbounded };

inline bool isStandardStream(const std::filesystem::path& path) { return path == "-"; }

// The launcher entry passes this flag, and FailureReport reads it.
constexpr const char* kErrorWindowFlag = "--error-window";

struct Options {
  Mode mode = Mode::Window;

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
  bool validate = false;

  // This is an index into colorSchemes().
  std::optional<std::size_t> colorScheme;

  Count steps;
  std::optional<std::filesystem::path> out;
  std::optional<std::filesystem::path> screenshot;
  std::optional<std::filesystem::path> record;
  std::optional<Size> pictureSize;
  bool loops = false;
  Count every = 1;
  bool identify = false;
  std::optional<double> checkpointSeconds;
  bool json = false;

  Suite suite = Suite::Speed;
  bool tune = false;
  std::optional<std::filesystem::path> csv;
  bool csvAppends = false;
};

// Returns nothing after answering --help or --version. Throws InputError, naming the option.
std::optional<Options> parseOptions(const std::vector<std::string>& arguments);

}  // namespace vklife
