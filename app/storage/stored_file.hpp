#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>
#include <string_view>

namespace vklife {

// Renames a file that cannot be read, so that it is neither met again nor lost. Returns the end of a sentence
// that says so.
std::string setAside(const std::filesystem::path& path);

// Returns whether the file's first line is `header` with a higher version number at its end.
bool isOfLaterRelease(const std::filesystem::path& path, std::string_view header);

// Makes the folder if needed. Throws WriteError on failure, or if the file is from a later release.
void writeStoredFile(const std::filesystem::path& path, std::string_view header,
                     const std::function<void(std::ostream&)>& writeRest);

// Escaping fits any bytes into one line, with %XX for control characters and the percent sign.
std::string escaped(std::string_view bytes);
std::string unescaped(std::string_view text);

}  // namespace vklife
