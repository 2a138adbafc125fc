# Defines each function of Vulkan 1.0 and of presentation in TARGET, as a call into a loader that is opened on first
# use. A meta-loader such as volk would not do, since Debian's ImGui is compiled to call these functions directly.
function(vklife_add_vulkan_forwarders target)
  file(READ ${Vulkan_INCLUDE_DIR}/vulkan/vulkan_core.h header)
  string(FIND "${header}" "#define VK_VERSION_1_1 " end)
  string(SUBSTRING "${header}" 0 ${end} core)
  string(REGEX MATCHALL "VKAPI_ATTR [^;]*" prototypes "${core}")
  string(REGEX MATCHALL "VKAPI_ATTR [A-Za-z]+ VKAPI_CALL vk[A-Za-z]*(Surface|Swapchain|NextImage|QueuePresent)[A-Za-z]*KHR\\([^;]*"
         presentation "${header}")
  set(source "#include <vulkan/vulkan_core.h>\n#include \"sim/gpu/loader.hpp\"\n")
  foreach(prototype IN LISTS prototypes presentation)
    string(REGEX MATCH "VKAPI_CALL ([A-Za-z]+)\\((.*)" _ "${prototype}")
    set(name ${CMAKE_MATCH_1})
    string(REGEX REPLACE "[^,]*[ *]([A-Za-z]+)(\\[[0-9]\\])?([,)])" "\\1\\3" arguments "${CMAKE_MATCH_2}")
    string(APPEND source "${prototype} {
  static const auto function = reinterpret_cast<PFN_${name}>(vklife::gpu::loaderFunction(\"${name}\"));
  return function(${arguments};
}
")
  endforeach()
  set(file ${CMAKE_CURRENT_BINARY_DIR}/vulkan_forwarders.cpp)
  file(CONFIGURE OUTPUT ${file} CONTENT "${source}" @ONLY)
  target_sources(${target} PRIVATE ${file})
  # If the program exported them, they would take the place of the loader's own.
  set_source_files_properties(${file} PROPERTIES COMPILE_OPTIONS -fvisibility=hidden SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
