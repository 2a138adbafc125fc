#pragma once

#include <functional>
#include <iosfwd>
#include <memory>

#include "sim/formats/byte_source.hpp"

namespace vklife {

bool startsWithGzip(ByteSource& bytes);

// Unpacks as it is read. Damage, an early end and a bomb are InputErrors.
std::unique_ptr<ByteSource> gunzip(std::unique_ptr<ByteSource> packed);

void writeGzipped(std::ostream& output, const std::function<void(std::ostream&)>& write);

}  // namespace vklife
