#include "sim/os/unicode.hpp"

#include "sim/os/windows/win32.hpp"

namespace vklife {

std::wstring wideOf(std::string_view utf8) {
  std::wstring result(utf8.size(), L'\0');
  const auto size = static_cast<int>(utf8.size());
  result.resize(
      static_cast<std::size_t>(MultiByteToWideChar(CP_UTF8, 0, utf8.data(), size, result.data(), size)));
  return result;
}

std::string utf8Of(std::wstring_view text) {
  std::string result(3 * text.size(), '\0');
  const auto size = static_cast<int>(text.size());
  result.resize(static_cast<std::size_t>(
      WideCharToMultiByte(CP_UTF8, 0, text.data(), size, result.data(), 3 * size, nullptr, nullptr)));
  return result;
}

std::string utf8Of(std::u16string_view text) { return utf8Of(std::wstring(text.begin(), text.end())); }

}  // namespace vklife
