// Fits the guide's weights to samples, by back-propagation and Adam.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>

#include "sample.hpp"

namespace winproof::connection::training {
namespace {

using Vector = Guide::Vector;
using Weights = Guide::Weights;
using Flat = Guide::FlatWeights;
constexpr std::size_t width = Guide::width;

template <std::size_t Size>
using Transposed = std::array<std::array<float, Size>, width>;

template <std::size_t Size>
void transpose(const std::array<Vector, Size>& matrix, Transposed<Size>& result) {
  for (std::size_t i = 0; i < Size; ++i) {
    for (std::size_t j = 0; j < width; ++j) result[j][i] = matrix[i][j];
  }
}

// The gradient of the cross-entropy of the moves and the winner, and of the squared error in work.
class Backward {
 public:
  enum Loss : std::uint8_t { Moves, Winner, Work };
  Weights gradient = {};
  std::array<double, 3> losses = {};

  void prepare(const Weights& weights) {
    for (std::size_t depth = 0; depth < Guide::rounds; ++depth) {
      transpose(weights.round[depth].local, local_[depth]);
      transpose(weights.round[depth].pooled, pooled_[depth]);
    }
    gradient = {};
  }

  void add(const Weights& weights, const Sample& sample) {
    sample.unpack(features_);
    guide_.evaluate(weights, features_);
    error_.assign(sample.rows.size(), {});
    from_position(weights, sample);
    if (sample.best_row) from_policy(weights, *sample.best_row);
    for (std::size_t depth = Guide::rounds; depth-- > 0;) through_round(depth);
    through_rectifier(0);
    add_product<width>({gradient.input[0].data(), width}, features_.matrix().transposed(), inner(),
                       Features::per_cell, error_.size());
  }

 private:
  Strided<const float> inner() const { return {inner_[0].data(), width}; }

  // A unit is active if it has added something to the layer before.
  void through_rectifier(std::size_t depth) {
    inner_.resize(error_.size());
    for (std::size_t i = 0; i < error_.size(); ++i) {
      for (std::size_t j = 0; j < width; j += lane_count) {
        const auto own = [&](std::size_t layer) {
          return load(&guide_.layers()[layer].cells[i].own[j]);
        };
        store(&inner_[i][j],
              own(depth) > (depth == 0 ? Lanes{} : own(depth - 1)) ? load(&error_[i][j]) : 0);
      }
    }
  }

  void through_pool(const Guide::Pool& error) {
    const auto live = std::ranges::count(features_.rows, true, &Features::Row::live);
    for (std::size_t i = 0; i < error_.size(); ++i) {
      if (features_.rows[i].live) add_scaled(error_[i], error[0], 1 / static_cast<float>(live));
      add_scaled(error_[i], error[1], 1 / static_cast<float>(error_.size()));
    }
  }

  void from_position(const Weights& weights, const Sample& sample) {
    Guide::Pool error = {};
    const auto descend = [&](Guide::Guess kind, float slope) {
      for (std::size_t i = 0; i < error.size(); ++i) {
        add_scaled(gradient.position[kind][i], guide_.layers().back().pool[i], slope);
        add_scaled(error[i], weights.position[kind][i], slope);
      }
    };
    const float chance = 1 / (1 + std::exp(-guide_.guess(Guide::Odds)));
    descend(Guide::Odds, chance - (sample.won ? 1.0F : 0.0F));
    losses[Winner] -= std::log((sample.won ? chance : 1 - chance) + 1e-6F);
    const auto kind = sample.won ? Guide::WorkToWin : Guide::WorkToLose;
    const float excess = guide_.guess(kind) - std::log(sample.work);
    losses[Work] += excess * excess;
    descend(kind, excess / 2);
    through_pool(error);
  }

