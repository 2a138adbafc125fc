#include "sim/os/digest.hpp"

#include <stdexcept>

#include "sim/os/windows/win32.hpp"

// This header needs windows.h before it.
#include <bcrypt.h>

namespace vklife {
namespace {

template <std::size_t Size>
std::array<std::uint8_t, Size> digestOf(BCRYPT_ALG_HANDLE algorithm, std::string_view bytes) {
  std::array<std::uint8_t, Size> digest{};
  if (BCryptHash(algorithm, nullptr, 0, reinterpret_cast<PUCHAR>(const_cast<char*>(bytes.data())),
                 static_cast<ULONG>(bytes.size()), digest.data(), Size) != 0) {
    throw std::runtime_error("Windows could not compute a hash");
  }
  return digest;
}

}  // namespace

std::array<std::uint8_t, 32> sha256Of(std::string_view bytes) {
  return digestOf<32>(BCRYPT_SHA256_ALG_HANDLE, bytes);
}

std::array<std::uint8_t, 16> md5Of(std::string_view bytes) {
  return digestOf<16>(BCRYPT_MD5_ALG_HANDLE, bytes);
}

}  // namespace vklife
