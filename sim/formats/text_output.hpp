#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <ostream>
#include <string>
#include <string_view>

#include "sim/model/document.hpp"
#include "sim/model/errors.hpp"
#include "sim/model/text.hpp"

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

  void repeat(char c, std::int64_t count) {
    for (auto left = static_cast<std::size_t>(count); left > 0; left -= std::min(left, kPieceSize)) {
      buffer_.append(std::min(left, kPieceSize), c);
      if (buffer_.size() >= kPieceSize) flush();
    }
  }

  void putMetadata(const Metadata& metadata, const MetadataTags& tags) {
    const auto putTagged = [&](std::string_view tag, std::string_view text) {
      putLine(trimmed(std::string(tag) + printable(text)));
    };
    if (!metadata.name.empty()) putTagged(tags.name, metadata.name);
    if (!metadata.author.empty()) putTagged(tags.author, metadata.author);
    for (const std::string& comment : metadata.comments) putTagged(tags.comment, comment);
  }

  void flush() {
    stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
    buffer_.clear();
    if (!stream_) throw WriteError("the pattern could not be written");
  }

 private:
  static constexpr std::size_t kPieceSize = std::size_t{1} << 16;

  std::ostream& stream_;
  std::string buffer_;
};

}  // namespace vklife
