#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <tuple>
#include <vector>

#include "app/editor/building/latest_task.hpp"
#include "app/editor/building/selected_ships.hpp"
#include "app/editor/document/paster.hpp"
#include "sim/building/collision.hpp"
#include "sim/building/intakes.hpp"

namespace vklife {

// Works out, on other threads, what helps to place a floating paste: its lanes, how it lines up with the
// selected ship, and what it will do to the grid's cells.
class PasteGuide {
 public:
  struct ShipOnLane {
    Ship ship;
    Lane lane;
  };

  // Where a floating eater or reflector takes ships in, and where that lies relative to the lane of the
  // selected ship.
  struct Fit {
    enum class Stage : std::uint8_t { NotAimed, NoIntake, OffLane, OutOfStep, LinedUp };

    Stage stage = Stage::NotAimed;
    std::string advice{};
    // If there is an alignment, its intake is the only one.
    std::vector<Intake> intakes{};
    std::optional<Alignment> alignment{};
  };

  PasteGuide(Tab& tab, Paster& paster, const SelectedShips& selected, const WakeCallback& wake)
      : tab_(tab), paster_(paster), selected_(selected), study_(wake), intakes_(wake), collision_(wake) {}

  // Call this each time the window is drawn, with the cell that the paste floats at.
  void pointAt(Point cell);
  // Returns whether anything shown has changed.
  bool update();

  // These are the ships in the paste, or those that it fires.
  std::vector<ShipOnLane> ships() const;
  // Returns nothing unless the paste stays in place and repeats. If no ship is selected, this is for a
  // glider, and there is nothing unless the paste takes one.
  std::optional<Fit> fit() const;
  // Moves and rewinds the paste as the fit advises, or else says why it cannot.
  void lineUp();
  // Returns null until it is known for the paste as it floats now.
  const Collision* collision() const { return collision_.answer(); }
  // Returns the outcome of the collision, or why there is none. It is empty if there is nothing to hit.
  const std::string& collisionInWords() const { return collisionInWords_; }

 private:
  struct Study {
    // These are in the coordinates of the clip.
    std::vector<Ship> ships;
    std::optional<Cycle> catalyst;
  };
  struct Site {
    TimePoint time;
    Rect region;
    // This is null if there are too many cells.
    std::shared_ptr<const CollisionSite> cells;
  };
  using SharedCells = std::shared_ptr<const LiveCells>;
  // The ship is null if none is selected.
  using IntakeQuestion = std::pair<std::shared_ptr<const Cycle>, std::shared_ptr<const Ship>>;
  using CollisionQuestion = std::tuple<SharedCells, Point, PasteMode, std::shared_ptr<const CollisionSite>>;

  // Returns the selected ship whose lane is nearest to the paste, or null.
  std::shared_ptr<const Ship> targetOf(const FloatingCells& paste) const;
  Fit fitTo(const Ship& ship, const Intakes& intakes, const Shape& cells) const;
  bool updateIntakes(const FloatingCells& paste);
  bool updateCollision(const FloatingCells& paste);
  // Returns why the collision cannot be worked out yet, and asks for the grid's cells if they are what it
  // needs.
  std::optional<std::string> whyNoCollision(const FloatingCells& paste);

  Tab& tab_;
  Paster& paster_;
  const SelectedShips& selected_;
  Point pointer_;
  // This stays the same while the paste is moved in time, so that its intakes are found only once.
  std::shared_ptr<const Cycle> catalyst_;
  std::optional<Site> site_;
  std::string collisionInWords_;
  LatestTask<SharedCells, Study> study_;
  LatestTask<IntakeQuestion, Intakes> intakes_;
  LatestTask<CollisionQuestion, Collision> collision_;
};

// Returns text such as "3 lanes apart, 14 generations behind", or nothing unless the two fly the same way.
std::optional<std::string> compareLanes(const PasteGuide::ShipOnLane& ship,
                                        const PasteGuide::ShipOnLane& other);

}  // namespace vklife
