#pragma once

#include <string>
#include <unordered_map>
#include <vector>

#include <glm/vec2.hpp>

#include "sim/census/shape.hpp"
#include "sim/rules/rule.hpp"

namespace vklife {

// One period of an object, for a moving thumbnail whose camera keeps up with it.
struct ObjectFilm {
  // There are none if the code holds no cells, and only the first if the period is too long to run at once.
  std::vector<Shape> phases;
  // The cells move this far in a period.
  Point shift;
  // A box of this size holds every phase, if its corner is at cornerAt().
  glm::dvec2 size{0};
  glm::dvec2 firstCorner{0};

  glm::dvec2 cornerAt(std::size_t phase) const {
    return firstCorner +
           glm::dvec2(shift.x, shift.y) * static_cast<double>(phase) / static_cast<double>(phases.size());
  }
};

// This takes a few milliseconds at most.
ObjectFilm filmOf(const Rule& rule, const std::string& apgcode);

// Keeps the films that a list has shown lately.
class FilmCache {
 public:
  // The film is valid until the next call.
  const ObjectFilm& of(const Rule& rule, const std::string& apgcode);

 private:
  Rule rule_;
  std::unordered_map<std::string, ObjectFilm> films_;
};

}  // namespace vklife
