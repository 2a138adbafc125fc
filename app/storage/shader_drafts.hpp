#pragma once

#include <filesystem>
#include <set>
#include <string>

#include "sim/gpu/shader_compiler.hpp"

namespace vklife {

// Edits are kept here between runs, unless the user names a folder.
std::filesystem::path keptShadersFolder();

// The user's text of the editable shaders, whether or not it compiles, and the folder that keeps it.
class ShaderDrafts {
 public:
  ShaderDrafts();

  const gpu::ShaderFiles& files() const { return files_; }
  // This is empty for a file that only the user has.
  const std::string& originalOf(const std::string& name) const;
  bool isEdited(const std::string& name) const { return files_.at(name) != originalOf(name); }
  gpu::ShaderFiles edits() const;
  void setText(const std::string& name, std::string text);

  const std::filesystem::path& folder() const { return folder_; }
  // Drops the present text, and takes the folder's. With `whole`, the folder also holds files that are not
  // edited. Throws InputError.
  void open(const std::filesystem::path& folder, bool whole);
  // Takes the files that another program has changed, and returns whether there were any. Throws InputError.
  bool reload();
  bool unsaved() const { return !unsaved_.empty(); }
  // These throw WriteError. A copy leaves alone the files that the folder already has.
  void save();
  void copyTo(const std::filesystem::path& folder) const;

 private:
  gpu::ShaderFiles originals_;
  gpu::ShaderFiles files_;
  std::filesystem::path folder_;
  bool whole_ = false;
  // These edits were in the folder when it was last read or written.
  gpu::ShaderFiles stored_;
  std::set<std::string> unsaved_;
  std::string noText_;
};

}  // namespace vklife
