#pragma once

#include <filesystem>

#include "sim/engines/tuning.hpp"
#include "sim/formats/files.hpp"

// The packed engine's tuned shapes, kept from one run to the next.
namespace vklife {

// In the user's configuration folder; empty if they have none.
std::filesystem::path tuningFilePath();

// A file that is missing holds nothing. One that is damaged is set aside, with a notice.
TunedShapes loadTunedShapes(const std::filesystem::path& path, Notices& notices);

// Adds these shapes to those in the file. Throws WriteError.
void saveTunedShapes(const std::filesystem::path& path, TunedShapes shapes);

}  // namespace vklife
