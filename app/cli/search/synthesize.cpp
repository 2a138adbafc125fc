#include <string>

#include <fmt/format.h>

#include "app/cli/headless_outputs.hpp"
#include "app/cli/json.hpp"
#include "app/cli/search/recipes.hpp"
#include "app/cli/subcommands.hpp"
#include "app/launch/search_setup.hpp"
#include "app/launch/values.hpp"
#include "app/storage/recipe_file.hpp"
#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/census/object_names.hpp"
#include "sim/formats/streams/atomic_file.hpp"
#include "sim/os/paths.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/search/rle_text.hpp"
#include "sim/synthesis/synthesis.hpp"

namespace vklife {
namespace {

Json reportOf(const Synthesis& synthesis, std::string_view name, double seconds) {
  const std::optional<Recipe>& recipe = synthesis.recipe;
  return {{"version", 1},
          {"rule", synthesis.rule.name()},
          {"apgcode", synthesis.apgcode},
          {"name", name.empty() ? Json() : Json(name)},
          {"gliders", recipe ? Json(recipe->gliders.size()) : Json()},
          {"generations", recipe ? Json(recipe->fate.lifespan) : Json()},
          {"recipe", recipe ? Json(rleOf(recipe->cells, synthesis.rule)) : Json()},
          {"tried", synthesis.tried},
          {"seconds", seconds}};
}

void writeRecipe(const Document& recipe, const SynthesizeOptions& options) {
  const bool toFile = options.out && !isStandardStream(*options.out);
  if (toFile || !options.json) saveOrPrint(recipe, options.out);
  if (toFile && !options.json) printResult(recipe.metadata.name + '\n');
}

}  // namespace

OptionTable synthesizeTable(SynthesizeOptions& options) {
  return {{"Positionals",
           {pathOption("OBJECT", "",
                       "An apgcode, a name such as beehive, a pattern file, or - for standard input",
                       options.object)
                .as(Option::Kind::Positional)}},
          {"Options",
           {
               valueOption("seconds", "S", "How long to search if the recipe book has no answer (10)",
                           [&](const auto& text) { options.seconds = parseSeconds(text); }),
               soupRows(options).row("rule").withHelp(
                   "A two-state rule of range 1 without B0 (the file's, or B3/S23)"),
               pathOption("out", "FILE", "Write the recipe to this pattern file instead of printing it",
                          options.out),
               flagOption("json", "Print the recipe and what was tried as JSON", options.json),
               deviceRows(options).row("threads").withHelp("Threads for the search (one per core)"),
               deviceRows(options).row("device"),
           }}};
}

ExitCode runSynthesize(SynthesizeOptions options) {
  if (!options.object) throw InputError("say which object to make, as in: vklife synthesize beehive");
  resolveStandardOutput("--out", options.out, options.json);
  if (options.out && !isStandardStream(*options.out)) {
    namingOption("out", [&] { return outputFormatOf(*options.out); });
    requireWritable(*options.out);
  }
  const Document object = loadObject(*options.object, options.rule);
  Shape cells;
  try {
    cells = plainCellsOf(object);
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(textOf(*options.object)), error.what()));
  }

  const Interruption interruption;
  RecipeBook book = loadRecipeBook(recipeFilePath());
  Progress progress;
  LazyInstance vulkan;
  const Synthesis synthesis = synthesize(
      cells, plainRuleOf(object.rule), book, options.seconds,
      [&](const SoupSource& source) { return searchResourcesOf(vulkan, options, source); },
      [&](double fraction) {
        progress.show(fmt::format("Searching for a recipe: {:.0f}% of the time is used", 100 * fraction));
        return !interruption.requested();
      });
  progress.erase();
  printNoticeOf(saveNewRecipes(recipeFilePath(), book));

  // The JSON has only the names that are the same on every machine.
  const std::string name(commonNameOf(synthesis.rule, synthesis.apgcode));
  const std::string title = name.empty() ? synthesis.apgcode : name;
  WriteFailures failures;
  if (synthesis.recipe) {
    failures.attempt([&] { writeRecipe(documentOf(*synthesis.recipe, synthesis, title), options); });
  } else {
    printError(describeFailure(synthesis, title));
  }
  if (options.json) failures.attempt([&] { printJson(reportOf(synthesis, name, progress.seconds())); });
  if (synthesis.recipe) return failures.exitCode();
  return interruption.requested() ? exitCodeOf(interruption) : ExitCode::Failed;
}

}  // namespace vklife
