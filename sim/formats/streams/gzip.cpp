#include "sim/formats/streams/gzip.hpp"

#include <algorithm>
#include <deque>
#include <exception>
#include <future>
#include <new>
#include <ostream>
#include <streambuf>
#include <utility>
#include <vector>

#include <fmt/format.h>
#include <zlib.h>

#include "sim/base/errors.hpp"
#include "sim/formats/streams/stream_limits.hpp"

namespace vklife {
namespace {

// Adding 16 asks zlib for a gzip header.
constexpr int kGzipWindowBits = MAX_WBITS + 16;

class Inflater final : public ByteSource {
 public:
  explicit Inflater(std::unique_ptr<ByteSource> packed) : packed_(std::move(packed)) {
    if (inflateInit2(&stream_, kGzipWindowBits) != Z_OK) throw std::bad_alloc();
  }
  ~Inflater() override { inflateEnd(&stream_); }

 private:
  bool produce(std::string& bytes) override {
    const std::string_view input = packed_->peek();
    if (input.empty()) throw InputError("the gzip stream ends early; the file was cut short");
    const std::size_t before = bytes.size();
    bytes.resize(before + kChunkSize);
    stream_.next_in = reinterpret_cast<const Bytef*>(input.data());
    stream_.avail_in = static_cast<uInt>(input.size());
    stream_.next_out = reinterpret_cast<Bytef*>(bytes.data() + before);
    stream_.avail_out = kChunkSize;
    const int status = inflate(&stream_, Z_NO_FLUSH);
    bytes.resize(bytes.size() - stream_.avail_out);
    if (status == Z_MEM_ERROR) throw std::bad_alloc();
    if (status != Z_OK && status != Z_STREAM_END) throw InputError("the gzip stream is damaged");

    const std::size_t taken = input.size() - stream_.avail_in;
    packed_->skip(taken);
    packedBytes_ += taken;
    unpackedBytes_ += bytes.size() - before;
    if (unpackedBytes_ > std::max(kUncheckedGzipBytes, packedBytes_ * kMaxGzipRatio)) {
      throw InputError(
          fmt::format("the gzip stream grows more than {} times, past the limit of {} MiB; if you trust it, "
                      "gunzip it first",
                      kMaxGzipRatio, kUncheckedGzipBytes >> 20));
    }
    // Like gunzip, this continues with a concatenated member, and ignores any other trailing bytes.
    return status == Z_OK || (startsWithGzip(*packed_) && inflateReset(&stream_) == Z_OK);
  }

  std::unique_ptr<ByteSource> packed_;
  z_stream stream_{};
  std::uint64_t packedBytes_ = 0;
  std::uint64_t unpackedBytes_ = 0;
};

// Reads another source ahead on a second thread. Its chunks and its error arrive as they would without that.
class ReadAhead final : public ByteSource {
 public:
  explicit ReadAhead(std::unique_ptr<ByteSource> source) : source_(std::move(source)) {}

 private:
  // A short file, or a look at the start of a long one, is not worth a thread.
  static constexpr std::size_t kChunksWithoutThread = 3;
  static constexpr std::size_t kMaxBatchChunks = 16;

  struct Batch {
    std::deque<std::string> chunks;
    bool isLast = false;
    std::exception_ptr error;
  };

  Batch readBatch(std::size_t chunks) {
    Batch batch;
    try {
      while (batch.chunks.size() < chunks && !batch.isLast) {
        source_->skip(batch.chunks.emplace_back(source_->peek()).size());
        batch.isLast = batch.chunks.back().empty();
      }
    } catch (...) {
      batch.isLast = true;
      batch.error = std::current_exception();
    }
    return batch;
  }

  bool produce(std::string& bytes) override {
    if (batch_.chunks.empty() && !batch_.isLast) {
      batch_ = next_.valid() ? next_.get() : readBatch(1);
      // If the system allows no more threads, std::async defers the work to get().
      if (!batch_.isLast && chunksRead_ >= kChunksWithoutThread)
        next_ = std::async(&ReadAhead::readBatch, this, std::min(chunksRead_ / 2, kMaxBatchChunks));
    }
    if (batch_.chunks.empty()) {
      if (batch_.error) std::rethrow_exception(batch_.error);
      return false;
    }
    bytes += batch_.chunks.front();
    batch_.chunks.pop_front();
    ++chunksRead_;
    return true;
  }

  std::unique_ptr<ByteSource> source_;
  Batch batch_;
  std::size_t chunksRead_ = 0;
  // This comes last, since destroying it waits for the thread.
  std::future<Batch> next_;
};

// This has no buffer of its own, since the writers hand over large pieces.
class Deflater final : public std::streambuf {
 public:
  explicit Deflater(std::ostream& output) : output_(output) {
    // On a soup, the default level takes several times as long and saves only a few per cent. This level also
    // never compresses by more than 230 to 1, which keeps every saved file within kMaxGzipRatio.
    constexpr int kLevel = 3;
    if (deflateInit2(&stream_, kLevel, Z_DEFLATED, kGzipWindowBits, MAX_MEM_LEVEL, Z_DEFAULT_STRATEGY) !=
        Z_OK) {
      throw std::bad_alloc();
    }
  }
  Deflater(const Deflater&) = delete;
  Deflater& operator=(const Deflater&) = delete;
  ~Deflater() override { deflateEnd(&stream_); }

  void finish() { pack({}, Z_FINISH); }

 private:
  std::streamsize xsputn(const char* text, std::streamsize count) override {
    pack({text, static_cast<std::size_t>(count)}, Z_NO_FLUSH);
    return output_ ? count : 0;
  }

  int_type overflow(int_type c) override {
    const char byte = traits_type::to_char_type(c);
    return c == traits_type::eof() || xsputn(&byte, 1) == 1 ? traits_type::not_eof(c) : traits_type::eof();
  }

  void pack(std::string_view text, int flush) {
    stream_.next_in = reinterpret_cast<const Bytef*>(text.data());
    stream_.avail_in = static_cast<uInt>(text.size());
    do {
      stream_.next_out = reinterpret_cast<Bytef*>(chunk_.data());
      stream_.avail_out = static_cast<uInt>(chunk_.size());
      deflate(&stream_, flush);
      output_.write(chunk_.data(), static_cast<std::streamsize>(chunk_.size() - stream_.avail_out));
    } while (stream_.avail_out == 0);
  }

  std::ostream& output_;
  z_stream stream_{};
  std::vector<char> chunk_ = std::vector<char>(std::size_t{1} << 16);
};

}  // namespace

bool startsWithGzip(ByteSource& bytes) { return bytes.peek(2).starts_with("\x1F\x8B"); }

std::unique_ptr<ByteSource> gunzip(std::unique_ptr<ByteSource> packed) {
  return std::make_unique<ReadAhead>(std::make_unique<Inflater>(std::move(packed)));
}

void writeGzipped(std::ostream& output, const std::function<void(std::ostream&)>& write) {
  Deflater deflater(output);
  std::ostream text(&deflater);
  // This lets an exception from `output` propagate, so that its cause is reported.
  text.exceptions(output.exceptions());
  write(text);
  deflater.finish();
}

}  // namespace vklife
