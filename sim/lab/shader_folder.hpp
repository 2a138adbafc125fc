#pragma once

#include <filesystem>

#include "sim/engines/tuning.hpp"

// A folder of the user's own versions of the cell engine's shaders and the ladder's.
namespace vklife {

// Returns game_of_life.comp, activate_random_neighbors.comp and all that they include, and the ladder.
gpu::ShaderFiles editableShaders();

// Returns the GLSL files that differ from the built-in ones. An unreadable folder throws InputError.
gpu::ShaderFiles readEditedShaders(const std::filesystem::path& folder);

// Gives each edit to the engine that it belongs to.
Tuning withEdits(Tuning tuning, const gpu::ShaderFiles& edits);

}  // namespace vklife
