// Preloaded after AddressSanitizer, this counts the bytes that are allocated now, by who asked for them.
// Resident memory would not do, since ASan keeps much of what is freed.
//
// The counts are a 64-bit integer for each Owner, in the existing file that HEAP_METER_FILE names.

#include <array>
#include <atomic>
#include <cstdint>
#include <cstdio>
#include <cstdlib>
#include <string_view>

#include <dlfcn.h>
#include <fcntl.h>
#include <link.h>
#include <sys/mman.h>
#include <unistd.h>

namespace {

enum class Owner : std::uint8_t { Validation, Driver, Device, Program };
using Counts = std::array<std::atomic<std::int64_t>, 4>;

[[noreturn]] void fail(const char* cause) {
  std::fprintf(stderr, "heap meter: %s\n", cause);
  std::abort();
}

template <typename Function>
Function* fromSanitizer(const char* name) {
  void* const function = dlsym(RTLD_DEFAULT, name);
  if (function == nullptr) fail("AddressSanitizer is not loaded");
  return reinterpret_cast<Function*>(function);
}

Counts& mapCounts() {
  const char* const path = secure_getenv("HEAP_METER_FILE");
  const int file = path == nullptr ? -1 : open(path, O_RDWR);
  void* const counts = mmap(nullptr, sizeof(Counts), PROT_READ | PROT_WRITE, MAP_SHARED, file, 0);
  if (counts == MAP_FAILED) fail("HEAP_METER_FILE names no file");
  close(file);
  return *static_cast<Counts*>(counts);
}

// It has no destructor, since memory is freed until the very end.
class Meter {
 public:
  void count(void* block, std::int64_t sign) const {
    counts_.at(static_cast<std::size_t>(ownerOf(block))) += sign * static_cast<std::int64_t>(sizeOf_(block));
  }

 private:
  // The allocator, and its caller.
  std::array<void*, 2> framesOf(void* block) const {
    std::array<void*, 2> frames{};
    stackOf_(block, frames.data(), frames.size(), nullptr);
    return frames;
  }

  void* findAlignedAllocator() const {
    void* block = nullptr;
    if (posix_memalign(&block, sizeof(void*), 1) != 0) fail("out of memory");
    void* const allocator = framesOf(block).front();
    std::free(block);
    return allocator;
  }

  Owner ownerOf(void* block) const {
    const auto [allocator, caller] = framesOf(block);
    // Unlike dladdr, it takes no lock.
    dl_find_object library{};
    if (_dl_find_object(caller, &library) != 0) return Owner::Program;
    const std::string_view path = library.dlfo_link_map->l_name;
    if (path.ends_with("libVkLayer_khronos_validation.so")) return Owner::Validation;
    if (!path.ends_with("libvulkan_lvp.so")) return Owner::Program;
    // lavapipe aligns buffers and images, and not its compiler's data.
    return allocator == alignedAllocator_ ? Owner::Device : Owner::Driver;
  }

  using SizeOf = std::size_t(void*);
  using StackOf = std::size_t(void*, void**, std::size_t, int*);

  Counts& counts_ = mapCounts();
  SizeOf* sizeOf_ = fromSanitizer<SizeOf>("__sanitizer_get_allocated_size");
  StackOf* stackOf_ = fromSanitizer<StackOf>("__asan_get_alloc_stack");
  void* alignedAllocator_ = findAlignedAllocator();
};

// The hooks are given nowhere else to keep it.
const Meter& meter() {
  static const Meter only;
  return only;
}

[[gnu::constructor]] void start() {
  // Before the hooks, since making it allocates.
  meter();
  using Install = int(void (*)(void*, std::size_t), void (*)(void*));
  fromSanitizer<Install>("__sanitizer_install_malloc_and_free_hooks")(
      [](void* block, std::size_t /*bytes*/) { meter().count(block, 1); },
      [](void* block) { meter().count(block, -1); });
}

}  // namespace
