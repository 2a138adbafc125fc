#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <string>

namespace vklife::gpu {

class Device;

enum class Memory : std::uint8_t {
  Device,
  // Host memory is mapped and coherent.
  Host,
};

enum class Access : std::uint8_t {
  Bound,
  // The buffer also has an address, if DeviceInfo::buffersByAddress is set.
  ByAddress,
};

// A storage buffer. Its contents start undefined.
class Buffer {
 public:
  struct Handles;

  Buffer(Device& device, const std::string& name, std::uint64_t bytes, Memory where = Memory::Device,
         Access access = Access::Bound);
  Buffer(Buffer&& other) noexcept;
  Buffer& operator=(Buffer&& other) noexcept;
  ~Buffer();

  std::uint64_t bytes() const { return bytes_; }
  const Handles& handles() const { return *handles_; }
  // A kernel can reach the buffer here without binding it. This is 0 if it has no address.
  std::uint64_t address() const { return address_; }

  // Only a host buffer is mapped.
  template <typename Element>
  std::span<Element> mapped() const {
    return {static_cast<Element*>(mapped_), bytes_ / sizeof(Element)};
  }

 private:
  std::unique_ptr<Handles> handles_;
  std::uint64_t bytes_;
  void* mapped_ = nullptr;
  std::uint64_t address_ = 0;
};

// Returns a buffer in device memory with a copy of these bytes.
Buffer createBufferWithData(Device& device, const std::string& name, std::span<const std::byte> bytes);

enum class ImageUse : std::uint8_t {
  // Kernels use this as r8ui.
  Cells,
  // Kernels use these as r32f, rg32f and rgba32f.
  OneFloat,
  TwoFloats,
  FourFloats,
  // The graphics pass samples these, with one byte or one colour per texel.
  ByteTexture,
  ColorTexture,
  // The graphics pass draws colours into this.
  ColorTarget,
};

// A two-dimensional image. It starts as zeros, and is in the general layout between commands.
class Image {
 public:
  struct Handles;

  Image(Device& device, const std::string& name, std::uint32_t width, std::uint32_t height, ImageUse use);
  Image(Image&& other) noexcept;
  Image& operator=(Image&& other) noexcept;
  ~Image();

  std::uint32_t width() const { return width_; }
  std::uint32_t height() const { return height_; }
  const Handles& handles() const { return *handles_; }

 private:
  std::unique_ptr<Handles> handles_;
  std::uint32_t width_;
  std::uint32_t height_;
};

}  // namespace vklife::gpu
