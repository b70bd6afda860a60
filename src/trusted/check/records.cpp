#include "trusted/check/records.hpp"

#include <limits>

#include "trusted/language/scope.hpp"

namespace winproof {
namespace {

constexpr Limit game_options{"options of a game", 64};
constexpr Limit lemma_steps{"steps in a lemma", 1U << 20U};
constexpr Limit term_arguments{"arguments of a term or step", 1U << 16U};
constexpr Limit region_count{"regions in a strategy", 1U << 22U};
constexpr std::uint64_t move_bound = std::uint64_t{1} << 32U;

// Terms in the order of the certificate, each built from earlier ones.
class TermTable {
 public:
  TermTable(Decoder& in, const Game& game) : in_(in), game_(game) {
    const std::uint64_t count = in.number();
    limits::terms.check(count);
    while (terms_.size() < count) terms_.push_back(game.terms().make(read_node()));
  }

  // A reference counts back from the end of the table so far.
  Term term() {
    return terms_[terms_.size() - 1 - in_.below(terms_.size(), "a term is used before it is made")];
  }

  std::vector<Term> terms() {
    const std::uint64_t count = in_.number();
    term_arguments.check(count);
    std::vector<Term> list;
    while (list.size() < count) list.push_back(term());
    return list;
  }

  std::vector<Step> steps() {
    const std::uint64_t count = in_.number();
    lemma_steps.check(count);
    std::vector<Step> list;
    while (list.size() < count) {
      Step& step = list.emplace_back();
      const Step::Kind last = in_.version() >= 2 ? Step::Kind::Solved : Step::Kind::ByCut;
      step.kind = in_.below<Step::Kind>(1 + static_cast<unsigned>(last), "unknown step");
      step.index = in_.number();
      step.args = terms();
    }
    return list;
  }

 private:
  TermNode read_node() {
    TermNode node;
    node.op = in_.below<Op>(1 + static_cast<unsigned>(Op::Connected), "unknown operator");
    node.width = in_.below(limits::width.most + 1, "a term is too wide");
    node.args = terms();
    if (node.op == Op::Variable) {
      node.name = in_.text();
      require(is_plain_name(node.name), "a variable's name is not a plain ASCII name");
    } else if (node.op == Op::Constant) {
      node.value = in_.bits(node.width);
    } else if (node.op == Op::Connected) {
      const std::vector<const Graph*>& graphs = game_.rules().graphs;
      node.graph = graphs[in_.below(graphs.size(), "a term names a graph that the game lacks")];
    } else if (node.op == Op::Witness || node.op == Op::Extract || node.op == Op::Win) {
      node.index = in_.number();
    }
    return node;
  }

  Decoder& in_;
  const Game& game_;
  std::vector<Term> terms_;
};

}  // namespace

GameSource read_source(Decoder& in) {
  GameSource source;
  source.family = in.text();
  source.argument = in.text();
  source.text = in.text();
  std::uint64_t count = in.number();
  game_options.check(count);
  for (; count > 0; --count) {
    const std::string name = in.text();
    source.options[name] = in.text();
  }
  return source;
}

Player read_player(Decoder& in) { return in.below<Player>(2, "there is no third player"); }

Lemma read_lemma(Decoder& in, const Game& game) {
  TermTable table(in, game);
  Lemma lemma;
  lemma.statement.variables = table.terms();
  lemma.statement.body = table.term();
  if (in.below(2, "a lemma has one measure at most") == 1) lemma.measure = table.term();
  lemma.steps = table.steps();
  return lemma;
}

std::vector<Step> read_steps(Decoder& in, const Game& game) { return TermTable(in, game).steps(); }

Refutation read_refutation(Decoder& in) {
  constexpr std::int64_t largest = std::numeric_limits<Literal>::max();
  Refutation refutation;
  std::int64_t hint = 0;
  for (std::uint64_t clauses = in.number(); clauses > 0; --clauses) {
    while (const auto code = in.below<std::int64_t>(2 * largest, "LRAT: a literal is too large")) {
      require(code > 1, "LRAT: there is no variable 0");
      refutation.literals.push_back(static_cast<Literal>(code % 2 == 0 ? code / 2 : -(code / 2)));
    }
    refutation.literals.push_back(0);
    // Each hint is the difference from the one before, which is small and so packs well.
    while (const auto code = in.below<std::int64_t>(4 * largest, "LRAT: a hint is too large")) {
      hint += code % 2 == 0 ? code / 2 : -(code / 2);
      require(hint > 0 && hint <= largest, "LRAT: a hint is out of range");
      refutation.hints.push_back(static_cast<ClauseId>(hint));
    }
    refutation.hints.push_back(0);
  }
  return refutation;
}

StrategyGraph read_strategy(Decoder& in, const Game& game) {
  const Player player = read_player(in);
  Objective objective;
  objective.result = in.below<Objective::Result>(3, "unknown objective");
  objective.own_score_at_least = in.below<std::uint16_t>(1U << 16U, "a score is too large");
  objective.other_score_at_most = in.below<std::uint16_t>(1U << 16U, "a score is too large");
  StrategyGraph graph(game, player, objective);
  std::vector<Word> position(words_for(game.position_width()));
  std::vector<Word> change(position.size());
  for (std::uint64_t nodes = in.number(); nodes > 0; --nodes) {
    in.bits(game.position_width(), change);
    for (std::size_t i = 0; i < position.size(); ++i) position[i] ^= change[i];
    require(graph.positions->insert(position), "a strategy lists a position twice");
    graph.moves.push_back(in.below<Move>(move_bound, "a move is too large"));
  }
  return graph;
}

RegionStrategy read_regions(Decoder& in, const Game& game) {
  RegionStrategy strategy;
  const std::size_t aim = in.below(4, "there is no third player");
  strategy.player = static_cast<Player>(aim % 2);
  strategy.draw_suffices = aim >= 2;
  strategy.batch_size = in.number();
  require(strategy.batch_size > 0, "a batch of regions is empty");
  const std::uint64_t count = in.number();
  region_count.check(count);
  while (strategy.regions.size() < count) {
    Region& region = strategy.regions.emplace_back();
    region.mask = in.bits(game.position_width());
    region.value = in.bits(game.position_width());
    region.key = in.below<Move>(move_bound, "a move is too large");
    const std::uint64_t exits = in.number();
    term_arguments.check(exits);
    while (region.exits.size() < exits) region.exits.push_back(in.number());
  }
  return strategy;
}

ZoneGoal read_zone_goal(Decoder& in, const GameRules& rules) {
  const char* const unknown =
      "a zone goal names a player, kind, graph or field that does not exist";
  return {in.below<Player>(2, unknown), in.below<ZoneGoal::Kind>(2, unknown),
          in.below(rules.graphs.size(), unknown), in.below(rules.fields.size(), unknown),
          in.below(rules.fields.size(), unknown)};
}

}  // namespace winproof
