#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <string>
#include <vector>

namespace vklife {

// A modal browser for one path, which can also be typed.
class FileDialog {
 public:
  enum class Purpose : std::uint8_t { Open, Save, Folder };
  using Accept = std::function<void(const std::filesystem::path&)>;

  void ask(Purpose purpose, std::string title, const std::filesystem::path& suggestion, Accept accept);
  // `cancel` is set when Esc was pressed.
  void draw(bool cancel);

 private:
  struct Entry {
    bool isFile = false;
    std::string name;

    friend auto operator<=>(const Entry&, const Entry&) = default;
  };

  void enter(const std::filesystem::path& folder);
  // Returns whether a file was double-clicked.
  bool drawEntries();
  // Returns whether the dialog is done.
  bool submit();

  Purpose purpose_ = Purpose::Open;
  std::string title_;
  Accept accept_;
  bool opening_ = false;
  bool wantsFocus_ = false;
  std::filesystem::path folder_;
  std::vector<Entry> entries_;
  std::string typed_;
  std::string complaint_;
  // The file that the user has been warned of replacing.
  std::filesystem::path warnedOf_;
};

}  // namespace vklife
