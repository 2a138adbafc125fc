#include <algorithm>

#include "sim/gpu/vulkan.hpp"

namespace vklife::gpu {
namespace {

std::pair<vk::Format, vk::ImageUsageFlags> formatAndUsage(ImageUse use) {
  using enum vk::ImageUsageFlagBits;
  switch (use) {
    case ImageUse::Cells:
      return {vk::Format::eR8Uint, eStorage};
    case ImageUse::OneFloat:
      return {vk::Format::eR32Sfloat, eStorage};
    case ImageUse::TwoFloats:
      return {vk::Format::eR32G32Sfloat, eStorage};
    case ImageUse::FourFloats:
      return {vk::Format::eR32G32B32A32Sfloat, eStorage};
    case ImageUse::ByteTexture:
      return {vk::Format::eR8Unorm, eSampled};
    case ImageUse::ColorTexture:
      return {vk::Format::eR8G8B8A8Unorm, eSampled};
    case ImageUse::ColorTarget:
      break;
  }
  return {vk::Format::eR8G8B8A8Unorm, eColorAttachment};
}

}  // namespace

Allocation::Allocation(Device& device, const vk::MemoryRequirements& needs, Memory where, bool hasAddress)
    : device_(device), deviceBytes_(where == Memory::Device ? needs.size : 0) {
  // Exceeding the driver's limit on allocations is undefined behaviour. Each Device uses a third, since two
  // may share a Vulkan device and ImGui also makes a few.
  if (device.allocations_ >= device.info().maxAllocations / 3) throw OutOfMemory(kOutOfMemoryAdvice);
  device.requireMemory(static_cast<double>(deviceBytes_));
  const Device::Handles& handles = device.handles();
  handles.injectFault();
  const vk::PhysicalDeviceMemoryProperties memory = handles.physical.getMemoryProperties();
  for (const std::uint32_t type : memoryTypesFor(
           memory, device.info().type, {needs.size, needs.memoryTypeBits, where}, device.bytesInHeaps_)) {
    try {
      const vk::MemoryAllocateFlagsInfo addressable(vk::MemoryAllocateFlagBits::eDeviceAddress);
      memory_ = handles.device.allocateMemory({needs.size, type, hasAddress ? &addressable : nullptr});
      heap_ = memory.memoryTypes[type].heapIndex;
      break;
    } catch (const vk::OutOfDeviceMemoryError&) {
      // Other programs have filled this heap.
      continue;
    }
  }
  if (!*memory_) throw OutOfMemory(kOutOfMemoryAdvice);
  device.bytesInHeaps_[heap_] += deviceBytes_;
  ++device.allocations_;
  device.allocatedBytes_ += deviceBytes_;
  // Kernel checks are left out of the peak, so that a first run reports the same figure as later ones, whose
  // checks are cached.
  if (!device.checks().running())
    device.peakAllocatedBytes_ = std::max(device.peakAllocatedBytes_, device.allocatedBytes_);
}

Allocation::~Allocation() {
  --device_.allocations_;
  device_.bytesInHeaps_[heap_] -= deviceBytes_;
  device_.allocatedBytes_ -= deviceBytes_;
}

Buffer::Buffer(Device& device, const std::string& name, std::uint64_t bytes, Memory where, Access access)
    : handles_(std::make_unique<Handles>()), bytes_(bytes) {
  translateVulkanErrors([&] {
    using enum vk::BufferUsageFlagBits;
    vk::raii::Buffer& buffer = handles_->buffer;
    vk::BufferUsageFlags usage = eStorageBuffer | eTransferSrc | eTransferDst;
    const bool hasAddress = access == Access::ByAddress && device.info().buffersByAddress;
    if (hasAddress) usage |= eShaderDeviceAddress;
    buffer = device.handles().device.createBuffer({{}, bytes, usage});
    device.handles().name(buffer, name);
    handles_->allocation =
        std::make_unique<Allocation>(device, buffer.getMemoryRequirements(), where, hasAddress);
    buffer.bindMemory(*handles_->allocation->memory(), 0);
    if (where == Memory::Host) mapped_ = handles_->allocation->memory().mapMemory(0, VK_WHOLE_SIZE);
    if (hasAddress) address_ = device.handles().device.getBufferAddressKHR({*buffer});
  });
}

Buffer::Buffer(Buffer&& other) noexcept = default;
Buffer& Buffer::operator=(Buffer&& other) noexcept = default;
Buffer::~Buffer() = default;

Buffer createBufferWithData(Device& device, const std::string& name, std::span<const std::byte> bytes) {
  const Buffer staging(device, name, bytes.size(), Memory::Host);
  std::ranges::copy(bytes, staging.mapped<std::byte>().begin());
  Buffer buffer(device, name, bytes.size());
  device.run("upload", [&](Commands& commands) { commands.copy(staging, 0, buffer, 0, bytes.size()); });
  return buffer;
}

Image::Image(Device& device, const std::string& name, std::uint32_t width, std::uint32_t height, ImageUse use)
    : handles_(std::make_unique<Handles>()), width_(width), height_(height) {
  translateVulkanErrors([&] {
    const auto [format, usage] = formatAndUsage(use);
    const vk::raii::Device& owner = device.handles().device;
    vk::raii::Image& image = handles_->image;
    image = owner.createImage(
        {{},
         vk::ImageType::e2D,
         format,
         {width, height, 1},
         1,
         1,
         vk::SampleCountFlagBits::e1,
         vk::ImageTiling::eOptimal,
         usage | vk::ImageUsageFlagBits::eTransferSrc | vk::ImageUsageFlagBits::eTransferDst});
    device.handles().name(image, name);
    handles_->allocation =
        std::make_unique<Allocation>(device, image.getMemoryRequirements(), Memory::Device);
    image.bindMemory(*handles_->allocation->memory(), 0);
    handles_->view = owner.createImageView({{}, *image, vk::ImageViewType::e2D, format, {}, kWholeImage});
    device.handles().name(handles_->view, name);
  });
  device.run("clear image", [&](Commands& commands) { commands.clear(*this); });
}

Image::Image(Image&& other) noexcept = default;
Image& Image::operator=(Image&& other) noexcept = default;
Image::~Image() = default;

}  // namespace vklife::gpu
