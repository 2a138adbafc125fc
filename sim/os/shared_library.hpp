#pragma once

namespace vklife {

// Returns null if the library or the function is missing. The library stays loaded for good.
void* functionInLibrary(const char* library, const char* function);

}  // namespace vklife
