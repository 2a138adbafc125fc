#pragma once

#include <map>
#include <memory>
#include <set>
#include <span>
#include <vector>

#include "app/editor/open_document.hpp"

namespace vklife {

// The open tabs, of which there is always one at least. Only the one in front runs, and it has whatever
// memory the others' cells and histories leave.
class TabList {
 public:
  // Each tab has a Vulkan device of its own, and drivers allow a process only so many.
  static constexpr std::size_t kMostTabs = 24;

  TabList(TabSurroundings shared, std::unique_ptr<Session> session, const Brush& brush);

  // Returns whether anything shown has changed. A tab that has a question comes to the front.
  bool update(double drawSeconds);

  std::span<const std::unique_ptr<OpenDocument>> all() const { return documents_; }
  OpenDocument& front() const { return *shown_.back(); }
  // Returns null if the tab has been closed.
  OpenDocument* find(TabId id) const;
  void show(OpenDocument& document);
  // Shows the tab this many places to the right, going round at the ends.
  void turn(int places);

  // Adds an empty unbounded plane in front, with the last tab's device, kernel, tools and rule. If that
  // fails, it tells the user, and returns null.
  OpenDocument* add();
  // These two first ask about unsaved edits. A closed tab lasts until the end of an update().
  void close(OpenDocument& document);
  void confirmQuitting(const Callback& quit) { confirmRest({}, quit); }

 private:
  void confirmRest(std::map<TabId, EventId> confirmed, const Callback& quit);
  void removeClosed();
  void shareMemory();

  TabSurroundings shared_;
  std::vector<std::unique_ptr<OpenDocument>> documents_;
  // These are the same documents, in the order in which they were last in front.
  std::vector<OpenDocument*> shown_;
  std::set<TabId> closed_;
  TabId lastId_ = 0;
};

}  // namespace vklife
