#pragma once

#include "render/palette.hpp"
#include "render/rectangle_shader.hpp"
#include "render/scene.hpp"

namespace vklife {

// The graphics pass that colours a View. The view may lag behind the camera: it is drawn where it belongs.
class GridPass {
 public:
  GridPass(gpu::Device& device, vk::RenderPass renderPass);

  // Call this between frames. `marks`, if any, has the view's viewport, and tints texels where it is not 0.
  void setView(const View& view, const View* marks);
  // Call upload() before the render pass, and draw() inside it.
  void upload(gpu::Commands& commands, const Scene& scene);
  void draw(gpu::Commands& commands, const Scene& scene) const;

 private:
  struct Texture {
    Texture(gpu::Device& device, const char* name, glm::uvec2 size, gpu::ImageUse use);

    gpu::Image image;
    gpu::Buffer staging;
  };

  void bindTextures();

  gpu::Device& device_;
  Texture texels_;
  Texture marks_;
  Texture palette_;
  Viewport viewport_;
  bool hasMarks_ = false;
  bool uploaded_ = true;

  RectangleShader shader_;
};

}  // namespace vklife
