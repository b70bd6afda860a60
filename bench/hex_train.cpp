// Trains the guide of the connection solver on positions that the solver itself settles, and
// prints the weights. hex_train.sh builds and runs it.
#include <fmt/format.h>

#include <numeric>
#include <random>

#include "search/connection/search.hpp"
#include "trusted/games/connection/board.hpp"

namespace winproof::connection {
namespace {

using Set = CellSet<1>;
using Vector = Guide::Vector;
using Weights = Guide::Weights;
using Flat = Guide::FlatWeights;
using Random = std::mt19937;

struct Sample {
  Features features;
  bool won;
  std::optional<std::size_t> best_row;
};

// Starts have at least two stones, so that no opening of a benchmark is among them.
struct Source {
  Board board;
  unsigned least_stones;
  std::uint64_t nodes;
};

Problem random_problem(const Source& source, Random& random) {
  const std::size_t cells = source.board.cells();
  std::vector<std::size_t> order(cells);
  std::iota(order.begin(), order.end(), 0);
  std::ranges::shuffle(order, random);
  Problem problem{{Bits(cells), Bits(cells)}, Player::First};
  for (std::size_t left = source.least_stones + random() % 4; left > 0; --left) {
    problem.stones[index_of(problem.mover)].set(order[left]);
    problem.mover = opponent(problem.mover);
  }
  return problem;
}

// Most nodes are settled at once and matter little, so only some of those are kept.
void gather(const Source& source, const Weights* weights, Random& random,
            std::vector<Sample>& samples) {
  const Budget budget;
  const Goals goals{{&source.board.graph(0), &source.board.graph(1)},
                    {ZoneGoal::Kind::Join, ZoneGoal::Kind::Join}};
  for (std::uint64_t spent = 0; spent < source.nodes;) {
    Search<Set> search(goals, budget);
    std::vector<std::pair<const Node<Set>*, Features>> seen;
    search.shared().weights = weights;
    search.shared().focused = true;
    search.shared().after_features = [&](const Node<Set>& node, const Features& features) {
      seen.emplace_back(&node, features);
    };
    const auto attempt = [&](const Problem& problem, std::uint64_t nodes) {
      std::optional<Answer> answer;
      search.solve({&problem, 1}, {&answer, 1}, nodes);
    };
    attempt(random_problem(source, random), 8000);
    spent += search.statistics().nodes + 1;
    for (auto& [node, features] : seen) {
      if (!node->solved() || random() % 6 >= node->work) continue;
      const auto& line = search.shared().knowledge.lines[node->proof];
      Sample sample{std::move(features), line.player == node->state.mover, {}};
      std::size_t row = 0;
      for (const Vertex cell : node->state.free) {
        if (sample.won && line.owned.has(cell) && sample.features.rows[row].live)
          sample.best_row = row;
        ++row;
      }
      samples.push_back(std::move(sample));
    }
  }
}

// The gradient of the cross-entropy of the best move and of the winner.
class Backward {
 public:
  Weights gradient = {};
  double policy_loss = 0;
  double value_loss = 0;

  void add(const Weights& weights, const Sample& sample) {
    guide_.evaluate(weights, sample.features);
    from_outputs(weights, sample);
    for (std::size_t depth = Guide::rounds; depth-- > 0;) through_round(depth, sample.features);
    mask(guide_.layers()[0]);
    for (std::size_t i = 0; i < error_.size(); ++i) {
      add_outer(gradient.input, sample.features.rows[i].values, error_[i]);
    }
  }

  // Back-propagation multiplies by the transposed matrices.
  void prepare(const Weights& weights) {
    const auto transpose = [](const Guide::Matrix& matrix) {
      Guide::Matrix result;
      for (std::size_t i = 0; i < Guide::width; ++i) {
        for (std::size_t j = 0; j < Guide::width; ++j) result[j][i] = matrix[i][j];
      }
      return result;
    };
    for (std::size_t depth = 0; depth < Guide::rounds; ++depth) {
      const Guide::Round& round = weights.round[depth];
      transposed_[depth] = {{},
                            transpose(round.own),
                            {transpose(round.around[0]), transpose(round.around[1])},
                            transpose(round.live)};
    }
    gradient = {};
  }

 private:
  template <std::size_t Size>
  static void add_outer(std::array<Vector, Size>& sum, const std::array<float, Size>& input,
                        const Vector& error) {
    for (std::size_t i = 0; i < Size; ++i) add_scaled(sum[i], error, input[i]);
  }
  static Vector times(const Vector& error, const Guide::Matrix& matrix) {
    Vector sum = {};
    add_product(sum, error, matrix);
    return sum;
  }

  void mask(const Guide::Layer& layer) {
    for (std::size_t i = 0; i < error_.size(); ++i) {
      for (std::size_t j = 0; j < Guide::width; ++j)
        error_[i][j] = layer.own[i][j] > 0 ? error_[i][j] : 0;
    }
  }

  void spread_over_live(const Features& features, const Vector& error, float scale) {
    const auto count =
        static_cast<float>(std::ranges::count(features.rows, true, &Features::Row::live));
    for (std::size_t i = 0; i < error_.size(); ++i) {
      if (features.rows[i].live) add_scaled(error_[i], error, scale / count);
    }
  }

