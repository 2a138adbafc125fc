#include "sim/os/posix/descriptor.hpp"

#include <fcntl.h>
#include <unistd.h>

namespace vklife {

Descriptor::Descriptor(const std::filesystem::path& path, int flags, unsigned mode)
    : number_(::open(path.c_str(), flags | O_CLOEXEC, mode)) {}

Descriptor& Descriptor::operator=(Descriptor&& other) noexcept {
  Descriptor taken(std::move(other));
  std::swap(number_, taken.number_);
  return *this;
}

Descriptor::~Descriptor() {
  if (isOpen()) ::close(number_);
}

}  // namespace vklife
