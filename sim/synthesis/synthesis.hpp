#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/base/progress.hpp"
#include "sim/formats/document.hpp"
#include "sim/search/search.hpp"
#include "sim/synthesis/recipe.hpp"
#include "sim/synthesis/recipe_book.hpp"

// Answers "which gliders make this?" for the command line, the window and Python.
namespace vklife {

struct Synthesis {
  Rule rule;
  std::string apgcode;
  // This has been run, and leaves only the object.
  std::optional<Recipe> recipe{};
  // Each of these is a phrase such as "all 71 collisions of 2 gliders".
  std::vector<std::string> tried{};
};

// Looks for the object in the book, and otherwise searches until it has a recipe or the time is up. Whatever
// it finds on the way is added to the book. The rule must have objects.
//
// Throws InputError if the cells do not repeat, or the rule has no glider.
Synthesis synthesize(const Shape& object, const Rule& rule, RecipeBook& book, double seconds,
                     const Search::OpenResources& openResources, const ProgressCallback& onProgress = {});

// These take the object's name or other title. The first needs a recipe, and the second is for when there is
// none.
Document documentOf(const Recipe& recipe, const Synthesis& synthesis, const std::string& title);
std::string describeFailure(const Synthesis& synthesis, const std::string& title);

}  // namespace vklife
