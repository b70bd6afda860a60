// Forgers of the evidence that needs no solver. Each call is one batch of cases.
#pragma once

#include "forger/trial.hpp"
#include "sat/sat.hpp"
#include "trusted/kernel/heaps/heap_model.hpp"

namespace winproof::testing {

inline bool has_model(const Cnf& cnf) {
  for (Word values = 0; values >> cnf.variables == 0; ++values) {
    bool all = true;
    bool clause = false;
    for (const Literal literal : cnf.literals) {
      if (literal == 0) all = std::exchange(clause, false) && all;
      if (literal != 0) clause |= (values >> (std::abs(literal) - 1) & 1U) == (literal > 0 ? 1 : 0);
    }
    if (all) return true;
  }
  return false;
}

// A refutation of a formula that is only just unsatisfiable, with either of them altered.
inline void forge_refutations(Random& random, Tally& tally) {
  Cnf cnf{.variables = 3 + static_cast<Literal>(random.below(3)), .clauses = 0, .literals = {}};
  const auto literal = [&] {
    const auto variable = static_cast<Literal>(1 + random.below(std::size_t(cnf.variables)));
    return random.one_in(2) ? variable : -variable;
  };
  for (; has_model(cnf); ++cnf.clauses) {
    cnf.literals.insert(cnf.literals.end(), {literal(), literal(), literal(), 0});
  }
  const Refutation honest = std::get<Refutation>(solve_sat(cnf, {}, no_budget()));
  for (int round = 0; round < 300; ++round) {
    Cnf formula = cnf;
    Refutation proof = honest;
    if (Literal& old = random.pick(formula.literals); old != 0) old = literal();
    if (random.one_in(2)) formula.literals.resize(4 * --formula.clauses);
    for (std::uint32_t edits = random.below(3); edits > 0; --edits) {
      const auto at_literal = proof.literals.begin() + random.below(proof.literals.size());
      const auto at_hint = proof.hints.begin() + random.below(proof.hints.size());
      switch (random.below(6)) {
        case 0: *at_literal = random.one_in(4) ? 0 : literal(); break;
        case 1: proof.literals.insert(at_literal, literal()); break;
        case 2:
          if (proof.literals.size() > 1) proof.literals.erase(at_literal);
          break;
        case 3: *at_hint = random.below(cnf.clauses + 6); break;
        case 4: proof.hints.insert(at_hint, random.below(cnf.clauses + 6)); break;
        default:
          if (proof.hints.size() > 1) proof.hints.erase(at_hint);
      }
    }
    tally.offer([&] { return check_refutation(formula, proof), true; },
                [&](bool) { return !has_model(formula); });
  }
}

// A strategy that is honest wherever it can be, but for a slip now and then.
inline void draft_strategy(Random& random, Oracle& oracle, Word position, StrategyGraph& graph,
                           int depth) {
  const Oracle::State& state = oracle.state(position);
  auto children = state.children;
  Move key = random.below(4);
  if (state.mover == graph.player && !children.empty()) {
    auto chosen = random.pick(children);
    for (const auto& child : children) {
      if (oracle.forces(graph.player, graph.objective, child.second)) chosen = child;
    }
    if (!random.one_in(12)) key = chosen.first;
    children = {chosen};
  }
  if (random.one_in(16)) graph.add({&position, 1}, key);
  for (const auto& [move, child] : children) {
    const bool skipped = depth == 0 || random.one_in(oracle.state(child).over ? 2 : 8);
    if (!skipped) draft_strategy(random, oracle, child, graph, depth - 1);
  }
  graph.add({&position, 1}, key);
}

inline void forge_strategies(Random& random, Tally& tally) {
  GameRules rules = rules_from_text(table_game(random, !random.one_in(3)));
  const bool scored = random.one_in(3);
  if (scored) rules.score = {extract(rules.fields[0], 0, 2), ~extract(rules.fields[0], 1, 2)};
  const Game game(rules);
  const StrategyRule rule(game);
  Oracle oracle(game);
  std::vector<Theorem> earlier;
  for (int round = 0; round < 300; ++round) {
    Objective aim{static_cast<Objective::Result>(random.below(3))};
    if (scored) aim.own_score_at_least = static_cast<std::uint16_t>(random.below(3));
    if (scored) aim.other_score_at_most = static_cast<std::uint16_t>(1 + random.below(3));
    StrategyGraph graph(game, random.pick(both_players), aim);
    draft_strategy(random, oracle, random.below(8), graph, 3);
    if (earlier.size() > 5) earlier.clear();
    tally.offer([&] { return earlier.emplace_back(rule.prove(graph, earlier)); },
                [&](const Theorem& theorem) { return oracle.holds(*theorem.as<Forces>()); });
  }
}

// Whether Maker, moving second on `free`, reaches the goal.
template <typename Goal>
bool maker_wins(Word owned, Word free, const Goal& goal) {
  if (goal(owned)) return true;
  if (!goal(owned | free)) return false;
  for (Word threats = free; threats != 0; threats &= threats - 1) {
    const Word rest = free & ~(threats & -threats);
    bool answered = false;
    for (Word answers = rest; answers != 0 && !answered; answers &= answers - 1) {
      answered = maker_wins(owned | (answers & -answers), rest & ~(answers & -answers), goal);
    }
    if (!answered) return false;
  }
  return true;
}

inline ZoneLine draft_zone_line(Random& random, const Graph& graph,
                                const std::vector<Link>& links) {
  using Rule = ZoneLine::Rule;
  const auto cell = [&] { return random.below(graph.cells); };
  const auto end = [&] { return random.one_in(3) ? cell() : graph.cells + random.below(2); };
  ZoneLine line{links.size() < 6 ? Rule::Path : static_cast<Rule>(random.below(4)), end(), end()};
  if (line.rule == Rule::Path) {
    for (std::uint32_t count = random.below(4); count > 0; --count) line.owned.push_back(cell());
    return line;
  }
  const std::uint32_t first = random.below(links.size());
  // Mostly a cell that the premise needs, and a premise with the right ends.
  const auto needed = [&](std::uint32_t premise) {
    Graph::Vertex key = cell();
    for (int tries = 0; tries < 8 && !links[premise].owned[key]; ++tries) key = cell();
    return key;
  };
  const auto partner = [&](auto fits) {
    std::uint32_t other = random.below(links.size());
    for (int tries = 0; tries < 8 && !fits(links[other]); ++tries)
      other = random.below(links.size());
    return ZoneLine::Premise{other, needed(other)};
  };
  line.premises = {{first, needed(first)}};
  if (line.rule == Rule::Capture) {
    line.first = needed(first);
    line.second = needed(first);
  } else if (line.rule == Rule::And) {
    line.first = random.one_in(2) ? links[first].from : links[first].to;
    line.premises.push_back(partner(
        [&](const Link& link) { return link.from == line.first || link.to == line.first; }));
  } else {
    for (std::uint32_t count = random.below(3); count > 0; --count) {
      line.premises.push_back(partner([&](const Link& link) {
        return link.from == links[first].from && link.to == links[first].to;
      }));
    }
    while (random.one_in(3)) line.kills.push_back({needed(first), cell()});
  }
  if (random.one_in(6)) line.owned.push_back(cell());
  return line;
}

inline void forge_zones(Random& random, Tally& tally) {
  Graph graph{.cells = 4 + random.below(5), .vertices = 0, .edges = {}};
  graph.vertices = graph.cells + 2 + random.below(2);
  for (std::uint32_t count = graph.cells + random.below(graph.vertices); count > 0; --count) {
    graph.edges.push_back({random.below(graph.cells), random.below(graph.vertices)});
  }
  const bool join = !random.one_in(5);
  ZoneLinks proved(graph, join ? ZoneGoal::Kind::Join : ZoneGoal::Kind::Block);
  std::vector<Link> links;
  for (int round = 0; round < 300; ++round) {
    const auto check = [&] {
      ZoneLinks more = proved;
      more.add(draft_zone_line(random, graph, links));
      more.finish();
      proved = std::move(more);
      return links.emplace_back(proved.at(links.size()));
    };
    tally.offer(check, [&](const Link& link) {
      return maker_wins(link.owned.low_word(), link.carrier.low_word(), [&](Word owned) {
        return joins(graph, join ? owned : ~owned, link.from, link.to) == join;
      });
    });
  }
}

// Any table size, any hint and a period that is mostly wrong, for a random octal game.
inline void forge_nim_tables(Random& random, Tally& tally) {
  HeapRules rules{.takes = {}, .unequal = random.one_in(8), .misere = random.one_in(5)};
  const bool splits = random.one_in(2);
  for (Word count = random.one_in(6) ? 0 : 1, last = 1 + random.below(3); count <= last; ++count) {
    const auto digit = [&] { return (count > 0 || random.one_in(8)) && !random.one_in(3); };
    rules.takes.push_back({count, count, digit(), digit(), splits && random.one_in(2)});
  }
  const std::vector<std::uint32_t> truth = plain_values(rules, 200);
  std::optional<HeapGame> game;
  const auto prove = [&](const NimEvidence& evidence) {
    if (!game) game.emplace(rules, Heaps{3}, false, false);
    return NimRule::prove(*game, evidence, [] {});
  };
  for (int round = 0; round < 200; ++round) {
    NimEvidence evidence{random.below(40), {random.below(16), random.one_in(2), random.one_in(2)}};
    if (!random.one_in(8)) evidence.period = {random.below(3), random.below(7)};
    tally.offer(
        [&] { return prove(evidence); },
        [&](const Theorem& theorem) { return agrees(*theorem.as<NimValues>()->table, truth); });
  }
}

}  // namespace winproof::testing
