#pragma once

#include "app/cli/options.hpp"

// These commands open no window. Each throws InputError, WriteError or DeviceError.
namespace vklife {

ExitCode runHeadless(Options options);
ExitCode runBench(const Options& options);
ExitCode listDevices(const Options& options);

}  // namespace vklife
