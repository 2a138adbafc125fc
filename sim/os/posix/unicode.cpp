#include "sim/os/unicode.hpp"

#include <algorithm>
#include <bit>
#include <memory>
#include <type_traits>

#include <iconv.h>

namespace vklife {

std::string utf8Of(std::u16string_view text) {
  const std::unique_ptr<std::remove_pointer_t<iconv_t>, int (*)(iconv_t)> converter(
      iconv_open("UTF-8", std::endian::native == std::endian::little ? "UTF-16LE" : "UTF-16BE"), iconv_close);
  std::string result(3 * text.size(), '\0');
  char* from = const_cast<char*>(reinterpret_cast<const char*>(text.data()));
  char* to = result.data();
  std::size_t unread = 2 * text.size();
  std::size_t room = result.size();
  // iconv stops at a unit that it cannot convert.
  for (; iconv(converter.get(), &from, &unread, &to, &room) != 0 && unread > 0;
       from += 2, unread -= 2, room -= 3)
    to = std::copy_n("\uFFFD", 3, to);
  result.resize(result.size() - room);
  return result;
}

}  // namespace vklife
