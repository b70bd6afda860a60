#include "search/connection/guide.hpp"

#include <algorithm>
#include <bit>

namespace winproof::connection {
namespace {

using Vector = Guide::Vector;
constexpr std::size_t width = Guide::width;
constexpr std::size_t groups = width / lane_count;

void rectify(Vector& vector) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < width; i += lane_count) {
    const Lanes lanes = load(&vector[i]);
    store(&vector[i], lanes > 0 ? lanes : 0);
  }
}

float dot(const Vector& a, const Vector& b) {
  Lanes products = {};
#pragma GCC unroll 8
  for (std::size_t i = 0; i < width; i += lane_count) products += load(&a[i]) * load(&b[i]);
  return sum_of(products);
}

void pool(const Features& features, Guide::Layer& layer) {
  const auto live = std::ranges::count(features.rows, true, &Features::Row::live);
  const std::array shares{1 / static_cast<float>(live), 1 / static_cast<float>(layer.cells.size())};
  Guide::Pool means = {};
  for (std::size_t i = 0; i < features.rows.size(); ++i) {
    add_scaled(means[0], layer.cells[i].own, shares[0] * static_cast<float>(features.rows[i].live));
    add_scaled(means[1], layer.cells[i].own, shares[1]);
  }
  layer.pool = means;
}

void pool_around(const Features& features, Guide::Layer& layer) {
  for (std::size_t i = 0; i < features.rows.size(); ++i) {
    for (std::size_t side = 0; side < 2; ++side) {
      const auto around = features.around(features.rows[i], side);
      std::array<Lanes, groups> sum = {};
      for (const std::size_t other : around) {
#pragma GCC unroll 8
        for (std::size_t j = 0; j < groups; ++j) {
          sum[j] += load(&layer.cells[other].own[j * lane_count]);
        }
      }
      const float share = 1 / static_cast<float>(around.size() + 1);
#pragma GCC unroll 8
      for (std::size_t j = 0; j < groups; ++j) {
        store(&layer.cells[i].around[side][j * lane_count], share * sum[j]);
      }
    }
  }
}

// The layer becomes `bias` plus the product, rectified.
void mix(Guide::Layer& layer, const Vector& bias, Strided<const float> inputs,
         std::span<const Vector> weights) {
  for (Guide::Cell& cell : layer.cells) cell.own = bias;
  add_product<width>({layer.cells[0].own.data(), 3 * width}, inputs, {weights[0].data(), width},
                     layer.cells.size(), weights.size());
  for (Guide::Cell& cell : layer.cells) rectify(cell.own);
}

}  // namespace

const Guide::Weights& Guide::shipped_weights() {
  static constexpr std::array<std::int16_t, FlatWeights().size()> thousandths{
#include "search/connection/guide_weights.inc"
  };
  static const Weights weights = [] {
    FlatWeights flat;
    std::ranges::transform(thousandths, flat.begin(), [](float weight) { return weight / 1000; });
    return std::bit_cast<Weights>(flat);
  }();
  return weights;
}

void Guide::evaluate(const Weights& weights, const Features& features) {
  const std::size_t count = features.rows.size();
  for (Layer& layer : layers_) layer.cells.resize(count);
  mix(layers_[0], {}, features.matrix(), weights.input);
  for (std::size_t depth = 0; depth < rounds; ++depth) {
    const Round& round = weights.round[depth];
    Layer& layer = layers_[depth];
    Layer& next = layers_[depth + 1];
    pool(features, layer);
    pool_around(features, layer);
    Vector common = round.bias;
    add_product<width>({common.data(), 0}, {layer.pool[0].data(), 0},
                       {round.pooled[0].data(), width}, 1, round.pooled.size());
    mix(next, common, layer.matrix(), round.local);
    for (std::size_t i = 0; i < count; ++i) add_scaled(next.cells[i].own, layer.cells[i].own, 1);
  }
  Layer& last = layers_[rounds];
  pool(features, last);
  for (std::size_t kind = 0; kind < Guesses; ++kind) {
    const Pool& head = weights.position[kind];
    position_[kind] = dot(last.pool[0], head[0]) + dot(last.pool[1], head[1]);
  }
  policy_.resize(count);
  for (std::size_t i = 0; i < count; ++i) policy_[i] = dot(last.cells[i].own, weights.policy);
}

}  // namespace winproof::connection
