#pragma once

#include <filesystem>
#include <optional>

#include "app/storage/recipe_file.hpp"
#include "sim/formats/document.hpp"

// What `vklife search`, `collide` and `synthesize` share.
namespace vklife {

// The argument is a pattern file, "-", an apgcode or an object's name. Throws InputError.
Document loadObject(const std::filesystem::path& argument, const std::optional<Rule>& rule);

// Saves the pattern to the file, or prints it if there is none or that is "-".
void saveOrPrint(const Document& pattern, const std::optional<std::filesystem::path>& file);

void printNoticeOf(const SavedRecipes& saved);

}  // namespace vklife
