#include "trusted/kernel/core/calculus.hpp"

#include "trusted/kernel/core/aim.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/connectivity.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

using Kind = Step::Kind;

const Graph& graph_of(const Game& game, const Step& step) {
  require(step.index < game.rules().graphs.size(), "a step names a graph that the game lacks");
  return *game.rules().graphs[step.index];
}

Player player_of(const Step& step) {
  require(step.index < 2, "a step names a third player");
  return static_cast<Player>(step.index);
}

Aim aim_of(const Step& step) {
  require(step.index < all_aims.size(), "a step names a fifth aim");
  return all_aims[step.index];
}

Position position_of(Game::Fields constants) {
  Position position;
  for (const Term field : constants) {
    require(field->op == Op::Constant, "a solved position is not constant");
    position.append(field->value);
  }
  return position;
}

//   X forces a win from p      X forces not losing from p
//   ---------------------      --------------------------
//        Win(X, p)                not Win(opponent, p)
void cite_solved(const Game& game, const Step& step, std::span<const Theorem> earlier,
                 Bases& rests_on) {
  const Aim aim = aim_of(step);
  const Position position = position_of(step.args);
  const auto found = std::ranges::find_if(earlier, [&](const Theorem& theorem) {
    const auto* known = theorem.as<Forces>();
    return known != nullptr && known->player == aim.player &&
           known->objective.implies(aim.objective()) && known->positions->find(position.words());
  });
  require(found != earlier.end(), "a step cites a position that no strategy has solved");
  found->cite<Forces>(game, rests_on);
}

// `scope` holds the variables and witnesses that may occur, and every term already seen to be built
// from them.
void require_scope(std::span<const Term> terms, TermSet& scope, std::string_view otherwise) {
  for (const Term part : subterms(terms, scope)) require(!part->is_free(), otherwise);
}

// valid(p) => if over(p) then Win(p) = won(p) else legal(p, best) and Win(p) = Win(next(p, best))
Term unfold_fact(const Game& game, Player player, Game::Fields p, Term best) {
  const GameRules& rules = game.rules();
  const Term win = game.win(player, p);
  const Term ended = equal(win, game.at(rules.won[index_of(player)], p));
  const Term played =
      game.at(rules.legal, p, best) & equal(win, game.win(player, game.next(p, best)));
  return implies(game.at(rules.valid, p), ite(game.at(rules.over, p), ended, played));
}

// valid(p) and not over(p) and legal(p, m) =>
//   if the player moves at p then Win(next(p, m)) => Win(p) else Win(p) => Win(next(p, m))
Term try_fact(const Game& game, Player player, std::span<const Term> args) {
  require(!args.empty(), "`try` needs a position and a move");
  const GameRules& rules = game.rules();
  const Game::Fields p = args.first(args.size() - 1);
  const Term before = game.win(player, p);
  const Term after = game.win(player, game.next(p, args.back()));
  return implies(
      game.at(rules.valid & ~rules.over & rules.legal, p, args.back()),
      ite(game.at(game.to_move(player), p), implies(after, before), implies(before, after)));
}

// measure(values) < measure => statement(values)
Term induct_fact(Terms& terms, const Lemma& lemma, std::span<const Term> values) {
  require(static_cast<bool>(lemma.measure), "`induct` needs a measure");
  const Formula& statement = lemma.statement;
  return implies(less(terms.substitute(lemma.measure, statement.variables, values), lemma.measure),
                 terms.substitute(statement.body, statement.variables, values));
}

// Path:    Connected(c) => path(c, witness)       ByPath:  path(c, e) => Connected(c)
// Cut:     not Connected(c) => cut(c, witness)    ByCut:   cut(c, k) => not Connected(c)
Term connectivity_fact(const Graph& graph, const Step& step, Term witness) {
  require(step.args.size() == (witness ? 1 : 2), "wrong number of arguments");
  const Term cells = step.args[0];
  const Term joined = connected(&graph, cells);
  if (step.kind == Kind::Path) return implies(joined, is_path(graph, cells, witness));
  if (step.kind == Kind::Cut) return implies(~joined, is_cut(graph, cells, witness));
  if (step.kind == Kind::ByPath) return implies(is_path(graph, cells, step.args[1]), joined);
  return implies(is_cut(graph, cells, step.args[1]), ~joined);
}

// x = y => A(x) = A(y), for each two atoms of one predicate A
void add_congruence(const Game& game, Query& query) {
  const std::vector<Term>& fields = game.rules().fields;
  std::vector<Term> roots = query.facts;
  roots.insert(roots.end(), query.defined.begin(), query.defined.end());
  std::vector<Term> atoms;
  for (const Term atom : subterms(roots)) {
    if (!atom->is_atom()) continue;
    const auto width = [](Term term) { return term->width; };
    require(atom->op != Op::Win || std::ranges::equal(atom->args, fields, {}, width, width),
            "the arguments of Win are not a position");
    limits::atoms.check(atoms.size() + 1);
    for (const Term other : atoms) {
      if (other->op != atom->op || other->index != atom->index || other->graph != atom->graph) {
        continue;
      }
      std::vector<Term> same;
      for (std::size_t i = 0; i < atom->args.size(); ++i) {
        same.push_back(equal(other->args[i], atom->args[i]));
      }
      query.facts.push_back(implies(game.terms().all(same), equal(other, atom)));
    }
    atoms.push_back(atom);
  }
}

// These facts are true of Win only in a well-formed game.
bool unfolds_win(const Step& step) {
  return step.kind == Kind::Unfold || step.kind == Kind::Try || step.kind == Kind::Solved;
}

