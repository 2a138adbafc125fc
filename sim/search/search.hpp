#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "sim/search/haul.hpp"

namespace vklife {
namespace gpu {
class Device;
}

// Returns false for a short list of patterns or collisions, and for soups that are too wide for the kernel.
bool isWorthADevice(const SoupSource& source);
// Returns the part of the range that the source has soups for.
SoupRange soupsWithin(SoupRange range, const SoupSource& source);

// A soup search, which runs on threads of its own. Its members may be called from any thread.
class Search {
 public:
  struct Resources {
    // The search has this device to itself. Without one, the CPU does all the work, which is also faster than
    // a software device. The census is the same either way.
    std::shared_ptr<gpu::Device> device;
    unsigned threads = 1;
    // Shorter dispatches are a little slower, but let a window on the same card draw every frame.
    double dispatchSeconds = 0.025;
    // Unless this is set, the search times both the device and the CPU, and continues with the faster one.
    bool keepsSlowerDevice = false;
  };

  // Opening a device takes a moment, so a caller that may not need to search is given one of these.
  using OpenResources = std::function<Resources(const SoupSource& source)>;

  // Starts searching the soups in `wanted` that are not yet in the haul. Throws InputError if the rule has no
  // objects.
  Search(Haul haul, SoupRange wanted, Resources resources);
  // Stops the search.
  ~Search();

  // Returns whether the search has ended. If it failed, this throws the cause: InputError for a rule whose
  // soups explode, or an error of the device. The haul is still valid then.
  bool waitFor(double seconds);
  // Ends the search within a fraction of a second, and waits for that.
  void stop();

  // Returns a copy of the haul, which takes a few milliseconds. It never includes a partly counted soup.
  Haul haul() const;
  // This becomes false when the search leaves its device for the CPU, because the device is slower or its
  // kernel is wrong. A notice then says why.
  bool usesDevice() const;
  std::vector<std::string> takeNotices();
  // The CPU runs all the other soups, including those that the device gives up on.
  std::uint64_t soupsSettledByDevice() const;

 private:
  struct Impl;
  std::unique_ptr<Impl> impl_;
};

}  // namespace vklife
