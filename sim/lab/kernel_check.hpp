#pragma once

#include <string>

#include "sim/engines/registry.hpp"

namespace vklife {

struct KernelVerdict {
  bool right = false;
  // This says what was checked, or names the first cell that differs and the settings that gave it.
  std::string words;
};

// These run soups and clicks through a kernel and through the cpu engine. The cell engine's is tried in every
// variant, with and without the shared tile. A check that is cancelled is not right.
KernelVerdict checkCellKernel(gpu::Device& device, const Rule& rule, const Tuning& tuning,
                              const ProgressCallback& onProgress = {});
KernelVerdict checkRung(gpu::Device& device, const Tuning& tuning, const ProgressCallback& onProgress = {});

}  // namespace vklife
