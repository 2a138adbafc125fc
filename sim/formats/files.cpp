#include "sim/formats/files.hpp"

#include <algorithm>
#include <cerrno>
#include <fstream>
#include <sstream>
#include <system_error>
#include <utility>

#include <fmt/format.h>

#include "sim/base/text.hpp"
#include "sim/formats/apgcode.hpp"
#include "sim/formats/carried_rule.hpp"
#include "sim/formats/detection.hpp"
#include "sim/formats/forum/post.hpp"
#include "sim/formats/life.hpp"
#include "sim/formats/macrocell.hpp"
#include "sim/formats/mcell.hpp"
#include "sim/formats/plaintext.hpp"
#include "sim/formats/rle.hpp"
#include "sim/formats/streams/decoding.hpp"
#include "sim/formats/zip_archive.hpp"
#include "sim/os/paths.hpp"

namespace vklife {
namespace {

Cells readAs(const Detected& detected, TextInput& input, DocumentBuilder& builder) {
  switch (detected.format) {
    case Format::Plaintext:
      return readPlaintext(input, builder);
    case Format::Life105:
    case Format::Life106:
      return readLife(input, builder);
    case Format::Macrocell:
      return readMacrocell(input, builder);
    case Format::MCell:
      return readMCell(input, builder);
    case Format::Apgcode:
      return readApgcode(input, builder);
    case Format::Rle:
      break;
  }
  return readRle(input, builder, detected.preamble);
}

DocumentPreview readText(TextInput& input, const Overrides& overrides,
                         const std::vector<RuleLocation>& near) {
  const Detected detected = detectFormat(input);
  RuleSearch rules{overrides.rules.folders, near, overrides.rules.inUse};
  rules.nearPattern.insert(rules.nearPattern.begin(), embeddedRuleLocation(input));
  DocumentBuilder builder(overrides, std::move(rules));
  try {
    return {builder.finish(readAs(detected, input, builder), detected.format)};
  } catch (const ReadBudgetExceeded&) {
    return {builder.finish({}, detected.format), false};
  }
}

// Only a block of code tells a saved post from a file whose author wrote notes around the cells.
std::optional<PostedPattern> patternIfPost(ByteSource& text) {
  if (!hasPatternInCodeBlock(text.peek())) return std::nullopt;
  const std::string_view post = text.peek(kMaxCommentBytes);
  return post.size() < kMaxCommentBytes ? patternInPost(post) : std::nullopt;
}

DocumentPreview readStream(std::istream& input, const std::string& name, const Overrides& overrides,
                           const ReadBudget& budget, const std::vector<RuleLocation>& near = {}) {
  std::optional<std::istringstream> posted;
  std::optional<TextInput> text;
  const auto located = [&](std::uint64_t line, const InputError& error) {
    return InputError(fmt::format("{}:{}: {}", printable(name), line, error.what()));
  };
  try {
    std::unique_ptr<ByteSource> source = decodeTextWithTags(input);
    const std::optional<PostedPattern> post = patternIfPost(*source);
    if (!post) return readText(text.emplace(withoutForumTags(std::move(source)), budget), overrides, near);
    std::istream& postedText = posted.emplace(post->text);
    DocumentPreview preview = readText(text.emplace(decodeText(postedText), budget), overrides, near);
    Notices& notices = preview.loaded.notices;
    if (post->hadProse) notices.emplace_back("The words of the post around the pattern were left out.");
    notices.insert(notices.end(), post->notices.begin(), post->notices.end());
    return preview;
  } catch (const LineError& error) {
    throw located(error.line(), error);
  } catch (const InputError& error) {
    throw located(text ? text->line() : 1, error);
  } catch (const ReadBudgetExceeded&) {
    return {{}, false};
  }
}

DocumentPreview readZip(std::istream& stream, const std::string& name, std::string entry,
                        const Overrides& overrides, const ReadBudget& budget,
                        std::vector<RuleLocation> near) {
  std::optional<ZipArchive> archive;
  std::istringstream bytes;
  std::size_t others = 0;
  try {
    const std::vector<std::string> patterns = archive.emplace(stream).patterns();
    if (entry.empty() && patterns.empty()) throw InputError("the zip archive holds no pattern");
    if (entry.empty()) {
      entry = patterns.front();
      others = patterns.size() - 1;
    }
    bytes.str(archive->read(entry));
    near.insert(near.begin(), archive->ruleLocationNear(entry));
  } catch (const InputError& error) {
    throw InputError(fmt::format("{}: {}", printable(name), error.what()));
  }
  const std::string inside = printable(fmt::format("{}/{}", name, entry));
  DocumentPreview preview = readStream(bytes, inside, overrides, budget, near);
  if (others > 0) {
    preview.loaded.notices.push_back(fmt::format(
        "Opened {}. The archive has {} more, which you can open with a path like that.", inside, others));
  }
  return preview;
}

DocumentPreview readPath(const std::filesystem::path& path, const Overrides& overrides, ReadBudget budget,
                         const ProgressCallback& onProgress = {}) {
  if (const std::optional<std::filesystem::path> archive = archiveOf(path)) {
    std::ifstream file(*archive, std::ios::binary);
    std::string entry = *archive == path ? "" : textOf(path.lexically_relative(*archive));
    std::ranges::replace(entry, static_cast<char>(std::filesystem::path::preferred_separator), '/');
    return readZip(file, textOf(*archive), entry, overrides, budget, {ruleFolder(archive->parent_path())});
  }
  std::error_code unknown;
  const bool folder = std::filesystem::is_directory(path, unknown);
  std::ifstream file(path, std::ios::binary);
  if (!file && isApgcodeAlone(textOf(path))) {
    std::istringstream text(textOf(path));
    return readStream(text, textOf(path), overrides, budget);
  }
  if (!file || folder) {
    const std::string cause = std::generic_category().message(folder ? EISDIR : errno);
    throw InputError(fmt::format("cannot read {}: {}", printable(textOf(path)), cause));
  }
  const std::uintmax_t size = std::filesystem::file_size(path, unknown);
  if (!unknown && size > kMaxTextBytes)
    throw InputError(fmt::format("{}:1: the file is past the limit of {} GiB", printable(textOf(path)),
                                 kMaxTextBytes >> 30));
  if (onProgress) {
    budget.cancelled = [&] {
      const std::streamoff position = file.rdbuf()->pubseekoff(0, std::ios::cur);
      return !onProgress(unknown ? 0 : ratioOf(position, size));
    };
  }
  return readStream(file, textOf(path), overrides, budget, {ruleFolder(path.parent_path())});
}

}  // namespace

LoadedDocument readDocument(std::istream& input, const std::string& name, const Overrides& overrides) {
  return readStream(input, name, overrides, {}).loaded;
}

LoadedDocument loadDocument(const std::filesystem::path& path, const Overrides& overrides,
                            const ProgressCallback& onProgress) {
  DocumentPreview preview = readPath(path, overrides, {}, onProgress);
  if (!preview.complete)
    throw InputError(fmt::format("Stopped opening {}.", printable(textOf(path.filename()))));
  return std::move(preview.loaded);
}

std::optional<std::filesystem::path> archiveOf(const std::filesystem::path& path) {
  std::error_code unknown;
  std::filesystem::path found = path;
  while (found.has_relative_path() && !std::filesystem::exists(found, unknown)) found = found.parent_path();
  // Only a regular file is checked, since reading a pipe's signature would consume it.
  if (!std::filesystem::is_regular_file(found, unknown) || isDevice(found)) return std::nullopt;
  std::ifstream file(found, std::ios::binary);
  return ZipArchive::hasSignature(file) ? std::optional(found) : std::nullopt;
}

std::vector<std::string> patternsInArchive(const std::filesystem::path& path) {
  if (archiveOf(path) != path) return {};
  std::ifstream file(path, std::ios::binary);
  return ZipArchive(file).patterns();
}

LoadedDocument readArchive(std::istream& archive, const std::string& name, const std::string& entry,
                           const Overrides& overrides) {
  return readZip(archive, name, entry, overrides, {}, {}).loaded;
}

bool hasPatternExtension(std::string_view name) {
  std::string lower = lowercase(name);
  if (lower.ends_with(".gz")) lower.erase(lower.size() - 3);
  return std::ranges::any_of(kPatternExtensions,
                             [&](std::string_view extension) { return lower.ends_with(extension); });
}

DocumentPreview previewDocument(const std::filesystem::path& path, const ReadBudget& budget) {
  return readPath(path, {}, budget);
}

}  // namespace vklife
