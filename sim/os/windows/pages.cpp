#include "sim/os/pages.hpp"

#include <cstring>
#include <new>

#include "sim/os/windows/win32.hpp"

namespace vklife {

Pages::~Pages() {
  if (data_ != nullptr) VirtualFree(data_, 0, MEM_RELEASE);
}

// Windows gives large pages only to users with a special privilege, so these are ordinary ones.
void Pages::resize(std::size_t bytes, std::size_t kept) {
  void* const fresh = VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
  if (fresh == nullptr) throw std::bad_alloc();
  if (data_ != nullptr) {
    std::memcpy(fresh, data_, kept);
    VirtualFree(data_, 0, MEM_RELEASE);
  }
  data_ = fresh;
  bytes_ = bytes;
}

}  // namespace vklife
