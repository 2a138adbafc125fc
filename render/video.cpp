#include "render/video.hpp"

#include <fstream>
#include <random>
#include <system_error>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

ChildProcess startFfmpeg(std::vector<std::string> arguments, const std::filesystem::path& folder) {
  arguments.insert(arguments.begin(), {"ffmpeg", "-loglevel", "error"});
  try {
    return {std::move(arguments), folder / "log"};
  } catch (const std::system_error& error) {
    throw WriteError(fmt::format(
        "MP4 and WebM need the program ffmpeg, which could not be started ({}). Install it, or record a GIF.",
        error.code().message()));
  }
}

std::vector<std::string> encodingArguments(VideoFormat format, glm::uvec2 size, double framesPerSecond,
                                           const std::filesystem::path& folder) {
  std::vector<std::string> arguments;
  const auto add = [&](std::string_view words) {
    while (!words.empty()) arguments.emplace_back(takeWord(words));
  };
  add(fmt::format("-f rawvideo -pixel_format rgba -video_size {}x{} -framerate {} -i pipe:0", size.x, size.y,
                  framesPerSecond));
  add("-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p");
  add(format == VideoFormat::Mp4 ? "-crf 18 -movflags +faststart -f mp4"
                                 : "-crf 24 -b:v 0 -cpu-used 4 -row-mt 1 -f webm");
  arguments.push_back("file:" + textOf(folder / "video"));
  return arguments;
}

}  // namespace

std::optional<VideoFormat> videoFormatOf(const std::filesystem::path& path) {
  const std::string extension = lowercase(textOf(path.extension()));
  if (extension == ".mp4") return VideoFormat::Mp4;
  return extension == ".webm" ? std::optional(VideoFormat::WebM) : std::nullopt;
}

VideoWriter::TemporaryFolder::TemporaryFolder() {
  std::random_device random;
  std::error_code error;
  path = std::filesystem::temp_directory_path(error) / fmt::format("vklife-{:08x}{:08x}", random(), random());
  if (error || !std::filesystem::create_directory(path, error))
    throw WriteError(fmt::format("cannot make a temporary folder for the video: {}", error.message()));
}

VideoWriter::TemporaryFolder::~TemporaryFolder() {
  std::error_code ignored;
  std::filesystem::remove_all(path, ignored);
}

void VideoWriter::requireEncoder() {
  const TemporaryFolder folder;
  startFfmpeg({"-version"}, folder.path).finish();
}

VideoWriter::VideoWriter(std::ostream& output, VideoFormat format, glm::uvec2 size, double framesPerSecond)
    : output_(output),
      encoder_(startFfmpeg(encodingArguments(format, size, framesPerSecond, folder_.path), folder_.path)) {}

void VideoWriter::addFrame(std::span<const Color> pixels) {
  if (encoder_.write(std::as_bytes(pixels))) return;
  encoder_.finish();
  fail();
}

void VideoWriter::finish() {
  if (!encoder_.finish()) fail();
  const std::ifstream video(folder_.path / "video", std::ios::binary);
  if (!(output_ << video.rdbuf())) throw WriteError("the video could not be written");
}

void VideoWriter::fail() const {
  std::ifstream log(folder_.path / "log");
  std::string cause;
  std::getline(log, cause);
  throw WriteError("ffmpeg failed: " + (cause.empty() ? "it gave no cause" : printable(trimmed(cause))));
}

}  // namespace vklife
