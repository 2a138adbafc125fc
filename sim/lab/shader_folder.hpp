#pragma once

#include <filesystem>

#include "sim/gpu/shader_compiler.hpp"

// A folder of the user's own versions of the cell engine's shaders.
namespace vklife {

// Returns game_of_life.comp, activate_random_neighbors.comp and all that they include.
gpu::ShaderFiles editableShaders();

// Returns the GLSL files that differ from the built-in ones. An unreadable folder throws InputError.
gpu::ShaderFiles readEditedShaders(const std::filesystem::path& folder);

// Writes those editable shaders that the folder lacks, so no edit is lost. Throws WriteError.
void copyShadersTo(const std::filesystem::path& folder);

}  // namespace vklife
