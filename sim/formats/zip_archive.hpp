#pragma once

#include <iosfwd>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

#include "sim/formats/rule_search.hpp"

namespace vklife {

// Reads the files of a zip archive into memory. Nothing is ever unpacked to disk. Throws InputError.
class ZipArchive {
 public:
  // The stream must be able to seek, and must outlive this.
  explicit ZipArchive(std::istream& stream);

  // Looks at the first bytes, and goes back to them.
  static bool startsAs(std::istream& stream);

  // Returns the files that are named as patterns are, those in the fewest folders first.
  std::vector<std::string> patterns() const;
  std::string read(const std::string& name) const;
  // Finds a rule in any folder, but first in that of the given file. This must outlive the place.
  RulePlace rulesNear(const std::string& name) const;

 private:
  std::unique_ptr<void, int (*)(void*)> zip_;
  std::vector<std::string> names_;
};

}  // namespace vklife
