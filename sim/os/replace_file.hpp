#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

namespace vklife {

// Replaces `path` with what `write` produces, all at once or not at all. Throws std::system_error.
void replaceFile(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

// Throws what replaceFile would for a missing or read-only folder.
void requireReplaceable(const std::filesystem::path& path);

// Removes the file if it can. On Windows, this and replaceFile wait for another program to let go of it.
void removeFile(const std::filesystem::path& path);

}  // namespace vklife
