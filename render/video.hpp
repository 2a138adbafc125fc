#pragma once

#include <filesystem>
#include <iosfwd>
#include <optional>
#include <span>

#include <glm/vec2.hpp>

#include "render/palette.hpp"
#include "sim/os/child_process.hpp"

namespace vklife {

enum class VideoFormat : std::uint8_t { Mp4, WebM };

// The extension decides, in any letter case.
std::optional<VideoFormat> videoFormatOf(const std::filesystem::path& path);

// Has the user's ffmpeg encode a video, a frame at a time. ffmpeg writes to a temporary folder, so it never
// sees the name that the user chose. Throws WriteError.
class VideoWriter {
 public:
  // Throws if ffmpeg cannot be started.
  static void requireEncoder();

  // An odd side gains a pixel, since players need even ones.
  VideoWriter(std::ostream& output, VideoFormat format, glm::uvec2 size, double framesPerSecond);

  // The pixels go row by row.
  void addFrame(std::span<const Color> pixels);
  // Nothing reaches the output until this is called.
  void finish();

 private:
  struct TemporaryFolder {
    TemporaryFolder();
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder();

    std::filesystem::path path;
  };

  [[noreturn]] void fail() const;

  std::ostream& output_;
  TemporaryFolder folder_;
  ChildProcess encoder_;
};

}  // namespace vklife
