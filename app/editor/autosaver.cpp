#include "app/editor/autosaver.hpp"

#include <algorithm>

#include <fmt/format.h>

#include "app/editor/key_names.hpp"
#include "sim/base/errors.hpp"

namespace vklife {
namespace {

// Writing takes no more than this share of the time.
constexpr double kWritingShare = 0.05;
constexpr double kSecondsBetweenWrites = 2;
constexpr double kSecondsAfterFailure = 30;

}  // namespace

Autosaver::Autosaver(Tab& tab, std::filesystem::path folder) : tab_(tab), folder_(std::move(folder)) {
  tab_.runner().ask([](Session& session) { session.timeline().keepEditsOfAtMost(kMostTiles); });
}

bool Autosaver::outdated() const { return tab_.status().modified && written_ != lastEdit(); }

bool Autosaver::watchful() const { return writing_.valid() || outdated(); }

void Autosaver::retryLater() {
  written_.reset();
  leastPause_ = kSecondsAfterFailure;
}

void Autosaver::update() {
  if (writing_.valid()) {
    if (writing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready) return;
    try {
      leastPause_ = writing_.get() / kWritingShare;
      complained_ = false;
    } catch (const std::exception& error) {
      complain(error.what());
      retryLater();
    }
  }
  if (taking_) return;
  if (!tab_.status().modified) {
    discard();
    return;
  }
  if (outdated() && sinceWrite_.seconds() >= std::max(kSecondsBetweenWrites, leastPause_)) takeCells();
}

void Autosaver::takeCells() {
  taking_ = true;
  written_ = lastEdit();
  sinceWrite_.restart();
  // The result is empty if the last edit's cells are not known, and null if there are too many.
  const auto take = [](Session& session) {
    const EditKeeper::Kept* kept = session.timeline().lastEdited();
    return kept != nullptr ? std::optional(kept->document) : std::nullopt;
  };
  tab_.runner().ask(take, [this](const auto& answer) {
    taking_ = false;
    sinceWrite_.restart();
    if (const auto document = answer.value_or(std::nullopt)) {
      write(*document, tab_.status().file);
    } else {
      retryLater();
    }
  });
}

void Autosaver::write(const std::shared_ptr<const Document>& document,
                      const std::optional<std::filesystem::path>& original) {
  try {
    if (!document) throw WriteError("the pattern is too large");
    if (!own_) own_ = std::make_shared<const Autosave>(Autosave::create(folder_));
  } catch (const WriteError& error) {
    retryLater();
    complain(error.what());
    return;
  }
  writing_ = std::async(std::launch::async, [own = own_, document, original] {
    const Stopwatch stopwatch;
    own->write(*document, original);
    return stopwatch.seconds();
  });
}

void Autosaver::writeLast() {
  Session& session = tab_.runner().stop();
  writing_ = {};
  if (!session.modified()) return discard();
  const EditKeeper::Kept* kept = session.timeline().lastEdited();
  if (kept == nullptr || !kept->document) return;
  if (!own_) own_ = std::make_shared<const Autosave>(Autosave::create(folder_));
  own_->write(*kept->document, session.status().file);
}

void Autosaver::complain(const std::string& cause) {
  if (!std::exchange(complained_, true))
    tab_.tell(
        {Message::Kind::Notice, fmt::format("Your edits are not being autosaved ({}). Save them with {}.",
                                            cause, shownKeys("Ctrl+S"))});
}

void Autosaver::discard() {
  // The future's destructor waits for the write.
  writing_ = {};
  if (own_) own_->remove();
  own_.reset();
  written_.reset();
  leastPause_ = 0;
}

void Autosaver::adopt(std::shared_ptr<const Autosave> orphan) {
  discard();
  own_ = std::move(orphan);
}

}  // namespace vklife
