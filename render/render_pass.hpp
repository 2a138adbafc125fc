#pragma once

#include "sim/gpu/vulkan.hpp"

namespace vklife {

vk::raii::RenderPass createRenderPass(const gpu::Device& device, vk::Format format,
                                      vk::ImageLayout finalLayout);

vk::raii::Framebuffer createFramebuffer(const gpu::Device& device, vk::RenderPass pass, vk::ImageView image,
                                        vk::Extent2D extent);

void beginRenderPass(const vk::raii::CommandBuffer& commands, vk::RenderPass pass,
                     vk::Framebuffer framebuffer, vk::Extent2D extent);

}  // namespace vklife
