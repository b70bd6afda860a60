#include "search/connection/resistance.hpp"

#include <algorithm>
#include <cmath>

#include "search/connection/matrix.hpp"

namespace winproof::connection {
namespace {

constexpr float leak = 1e-6F;  // keeps a point that is cut off from dividing by zero

// The rows are padded to whole lanes.
float dot(const float* a, const float* b, std::size_t count) {
  Lanes products = {};
  for (std::size_t i = 0; i < count; i += lane_count) products += load(a + i) * load(b + i);
  return sum_of(products);
}

}  // namespace

void Resistors::reset(std::size_t points) {
  points_ = points;
  wires_.clear();
}

// Removes points from the last down, each by the star-mesh transform. Only the entries below the
// diagonal mean anything.
void Resistors::find_voltages() {
  const std::size_t stride = (points_ + lane_count - 1) / lane_count * lane_count;
  matrix_.assign(points_ * stride, 0);
  for (const auto& [x, y, conductance] : wires_) {
    matrix_[std::max(x, y) * stride + std::min(x, y)] += conductance;
  }
  total_.assign(points_, leak);
  voltage_.assign(stride, 0);
  std::fill_n(voltage_.begin(), points_, 1);  // so that a product with it is a row's sum
  for (std::size_t point = points_ - 1; point >= 2; --point) {
    const float* row = &matrix_[point * stride];
    voltage_[point] = 0;
    total_[point] = leak + dot(row, voltage_.data(), point);
    const float share = 1 / total_[point];
    for (std::size_t start = 0; start < point; start += lane_count) {
      const Lanes part = share * load(row + start);
      float* to = &matrix_[start];
      for (std::size_t i = std::max<std::size_t>(start + 1, 2); i < point; ++i) {
        store(to + i * stride, load(to + i * stride) + row[i] * part);
      }
    }
  }
  voltage_[1] = 0;
  for (std::size_t point = 2; point < points_; ++point) {
    voltage_[point] = dot(&matrix_[point * stride], voltage_.data(), point) / total_[point];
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
