// Writes the forger's certificates to files, honest or nearly so, for two checkers to judge.
// usage: forge_corpus COUNT SEED FOLDER [CERT...]      the CERTs are altered too
#include <fmt/format.h>

#include <fstream>

#include "forger/calculus_forgers.hpp"
#include "forger/certificate_forger.hpp"
#include "forger/explicit_forgers.hpp"
#include "support/bytes.hpp"

namespace winproof::testing {
namespace {

using Bodies = std::vector<std::string>;
constexpr int bodies_per_game = 50;

// The first is left as it is.
Bodies altered(Random& random, const std::string& body) {
  Bodies bodies{body};
  while (bodies.size() < bodies_per_game) {
    std::vector<Edit> edits{random_edit(random, body)};
    while (random.one_in(4)) edits.push_back(random_edit(random, body));
    bodies.push_back(edited(body, edits));
  }
  return bodies;
}

std::unique_ptr<Ruleset> table_ruleset(Random& random) {
  return load_ruleset({"game", "", table_game(random, random.one_in(3)), {}, ""});
}

// Strategies with slips, in games that may have cycles and stuck positions.
Bodies drafted_strategies(Random& random) {
  const auto ruleset = table_ruleset(random);
  Oracle oracle(ruleset->game());
  Bodies bodies;
  while (bodies.size() < bodies_per_game) {
    CertificateWriter writer(*ruleset);
    const Word root = random.below(8);
    for (const Player player : both_players) {
      const Objective aim{static_cast<Objective::Result>(1 + random.below(2))};
      if (!oracle.forces(player, aim, root) && !random.one_in(4)) continue;
      StrategyGraph graph(ruleset->game(), player, aim);
      draft_strategy(random, oracle, root, graph, 4);
      writer.strategy(graph);
    }
    const Position position = Bits::of(3, root);
    bodies.push_back(
        unseal(random.one_in(3) ? writer.claim_moves(position) : writer.claim_outcome(position)));
  }
  return bodies;
}

// A lemma of random steps, if the solver refutes one within a few tries, and changes to it.
Bodies drafted_lemmas(Random& random) {
  const std::array boards{"hex:2", "hex:1x2", "hex:3x1", "square:2", "bridgit:2"};
  const auto ruleset = random.one_in(2) ? table_ruleset(random) : named_game(random.pick(boards));
  const Game& game = ruleset->game();
  const std::vector<Theorem> finite = finiteness_of(game);
  for (int round = 0; round < 20; ++round) {
    CertificateWriter writer(*ruleset);
    if (!finite.empty()) add_lemma(writer, {well_formed(game), {}, {}});
    LemmaSource source(random, game, random.one_in(3));
    for (std::uint32_t steps = 1 + random.below(4); steps > 0; --steps) source.add_fact();
    for (std::uint32_t steps = random.below(3); steps > 0; --steps) source.add_instance(finite);
    source.state();
    try {
      const auto refutation = refute(obligation(game, source.lemma, writer.formulas()));
      if (!refutation) continue;
      writer.lemma(source.lemma, *refutation);
    } catch (const Rejected&) {
      continue;
    }
    std::vector<Bits> example;
    for (const Term variable : source.lemma.statement.variables) {
      example.push_back(random.bits(variable->width));
    }
    if (random.one_in(2)) example.clear();
    return altered(random, unseal(writer.claim_theorem(example)));
  }
  return {};
}

Bodies batch(Random& random, const Bodies& given) {
  switch (random.below(8)) {
    case 0: return altered(random, table_game_body(random));
    case 1: return drafted_strategies(random);
    case 2: return drafted_lemmas(random);
    case 3:
    case 4: return altered(random, random.pick(sample_bodies()));
    default: return altered(random, random.pick(given.empty() ? sample_bodies() : given));
  }
}

int write_corpus(const std::vector<std::string>& words) {
  const std::uint64_t count = parse_number(words.at(0)).value();
  Bodies given;
  for (std::size_t i = 3; i < words.size(); ++i) given.push_back(unseal(read_file(words[i])));
  std::uint64_t written = 0;
  for (std::uint64_t seed = parse_number(words.at(1)).value(); written < count; ++seed) {
    Random random(seed);
    for (const std::string& body : batch(random, given)) {
      std::ofstream out(fmt::format("{}/{:07}.cert", words.at(2), written++), std::ios::binary);
      out << seal(body, random.one_in(8) ? certificate_header : certificate_header_2);
      if (!out.flush()) throw std::runtime_error("a certificate cannot be written");
    }
  }
  return 0;
}

}  // namespace
}  // namespace winproof::testing

int main(int argc, char** argv) try {
  return winproof::testing::write_corpus({argv + 1, argv + argc});
} catch (const std::exception& error) {
  fmt::print(stderr, "forge_corpus: {}\n", error.what());
  return 2;
}
