// The board as an electrical circuit (Shannon, Anshelevich): cells that carry much current matter.
#pragma once

#include <cstddef>
#include <span>
#include <vector>

namespace winproof::connection {

// Point 0 is held at one volt, and point 1 at none.
class Resistors {
 public:
  void reset(std::size_t points);
  void connect(std::size_t x, std::size_t y, float conductance) {
    wires_.push_back({x, y, conductance});
  }

  // Returns the conductance between the two ends.
  float solve();
  // The share of the whole current that passes through a point.
  float current(std::size_t point) const { return current_[point]; }
  float voltage(std::size_t point) const { return voltage_[point]; }

 private:
  struct Wire {
    std::size_t x;
    std::size_t y;
    float conductance;
  };

  void find_voltages();

  std::size_t points_ = 0;
  std::vector<Wire> wires_;
  std::vector<float> matrix_;
  std::vector<float> total_;
  std::vector<float> voltage_;
  std::vector<float> current_;
};

}  // namespace winproof::connection
