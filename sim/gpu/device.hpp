#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "sim/gpu/commands.hpp"
#include "sim/gpu/device_info.hpp"
#include "sim/gpu/instance.hpp"
#include "sim/gpu/kernel.hpp"
#include "sim/gpu/shader_compiler.hpp"

namespace vklife::gpu {

// An open device with one queue, for one thread. The window and the simulation each open their own, so
// neither waits for the other. It must outlive its buffers, images and kernels.
class Device {
 public:
  struct Handles;

  // With `presentFamily`, the queue comes from that family and the device can make a swapchain.
  Device(const Instance& instance, DeviceInfo info,
         std::optional<std::uint32_t> presentFamily = std::nullopt);
  ~Device();

  const DeviceInfo& info() const { return info_; }
  const Handles& handles() const { return *handles_; }
  ShaderCompiler& compiler() { return compiler_; }

  // Builds a kernel, or finds it built. Throws ShaderError.
  std::shared_ptr<const Kernel> kernel(const KernelSpec& spec);

  // Runs what `record` records, and waits for it. Returns the seconds that the device spent on it, by its
  // timestamps if it has them. Whatever is thrown, nothing is left running.
  double run(const std::string& pass, const std::function<void(Commands&)>& record);

  // What all runs have returned.
  double busySeconds() const { return busySeconds_; }

  // The device's own memory that buffers and images hold.
  std::uint64_t allocatedBytes() const { return allocatedBytes_; }
  std::uint64_t peakAllocatedBytes() const { return peakAllocatedBytes_; }
  // Throws OutOfMemory unless this much more would fit.
  void requireMemory(double bytes) const;

 private:
  friend class Allocation;

  DeviceInfo info_;
  std::unique_ptr<Handles> handles_;
  ShaderCompiler compiler_;
  std::map<KernelSpec, std::shared_ptr<const Kernel>> kernels_;
  std::unique_ptr<Commands> commands_;
  double busySeconds_ = 0;
  std::uint64_t allocatedBytes_ = 0;
  std::uint64_t peakAllocatedBytes_ = 0;
};

// Such as "512 MiB" or "1.2 GiB".
std::string describeBytes(double bytes);

}  // namespace vklife::gpu
