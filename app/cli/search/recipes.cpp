#include "app/cli/search/recipes.hpp"

#include <iostream>
#include <sstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "app/cli/terminal.hpp"
#include "app/launch/search_setup.hpp"
#include "app/launch/standard_error.hpp"
#include "sim/base/text.hpp"
#include "sim/base/wording.hpp"
#include "sim/formats/apgcode.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

Document loadObject(const std::filesystem::path& argument, const std::optional<Rule>& rule) {
  const std::string text = textOf(argument);
  std::error_code unknown;
  if (!isStandardStream(argument) && !isApgcodeAlone(text) && !std::filesystem::exists(argument, unknown) &&
      !archiveOf(argument)) {
    if (std::optional<Document> named = objectNamed(text, rule.value_or(Rule()))) return std::move(*named);
    throw InputError(
        fmt::format("{} is not a file, an apgcode or the name of an object that repeats", inQuotes(text)));
  }
  const Overrides overrides{rule, std::nullopt};
  LoadedDocument loaded = isStandardStream(argument) ? readDocument(std::cin, "standard input", overrides)
                                                     : loadDocument(argument, overrides);
  for (const std::string& notice : loaded.notices) printNotice(notice);
  return std::move(loaded.document);
}

void saveOrPrint(const Document& pattern, const std::optional<std::filesystem::path>& file) {
  if (file && !isStandardStream(*file)) {
    for (const std::string& notice : saveDocument(*file, pattern)) printNotice(notice);
  } else {
    std::ostringstream text;
    writeDocument(text, pattern);
    printResult(text.str());
  }
}

void printNoticeOf(const SavedRecipes& saved) {
  if (saved.count > 0)
    printNotice(fmt::format("Added {} to your recipe book.", pluralized(saved.count, "recipe")));
  if (!saved.failure.empty()) printNotice(saved.failure);
}

}  // namespace vklife
