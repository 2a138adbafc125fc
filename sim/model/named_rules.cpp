#include <array>
#include <string>
#include <utility>

#include "sim/model/notation.hpp"
#include "sim/model/rule_spellings.hpp"
#include "sim/model/text.hpp"

namespace vklife {
namespace {

constexpr auto kNamedRules = std::to_array<NamedRule>({
    {"Life", "B3/S23", "Conway's rule: soups settle into still lifes, oscillators and gliders."},
    {"HighLife", "B36/S23", "Much like Life, with a small pattern that copies itself."},
    {"Day & Night", "B3678/S34678", "Live and dead regions behave alike, each inside the other."},
    {"Seeds", "B2/S", "No cell survives, yet nearly everything explodes."},
    {"Life without Death", "B3/S012345678", "Cells never die; blots spread and send out ladders."},
    {"Replicator", "B1357/S1357", "Every pattern turns into copies of itself."},
    {"2x2", "B36/S125", "Patterns made of 2x2 blocks stay made of them."},
    {"34 Life", "B34/S34", "Many small oscillators, but large soups boil for ever."},
    {"Morley", "B368/S245", "Soups fade fast and leave slow spaceships and puffers."},
    {"Diamoeba", "B35678/S5678", "Solid diamonds with restless edges."},
    {"Maze", "B3/S12345", "Grows outwards and freezes into corridors."},
    {"Mazectric", "B3/S1234", "A maze with longer, straighter corridors."},
    {"Coral", "B3/S45678", "Creeps outwards in a dense, branching crust."},
    {"Anneal", "B4678/S35678", "A vote that smooths a half-full soup into rounded blobs."},
    {"Gnarl", "B1/S1", "A single cell grows into a knotted fractal."},
    {"AntiLife", "B0123478/S01234678",
     "Life with live and dead exchanged; shown complemented, it looks the same."},
    {"tlife", "B3/S2-i34q", "A close relative of Life in which the T-tetromino flies."},
    {"Just Friends", "B2-a/S12", "Two neighbours give birth, unless they are side by side."},
    {"Hexagonal Life", "B2/S34H", "Six neighbours, and many small oscillators."},
    {"Brian's Brain", "/2/3", "Cells fire once and rest once; the field fills with spaceships."},
    {"Star Wars", "345/2/4", "Fixed structures that trade streams of spaceships."},
    {"Frogs", "12/34/3", "Small creatures hop about a busy field."},
    {"Fireworks", "2/13/21", "Bursts that leave long, fading trails."},
    {"Bloomerang", "234/34678/24", "Curved fronts that bloom like a kaleidoscope."},
});

constexpr auto kOtherNames = std::to_array<std::pair<std::string_view, std::string_view>>({
    {"Conway", "Life"},
    {"Conway's Life", "Life"},
    {"Game of Life", "Life"},
    {"Conway's Game of Life", "Life"},
    {"Day and Night", "Day & Night"},
    {"Move", "Morley"},
    {"Flakes", "Life without Death"},
});

std::string keyOf(std::string_view name) {
  std::string key = lowercase(name);
  std::erase_if(key, [](char c) { return !isLetter(c) && !isDigit(c); });
  return key;
}

}  // namespace

std::span<const NamedRule> namedRules() { return kNamedRules; }

std::optional<std::string_view> notationOfName(std::string_view name) {
  std::string key = keyOf(name);
  for (const auto& [other, usual] : kOtherNames) {
    if (key == keyOf(other)) key = keyOf(usual);
  }
  for (const NamedRule& rule : kNamedRules) {
    if (key == keyOf(rule.name)) return rule.notation;
  }
  return std::nullopt;
}

}  // namespace vklife
