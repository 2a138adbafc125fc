#include "app/library/file_browser.hpp"

#include <algorithm>
#include <iterator>
#include <stdexcept>
#include <utility>

#include <fmt/format.h>

#include "app/library/search.hpp"
#include "sim/base/text.hpp"
#include "sim/formats/atomic_file.hpp"
#include "sim/os/environment.hpp"

namespace vklife {
namespace {

namespace fs = std::filesystem;

std::vector<FileType> typesFor(FileBrowser::Purpose purpose, const fs::path& suggestion) {
  if (purpose == FileBrowser::Purpose::Folder) return {{"Folders", {}}};
  std::vector<FileType> types = writtenPatternTypes();
  if (purpose == FileBrowser::Purpose::Export) {
    const std::string extension = lowercase(suggestion.extension().string());
    types = {{extension + " files", {extension}}};
  } else {
    types.insert(types.begin(), anyPatternType());
  }
  types.push_back({"All files", {}});
  return types;
}

bool namesWrittenFormat(std::string_view name) {
  return std::ranges::any_of(writtenPatternTypes(), [&](const FileType& type) { return type.matches(name); });
}

bool isFolder(const fs::path& path) {
  std::error_code unknown;
  return fs::is_directory(path, unknown);
}

}  // namespace

FileBrowser::FileBrowser(Purpose purpose, const fs::path& suggestion)
    : purpose_(purpose), types_(typesFor(purpose, suggestion)) {
  std::error_code unknown;
  fs::path start = (fs::current_path(unknown) / suggestion).parent_path();
  while (start.has_relative_path() && !isFolder(start)) start = start.parent_path();
  enter(start.empty() ? "/" : start);
  name_ = suggestion.filename().string();
  if (purpose == Purpose::Save && !name_.empty() && !namesWrittenFormat(name_))
    name_ = std::string(patternStem(name_)) + ".rle";
}

fs::path FileBrowser::resolve(const std::string& typed) const {
  const std::string home = homeFolder();
  const bool fromHome = !home.empty() && (typed == "~" || typed.starts_with("~/"));
  return (folder_ / (fromHome ? home + typed.substr(1) : typed)).lexically_normal();
}

void FileBrowser::enter(const fs::path& folder) {
  folder_ = resolve(folder.string()) / "";
  items_.clear();
  std::error_code error;
  for (fs::directory_iterator item(folder_, error); !error && item != fs::directory_iterator();
       item.increment(error)) {
    std::error_code unknown;
    const bool isFile = !item->is_directory(unknown);
    const std::string name = item->path().filename().string();
    if (!isFile || purpose_ != Purpose::Folder) items_.push_back({isFile, caseFolded(name), name});
  }
  std::ranges::sort(items_);
  complaint_ = error ? fmt::format("Cannot list this folder: {}.", error.message()) : "";
  if (purpose_ == Purpose::Open || (purpose_ == Purpose::Folder && !narrowing_.empty())) name_.clear();
  narrowing_.clear();
  filter();
}

void FileBrowser::filter() {
  listed_.clear();
  std::ranges::copy_if(items_, std::back_inserter(listed_), [&](const Item& item) {
    return (!item.name.starts_with('.') || narrowing_.starts_with('.')) &&
           (!item.isFile || types_[chosenType_].matches(item.name)) && hasAllWords(item.key, narrowing_);
  });
}

void FileBrowser::chooseType(std::size_t index) {
  const FileType& type = types_.at(index);
  chosenType_ = index;
  if (purpose_ == Purpose::Save && !name_.empty() && !type.matches(name_))
    name_ = std::string(patternStem(name_)) + type.extensions.front();
  filter();
}

void FileBrowser::type(std::string text) {
  const bool isPath = text.find('/') != std::string::npos || text == "~" || text == "..";
  narrowing_ = isPath ? "" : caseFolded(text);
  pick(std::move(text));
  filter();
}

void FileBrowser::pick(std::string name) {
  name_ = std::move(name);
  complaint_.clear();
}

std::optional<FileBrowser::Choice> FileBrowser::submit() {
  std::error_code unknown;
  fs::path path = resolve(name_);
  // A pasted path often has blanks around it.
  if (!fs::exists(path, unknown)) path = resolve(std::string(trimmed(name_)));
  if (purpose_ == Purpose::Folder) {
    if (isFolder(path) || !fs::exists(path, unknown)) return Choice{path};
    complaint_ = "That is a file, not a folder.";
    return std::nullopt;
  }
  if (purpose_ == Purpose::Open && !fs::exists(path, unknown) && !narrowing_.empty() && listed_.size() == 1)
    path = folder_ / listed_.front().name;
  if (isFolder(path)) {
    name_.clear();
    enter(path);
    return std::nullopt;
  }
  if (writes()) return chooseToWrite(path);
  if (fs::exists(path, unknown)) return Choice{path};
  complaint_ = "There is no such file.";
  return std::nullopt;
}

std::optional<FileBrowser::Choice> FileBrowser::chooseToWrite(fs::path path) {
  if (!path.has_filename() || !isFolder(path.parent_path())) {
    complaint_ = fmt::format("There is no folder {}.", printable(path.parent_path().string()));
    return std::nullopt;
  }
  const std::string name = path.filename().string();
  const FileType& type = types_[chosenType_].extensions.empty() ? types_.front() : types_[chosenType_];
  const std::string& extension = type.extensions.front();
  if (purpose_ == Purpose::Save ? !namesWrittenFormat(name) : !lowercase(name).ends_with(extension))
    path += extension;
  try {
    requireWritable(path);
  } catch (const std::runtime_error& error) {
    complaint_ = error.what();
    return std::nullopt;
  }
  std::error_code unknown;
  return Choice{path, fs::exists(path, unknown)};
}

}  // namespace vklife
