#include "render/rectangle_shader.hpp"

#include <array>

namespace vklife {
namespace {

vk::raii::DescriptorSetLayout createSetLayout(const vk::raii::Device& device, std::uint32_t textures) {
  std::vector<vk::DescriptorSetLayoutBinding> bindings(textures);
  for (std::uint32_t i = 0; i < textures; ++i) {
    bindings[i] = {i, vk::DescriptorType::eCombinedImageSampler, 1, vk::ShaderStageFlagBits::eFragment};
  }
  return device.createDescriptorSetLayout({{}, bindings});
}

vk::raii::DescriptorPool createPool(const vk::raii::Device& device, std::uint32_t textures) {
  const vk::DescriptorPoolSize size(vk::DescriptorType::eCombinedImageSampler, textures);
  return device.createDescriptorPool({vk::DescriptorPoolCreateFlagBits::eFreeDescriptorSet, 1, size});
}

vk::raii::PipelineLayout createLayout(const vk::raii::Device& device, vk::DescriptorSetLayout setLayout,
                                      std::uint32_t constantBytes) {
  const vk::PushConstantRange constants(vk::ShaderStageFlagBits::eFragment, 0, constantBytes);
  return device.createPipelineLayout({{}, setLayout, constants});
}

vk::raii::Pipeline createPipeline(gpu::Device& device, vk::PipelineLayout layout, vk::RenderPass renderPass,
                                  const std::string& name, std::uint32_t variant) {
  const auto moduleOf = [&](const gpu::ShaderSpec& spec) {
    const std::vector<std::uint32_t> code = device.compiler().compile(spec);
    return device.handles().device.createShaderModule({{}, code});
  };
  const vk::raii::ShaderModule vertex = moduleOf({"draw/grid.vert"});
  const vk::raii::ShaderModule fragment = moduleOf({name});
  constexpr std::uint32_t kSwitches = 4;
  constexpr std::uint32_t kBytes = sizeof(vk::Bool32);
  std::array<vk::Bool32, kSwitches> switches{};
  std::array<vk::SpecializationMapEntry, kSwitches> entries;
  for (std::uint32_t bit = 0; bit < kSwitches; ++bit) {
    switches[bit] = variant >> bit & 1U;
    entries[bit] = vk::SpecializationMapEntry(bit, bit * kBytes, kBytes);
  }
  const vk::SpecializationInfo constants(kSwitches, entries.data(), sizeof(switches), switches.data());
  const std::array<vk::PipelineShaderStageCreateInfo, 2> stages{
      {{{}, vk::ShaderStageFlagBits::eVertex, *vertex, "main"},
       {{}, vk::ShaderStageFlagBits::eFragment, *fragment, "main", &constants}}};

  const vk::PipelineVertexInputStateCreateInfo noVertices;
  const vk::PipelineInputAssemblyStateCreateInfo triangles({}, vk::PrimitiveTopology::eTriangleList);
  const vk::PipelineViewportStateCreateInfo viewport({}, 1, nullptr, 1, nullptr);
  const auto rasterization = vk::PipelineRasterizationStateCreateInfo().setLineWidth(1);
  const vk::PipelineMultisampleStateCreateInfo oneSample;
  using enum vk::ColorComponentFlagBits;
  const auto opaque = vk::PipelineColorBlendAttachmentState().setColorWriteMask(eR | eG | eB | eA);
  const auto blend = vk::PipelineColorBlendStateCreateInfo().setAttachments(opaque);
  const std::array dynamicStates{vk::DynamicState::eViewport, vk::DynamicState::eScissor};
  const vk::PipelineDynamicStateCreateInfo dynamic({}, dynamicStates);
  const vk::GraphicsPipelineCreateInfo description({}, stages, &noVertices, &triangles, nullptr, &viewport,
                                                   &rasterization, &oneSample, nullptr, &blend, &dynamic,
                                                   layout, renderPass);
  vk::raii::Pipeline pipeline = device.handles().device.createGraphicsPipeline(nullptr, description);
  device.handles().name(pipeline, name);
  return pipeline;
}

}  // namespace

RectangleShader::RectangleShader(gpu::Device& device, vk::RenderPass renderPass, const std::string& name,
                                 std::uint32_t textures, std::uint32_t constantBytes, std::uint32_t variants)
    : device_(device),
      sampler_(device.handles().device, vk::SamplerCreateInfo({}, vk::Filter::eLinear, vk::Filter::eLinear)),
      setLayout_(createSetLayout(device.handles().device, textures)),
      pool_(createPool(device.handles().device, textures)),
      set_(std::move(device.handles().device.allocateDescriptorSets({*pool_, *setLayout_}).front())),
      layout_(createLayout(device.handles().device, *setLayout_, constantBytes)) {
  for (std::uint32_t variant = 0; variant < variants; ++variant)
    pipelines_.push_back(createPipeline(device, *layout_, renderPass, name, variant));
}

void RectangleShader::setTexture(std::uint32_t binding, const gpu::Image& image) {
  const vk::DescriptorImageInfo texture(*sampler_, *image.handles().view, vk::ImageLayout::eGeneral);
  device_.handles().device.updateDescriptorSets(
      vk::WriteDescriptorSet(*set_, binding, 0, vk::DescriptorType::eCombinedImageSampler, texture), {});
}

void RectangleShader::paint(const vk::raii::CommandBuffer& buffer, glm::ivec2 low, glm::ivec2 end,
                            std::uint32_t variant) const {
  if (end.x <= low.x || end.y <= low.y) return;
  const glm::uvec2 extent = end - low;
  const glm::vec2 corner = low;
  const glm::vec2 size = extent;
  buffer.bindPipeline(vk::PipelineBindPoint::eGraphics, *pipelines_[variant]);
  buffer.setViewport(0, vk::Viewport(corner.x, corner.y, size.x, size.y, 0, 1));
  buffer.setScissor(0, vk::Rect2D({low.x, low.y}, {extent.x, extent.y}));
  buffer.draw(3, 1, 0, 0);
}

}  // namespace vklife
