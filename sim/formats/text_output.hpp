#pragma once

#include <cstddef>
#include <cstdint>
#include <iosfwd>
#include <string>
#include <string_view>

#include "sim/formats/document.hpp"

namespace vklife {

// What starts a line of each kind of metadata in a format.
struct MetadataTags {
  std::string_view name;
  std::string_view author;
  std::string_view comment;
};

// Gathers text into large pieces, since a stream is slow with small ones. The owner calls flush() last.
class TextOutput {
 public:
  explicit TextOutput(std::ostream& stream) : stream_(stream) {}

  void put(std::string_view text) {
    buffer_ += text;
    if (buffer_.size() >= kPieceSize) flush();
  }

  void putLine(std::string_view text) {
    put(text);
    put("\n");
  }

  void repeat(char c, std::int64_t count);
  void putMetadata(const Metadata& metadata, const MetadataTags& tags);
  // Throws WriteError.
  void flush();

 private:
  static constexpr std::size_t kPieceSize = std::size_t{1} << 16;

  std::ostream& stream_;
  std::string buffer_;
};

}  // namespace vklife
