#include "render/swapchain.hpp"

#include "render/render_pass.hpp"

namespace vklife {
namespace {

// A hidden window may never be given an image.
constexpr std::uint64_t kAcquireNanoseconds = 100'000'000;

// The palettes and ImGui's colours are sRGB values already, so the image must not convert them again.
vk::SurfaceFormatKHR chooseFormat(const gpu::Device& device, vk::SurfaceKHR surface) {
  const auto formats = device.handles().physical.getSurfaceFormatsKHR(surface);
  const auto plain = std::ranges::find_if(formats, [](const vk::SurfaceFormatKHR& one) {
    return (one.format == vk::Format::eB8G8R8A8Unorm || one.format == vk::Format::eR8G8B8A8Unorm) &&
           one.colorSpace == vk::ColorSpaceKHR::eSrgbNonlinear;
  });
  return plain == formats.end() ? formats.at(0) : *plain;
}

vk::CompositeAlphaFlagBitsKHR chooseAlpha(vk::CompositeAlphaFlagsKHR supported) {
  using enum vk::CompositeAlphaFlagBitsKHR;
  for (const auto alpha : {eOpaque, eInherit, ePreMultiplied}) {
    if (supported & alpha) return alpha;
  }
  return ePostMultiplied;
}

}  // namespace

Swapchain::Swapchain(gpu::Device& device, vk::SurfaceKHR surface)
    : device_(device),
      surface_(surface),
      format_(chooseFormat(device, surface)),
      renderPass_(createRenderPass(device, format_.format, vk::ImageLayout::ePresentSrcKHR)),
      acquired_(device.handles().device, vk::FenceCreateInfo()) {}

Swapchain::~Swapchain() { vkQueueWaitIdle(*device_.handles().queue); }

void Swapchain::rebuild(vk::Extent2D size) {
  const vk::raii::Device& device = device_.handles().device;
  const vk::SurfaceCapabilitiesKHR can = device_.handles().physical.getSurfaceCapabilitiesKHR(surface_);
  const vk::Extent2D extent(std::clamp(size.width, can.minImageExtent.width, can.maxImageExtent.width),
                            std::clamp(size.height, can.minImageExtent.height, can.maxImageExtent.height));
  if (extent.width == 0 || extent.height == 0) return;
  const std::uint32_t images =
      std::min(can.minImageCount + 1, can.maxImageCount == 0 ? UINT32_MAX : can.maxImageCount);

  device_.handles().queue.waitIdle();
  framebuffers_.clear();
  views_.clear();
  vk::raii::SwapchainKHR replacement(device, {{},
                                              surface_,
                                              images,
                                              format_.format,
                                              format_.colorSpace,
                                              extent,
                                              1,
                                              vk::ImageUsageFlagBits::eColorAttachment,
                                              vk::SharingMode::eExclusive,
                                              {},
                                              can.currentTransform,
                                              chooseAlpha(can.supportedCompositeAlpha),
                                              vk::PresentModeKHR::eFifo,
                                              VK_TRUE,
                                              *swapchain_});
  swapchain_.swap(replacement);
  for (const vk::Image image : swapchain_.getImages()) {
    views_.push_back(
        device.createImageView({{}, image, vk::ImageViewType::e2D, format_.format, {}, gpu::kWholeImage}));
    framebuffers_.push_back(createFramebuffer(device_, *renderPass_, *views_.back(), extent));
  }
  extent_ = extent;
  outdated_ = false;
}

bool Swapchain::acquire(vk::Extent2D size) {
  try {
    if (outdated_ || size != extent_) rebuild(size);
    // In the middle of a resize, the surface may be ahead of the window's events.
    if (outdated_ || size != extent_) return false;
    const auto [result, image] = swapchain_.acquireNextImage(kAcquireNanoseconds, nullptr, *acquired_);
    if (result == vk::Result::eTimeout || result == vk::Result::eNotReady) return false;
    std::ignore = device_.handles().device.waitForFences(*acquired_, VK_TRUE, UINT64_MAX);
    device_.handles().device.resetFences(*acquired_);
    image_ = image;
    return true;
  } catch (const vk::OutOfDateKHRError&) {
    outdated_ = true;
    return false;
  }
}

void Swapchain::beginRenderPass(gpu::Commands& commands) const {
  vklife::beginRenderPass(commands.buffer(), *renderPass_, *framebuffers_[image_], extent_);
}

void Swapchain::present() {
  try {
    outdated_ = device_.handles().queue.presentKHR({{}, *swapchain_, image_}) != vk::Result::eSuccess;
  } catch (const vk::OutOfDateKHRError&) {
    outdated_ = true;
  }
}

}  // namespace vklife
