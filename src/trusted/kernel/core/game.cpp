#include "trusted/kernel/core/game.hpp"

#include <utility>

#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

void check_rule(Term rule, std::size_t width, const TermSet& variables) {
  require(rule && rule->width == width, "a rule is missing or has the wrong sort");
  for (const Term part : subterms(rule)) {
    require(part->op != Op::Win, "a rule mentions Win");
    require(!part->is_free() || variables.contains(part), "a rule uses a variable it cannot see");
  }
}

}  // namespace

Game::Game(GameRules rules) : rules_(std::move(rules)) {
  GameRules& r = rules_;
  TermSet variables;
  const auto declare = [&](Term variable) {
    require(variable && variable->op == Op::Variable && variables.insert(variable).second,
            "the fields and the move must be distinct variables");
  };
  std::size_t width = 0;
  for (const Term field : r.fields) {
    declare(field);
    width += field->width;
  }
  Limit{"bits in a position", 1U << 20U}.check(width);
  require(width > 0 && r.start.width() == width, "the start does not fit the fields");
  for (const Term rule : {r.valid, r.first_to_move, r.over, r.won[0], r.won[1]}) {
    check_rule(rule, 1, variables);
  }
  if (r.score[0] || r.score[1]) {
    require(r.score[0] && r.score[0]->width <= 16, "a score is missing or too wide");
    for (const Term score : r.score) check_rule(score, r.score[0]->width, variables);
  }
  if (r.rank) {
    check_rule(r.rank, r.rank->width, variables);
    check_rule(r.some_move, r.move ? r.move->width : 0, variables);
  }
  declare(r.move);
  check_rule(r.legal, 1, variables);
  require(r.next.size() == r.fields.size(), "`next` must give every field");
  for (std::size_t i = 0; i < r.next.size(); ++i) {
    check_rule(r.next[i], r.fields[i]->width, variables);
  }
  if (r.move_count) {
    require(*r.move_count > 0 && r.move->width <= 32, "the moves cannot be counted");
    r.legal = ~less(terms().number(r.move->width, *r.move_count - 1), r.move) & r.legal;
  }
}

Move Game::move_count() const {
  const Move count = rules_.move_count.value_or(~Move{0});
  limits::moves.check(count);
  return count;
}

Term Game::at(Term rule, Fields p, Term move) const {
  std::vector<Term> variables = rules_.fields;
  std::vector<Term> values(p.begin(), p.end());
  if (move) {
    variables.push_back(rules_.move);
    values.push_back(move);
  }
  return terms().substitute(rule, variables, values);
}

std::vector<Term> Game::next(Fields p, Term move) const {
  std::vector<Term> after;
  after.reserve(rules_.next.size());
  for (const Term field : rules_.next) after.push_back(at(field, p, move));
  return after;
}

Term Game::to_move(Player player) const {
  return player == Player::First ? rules_.first_to_move : ~rules_.first_to_move;
}

Term Game::win(Player player, Fields p) const {
  return terms().make(
      {.op = Op::Win, .width = 1, .args = {p.begin(), p.end()}, .index = index_of(player)});
}

std::vector<Term> Game::constants(const Position& p) const {
  std::vector<Term> fields;
  for (Bits& value : split(p)) fields.push_back(terms().constant(std::move(value)));
  return fields;
}

std::vector<Bits> Game::split(const Position& p) const {
  require(p.width() == position_width(), "a position has the wrong width");
  std::vector<Bits> values;
  std::size_t low = 0;
  for (const Term field : rules_.fields) {
    values.push_back(p.slice(low, field->width));
    low += field->width;
  }
  return values;
}

Bits Game::value(Term rule, const Position& p, Move move) const {
  std::vector<Term> variables = rules_.fields;
  std::vector<Bits> values = split(p);
  variables.push_back(rules_.move);
  values.push_back(Bits::of(rules_.move->width, move));
  return evaluate(rule, variables, values);
}

Player Game::mover(const Position& p) const {
  return holds(rules_.first_to_move, p) ? Player::First : Player::Second;
}

std::vector<Move> Game::legal_moves(const Position& p) const {
  std::vector<Move> moves;
  if (holds(rules_.over, p)) return moves;
  for (Move move = 0; move < move_count(); ++move) {
    if (holds(rules_.legal, p, move)) moves.push_back(move);
  }
  return moves;
}

Position Game::play(const Position& p, Move move) const {
  Position after;
  for (const Term field : rules_.next) after.append(value(field, p, move));
  return after;
}

}  // namespace winproof
