#include "sim/os/paths.hpp"

namespace vklife {

namespace fs = std::filesystem;

fs::path pathOf(std::string_view text) { return text; }

std::string textOf(const fs::path& path) { return path.native(); }

fs::path absolutePath(const fs::path& path) {
  std::error_code unknown;
  return fs::current_path(unknown) / path;
}

fs::path fullPath(const fs::path& path, const fs::path& folder) {
  return absolutePath(folder / path).lexically_normal();
}

fs::path realPath(const fs::path& path) {
  std::error_code error;
  const fs::path real = fs::weakly_canonical(absolutePath(path), error);
  return error ? fullPath(path) : real;
}

bool isDevice(const fs::path& path) {
  std::error_code unknown;
  return fs::is_other(path, unknown);
}

bool namesStandardOutput(const fs::path& path) {
  return path == "/dev/stdout" || path == "/dev/fd/1" || path == "/proc/self/fd/1";
}

bool isHidden(const fs::path& path) { return path.filename().native().starts_with('.'); }

}  // namespace vklife
