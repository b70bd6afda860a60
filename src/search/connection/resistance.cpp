#include "search/connection/resistance.hpp"

#include <algorithm>
#include <cmath>

namespace winproof::connection {
namespace {

constexpr std::size_t lanes = 8;
constexpr float leak = 1e-6F;  // keeps a point that is cut off from dividing by zero

// Rounds the count up to whole lanes, so that the compiler can use vector instructions.
void add_row(float* __restrict to, const float* __restrict from, float scale, std::size_t count) {
  for (std::size_t start = 0; start < count; start += lanes) {
    for (std::size_t i = 0; i < lanes; ++i) to[start + i] += scale * from[start + i];
  }
}

}  // namespace

void Resistors::reset(std::size_t points) {
  points_ = points;
  wires_.clear();
}

// Removes points from the last down, each by the star-mesh transform. Only the entries below the
// diagonal mean anything.
void Resistors::find_voltages() {
  const std::size_t stride = (points_ + lanes - 1) / lanes * lanes;
  matrix_.assign(points_ * stride, 0);
  for (const auto& [x, y, conductance] : wires_) {
    matrix_[std::max(x, y) * stride + std::min(x, y)] += conductance;
  }
  total_.assign(points_, leak);
  for (std::size_t point = points_ - 1; point >= 2; --point) {
    const float* row = &matrix_[point * stride];
    float total = leak;
    for (std::size_t i = 0; i < point; ++i) total += row[i];
    total_[point] = total;
    const float share = 1 / total;
    for (std::size_t i = 2; i < point; ++i) {
      if (row[i] != 0) add_row(&matrix_[i * stride], row, row[i] * share, i);
    }
  }
  voltage_.assign(points_, 0);
  voltage_[0] = 1;
  for (std::size_t point = 2; point < points_; ++point) {
    float sum = 0;
    for (std::size_t i = 0; i < point; ++i) sum += matrix_[point * stride + i] * voltage_[i];
    voltage_[point] = sum / total_[point];
  }
}

float Resistors::solve() {
  find_voltages();
  current_.assign(points_, 0);
  for (const auto& [x, y, conductance] : wires_) {
    const float flow = conductance * std::abs(voltage_[x] - voltage_[y]);
    current_[x] += flow;
    current_[y] += flow;
  }
  const float whole = current_[0] + leak;
  for (float& current : current_) current /= 2 * whole;
  return whole;
}

}  // namespace winproof::connection
