#pragma once

#include <array>
#include <optional>
#include <string>

#include <pybind11/pybind11.h>

#include "sim/space/big_geometry.hpp"

// Call these with the GIL.
namespace vklife::python {

pybind11::int_ integerOf(const Count& count);
// Returns (x, y, width, height), or None if it is empty.
pybind11::object tupleOf(const BigRect& box);

pybind11::object textOrNone(const std::string& text);

// These throw InputError for what lies farther than 2^60 from the origin.
using Region = std::array<pybind11::int_, 4>;
std::optional<Rect> rectOf(const std::optional<Region>& region);
Point pointOf(const pybind11::int_& x, const pybind11::int_& y);

}  // namespace vklife::python
