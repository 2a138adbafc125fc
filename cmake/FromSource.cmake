# Dear ImGui and stb come with no build of their own.

function(vklife_build_imgui folder)
  set(sources imgui.cpp imgui_draw.cpp imgui_tables.cpp imgui_widgets.cpp backends/imgui_impl_glfw.cpp
              backends/imgui_impl_vulkan.cpp misc/cpp/imgui_stdlib.cpp)
  list(TRANSFORM sources PREPEND ${folder}/)
  add_library(imgui STATIC ${sources})
  set_target_properties(imgui PROPERTIES UNITY_BUILD OFF)
  target_include_directories(imgui SYSTEM PUBLIC ${folder} ${folder}/misc/cpp)
  target_compile_definitions(imgui PRIVATE GLFW_INCLUDE_NONE)
  target_link_libraries(imgui PRIVATE glfw Vulkan::Headers)
  add_library(imgui::imgui ALIAS imgui)
endfunction()

function(vklife_build_stb folder)
  file(CONFIGURE OUTPUT stb.cpp CONTENT "#include <stb_image.h>\n#include <stb_image_write.h>\n")
  add_library(stb STATIC ${CMAKE_CURRENT_BINARY_DIR}/stb.cpp)
  target_compile_definitions(stb PRIVATE STB_IMAGE_IMPLEMENTATION STB_IMAGE_WRITE_IMPLEMENTATION STBI_ONLY_PNG)
  target_include_directories(stb SYSTEM PUBLIC ${folder})
  add_library(stb::stb ALIAS stb)
endfunction()
