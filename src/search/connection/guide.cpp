#include "search/connection/guide.hpp"

#include <algorithm>
#include <bit>

namespace winproof::connection {
namespace {

using Vector = Guide::Vector;

void rectify(Vector& vector) {
  for (float& value : vector) value = value > 0 ? value : 0;
}

void pool_live(const Features& features, Guide::Layer& layer) {
  const auto count = std::ranges::count(features.rows, true, &Features::Row::live);
  layer.live = {};
  for (std::size_t i = 0; i < features.rows.size(); ++i) {
    if (features.rows[i].live) add_scaled(layer.live, layer.own[i], 1 / static_cast<float>(count));
  }
}

void pool_around(const Features& features, Guide::Layer& layer) {
  for (std::size_t side = 0; side < 2; ++side) {
    layer.around[side].resize(features.rows.size());
    for (std::size_t i = 0; i < features.rows.size(); ++i) {
      const auto around = features.around(features.rows[i], side);
      const float share = 1 / static_cast<float>(around.size() + 1);
      Vector mean = {};
      for (const std::size_t other : around) add_scaled(mean, layer.own[other], share);
      layer.around[side][i] = mean;
    }
  }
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
  layers_[0].own.assign(count, {});
  for (std::size_t i = 0; i < count; ++i) {
    add_product(layers_[0].own[i], features.rows[i].values, weights.input);
    rectify(layers_[0].own[i]);
  }
  for (std::size_t depth = 0; depth < rounds; ++depth) {
    const Round& round = weights.round[depth];
    Layer& layer = layers_[depth];
    pool_live(features, layer);
    pool_around(features, layer);
    Vector common = round.bias;
    add_product(common, layer.live, round.live);
    layers_[depth + 1].own.assign(count, common);
    for (std::size_t i = 0; i < count; ++i) {
      Vector& next = layers_[depth + 1].own[i];
      add_product(next, layer.own[i], round.own);
      add_product(next, layer.around[0][i], round.around[0]);
      add_product(next, layer.around[1][i], round.around[1]);
      rectify(next);
    }
  }
  Layer& last = layers_[rounds];
  pool_live(features, last);
  value_ = dot(last.live, weights.value);
  policy_.resize(count);
  for (std::size_t i = 0; i < count; ++i) policy_[i] = dot(last.own[i], weights.policy);
}

}  // namespace winproof::connection
