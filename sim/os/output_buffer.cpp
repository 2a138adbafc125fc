#include "sim/os/output_buffer.hpp"

#include <ostream>
#include <streambuf>
#include <vector>

namespace vklife {
namespace {

class OutputBuffer final : public std::streambuf {
 public:
  explicit OutputBuffer(const std::function<void(std::string_view)>& put) : put_(put) {
    setp(buffer_.data(), buffer_.data() + buffer_.size());
  }

 private:
  int sync() override {
    put_({pbase(), pptr()});
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    return 0;
  }

  int_type overflow(int_type c) override {
    sync();
    return c == traits_type::eof() ? traits_type::not_eof(c) : sputc(traits_type::to_char_type(c));
  }

  const std::function<void(std::string_view)>& put_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16);
};

}  // namespace

void writeBuffered(const std::function<void(std::ostream&)>& write,
                   const std::function<void(std::string_view)>& put) {
  OutputBuffer buffer(put);
  std::ostream stream(&buffer);
  stream.exceptions(std::ios::badbit);
  write(stream);
  buffer.pubsync();
}

}  // namespace vklife
