#include "render/png.hpp"

#include <memory>
#include <ostream>
#include <string>

#include <stb_image.h>
#include <stb_image_write.h>

#include "sim/base/errors.hpp"

namespace vklife {

Bitmap readPng(std::string_view bytes) {
  glm::ivec2 size(0);
  const std::unique_ptr<stbi_uc, void (*)(void*)> decoded(
      stbi_load_from_memory(reinterpret_cast<const stbi_uc*>(bytes.data()), static_cast<int>(bytes.size()),
                            &size.x, &size.y, nullptr, STBI_rgb_alpha),
      stbi_image_free);
  if (!decoded) throw std::bad_alloc();
  const auto* first = reinterpret_cast<const Color*>(decoded.get());
  return {size, {first, first + std::ptrdiff_t{size.x} * size.y}};
}

void writePng(std::ostream& output, std::span<const Color> pixels, std::uint32_t width) {
  // The bytes are gathered first, since the stream's exceptions must not pass through stb's C code.
  std::string encoded;
  const auto append = [](void* text, void* bytes, int count) {
    static_cast<std::string*>(text)->append(static_cast<const char*>(bytes), static_cast<std::size_t>(count));
  };
  if (stbi_write_png_to_func(append, &encoded, static_cast<int>(width),
                             static_cast<int>(pixels.size() / width), sizeof(Color), pixels.data(), 0) == 0) {
    throw WriteError("not enough memory to encode the picture");
  }
  output << encoded;
}

}  // namespace vklife
