#pragma once

#include <optional>
#include <string>

#include "sim/engines/registry.hpp"

namespace vklife {

// Runs soups and clicks through the cell engine with this tuning, and through the cpu engine. Returns where
// they first differ; nothing if they never do.
std::optional<std::string> findMismatch(gpu::Device& device, const Rule& rule, const Tuning& tuning);

}  // namespace vklife
