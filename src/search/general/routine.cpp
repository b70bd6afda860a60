#include "search/general/routine.hpp"

#include "search/compiled/simplify.hpp"

namespace winproof::general {

Routine::Routine(const compiled::RowTerms& row)
    : move_width_(row.move->width),
      row_words_(row.row_words()),
      rows_(row_words_ * (1 + compiled::slack)) {
  LaneBuilder builder;
  Wires inputs = builder.declare(row.fields);
  position_width_ = inputs.size();
  append(inputs, builder.declare({&row.move, 1}));
  Wires outputs;
  for (const std::vector<Term>& group : row.groups) {
    append(outputs, builder.wires(group));
    pad_to_words(outputs);
  }
  lanes_ = LaneProgram(builder.circuit, inputs, outputs);
  const auto simplified = [row](Terms& store) {
    compiled::Simplifier simplify(store);
    compiled::RowTerms copy{simplify(row.fields), simplify(row.move), {}};
    for (const std::vector<Term>& group : row.groups) copy.groups.push_back(simplify(group));
    return copy;
  };
  code_ = {simplified, lanes_.gate_count()};
}

std::span<const Word> Routine::operator()(std::span<const Word> position, Move move) {
  if (const compiled::RowFunction function = code_.function()) {
    const std::array<Move, 1 + compiled::slack> moves{move};
    function(position.data(), moves.data(), 1, rows_.data());
  } else {
    lanes_.broadcast(position, position_width_);
    for (std::size_t bit = 0; bit < move_width_; ++bit) {
      lanes_.set_input(position_width_ + bit, (Word{move} >> bit) & 1U);
    }
    lanes_.run();
    lanes_.write_rows(1, rows_, row_words_);
    code_.interpreted(1);
  }
  return std::span(rows_).first(row_words_);
}

}  // namespace winproof::general
