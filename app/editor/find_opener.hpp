#pragma once

#include <cstdint>
#include <map>
#include <string>

#include "app/editor/find_list.hpp"
#include "app/editor/opener.hpp"

namespace vklife {

// Opens a search's finds, each in a new tab. Asking for one again turns to its tab.
class FindOpener {
 public:
  FindOpener(TabList& tabs, Opener& opener) : tabs_(tabs), opener_(opener) {}

  // Runs the object by itself, slowly. If its code holds no cells, this opens its first soup.
  void openObject(const Haul& haul, const Find& find);
  // Marks where the object will be, and runs the soup until it is there.
  void openSoup(const Haul& haul, const Find& find, std::uint64_t soup);

 private:
  void open(const std::string& key, Document document, std::function<void(OpenDocument&)> onOpened);

  TabList& tabs_;
  Opener& opener_;
  std::map<std::string, TabId> opened_;
};

}  // namespace vklife
