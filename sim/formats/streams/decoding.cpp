#include "sim/formats/streams/decoding.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <istream>
#include <utility>

#include <fmt/format.h>

#include "sim/base/errors.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/streams/gzip.hpp"
#include "sim/formats/streams/stream_limits.hpp"
#include "sim/os/unicode.hpp"

namespace vklife {
namespace {

using namespace std::string_view_literals;

class StreamSource final : public ByteSource {
 public:
  explicit StreamSource(std::istream& stream) : stream_(stream) {}

 private:
  // Clearing the room for a whole chunk takes longer than reading a small pattern, so a short piece comes
  // first.
  bool produce(std::string& bytes) override {
    constexpr std::size_t kFirstPiece = 1000;
    return append(bytes, kFirstPiece) && append(bytes, kChunkSize - kFirstPiece);
  }

  bool append(std::string& bytes, std::size_t count) {
    const std::size_t before = bytes.size();
    bytes.resize(before + count);
    stream_.read(bytes.data() + before, static_cast<std::streamsize>(count));
    bytes.resize(before + static_cast<std::size_t>(stream_.gcount()));
    if (stream_.bad()) throw InputError("reading failed");
    return stream_.good();
  }

  std::istream& stream_;
};

class Utf16Source final : public ByteSource {
 public:
  Utf16Source(std::unique_ptr<ByteSource> encoded, std::endian byteOrder)
      : encoded_(std::move(encoded)), byteOrder_(byteOrder) {}

 private:
  bool produce(std::string& bytes) override {
    constexpr std::size_t kLongestCharacter = 4;
    const std::string_view input = encoded_->peek(kLongestCharacter);
    const bool moreFollows = input.size() >= kLongestCharacter;
    std::string_view rest = input;
    bytes += takeUtf16(rest, byteOrder_, moreFollows);
    encoded_->skip(input.size() - rest.size());
    return moreFollows;
  }

  std::unique_ptr<ByteSource> encoded_;
  std::endian byteOrder_;
};

class NormalizingSource final : public ByteSource {
 public:
  explicit NormalizingSource(std::unique_ptr<ByteSource> text) : text_(std::move(text)) {}

 private:
  // A sequence must be listed before any other that is a prefix of it.
  static constexpr auto kReplacements = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"\r\n", "\n"},
      {"\r\r\n", "\n"},  // CRLF that was converted twice
      {"\r", "\n"},
      {"\x1A", ""},    // DOS's end of file
      {"\uFEFF", ""},  // byte order mark
      {"\u200B", ""},  // zero-width space
      {"\u00A0", " "},
  });
  static constexpr std::size_t kLongest = 3;

  static bool mayNeedReplacing(char c) { return c == '\r' || c == '\x1A' || (c & 0x80) != 0; }

  // This loop has no early exit, so that the compiler can check many bytes at once.
  static bool isClean(std::string_view text) {
    unsigned char found = 0;
    for (const char c : text) found |= static_cast<unsigned char>(mayNeedReplacing(c));
    return found == 0;
  }

  bool produce(std::string& bytes) override {
    const std::string_view input = text_->peek(2 * kLongest);
    // The last bytes are held back, since they may start a sequence that the next chunk completes.
    const std::size_t end = input.size() < 2 * kLongest ? input.size() : input.size() - kLongest;
    const bool clean = isClean(input);
    std::size_t at = 0;
    while (at < end) {
      const std::string_view rest = input.substr(at, end - at);
      const std::string_view plain(rest.begin(),
                                   clean ? rest.end() : std::ranges::find_if(rest, mayNeedReplacing));
      bytes += plain;
      at += plain.size();
      if (at < end) at += replaceOne(input.substr(at), bytes);
    }
    text_->skip(at);
    total_ += at;
    if (total_ > kMaxTextBytes) {
      throw InputError(fmt::format("the text is past the limit of {} GiB", kMaxTextBytes >> 30));
    }
    return at > 0;
  }

  static std::size_t replaceOne(std::string_view text, std::string& bytes) {
    for (const auto& [from, to] : kReplacements) {
      if (!text.starts_with(from)) continue;
      bytes += to;
      return from.size();
    }
    bytes += text.front();
    return 1;
  }

  std::unique_ptr<ByteSource> text_;
  std::uint64_t total_ = 0;
};

// Removes the [code] tags around a pattern that was copied from the source of a forum post.
class ForumTagRemover final : public ByteSource {
 public:
  explicit ForumTagRemover(std::unique_ptr<ByteSource> text) : text_(std::move(text)) {}

 private:
  bool produce(std::string& bytes) override {
    constexpr std::string_view kClosingTag = "[/code]";
    const std::string_view input = text_->peek(kClosingTag.size());
    std::string_view rest = input;
    if (!rest.starts_with('[') || (!takePrefix(rest, "[code]") && !takePrefix(rest, kClosingTag))) {
      bytes += input.substr(0, input.find('[', 1));
      rest.remove_prefix(std::min(input.size(), input.find('[', 1)));
    }
    text_->skip(input.size() - rest.size());
    return !input.empty();
  }

  std::unique_ptr<ByteSource> text_;
};

void rejectUnsupportedContainers(std::string_view start) {
  constexpr auto kSignatures = std::to_array<std::pair<std::string_view, std::string_view>>({
      {"PK\x03\x04",
       "a zip archive, which can be opened only by its own name, not from a pipe or another archive"},
      {"\x1F\x8B", "gzipped twice; unpack it with gunzip first"},
      {"BZh9", "packed with bzip2; unpack it first"},
      {"\xFD\x37zXZ", "packed with xz; unpack it first"},
      {"\x28\xB5\x2F\xFD", "packed with zstd; unpack it first"},
      {"{\\rtf", "rich text; save it as plain text"},
      {"\xFF\xFE\0\0"sv, "UTF-32; save it as UTF-8"},
  });
  for (const auto& [signature, what] : kSignatures) {
    if (start.starts_with(signature)) throw InputError(fmt::format("this file is {}", what));
  }
}

}  // namespace

std::unique_ptr<ByteSource> decodeText(std::istream& stream) {
  return withoutForumTags(decodeTextWithTags(stream));
}

std::unique_ptr<ByteSource> decodeTextWithTags(std::istream& stream) {
  std::unique_ptr<ByteSource> bytes = std::make_unique<StreamSource>(stream);
  if (startsWithGzip(*bytes)) bytes = gunzip(std::move(bytes));
  const std::string_view start = bytes->peek(8);
  rejectUnsupportedContainers(start);
  if (const bool bigEndian = start.starts_with("\xFE\xFF"); bigEndian || start.starts_with("\xFF\xFE"))
    bytes =
        std::make_unique<Utf16Source>(std::move(bytes), bigEndian ? std::endian::big : std::endian::little);
  return std::make_unique<NormalizingSource>(std::move(bytes));
}

std::unique_ptr<ByteSource> withoutForumTags(std::unique_ptr<ByteSource> bytes) {
  if (std::string_view text = bytes->peek(); takePrefix(text, "[code]"))
    bytes = std::make_unique<ForumTagRemover>(std::move(bytes));
  return bytes;
}

}  // namespace vklife