std::optional<Basis> basis_of(Kind kind) {
  switch (kind) {
    case Kind::Unfold:
    case Kind::Try:
    case Kind::Induct: return Basis::Induction;
    case Kind::Path:
    case Kind::Cut:
    case Kind::ByPath:
    case Kind::ByCut: return Basis::PathsAndCuts;
    case Kind::Use:
    case Kind::Solved:
    case Kind::Define: break;
  }
  return std::nullopt;
}

}  // namespace

Term witness_of(const Game& game, const Step& step, std::size_t number) {
  Terms& terms = game.terms();
  if (step.kind == Kind::Unfold) return terms.witness(number, game.rules().move->width);
  if (step.kind == Kind::Path) return terms.witness(number, path_width(graph_of(game, step)));
  if (step.kind == Kind::Cut) return terms.witness(number, graph_of(game, step).vertices);
  return {};
}

// valid(p) => if over(p) then not (won_first(p) and won_second(p))
//             else legal(p, some_move(p)) and
//                  (legal(p, m) => valid(next(p, m)) and rank(next(p, m)) < rank(p))
Formula well_formed(const Game& game) {
  const GameRules& r = game.rules();
  require(static_cast<bool>(r.rank), "induction needs rules with a rank");
  const Term progress = game.at(r.valid, r.next) & less(game.at(r.rank, r.next), r.rank);
  const Term playing = game.at(r.legal, r.fields, r.some_move) & implies(r.legal, progress);
  Formula formula{r.fields, implies(r.valid, ite(r.over, ~(r.won[0] & r.won[1]), playing))};
  formula.variables.push_back(r.move);
  return formula;
}

Query obligation(const Game& game, const Lemma& lemma, std::span<const Formula* const> earlier) {
  game.terms().restart_work();
  const Formula& statement = lemma.statement;
  TermSet scope;
  for (const Term variable : statement.variables) {
    require(variable->op == Op::Variable && scope.insert(variable).second,
            "a lemma must range over distinct variables");
  }
  require(statement.body->store == &game.terms(), "a statement is about another game");
  require_scope({&statement.body, 1}, scope, "a statement is not closed");
  if (lemma.measure) {
    require_scope({&lemma.measure, 1}, scope, "a measure is not over the lemma's own variables");
  }

  Query query{.facts = {~statement.body}, .defined = {}};
  for (std::size_t number = 0; number < lemma.steps.size(); ++number) {
    const Step& step = lemma.steps[number];
    require_scope(step.args, scope, "a step uses a variable or witness that is not in scope");
    const Term witness = witness_of(game, step, number);
    if (witness) scope.insert(witness);
    if (step.kind == Kind::Unfold) {
      query.facts.push_back(unfold_fact(game, player_of(step), step.args, witness));
    } else if (step.kind == Kind::Try) {
      query.facts.push_back(try_fact(game, player_of(step), step.args));
    } else if (step.kind == Kind::Induct) {
      query.facts.push_back(induct_fact(game.terms(), lemma, step.args));
    } else if (step.kind == Kind::Use) {
      require(step.index < earlier.size() && earlier[step.index] != nullptr,
              "`use` does not name an earlier lemma");
      const Formula& used = *earlier[step.index];
      query.facts.push_back(game.terms().substitute(used.body, used.variables, step.args));
    } else if (step.kind == Kind::Solved) {
      query.facts.push_back(aim_of(step).term(game, step.args));
    } else if (step.kind == Kind::Define) {
      query.defined.insert(query.defined.end(), step.args.begin(), step.args.end());
    } else {
      query.facts.push_back(connectivity_fact(graph_of(game, step), step, witness));
    }
  }
  add_congruence(game, query);
  return query;
}

//   the facts of the steps, and not S, have a refutation
//   ----------------------------------------------------
//                 S, for all its variables
Theorem Calculus::prove(const Game& game, const Lemma& lemma, std::span<const Theorem> earlier,
                        const Refutation& refutation) {
  std::vector<const Formula*> formulas;
  for (const Theorem& theorem : earlier) formulas.push_back(theorem.as<Formula>());
  const Query query = obligation(game, lemma, formulas);

  Bases rests_on;
  for (const Step& step : lemma.steps) {
    if (step.kind == Kind::Use) earlier[step.index].cite<Formula>(game, rests_on);
    if (step.kind == Kind::Solved) cite_solved(game, step, earlier, rests_on);
    if (const std::optional<Basis> basis = basis_of(step.kind)) rests_on.insert(*basis);
  }
  if (std::ranges::any_of(lemma.steps, unfolds_win)) {
    cite_formula(earlier, game, well_formed(game), rests_on,
                 "Win is unfolded before the game is proved well formed");
  }
  check_refutation(encode(query).cnf, refutation);
  return {game, lemma.statement, rests_on};
}

//   Win(X, p)    valid(p)
//   ---------------------
//    X forces a win from p
Theorem Calculus::ground(const Theorem& win) {
  const Game& game = win.game();
  Bases rests_on;
  const Term atom = win.cite<Formula>(game, rests_on).body;
  require(atom->op == Op::Win, "the theorem does not say that a player wins");
  Position position;
  for (const Term field : atom->args) position.append(evaluate(field, {}, {}));
  require(game.holds(game.rules().valid, position), "the theorem is about an invalid position");
  // Win follows only from Unfold, Try or Solved, so no ending has two winners.
  auto positions = std::make_shared<PositionSet>(game.position_width());
  positions->insert(position.words());
  return {game, Forces{static_cast<Player>(atom->index), Objective{}, positions}, rests_on};
}

}  // namespace winproof
