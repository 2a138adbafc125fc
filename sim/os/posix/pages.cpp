#include "sim/os/pages.hpp"

#include <cstdint>
#include <cstring>
#include <new>

#include <sys/mman.h>

namespace vklife {
namespace {

constexpr std::size_t kHugePage = std::size_t{2} << 20;

// Only an aligned mapping can have huge pages.
char* mapAligned(std::size_t bytes) {
  void* const mapping =
      mmap(nullptr, bytes + kHugePage, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (mapping == MAP_FAILED) throw std::bad_alloc();
  const std::size_t before = -reinterpret_cast<std::uintptr_t>(mapping) % kHugePage;
  char* const start = static_cast<char*>(mapping) + before;
  if (before > 0) munmap(mapping, before);
  munmap(start + bytes, kHugePage - before);
  return start;
}

}  // namespace

Pages::~Pages() {
  if (data_ != nullptr) munmap(data_, bytes_);
}

void Pages::resize(std::size_t bytes, std::size_t kept) {
  const std::size_t mapped = (bytes / kHugePage + 1) * kHugePage;
  char* const fresh = mapAligned(mapped);
  char* const old = static_cast<char*>(data_);
  std::size_t moved = 0;
#ifdef __linux__
  // A small table would be slower with a huge page, which has to be zeroed whole.
  if (bytes >= kHugePage) madvise(fresh, mapped, MADV_HUGEPAGE);
  // Linux can hand whole pages over, so that a large table is never held twice.
  while (moved + kHugePage <= kept && mremap(old + moved, kHugePage, kHugePage, MREMAP_MAYMOVE | MREMAP_FIXED,
                                             fresh + moved) != MAP_FAILED)
    moved += kHugePage;
#endif
  if (kept > moved) std::memcpy(fresh + moved, old + moved, kept - moved);
  if (old != nullptr) munmap(old + moved, bytes_ - moved);
  data_ = fresh;
  bytes_ = mapped;
}

}  // namespace vklife