  void from_outputs(const Weights& weights, const Sample& sample) {
    const auto& rows = sample.features.rows;
    const Guide::Layer& last = guide_.layers().back();
    error_.assign(rows.size(), {});
    const float chance = 1 / (1 + std::exp(-guide_.value()));
    value_loss -= std::log((sample.won ? chance : 1 - chance) + 1e-6F);
    const float slope = chance - (sample.won ? 1.0F : 0.0F);
    add_scaled(gradient.value, last.live, slope);
    spread_over_live(sample.features, weights.value, slope);
    if (!sample.best_row) return;

    const auto odds = [&](std::size_t i) {
      return rows[i].live
                 ? std::exp(std::min(guide_.policy(i) - guide_.policy(*sample.best_row), 30.0F))
                 : 0;
    };
    float total = 0;
    for (std::size_t i = 0; i < rows.size(); ++i) total += odds(i);
    policy_loss += std::log(total);
    for (std::size_t i = 0; i < rows.size(); ++i) {
      const float excess = odds(i) / total - (i == sample.best_row ? 1.0F : 0.0F);
      add_scaled(gradient.policy, last.own[i], excess);
      add_scaled(error_[i], weights.policy, excess);
    }
  }

  void through_round(std::size_t depth, const Features& features) {
    const Guide::Layer& layer = guide_.layers()[depth];
    const Guide::Round& back = transposed_[depth];
    Guide::Round& sum = gradient.round[depth];
    mask(guide_.layers()[depth + 1]);
    std::swap(error_, above_);
    error_.assign(above_.size(), {});
    Vector total = {};
    for (std::size_t i = 0; i < above_.size(); ++i) {
      add_scaled(total, above_[i], 1);
      add_outer(sum.own, layer.own[i], above_[i]);
      add_product(error_[i], above_[i], back.own);
      for (std::size_t side = 0; side < 2; ++side) {
        add_outer(sum.around[side], layer.around[side][i], above_[i]);
        const Vector share = times(above_[i], back.around[side]);
        const auto around = features.around(features.rows[i], side);
        for (const std::size_t j : around)
          add_scaled(error_[j], share, 1 / static_cast<float>(around.size() + 1));
      }
    }
    add_scaled(sum.bias, total, 1);
    add_outer(sum.live, layer.live, total);
    spread_over_live(features, times(total, back.live), 1);
  }

  Guide guide_;
  std::array<Guide::Round, Guide::rounds> transposed_ = {};
  std::vector<Vector> error_;
  std::vector<Vector> above_;
};

// Adam, with a rate that falls to nothing.
void train(Flat& flat, const std::vector<Sample>& samples, int steps, Random& random) {
  constexpr int batch = 64;
  Flat mean = {};
  Flat square = {};
  Backward backward;
  for (int step = 0; step < steps; ++step) {
    const auto weights = std::bit_cast<Weights>(flat);
    backward.prepare(weights);
    for (int i = 0; i < batch; ++i) backward.add(weights, samples[random() % samples.size()]);
    const auto gradient = std::bit_cast<Flat>(backward.gradient);
    const auto done = static_cast<float>(step);
    const float rate = 0.006F * std::min(done / 300, 1 - done / static_cast<float>(steps));
    for (std::size_t i = 0; i < flat.size(); ++i) {
      mean[i] += (gradient[i] + 1e-12F - mean[i]) / 10;
      square[i] += (gradient[i] * gradient[i] + 1e-12F - square[i]) / 100;
      flat[i] -= rate * (mean[i] / std::sqrt(square[i]) + flat[i] / 100);
    }
    if (step == steps - 1001) backward.policy_loss = backward.value_loss = 0;
  }
  fmt::print(stderr, "{} samples: loss {:.3f} on moves, {:.3f} on winners\n", samples.size(),
             backward.policy_loss / (1000 * batch), backward.value_loss / (1000 * batch));
}

void print_weights(const Flat& flat) {
  fmt::print("// The guide's weights, in thousandths. Written by bench/hex_train.sh.\n");
  for (std::size_t i = 0; i < flat.size(); ++i) {
    fmt::print("{},{}", std::lround(1000 * flat[i]), i % 16 == 15 ? "\n" : " ");
  }
}

void run() {
  using Shape = Board::Shape;
  const std::vector<Source> sources{{Board(Shape::Hex, 7, 7), 2, 90'000},
                                    {Board(Shape::Hex, 8, 8), 4, 120'000},
                                    {Board(Shape::BridgIt, 9, 9), 2, 30'000}};
  Random random(1);  // NOLINT(cert-msc*): the weights are meant to be reproducible
  Flat flat;
  for (float& weight : flat) weight = static_cast<float>(random() % 2001) / 4000 - 0.25F;
  std::vector<Sample> samples;
  for (int generation = 0; generation < 2; ++generation) {
    const auto weights = std::bit_cast<Weights>(flat);
    samples.clear();
    for (const Source& source : sources)
      gather(source, generation == 0 ? nullptr : &weights, random, samples);
    train(flat, samples, 6000, random);
  }
  print_weights(flat);
}

}  // namespace
}  // namespace winproof::connection

int main() { winproof::connection::run(); }
