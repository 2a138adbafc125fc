#include "app/ui/backend/window_icon.hpp"

#include <memory>
#include <vector>

#include <GLFW/glfw3.h>
#include <stb_image.h>

#include "assets/embedded.hpp"

namespace vklife {

void setWindowIcon(GLFWwindow* window) {
  std::vector<std::unique_ptr<stbi_uc, void (*)(void*)>> decoded;
  std::vector<GLFWimage> images;
  for (const embedded::File& png : embedded::icons()) {
    GLFWimage image{};
    image.pixels = stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(png.bytes.data()),
                                         static_cast<int>(png.bytes.size()), &image.width, &image.height,
                                         nullptr, STBI_rgb_alpha);
    decoded.emplace_back(image.pixels, stbi_image_free);
    if (image.pixels != nullptr) images.push_back(image);
  }
  glfwSetWindowIcon(window, static_cast<int>(images.size()), images.data());
}

}  // namespace vklife
