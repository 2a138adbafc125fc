#include "render/png.hpp"

#include <ostream>
#include <string>

#include <stb_image_write.h>

#include "sim/base/errors.hpp"

namespace vklife {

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
