#pragma once

#include <cstddef>

namespace vklife {

// Memory straight from the system. It starts as zeros, costs nothing until it is touched, and has huge pages
// where the system offers them.
class Pages {
 public:
  Pages() = default;
  Pages(const Pages&) = delete;
  Pages& operator=(const Pages&) = delete;
  ~Pages();

  void* data() const { return data_; }
  // Keeps the first `kept` bytes, and makes the rest zeros. Throws std::bad_alloc, with nothing changed.
  void resize(std::size_t bytes, std::size_t kept);

 private:
  void* data_ = nullptr;
  std::size_t bytes_ = 0;
};

}  // namespace vklife
