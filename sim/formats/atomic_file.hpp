#pragma once

#include <filesystem>
#include <functional>
#include <iosfwd>

namespace vklife {

// Replaces `path` with what `write` produces, all at once or not at all. Throws WriteError.
void writeAtomically(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

// Throws the WriteError that writeAtomically would for a missing or read-only folder, before a long run.
void requireWritable(const std::filesystem::path& path);

}  // namespace vklife
