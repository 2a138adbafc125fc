#include "app/ui/widgets/code_box.hpp"

#include <algorithm>
#include <cmath>

#include <imgui_internal.h>
#include <imgui_stdlib.h>

#include "app/ui/widgets/widgets.hpp"
#include "sim/base/text.hpp"
#include "sim/gpu/glsl_tokens.hpp"

namespace vklife {
namespace {

ImU32 faded(ImU32 tint, unsigned alpha) { return (tint & ~IM_COL32_A_MASK) | alpha << IM_COL32_A_SHIFT; }

float widthOf(std::string_view code) {
  return ImGui::GetFont()->CalcTextSizeA(em(1), FLT_MAX, 0, code.data(), code.data() + code.size()).x;
}

ImU32 tintOf(gpu::GlslToken::Kind kind) {
  using enum gpu::GlslToken::Kind;
  if (kind == Comment) return colors().comment;
  if (kind == Keyword || kind == Directive) return colors().series[1];
  if (kind == Type) return colors().series[2];
  return kind == Number || kind == Text ? colors().series[0] : colors().text;
}

void paintCode(std::string_view code, ImVec2 origin) {
  ImVec2 at = origin;
  for (const gpu::GlslToken& token : gpu::tokensOf(code)) {
    for (std::string_view rest = token.text; !rest.empty();) {
      const bool endsLine = rest.find('\n') != std::string_view::npos;
      const std::string_view piece = takeLine(rest);
      if (token.kind != gpu::GlslToken::Kind::Blank) widget::textAt(at, piece, tintOf(token.kind));
      at = endsLine ? ImVec2(origin.x, at.y + em(1)) : ImVec2(at.x + widthOf(piece), at.y);
    }
  }
}

void tintRow(float top, ImU32 tint) {
  const float left = ImGui::GetWindowPos().x;
  ImGui::GetWindowDrawList()->AddRectFilled({left, top}, {left + ImGui::GetWindowWidth(), top + em(1)},
                                            faded(tint, 56));
}

// A scrolling box in the code font, for as long as this lives.
class CodeFrame {
 public:
  CodeFrame(const char* id, float height) {
    ImGui::PushFont(codeFont());
    ImGui::PushStyleColor(ImGuiCol_ChildBg, colors().well);
    ImGui::BeginChild(id, {0, height}, false, ImGuiWindowFlags_HorizontalScrollbar);
    ImGui::PopStyleColor();
  }
  CodeFrame(const CodeFrame&) = delete;
  CodeFrame& operator=(const CodeFrame&) = delete;
  ~CodeFrame() {
    ImGui::EndChild();
    ImGui::PopFont();
  }
};

}  // namespace

void CodeBox::letGo() {
  if (ImGui::GetIO().WantTextInput) ImGui::ClearActiveID();
}

int CodeBox::noteEditing(ImGuiInputTextCallbackData* editing) {
  if (editing->EventFlag == ImGuiInputTextFlags_CallbackCharFilter) return editing->EventChar == '\n' ? 1 : 0;
  CodeBox& box = *static_cast<CodeBox*>(editing->UserData);
  const std::string_view before(editing->Buf, static_cast<std::size_t>(editing->CursorPos));
  // A new line starts with the indentation of the last.
  if (editing->BufTextLen == box.length_ + 1 && widget::enterPressed() && before.ends_with('\n')) {
    const std::string_view above = before.substr(before.substr(0, before.size() - 1).rfind('\n') + 1);
    editing->InsertChars(editing->CursorPos,
                         std::string(above.substr(0, above.find_first_not_of(" \t"))).c_str());
  }
  box.caretMoved_ = std::exchange(box.caret_, editing->CursorPos) != editing->CursorPos;
  return 0;
}

void CodeBox::drawCaret(std::string_view code, ImVec2 origin, float gutter) {
  const std::string_view before = code.substr(0, static_cast<std::size_t>(caret_));
  const ImVec2 at(origin.x + widthOf(before.substr(before.rfind('\n') + 1)),
                  origin.y + em(static_cast<float>(std::ranges::count(before, '\n'))));
  ImGui::GetWindowDrawList()->AddRectFilled(at, {at.x + em(0.1F), at.y + em(1)}, colors().text);
  if (!std::exchange(caretMoved_, false)) return;
  const ImRect seen = ImGui::GetCurrentWindow()->InnerClipRect;
  const auto overshoot = [](float place, float low, float high) {
    return std::max(place - high, 0.0F) - std::max(low - place, 0.0F);
  };
  ImGui::SetScrollX(ImGui::GetScrollX() + overshoot(at.x, seen.Min.x + gutter, seen.Max.x - em(1)));
  ImGui::SetScrollY(ImGui::GetScrollY() + overshoot(at.y, seen.Min.y + em(0.5F), seen.Max.y - em(1.5F)));
}

// ImGui's text box cannot colour its text. So it is made as large as the text and invisible, and the text is
// painted beneath it in a box that scrolls.
bool CodeBox::draw(const char* id, std::string& code, float height, const Notes& errors) {
  const CodeFrame frame(id, height);
  const float gutter = std::round(em(1.9F));
  const ImVec2 padding = ImGui::GetStyle().FramePadding;
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  const ImVec2 origin(corner.x + gutter + padding.x, corner.y + padding.y);
  const ImVec2 room = ImGui::GetContentRegionAvail();
  const ImVec2 extent = ImGui::CalcTextSize(code.data(), code.data() + code.size());

  ImGui::SetCursorScreenPos({corner.x + gutter, corner.y});
  // Ctrl+Enter would end the editing, so it is made a new line, which is then filtered out.
  ImGuiInputTextFlags flags = ImGuiInputTextFlags_AllowTabInput | ImGuiInputTextFlags_CallbackAlways;
  if (ImGui::GetIO().KeyCtrl && widget::enterPressed())
    flags |= ImGuiInputTextFlags_CtrlEnterForNewLine | ImGuiInputTextFlags_CallbackCharFilter;
  for (const ImGuiCol use : {ImGuiCol_Text, ImGuiCol_FrameBg, ImGuiCol_ChildBg})
    ImGui::PushStyleColor(use, 0U);
  ImGui::PushStyleColor(ImGuiCol_TextSelectedBg, faded(colors().accent, 70));
  std::string edited = code;
  length_ = static_cast<int>(code.size());
  ImGui::InputTextMultiline("##code", &edited,
                            {std::max(room.x - gutter, extent.x + em(6)), std::max(room.y, extent.y + em(4))},
                            flags, noteEditing, this);
  ImGui::PopStyleColor(4);
  const bool active = ImGui::IsItemActive();
  // At Esc, ImGui throws away all that was typed.
  const bool changed = edited != code && !keyPressed(ImGuiKey_Escape);
  if (changed) code = std::move(edited);

  std::string_view rest = code;
  for (int number = 1; !rest.empty(); ++number) {
    const std::string_view line = takeLine(rest);
    const float top = origin.y + em(static_cast<float>(number - 1));
    const auto error = errors.find(number);
    const std::string label = std::to_string(number);
    widget::textAt({corner.x + gutter - widthOf(label), top}, label,
                   error != errors.end() ? colors().error : faded(colors().muted, 150));
    if (error == errors.end()) continue;
    tintRow(top, colors().error);
    widget::textAt({origin.x + widthOf(line) + em(1), top}, error->second, colors().error);
  }
  paintCode(code, origin);
  if (active) drawCaret(code, origin, gutter);
  if (const std::optional<int> line = std::exchange(soughtLine_, std::nullopt))
    ImGui::SetScrollY(em(static_cast<float>(*line)) - room.y / 2);
  return changed;
}

void drawDiff(std::span<const DiffLine> lines, float height, bool jumps) {
  constexpr std::ptrdiff_t kHeadingLines = 3;
  const CodeFrame frame("changes", height);
  const ImVec2 corner = ImGui::GetCursorScreenPos();
  ImVec2 at(corner.x + em(1.2F), corner.y + em(0.3F));
  float widest = 0;
  for (const DiffLine& line : lines) {
    if (line.change != DiffLine::Change::Kept) {
      const bool added = line.change == DiffLine::Change::Added;
      const ImU32 tint = added ? colors().comment : colors().error;
      tintRow(at.y, tint);
      widget::textAt({corner.x + em(0.3F), at.y}, added ? "+" : "-", tint);
      if (&line - lines.data() >= kHeadingLines && std::exchange(jumps, false))
        ImGui::SetScrollY(at.y - corner.y - em(4));
    }
    paintCode(line.text, at);
    widest = std::max(widest, widthOf(line.text));
    at.y += em(1);
  }
  ImGui::Dummy({widest + em(2), at.y - corner.y});
}

}  // namespace vklife
