#include "app/editor/recovery.hpp"

namespace vklife {

Recovery::Recovery(Opener& opener, Toasts& toasts, const std::filesystem::path& folder) : opener_(opener) {
  Notices notices;
  orphans_ = Autosave::claimOrphans(folder, notices);
  for (std::string& notice : notices) toasts.tell({Message::Kind::Notice, std::move(notice)});
}

void Recovery::answer(Answer answer) {
  // The latest is opened last, so that it ends up in front.
  for (; !orphans_.empty(); orphans_.pop_back()) {
    const auto orphan = std::make_shared<const Autosave>(std::move(orphans_.back()));
    if (answer == Answer::Delete) orphan->remove();
    if (answer == Answer::Recover) opener_.recover(orphan);
  }
}

}  // namespace vklife
