#include "render/offscreen.hpp"

#include "render/grid_pass.hpp"
#include "render/render_pass.hpp"

namespace vklife {

struct Offscreen::Parts {
  Parts(gpu::Device& owner, glm::uvec2 size)
      : device(owner),
        extent(size.x, size.y),
        image(device, "picture", size.x, size.y, gpu::ImageUse::ColorTarget),
        renderPass(createRenderPass(device, vk::Format::eR8G8B8A8Unorm, vk::ImageLayout::eGeneral)),
        framebuffer(createFramebuffer(device, *renderPass, *image.handles().view, extent)),
        grid(device, *renderPass),
        pixels(device, "picture", std::uint64_t{size.x} * size.y * sizeof(Color), gpu::Memory::Host) {}

  gpu::Device& device;
  vk::Extent2D extent;
  gpu::Image image;
  vk::raii::RenderPass renderPass;
  vk::raii::Framebuffer framebuffer;
  GridPass grid;
  gpu::Buffer pixels;
};

Offscreen::Offscreen(gpu::Device& device, glm::uvec2 size)
    : parts_(gpu::explainingErrors([&] { return std::make_unique<Parts>(device, size); })) {}

Offscreen::~Offscreen() = default;

void Offscreen::setView(const View& view) { parts_->grid.setView(view, nullptr); }

double Offscreen::draw(const Scene& scene) {
  return parts_->device.run("draw", [&](gpu::Commands& commands) {
    parts_->grid.upload(commands, scene);
    beginRenderPass(commands.buffer(), *parts_->renderPass, *parts_->framebuffer, parts_->extent);
    parts_->grid.draw(commands, scene);
    commands.buffer().endRenderPass();
  });
}

std::span<const Color> Offscreen::pixels() {
  parts_->device.run("read picture",
                     [&](gpu::Commands& commands) { commands.download(parts_->image, parts_->pixels); });
  return parts_->pixels.mapped<Color>();
}

}  // namespace vklife
