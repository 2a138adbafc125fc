#pragma once

#include <vector>

#include "sim/gpu/vulkan.hpp"

namespace vklife {

// A window's images. A frame is acquired, drawn and presented in turn, each step finished on the host before
// the next, so there are no semaphores to get wrong. The simulation has a device of its own, and does not
// wait.
class Swapchain {
 public:
  Swapchain(gpu::Device& device, vk::SurfaceKHR surface);
  Swapchain(const Swapchain&) = delete;
  Swapchain& operator=(const Swapchain&) = delete;
  ~Swapchain();

  vk::RenderPass renderPass() const { return *renderPass_; }

  // False if there is no image of this size to draw on just now.
  bool acquire(vk::Extent2D size);
  void beginRenderPass(gpu::Commands& commands) const;
  void present();

 private:
  void rebuild(vk::Extent2D size);

  gpu::Device& device_;
  vk::SurfaceKHR surface_;
  vk::SurfaceFormatKHR format_;
  vk::raii::RenderPass renderPass_;
  vk::raii::Fence acquired_;
  vk::raii::SwapchainKHR swapchain_ = nullptr;
  std::vector<vk::raii::ImageView> views_;
  std::vector<vk::raii::Framebuffer> framebuffers_;
  vk::Extent2D extent_;
  std::uint32_t image_ = 0;
  bool outdated_ = true;
};

}  // namespace vklife
