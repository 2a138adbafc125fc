#include "sim/os/digest.hpp"

#include <nettle/md5.h>
#include <nettle/nettle-meta.h>
#include <nettle/sha2.h>
#include <nettle/version.h>

namespace vklife {
namespace {

template <typename Context, std::size_t Size>
std::array<std::uint8_t, Size> digestOf(const nettle_hash& algorithm, std::string_view bytes) {
  Context context;
  std::array<std::uint8_t, Size> digest;
  algorithm.init(&context);
  algorithm.update(&context, bytes.size(), reinterpret_cast<const std::uint8_t*>(bytes.data()));
#if NETTLE_VERSION_MAJOR >= 4
  algorithm.digest(&context, digest.data());
#else
  algorithm.digest(&context, Size, digest.data());
#endif
  return digest;
}

}  // namespace

std::array<std::uint8_t, 32> sha256Of(std::string_view bytes) {
  return digestOf<sha256_ctx, SHA256_DIGEST_SIZE>(nettle_sha256, bytes);
}

std::array<std::uint8_t, 16> md5Of(std::string_view bytes) {
  return digestOf<md5_ctx, MD5_DIGEST_SIZE>(nettle_md5, bytes);
}

}  // namespace vklife
