#pragma once

#include <optional>

#include "sim/census/classifier.hpp"
#include "sim/gpu/device.hpp"
#include "sim/rules/rule.hpp"
#include "sim/search/device/soup_kernel.hpp"

namespace vklife {

// Returns the fastest variant of the soup kernel that agrees with the CPU on a few soups of this rule, or
// nothing if none does. The device remembers the verdicts, so only the first search runs those soups. A
// failure leaves a notice in device.checks().
std::optional<SoupKernel::Variant> checkedSoupKernelVariant(gpu::Device& device, const Rule& rule,
                                                            ObjectClassifier& classifier);

}  // namespace vklife
