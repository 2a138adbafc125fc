#include "sim/formats/text_output.hpp"

#include <algorithm>
#include <ostream>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"

namespace vklife {
namespace {

// Golly reads the rest of a much longer line as cells.
constexpr std::size_t kLongestComment = 4000;

std::string_view takeCommentLine(std::string_view& text) {
  const std::string_view line = utf8Prefix(text, kLongestComment);
  text.remove_prefix(line.size());
  return line;
}

}  // namespace

void TextOutput::repeat(char c, std::int64_t count) {
  for (auto left = static_cast<std::size_t>(count); left > 0; left -= std::min(left, kPieceSize)) {
    buffer_.append(std::min(left, kPieceSize), c);
    if (buffer_.size() >= kPieceSize) flush();
  }
}

void TextOutput::putMetadata(const Metadata& metadata, const MetadataTags& tags) {
  const auto putTagged = [&](std::string_view tag, const std::string& text) {
    // A line end in the text would turn the rest of it into cells.
    const std::string safe = printable(text);
    std::string_view rest = safe;
    do {
      const std::string_view line = takeCommentLine(rest);
      putLine(trimmed(std::string(tag).append(line)));
      tag = tags.comment;
    } while (!rest.empty());
  };
  if (!metadata.name.empty()) putTagged(tags.name, metadata.name);
  if (!metadata.author.empty()) putTagged(tags.author, metadata.author);
  for (const std::string& comment : metadata.comments) putTagged(tags.comment, comment);
}

void TextOutput::flush() {
  stream_.write(buffer_.data(), static_cast<std::streamsize>(buffer_.size()));
  buffer_.clear();
  if (!stream_) throw WriteError("the pattern could not be written");
}

}  // namespace vklife
