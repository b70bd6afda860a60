#include "search/general/expander.hpp"

#include <algorithm>

#include "search/compiled/simplify.hpp"
#include "trusted/kernel/core/limits.hpp"

namespace winproof::general {
namespace {

// `legal` with each move in turn for the wires of `move`, and the constants folded.
Wires legal_for_each_move(Circuit& circuit, Wire legal, const Wires& move, Move move_count) {
  Wires image(circuit.gates().size());
  std::vector<bool> moving(image.size());
  for (const Wire bit : move) moving[gate_of(bit)] = true;
  std::vector<std::pair<std::uint32_t, Gate>> copied;
  for (const std::uint32_t number : circuit.cone({legal})) {
    const Gate gate = circuit.gates()[number];
    image[number] = Wire{2 * number};
    if (!moving[gate_of(gate.left)] && !moving[gate_of(gate.right)]) continue;
    moving[number] = true;
    copied.emplace_back(number, gate);
  }
  const auto image_of = [&](Wire wire) {
    return is_negated(wire) ? !image[gate_of(wire)] : image[gate_of(wire)];
  };
  Wires each;
  for (Word value = 0; value < move_count; ++value) {
    for (std::size_t bit = 0; bit < move.size(); ++bit) {
      image[gate_of(move[bit])] = ((value >> bit) & 1U) != 0 ? Wire::True : Wire::False;
    }
    for (const auto& [number, gate] : copied) {
      const Wire left = image_of(gate.left);
      const Wire right = image_of(gate.right);
      image[number] =
          gate.kind == Gate::Kind::And ? circuit.both(left, right) : circuit.differ(left, right);
    }
    each.push_back(image_of(legal));
  }
  return each;
}

std::vector<Term> status_terms(const GameRules& rules) {
  std::vector<Term> facts{rules.valid, rules.over, rules.first_to_move, rules.won[0], rules.won[1]};
  if (rules.score[0]) facts.insert(facts.end(), rules.score.begin(), rules.score.end());
  return facts;
}

// Rules that work bit by bit, as GDL's do, are best left to the lanes, which do 64 moves at once.
bool suits_words(const SearchRules& rules) {
  constexpr std::size_t most_terms_in_legal = 500'000;  // over all moves
  std::vector<Term> roots = status_terms(rules);
  roots.insert(roots.end(), rules.next.begin(), rules.next.end());
  std::size_t on_bits = 0;
  std::size_t on_words = 0;
  for (const Term term : subterms(roots)) {
    if (term->args.empty() || term->op == Op::Concat || term->op == Op::Extract) continue;
    ++(term->args.back()->width == 1 ? on_bits : on_words);
  }
  return on_bits < 200 + 8 * on_words &&
         subterms(rules.legal).size() * rules.move_count.value() < most_terms_in_legal;
}

// The row of the position itself, or of its child.
std::optional<compiled::RowTerms> row_terms(const SearchRules& rules, bool child, Terms& store) {
  if (!suits_words(rules)) return std::nullopt;
  compiled::Simplifier here(store);
  compiled::RowTerms row{here(rules.fields), here(rules.move), {}};
  const std::vector<Term> position = child ? here(rules.next) : row.fields;
  row.groups.push_back(position);
  if (rules.order) row.groups.push_back({child ? here(rules.order) : store.boolean(false)});
  compiled::Simplifier there(store);
  there.replace(rules.fields, position);
  std::vector<Term>& facts = row.groups.emplace_back(there(status_terms(rules)));
  for (Move move = 0; move < rules.move_count; ++move) {
    compiled::Simplifier fixed(store);
    fixed.replace(rules.fields, position);
    fixed.replace(rules.move, store.number(rules.move->width, move));
    facts.push_back(fixed(rules.legal));
  }
  return row;
}

}  // namespace

Expander::Expander(const SearchRules& rules)
    : position_width_(rules.start.width()),
      position_words_(words_for(position_width_)),
      facts_at_(position_words_ + (rules.order ? 1 : 0)),
      move_width_(rules.move->width),
      score_width_(rules.score[0] ? rules.score[0]->width : 0) {
  const Move move_count = rules.move_count.value_or(~Move{0});
  limits::moves.check(move_count);
  row_words_ = facts_at_ + words_for(first_move_bit() + move_count);
  LaneBuilder builder;
  Wires inputs = builder.declare(rules.fields);
  const Wires move = builder.declare({&rules.move, 1});

  Wires facts = builder.wires(status_terms(rules));
  const Wire legal = builder.wires({&rules.legal, 1})[0];
  append(facts, legal_for_each_move(builder.circuit, legal, move, move_count));
  inspect_ = LaneProgram(builder.circuit, inputs, facts);

  Wires next = builder.wires(rules.next);
  pad_to_words(next);
  if (rules.order) append(next, builder.wires({&rules.order, 1}));
  append(inputs, move);
  next_ = LaneProgram(builder.circuit, inputs, next);

  expand_code_ = {[rules](Terms& store) { return row_terms(rules, true, store); }, gate_count()};
  describe_code_ = {[rules](Terms& store) { return row_terms(rules, false, store); },
                    inspect_.gate_count()};
}

void Expander::describe(Row position, std::span<Word> row) {
  if (const compiled::RowFunction function = describe_code_.function()) {
    const Move none = 0;
    return function(position.data(), &none, 1, row.data());
  }
  std::ranges::copy(position, row.begin());
  inspect_.broadcast(position, position_width_);
  inspect_.run();
  inspect_.write_rows(1, row.subspan(facts_at_), row_words_);
  describe_code_.interpreted(1);
}

void Expander::interpret(Row parent, std::span<const Move> moves, std::span<Word> rows) {
  next_.broadcast(parent, position_width_);
  for (std::size_t first = 0; first < moves.size(); first += 64) {
    const std::size_t lanes = std::min<std::size_t>(moves.size() - first, 64);
    for (std::size_t bit = 0; bit < move_width_; ++bit) {
      Word set = 0;
      for (std::size_t lane = 0; lane < lanes; ++lane) {
        set |= Word{(moves[first + lane] >> bit) & 1U} << lane;
      }
      next_.set_input(position_width_ + bit, set);
    }
    next_.run();
    for (std::size_t bit = 0; bit < position_width_; ++bit) {
      inspect_.set_input(bit, next_.output(bit));
    }
    inspect_.run();
    next_.write_rows(lanes, rows.subspan(first * row_words_), row_words_);
    inspect_.write_rows(lanes, rows.subspan(first * row_words_ + facts_at_), row_words_);
  }
  expand_code_.interpreted(moves.size());
}

}  // namespace winproof::general
