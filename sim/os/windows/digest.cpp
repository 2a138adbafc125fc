#include "sim/os/digest.hpp"

#include <stdexcept>

#include "sim/os/windows/win32.hpp"

// This header needs windows.h before it.
#include <bcrypt.h>

namespace vklife {
namespace {

class Algorithm {
 public:
  explicit Algorithm(const wchar_t* name) {
    require(BCryptOpenAlgorithmProvider(&handle_, name, nullptr, 0));
  }
  Algorithm(const Algorithm&) = delete;
  Algorithm& operator=(const Algorithm&) = delete;
  ~Algorithm() { BCryptCloseAlgorithmProvider(handle_, 0); }

  template <std::size_t Size>
  std::array<std::uint8_t, Size> digestOf(std::string_view bytes) const {
    std::array<std::uint8_t, Size> digest{};
    require(BCryptHash(handle_, nullptr, 0, reinterpret_cast<PUCHAR>(const_cast<char*>(bytes.data())),
                       static_cast<ULONG>(bytes.size()), digest.data(), Size));
    return digest;
  }

 private:
  static void require(NTSTATUS status) {
    if (status != 0) throw std::runtime_error("Windows could not compute a hash");
  }

  BCRYPT_ALG_HANDLE handle_ = nullptr;
};

}  // namespace

std::array<std::uint8_t, 32> sha256Of(std::string_view bytes) {
  // Opening the algorithm takes far longer than hashing a soup's seed.
  static const Algorithm algorithm(BCRYPT_SHA256_ALGORITHM);
  return algorithm.digestOf<32>(bytes);
}

std::array<std::uint8_t, 16> md5Of(std::string_view bytes) {
  return Algorithm(BCRYPT_MD5_ALGORITHM).digestOf<16>(bytes);
}

}  // namespace vklife
