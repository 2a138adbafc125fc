#include "sim/formats/atomic_file.hpp"

#include <cerrno>
#include <ostream>
#include <random>
#include <streambuf>
#include <system_error>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include "sim/model/errors.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

namespace fs = std::filesystem;

// Reports errno under the name that the user gave.
void require(bool succeeded, const fs::path& name) {
  if (succeeded) return;
  const std::string cause = std::generic_category().message(errno);
  throw WriteError(fmt::format("cannot write {}: {}", printable(name.string()), cause));
}

// An open file as a stream buffer. Unlike std::filebuf it can sync to disk, and it says why a write failed.
class OutputFile final : public std::streambuf {
 public:
  OutputFile(const fs::path& path, int flags, mode_t mode, fs::path name)
      : name_(std::move(name)), descriptor_(::open(path.c_str(), flags | O_WRONLY | O_CLOEXEC, mode)) {
    require(descriptor_ >= 0, name_);
    setp(buffer_.data(), buffer_.data() + buffer_.size());
  }
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override { ::close(descriptor_); }

  int descriptor() const { return descriptor_; }

  void fill(const std::function<void(std::ostream&)>& write) {
    std::ostream stream(this);
    stream.exceptions(std::ios::badbit);
    write(stream);
    sync();
  }

 private:
  int sync() override {
    for (const char* next = pbase(); next < pptr();) {
      const ssize_t written = ::write(descriptor_, next, static_cast<std::size_t>(pptr() - next));
      require(written >= 0 || errno == EINTR, name_);
      if (written > 0) next += written;
    }
    setp(buffer_.data(), buffer_.data() + buffer_.size());
    return 0;
  }

  int_type overflow(int_type c) override {
    sync();
    return c == traits_type::eof() ? traits_type::not_eof(c) : sputc(traits_type::to_char_type(c));
  }

  fs::path name_;
  std::vector<char> buffer_ = std::vector<char>(std::size_t{1} << 16);
  int descriptor_;
};

// Removes a file that was never renamed into place.
class Leftover {
 public:
  explicit Leftover(fs::path path) : path_(std::move(path)) {}
  Leftover(const Leftover&) = delete;
  Leftover& operator=(const Leftover&) = delete;
  ~Leftover() { ::unlink(path_.c_str()); }

 private:
  fs::path path_;
};

// Also follows a link to a file that does not exist yet.
fs::path followLinks(fs::path path) {
  constexpr int kMostLinks = 40;
  for (int i = 0; i < kMostLinks; ++i) {
    std::error_code notALink;
    const fs::path target = fs::read_symlink(path, notALink);
    if (notALink) break;
    path = path.parent_path() / target;
  }
  return path;
}

fs::path folderOf(const fs::path& path) { return path.has_parent_path() ? path.parent_path() : "."; }

// Makes the rename last through a power cut. The file is whole either way, so a failure is not reported.
void syncFolder(const fs::path& folder) {
  const int descriptor = ::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC);
  if (descriptor < 0) return;
  ::fsync(descriptor);
  ::close(descriptor);
}

}  // namespace

void requireWritable(const fs::path& path) {
  struct stat old{};
  if (::stat(path.c_str(), &old) == 0) {
    errno = EISDIR;
    require(!S_ISDIR(old.st_mode) && ::access(path.c_str(), W_OK) == 0, path);
    if (!S_ISREG(old.st_mode)) return;
  } else {
    require(errno == ENOENT && path.has_filename(), path);
  }
  require(::access(folderOf(followLinks(path)).c_str(), W_OK | X_OK) == 0, path);
}

void writeAtomically(const fs::path& path, const std::function<void(std::ostream&)>& write) {
  requireWritable(path);
  struct stat old{};
  const bool replacing = ::stat(path.c_str(), &old) == 0;
  if (replacing && !S_ISREG(old.st_mode)) {
    // A device or a pipe has no old content to protect, and must stay what it is.
    OutputFile(path, 0, 0, path).fill(write);
    return;
  }

  const fs::path target = followLinks(path);
  std::random_device random;
  const fs::path temporary = folderOf(target) / fmt::format(".vklife-{:08x}{:08x}.tmp", random(), random());
  OutputFile file(temporary, O_CREAT | O_EXCL, replacing ? 0600 : 0666, path);
  const Leftover leftover(temporary);
  file.fill(write);
  if (replacing) {
    // Only root may give a file away, and some file systems have no modes. Neither is worth losing the save.
    [[maybe_unused]] const bool groupKept =
        ::fchown(file.descriptor(), old.st_uid, old.st_gid) == 0 ||
        ::fchown(file.descriptor(), static_cast<uid_t>(-1), old.st_gid) == 0;
    ::fchmod(file.descriptor(), old.st_mode & 07777);
  }
  require(::fsync(file.descriptor()) == 0 || errno == EINVAL, path);
  require(::rename(temporary.c_str(), target.c_str()) == 0, path);
  syncFolder(folderOf(target));
}

}  // namespace vklife
