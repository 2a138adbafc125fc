#pragma once

#include "app/cli/options.hpp"
#include "sim/gpu/instance.hpp"

// These commands open no window. Each throws InputError, WriteError or DeviceError.
namespace vklife {

ExitCode runHeadless(Options options);
ExitCode runBench(const Options& options);
ExitCode runSearch(const Options& options);
ExitCode listDevices(const Options& options);

// Fails if the validation layer has reported anything.
ExitCode validationVerdict(const gpu::Instance& instance);

}  // namespace vklife
