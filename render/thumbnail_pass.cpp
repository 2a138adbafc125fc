#include "render/thumbnail_pass.hpp"

#include <algorithm>

#include <glm/common.hpp>
#include <glm/vec3.hpp>

#include "render/png.hpp"

namespace vklife {
namespace {

constexpr std::uint32_t kAtlasColumns = 4;

// The push constants of shaders/draw/thumbnail.frag.
struct ThumbnailConstants {
  glm::vec2 targetLow;
  glm::vec2 targetSize;
  glm::vec2 atlasLow;
  glm::vec2 atlasSize;
};

}  // namespace

ThumbnailPass::ThumbnailPass(gpu::Device& device, vk::RenderPass renderPass,
                             std::span<const std::string_view> pictures)
    : pictureSize_(readPng(pictures.front()).size),
      atlas_(device, "thumbnails", kAtlasColumns * pictureSize_.x,
             cornerOf(pictures.size() - 1).y + pictureSize_.y, gpu::ImageUse::ColorTexture),
      shader_(device, renderPass, "draw/thumbnail.frag", 1, sizeof(ThumbnailConstants)) {
  gpu::Buffer staging(device, "thumbnails", std::uint64_t{atlas_.width()} * atlas_.height() * sizeof(Color),
                      gpu::Memory::Host);
  for (std::size_t index = 0; index < pictures.size(); ++index) {
    const Bitmap picture = readPng(pictures[index]);
    const glm::uvec2 corner = cornerOf(index);
    for (std::size_t y = 0; y < pictureSize_.y; ++y) {
      std::ranges::copy(std::span(picture.pixels).subspan(y * pictureSize_.x, pictureSize_.x),
                        staging.mapped<Color>().subspan((corner.y + y) * atlas_.width() + corner.x).begin());
    }
  }
  device.run("upload thumbnails", [&](gpu::Commands& commands) {
    commands.upload(staging, atlas_, atlas_.width(), atlas_.height());
  });
  shader_.setTexture(0, atlas_);
}

glm::uvec2 ThumbnailPass::cornerOf(std::size_t picture) const {
  return glm::uvec2(picture % kAtlasColumns, picture / kAtlasColumns) * pictureSize_;
}

void ThumbnailPass::draw(gpu::Commands& commands, const ThumbnailSheet& sheet) const {
  if (sheet.end.x <= sheet.low.x || sheet.end.y <= sheet.low.y) return;
  const vk::raii::CommandBuffer& buffer = commands.buffer();
  const glm::vec3 shade =
      glm::vec3(sheet.background.red, sheet.background.green, sheet.background.blue) / 255.0F;
  const glm::uvec2 size = sheet.end - sheet.low;
  buffer.clearAttachments(
      vk::ClearAttachment(vk::ImageAspectFlagBits::eColor, 0,
                          vk::ClearColorValue(std::array{shade.x, shade.y, shade.z, 1.0F})),
      vk::ClearRect(vk::Rect2D({sheet.low.x, sheet.low.y}, {size.x, size.y}), 0, 1));
  for (const ThumbnailSheet::Place& place : sheet.places) {
    shader_.bind(buffer,
                 ThumbnailConstants{place.low, place.end - place.low, cornerOf(place.picture), pictureSize_});
    shader_.paint(buffer, glm::max(place.low, sheet.low), glm::min(place.end, sheet.end));
  }
}

}  // namespace vklife
