#pragma once

#include <string>

#include "app/cli/frames_suite.hpp"
#include "app/cli/json.hpp"

// Benchmark results as JSON, CSV and text.
namespace vklife {

// With `lab`, also the cell engine's settings.
Json jsonOf(const Measurement& result, bool lab);
Json jsonOf(const FramesResult& result);

// Of a list of objects with the same keys.
std::string csvOf(const Json& results);

// The row, under a heading if it starts an experiment.
std::string tableRowOf(const Measurement& result, const Measurement* previous);
std::string textOf(const FramesResult& result);

}  // namespace vklife
