add_library(vklife_render STATIC
  camera.cpp
  color_schemes.cpp
  gif.cpp
  grid_pass.cpp
  offscreen.cpp
  palette.cpp
  pictures.cpp
  png.cpp
  quantize.cpp
  render_pass.cpp
  swapchain.cpp)
target_link_libraries(vklife_render PUBLIC vklife_engines glm::glm PRIVATE vklife_formats GIF::GIF stb::stb)
