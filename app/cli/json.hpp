#pragma once

#include <nlohmann/json.hpp>

#include "app/cli/terminal.hpp"

namespace vklife {

using Json = nlohmann::ordered_json;

// A driver's name for a device need not be UTF-8.
inline std::string textOfJson(const Json& json) {
  return json.dump(-1, ' ', false, Json::error_handler_t::replace);
}

inline void printJson(const Json& json) { printResult(textOfJson(json) + '\n'); }

}  // namespace vklife
