// Trains the guide of the connection solver on positions that the solver itself settles, and
// prints the weights. bench/hex_train.sh builds and runs it.
#include <fmt/format.h>

#include <bit>

#include "sample.hpp"

namespace winproof::connection::training {
namespace {

struct Generation {
  bool focused;
  std::uint64_t nodes;
  int steps;
};

// A focused search finds proofs a third smaller, so its moves are the ones to learn. The last
// generation shows what the ordinary search will meet.
constexpr std::array<Generation, 4> generations{{{true, 200'000, 2000},
                                                 {true, 600'000, 3000},
                                                 {true, 2'000'000, 5000},
                                                 {false, 500'000, 9000}}};

void print_weights(const Guide::FlatWeights& flat) {
  fmt::print("// The guide's weights, in thousandths. Written by bench/hex_train.sh.\n");
  for (std::size_t i = 0; i < flat.size(); ++i) {
    fmt::print("{},{}", std::lround(1000 * flat[i]), i % 16 == 15 ? "\n" : " ");
  }
}

void run() {
  Random random(1);  // NOLINT(cert-msc*): the weights are meant to be reproducible
  Guide::FlatWeights flat;
  for (float& weight : flat) weight = static_cast<float>(random() % 2001) / 10'000 - 0.1F;
  std::vector<Sample> samples;
  for (const auto& [focused, nodes, steps] : generations) {
    const auto weights = std::bit_cast<Guide::Weights>(flat);
    gather(samples.empty() ? nullptr : &weights, focused, nodes, random, samples);
    fit(flat, samples, steps, random);
  }
  print_weights(flat);
}

}  // namespace
}  // namespace winproof::connection::training

int main() { winproof::connection::training::run(); }
