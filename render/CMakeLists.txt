add_library(vklife_render STATIC
  camera.cpp
  color_schemes.cpp
  gif.cpp
  grid_pass.cpp
  loops.cpp
  offscreen.cpp
  palette.cpp
  picture_renderer.cpp
  pictures.cpp
  png.cpp
  quantize.cpp
  rectangle_shader.cpp
  render_pass.cpp
  swapchain.cpp
  thumbnail_pass.cpp
  video.cpp)
target_link_libraries(vklife_render PUBLIC vklife_engines glm::glm PRIVATE vklife_analysis vklife_formats GIF::GIF stb::stb)
