#include "app/editor/tab.hpp"

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/os/paths.hpp"

namespace vklife {

BigRect interestingCellsOf(Session& session) {
  return interestingCells(session.timeline().summarize().bounds, session.topology());
}

void adoptRuleFile(Session& session, std::string_view text, std::string_view origin) {
  const InstalledRule installed = installRule(text, origin);
  session.canvas().record("the change of rule", [&] { session.setRule(installed.rule, session.topology()); });
  session.notify(installed.notice);
}

Tab::Tab(std::unique_ptr<Session> session, Toasts& toasts, Callback wake)
    : toasts_(toasts),
      frame_(firstFrameOf(*session)),
      status_(session->status()),
      runner_(std::move(session), std::move(wake)) {
  navigator_.setHexagonal(frame_.rule.hexagonal());
  fit();
}

void Tab::take(const Reply& reply) {
  for (const Message& message : reply.messages) {
    if (message.kind != Message::Kind::Notice) ++errors_;
    if (message.kind == Message::Kind::ShaderError) {
      shaderError_ = message.text;
      tell({Message::Kind::Error,
            "The old kernel goes on: " + message.text.substr(0, message.text.find('\n'))});
    } else {
      tell(message);
    }
  }
  if (reply.status) status_ = *reply.status;
  answered_ = std::max(answered_, reply.ticket);
  if (reply.done) reply.done();
}

bool Tab::update(double drawSeconds) {
  const std::vector<Reply> replies = runner_.takeReplies();
  for (const Reply& reply : replies) take(reply);
  std::optional<Frame> frame = runner_.takeFrame();
  if (!frame) return !replies.empty();
  if (frame->tuning != frame_.tuning || frame->engine != frame_.engine || frame->rule != frame_.rule ||
      frame->topology != frame_.topology || frame->device.index != frame_.device.index) {
    restartMeters();
  }
  frame_ = std::move(*frame);
  navigator_.setHexagonal(frame_.rule.hexagonal());
  meters_.add(frame_, drawSeconds, clock_.seconds());
  if (frame_.followed) navigator_.follow(*frame_.followed, frame_.jumped);
  if (frame_.summary.bounds && settled()) navigator_.widenTo(*frame_.summary.bounds);
  newView_ = true;
  return true;
}

void Tab::requestFrame(bool divergence) {
  runner_.requestFrame({navigator_.camera().viewport(), divergence, navigator_.following(),
                        navigator_.widening(), pointedCell_});
}

RuleSearch Tab::ruleSearch() const {
  RuleSearch search{ruleFolders_, {}, status_.context->rule};
  if (status_.file) search.nearPattern = {ruleFolder(status_.file->parent_path())};
  return search;
}

std::string Tab::documentName() const {
  if (status_.file) return printable(textOf(status_.file->filename()));
  const std::string& name = status_.context->metadata.name;
  return name.empty() ? "Untitled" : printable(utf8Prefix(name, 200));
}

std::string Tab::fileStem() const {
  std::string stem;
  for (const char c : printable(utf8Prefix(status_.context->metadata.name, 80))) {
    const bool kept = isLetter(c) || isDigit(c) || static_cast<unsigned char>(c) >= 0x80;
    if (kept) stem += toLower(c);
    if (!kept && c != '\'' && !stem.empty() && stem.back() != '-') stem += '-';
  }
  if (stem.ends_with('-')) stem.pop_back();
  return stem.empty() || isDevice(pathOf(stem)) ? "pattern" : stem;
}

std::string Tab::title() const {
  return fmt::format("{}{} - vklife", status_.modified ? "*" : "", documentName());
}

}  // namespace vklife
