#pragma once

#include <string>
#include <vector>

#include <glm/vec2.hpp>

#include "sim/gpu/vulkan.hpp"

namespace vklife {

// A fragment shader that colours rectangles of a render pass, with its textures and push constants.
class RectangleShader {
 public:
  // It builds `variants` pipelines. Bit n of a variant's number is the shader's specialization constant n.
  RectangleShader(gpu::Device& device, vk::RenderPass renderPass, const std::string& name,
                  std::uint32_t textures, std::uint32_t constantBytes, std::uint32_t variants = 1);

  // Call this between frames.
  void setTexture(std::uint32_t binding, const gpu::Image& image);

  template <typename Constants>
  void bind(const vk::raii::CommandBuffer& buffer, const Constants& constants) const {
    buffer.bindDescriptorSets(vk::PipelineBindPoint::eGraphics, *layout_, 0, *set_, {});
    buffer.pushConstants<Constants>(*layout_, vk::ShaderStageFlagBits::eFragment, 0, constants);
  }
  // The rectangle is in the target's pixels, and may be empty.
  void paint(const vk::raii::CommandBuffer& buffer, glm::ivec2 low, glm::ivec2 end,
             std::uint32_t variant = 0) const;

 private:
  gpu::Device& device_;
  vk::raii::Sampler sampler_;
  vk::raii::DescriptorSetLayout setLayout_;
  vk::raii::DescriptorPool pool_;
  vk::raii::DescriptorSet set_;
  vk::raii::PipelineLayout layout_;
  std::vector<vk::raii::Pipeline> pipelines_;
};

}  // namespace vklife
