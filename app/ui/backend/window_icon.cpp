#include "app/ui/backend/window_icon.hpp"

#include <vector>

#include <GLFW/glfw3.h>

#include "assets/embedded.hpp"
#include "render/png.hpp"

namespace vklife {

void setWindowIcon(GLFWwindow* window) {
  std::vector<Bitmap> bitmaps;
  std::vector<GLFWimage> images;
  for (const embedded::File& png : embedded::icons()) {
    Bitmap& bitmap = bitmaps.emplace_back(readPng(png.bytes));
    const glm::ivec2 size = bitmap.size;
    images.push_back({size.x, size.y, reinterpret_cast<unsigned char*>(bitmap.pixels.data())});
  }
  glfwSetWindowIcon(window, static_cast<int>(images.size()), images.data());
}

}  // namespace vklife
