#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/terminal.hpp"

namespace vklife {

using Json = nlohmann::ordered_json;

// A driver's name for a device need not be UTF-8.
inline void printJson(const Json& json) {
  printResult(json.dump(-1, ' ', false, Json::error_handler_t::replace) + '\n');
}

}  // namespace vklife
