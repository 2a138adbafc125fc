#pragma once

#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include <fmt/format.h>

#include "app/launch/start_options.hpp"
#include "sim/base/errors.hpp"

// Python hands over its arguments as the command line's options, so that both accept and refuse the same.
namespace vklife::python {

// Each is a name, such as "--size", and its value.
using Settings = std::vector<std::pair<std::string, std::string>>;

// Puts the option's name before the message of an InputError.
template <typename Parse>
auto naming(std::string_view option, const Parse& parse) {
  try {
    return parse();
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", option, error.what()));
  }
}

Count parseSteps(const std::string& text);

// A rule's file is also looked for beside the pattern's.
StartOptions optionsOf(const Settings& settings,
                       const std::optional<std::filesystem::path>& file = std::nullopt);

}  // namespace vklife::python
