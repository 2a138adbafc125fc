#include "app/ui/display.hpp"

#include <GLFW/glfw3.h>
#include <backends/imgui_impl_glfw.h>
#include <backends/imgui_impl_vulkan.h>
#include <fmt/format.h>
#include <imgui.h>

#include "app/ui/theme.hpp"
#include "render/grid_pass.hpp"
#include "render/swapchain.hpp"

namespace vklife {
namespace {

vk::raii::SurfaceKHR createSurface(const gpu::Instance& instance, const Window& window) {
  VkSurfaceKHR surface = VK_NULL_HANDLE;
  if (glfwCreateWindowSurface(*instance.handles().instance, window.handle(), nullptr, &surface) !=
      VK_SUCCESS) {
    throw gpu::DeviceError(fmt::format("Vulkan cannot draw in this window. {}", gpu::kDriverAdvice));
  }
  return {instance.handles().instance, surface};
}

std::optional<std::uint32_t> presentFamilyOf(const vk::raii::PhysicalDevice& physical,
                                             vk::SurfaceKHR surface) {
  if (!gpu::hasExtension(physical.enumerateDeviceExtensionProperties(), VK_KHR_SWAPCHAIN_EXTENSION_NAME))
    return std::nullopt;
  const auto families = physical.getQueueFamilyProperties();
  for (std::uint32_t family = 0; family < families.size(); ++family) {
    if ((families[family].queueFlags & vk::QueueFlagBits::eGraphics) &&
        physical.getSurfaceSupportKHR(family, surface) != 0)
      return family;
  }
  return std::nullopt;
}

gpu::Device openDevice(const gpu::Instance& instance, vk::SurfaceKHR surface,
                       const gpu::DeviceInfo& preferred) {
  const auto familyOf = [&](const gpu::DeviceInfo& device) {
    return presentFamilyOf(instance.handles().physicalDevices[device.index], surface);
  };
  std::vector<gpu::DeviceInfo> devices = instance.devices();
  for (gpu::DeviceInfo& device : devices) {
    if (device.obstacle.empty() && !familyOf(device)) device.obstacle = "cannot draw on this display";
  }
  const gpu::DeviceInfo& chosen =
      devices[preferred.index].obstacle.empty() ? preferred : gpu::bestDevice(devices);
  return {instance, chosen, gpu::Drawing{familyOf(chosen)}};
}

// ImGui's context and its two backends.
class Gui {
 public:
  Gui(gpu::Device& device, const Window& window, vk::RenderPass renderPass) : device_(device) {
    const gpu::Device::Handles& handles = device.handles();
    const vk::DescriptorPoolSize fontTexture(vk::DescriptorType::eCombinedImageSampler, 1);
    pool_ = handles.device.createDescriptorPool({{}, 1, fontTexture});
    ImGui::CreateContext();
    ImGui::GetIO().IniFilename = nullptr;
    applyTheme(static_cast<float>(window.scale()), static_cast<float>(window.pixelsPerUnit()));
    ImGui_ImplGlfw_InitForVulkan(window.handle(), true);
    ImGui_ImplVulkan_InitInfo info{};
    info.Instance = *handles.instance.instance;
    info.PhysicalDevice = *handles.physical;
    info.Device = *handles.device;
    info.QueueFamily = handles.queueFamily;
    info.Queue = *handles.queue;
    info.DescriptorPool = *pool_;
    info.MinImageCount = info.ImageCount = 2;
    info.MSAASamples = VK_SAMPLE_COUNT_1_BIT;
    ImGui_ImplVulkan_Init(&info, renderPass);
    device.run("upload fonts",
               [](gpu::Commands& commands) { ImGui_ImplVulkan_CreateFontsTexture(*commands.buffer()); });
    ImGui_ImplVulkan_DestroyFontUploadObjects();
  }
  Gui(const Gui&) = delete;
  Gui& operator=(const Gui&) = delete;
  ~Gui() {
    vkQueueWaitIdle(*device_.handles().queue);
    ImGui_ImplVulkan_Shutdown();
    ImGui_ImplGlfw_Shutdown();
    ImGui::DestroyContext();
  }

 private:
  gpu::Device& device_;
  vk::raii::DescriptorPool pool_ = nullptr;
};

}  // namespace

struct Display::Parts {
  Parts(const gpu::Instance& instance, Window& owner, const gpu::DeviceInfo& preferred)
      : window(owner),
        surface(createSurface(instance, window)),
        device(openDevice(instance, *surface, preferred)),
        swapchain(device, *surface),
        grid(device, swapchain.renderPass()) {}

  Window& window;
  vk::raii::SurfaceKHR surface;
  gpu::Device device;
  Swapchain swapchain;
  GridPass grid;
  // Made anew when the scale changes, since the fonts are drawn for one.
  std::optional<Gui> gui;
  double scale = 0;
  double drawSeconds = 0;
};

Display::Display(const gpu::Instance& instance, Window& window, const gpu::DeviceInfo& preferred)
    : parts_(gpu::explainingErrors([&] { return std::make_unique<Parts>(instance, window, preferred); })) {}

Display::~Display() = default;

gpu::Device& Display::device() { return parts_->device; }

void Display::setView(const View& view, const View* marks) { parts_->grid.setView(view, marks); }

void Display::beginFrame() {
  if (const double scale = parts_->window.scale(); std::exchange(parts_->scale, scale) != scale) {
    gpu::explainingErrors(
        [&] { parts_->gui.emplace(parts_->device, parts_->window, parts_->swapchain.renderPass()); });
  }
  ImGui_ImplVulkan_NewFrame();
  ImGui_ImplGlfw_NewFrame();
  // ImGui 1.86 sees only the keys that are down at this moment, and would miss a tap between two slow frames.
  ImGuiIO& io = ImGui::GetIO();
  std::vector<int> tapped = parts_->window.takePressedKeys();
  std::erase_if(tapped, [&](int key) { return std::exchange(io.KeysDown[key], true); });
  io.KeyCtrl = io.KeysDown[GLFW_KEY_LEFT_CONTROL] || io.KeysDown[GLFW_KEY_RIGHT_CONTROL];
  // Tab steps the universe. Only from a text box does it go on to the next control.
  if (!io.WantTextInput) io.KeysDown[GLFW_KEY_TAB] = false;
  ImGui::NewFrame();
  for (const int key : tapped) io.KeysDown[key] = false;
}

bool Display::endFrame(const Scene& scene) {
  ImGui::Render();
  const ImDrawData& gui = *ImGui::GetDrawData();
  // The size that ImGui laid out for, which the window may have left already.
  const vk::Extent2D size(static_cast<std::uint32_t>(gui.DisplaySize.x * gui.FramebufferScale.x),
                          static_cast<std::uint32_t>(gui.DisplaySize.y * gui.FramebufferScale.y));
  return gpu::explainingErrors([&] {
    if (!parts_->swapchain.acquire(size)) return false;
    parts_->drawSeconds = parts_->device.run("draw", [&](gpu::Commands& commands) {
      parts_->grid.upload(commands, scene);
      parts_->swapchain.beginRenderPass(commands);
      parts_->grid.draw(commands, scene);
      ImGui_ImplVulkan_RenderDrawData(ImGui::GetDrawData(), *commands.buffer());
      commands.buffer().endRenderPass();
    });
    parts_->swapchain.present();
    return true;
  });
}

double Display::drawSeconds() const { return parts_->drawSeconds; }

}  // namespace vklife
