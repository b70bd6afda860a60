// A small neural network that orders moves and guesses who wins, as in Gao, Müller and Hayward's
// focused df-pn (2017), and at what cost, as in the proof cost network of Wu and others (2022). It
// steers the search and nothing else: no proof depends on it. Its inputs come from the graphs, so
// it serves every board. bench/hex_train.sh trains it.
#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "search/connection/matrix.hpp"

namespace winproof::connection {

// A position, with one row for each free cell. features.hpp fills it in.
struct Features {
  static constexpr std::size_t per_cell = 48;
  struct Row {
    std::array<float, per_cell> values = {};
    bool live = false;
    // The rows that it touches for the mover, and for the opponent, lie between these.
    std::array<std::uint32_t, 3> touches = {};
  };

  std::vector<Row> rows;
  std::vector<std::uint16_t> touched;

  std::span<const std::uint16_t> around(const Row& row, std::size_t side) const {
    return std::span(touched).subspan(row.touches[side], row.touches[side + 1] - row.touches[side]);
  }
  Strided<const float> matrix() const {
    return {rows[0].values.data(), sizeof(Row) / sizeof(float)};
  }
};

// Each cell has a vector of activations. Each round adds to it a mixture of that vector, of the
// means over its neighbours for either player, and of the means over the live moves and the board.
class Guide {
 public:
  static constexpr std::size_t width = 32;
  static constexpr std::size_t rounds = 4;
  struct alignas(64) Vector : std::array<float, width> {};
  using Pool = std::array<Vector, 2>;  // over the live moves, and over all
  struct Cell {
    Vector own;
    std::array<Vector, 2> around;
  };

  // Logarithms: of the odds that the mover wins, and of the nodes that either result would take.
  enum Guess : std::uint8_t { Odds, WorkToWin, WorkToLose, Guesses };

  struct Round {
    Vector bias;
    std::array<Vector, 3 * width> local;
    std::array<Vector, 2 * width> pooled;
  };
  struct Weights {
    std::array<Vector, Features::per_cell> input;
    std::array<Round, rounds> round;
    Vector policy;
    std::array<Pool, Guesses> position;
  };
  using FlatWeights = std::array<float, sizeof(Weights) / sizeof(float)>;

  struct Layer {
    std::vector<Cell> cells;
    Pool pool;

    Strided<const float> matrix() const { return {cells[0].own.data(), 3 * width}; }
  };

  // Written by bench/hex_train.sh.
  static const Weights& shipped_weights();

  // At least one row must be live.
  void evaluate(const Weights& weights, const Features& features);

  // The logarithm of the odds that the row's move is the easiest win, up to a constant.
  float policy(std::size_t row) const { return policy_[row]; }
  float guess(Guess kind) const { return position_[kind]; }
  const std::array<Layer, rounds + 1>& layers() const { return layers_; }

 private:
  std::array<Layer, rounds + 1> layers_;
  std::vector<float> policy_;
  std::array<float, Guesses> position_ = {};
};

inline void add_scaled(Guide::Vector& sum, const Guide::Vector& term, float scale) {
#pragma GCC unroll 8
  for (std::size_t i = 0; i < Guide::width; i += lane_count) {
    store(&sum[i], load(&sum[i]) + scale * load(&term[i]));
  }
}

}  // namespace winproof::connection
