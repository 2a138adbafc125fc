#include "render/png.hpp"

#include <ostream>

#include <stb_image_write.h>

#include "sim/model/errors.hpp"

namespace vklife {

void writePng(std::ostream& output, std::span<const Color> pixels, std::uint32_t width) {
  const auto append = [](void* stream, void* bytes, int count) {
    static_cast<std::ostream*>(stream)->write(static_cast<const char*>(bytes), count);
  };
  if (stbi_write_png_to_func(append, &output, static_cast<int>(width),
                             static_cast<int>(pixels.size() / width), sizeof(Color), pixels.data(), 0) == 0) {
    throw WriteError("not enough memory to encode the picture");
  }
}

}  // namespace vklife