  void from_policy(const Weights& weights, std::size_t best) {
    std::array<float, Set::capacity> odds = {};
    float total = 0;
    for (std::size_t i = 0; i < error_.size(); ++i) {
      if (!features_.rows[i].live) continue;
      total += odds[i] =
          std::exp(std::clamp(guide_.policy(i) - guide_.policy(best), -30.0F, 30.0F));
    }
    losses[Moves] += std::log(total);
    for (std::size_t i = 0; i < error_.size(); ++i) {
      const float excess = odds[i] / total - (i == best ? 1.0F : 0.0F);
      add_scaled(gradient.policy, guide_.layers().back().cells[i].own, excess);
      add_scaled(error_[i], weights.policy, excess);
    }
  }

  void through_round(std::size_t depth) {
    const Guide::Layer& layer = guide_.layers()[depth];
    Guide::Round& sum = gradient.round[depth];
    const std::size_t count = error_.size();
    through_rectifier(depth + 1);
    add_product<width>({sum.local[0].data(), width}, layer.matrix().transposed(), inner(),
                       3 * width, count);
    below_.assign(count, {});
    for (std::size_t part = 0; part < 3 * width; part += width) {
      add_product<width>({below_[0].own.data() + part, 3 * width}, inner(),
                         {&local_[depth][0][part], 3 * width}, count, width);
    }
    Vector total = {};
    for (std::size_t i = 0; i < count; ++i) {
      add_scaled(total, inner_[i], 1);
      add_scaled(error_[i], below_[i].own, 1);
      for (std::size_t side = 0; side < 2; ++side) {
        const auto around = features_.around(features_.rows[i], side);
        const float share = 1 / static_cast<float>(around.size() + 1);
        const Vector error = below_[i].around[side];
        for (const std::size_t j : around) add_scaled(error_[j], error, share);
      }
    }
    add_scaled(sum.bias, total, 1);
    for (std::size_t i = 0; i < sum.pooled.size(); ++i) {
      add_scaled(sum.pooled[i], total, layer.pool[i / width][i % width]);
    }
    Guide::Pool error = {};
    add_product<2 * width>({error[0].data(), 0}, {total.data(), 0},
                           {pooled_[depth][0].data(), 2 * width}, 1, width);
    through_pool(error);
  }

  Guide guide_;
  Features features_;
  std::array<Transposed<3 * width>, Guide::rounds> local_ = {};
  std::array<Transposed<2 * width>, Guide::rounds> pooled_ = {};
  std::vector<Vector> error_;  // by cell, in a layer
  std::vector<Vector> inner_;  // the same before the rectifier
  std::vector<Guide::Cell> below_;
};

}  // namespace

// The rate falls to nothing. A sample is drawn the more often, the more work depends on it.
void fit(Flat& flat, const std::vector<Sample>& samples, int steps, Random& random) {
  constexpr int batch = 128;
  constexpr int reported_steps = 500;
  std::vector<float> importance;
  importance.reserve(samples.size());
  for (const Sample& sample : samples)
    importance.push_back(std::cbrt(std::min(sample.work, 300.0F)));
  std::discrete_distribution<std::size_t> draw(importance.begin(), importance.end());
  Flat mean = {};
  Flat square = {};
  Backward backward;
  for (int step = 0; step < steps; ++step) {
    if (step == steps - reported_steps) backward.losses = {};
    const auto weights = std::bit_cast<Weights>(flat);
    backward.prepare(weights);
    for (int i = 0; i < batch; ++i) backward.add(weights, samples[draw(random)]);
    const auto gradient = std::bit_cast<Flat>(backward.gradient);
    const auto done = static_cast<float>(step);
    const float rate = 0.003F * std::min(done / 300, 1 - done / static_cast<float>(steps));
    for (std::size_t i = 0; i < flat.size(); ++i) {
      mean[i] += (gradient[i] + 1e-12F - mean[i]) / 10;
      square[i] += (gradient[i] * gradient[i] + 1e-12F - square[i]) / 100;
      flat[i] -= rate * (mean[i] / std::sqrt(square[i]) + flat[i] / 30);
    }
  }
  for (double& loss : backward.losses) loss /= reported_steps * batch;
  fmt::print(stderr, "{} samples; losses on moves, winners and work: {:.3f}\n", samples.size(),
             fmt::join(backward.losses, " "));
}

}  // namespace winproof::connection::training
