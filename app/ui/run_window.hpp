#pragma once

#include "app/cli/options.hpp"

namespace vklife {

// Returns when the user closes the window. Throws InputError or DeviceError if it cannot start or go on.
ExitCode runWindow(Options options);

}  // namespace vklife
