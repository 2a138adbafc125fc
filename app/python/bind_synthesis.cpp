#include <memory>
#include <string>

#include "app/launch/values.hpp"
#include "app/python/arguments.hpp"
#include "app/python/bindings.hpp"
#include "app/python/interpreter.hpp"
#include "app/python/small_pattern.hpp"
#include "app/storage/recipe_file.hpp"
#include "sim/rules/marked_rules.hpp"
#include "sim/synthesis/synthesis.hpp"

namespace vklife::python {
namespace {

std::shared_ptr<Life> recipeFor(const pybind11::handle& pattern, const std::string& secondsText,
                                const Arguments& ruleArgument, const Arguments& arguments) {
  const Document object = namedOrGivenObject(pattern, soupOptionsOf(ruleArgument).rule);
  const double seconds = namingOption("seconds", [&] { return parseSeconds(secondsText); });
  const StartOptions options = startOptionsOf(arguments);
  const std::optional<Document> recipe = resultOfCall([&](Call& call) -> std::optional<Document> {
    RecipeBook book = loadRecipeBook(recipeFilePath());
    const Synthesis synthesis = synthesize(
        plainCellsOf(object), plainRuleOf(object.rule), book, seconds,
        [&](const SoupSource& source) { return call.devices.searchResources(options, source); },
        [&](double /*fraction*/) { return !call.cancelled(); });
    if (const std::string failure = saveNewRecipes(recipeFilePath(), book).failure; !failure.empty())
      call.notify({failure});
    if (synthesis.recipe) return documentOf(*synthesis.recipe, synthesis, synthesis.apgcode);
    call.notify({describeFailure(synthesis, synthesis.apgcode)});
    return std::nullopt;
  });
  if (!recipe) return nullptr;
  return startLife(
      [] { return startOptionsOf({}); },
      [&](Call& /*call*/, const Overrides& /*none*/) { return LoadedDocument{*recipe, Format::Rle, {}}; });
}

}  // namespace

void bindSynthesis(pybind11::module_& module) { module.def("synthesize", recipeFor); }

}  // namespace vklife::python
