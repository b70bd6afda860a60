#include "play/text_form.hpp"

#include <utility>

namespace winproof::play {
namespace {

// `(text EXPRESSION ...)`, at the place of `like`.
Sexpr text_call(const Sexpr& like, std::vector<Sexpr> arguments) {
  arguments.insert(arguments.begin(), Sexpr{Sexpr::Kind::Word, "text", {}, like.file, like.line});
  return {Sexpr::Kind::List, "", std::move(arguments), like.file, like.line};
}

}  // namespace

TextForm::TextForm(const Game& game, const Scope& scope, const Sexpr& form) : game_(game) {
  std::vector<Term> variables = game.rules().fields;
  variables.push_back(game.rules().move);
  for (const Term variable : variables) {
    Wires wires(variable->width);
    for (Wire& wire : wires) wire = circuit_.input();
    blaster_.bind(variable, wires);
  }
  Scope& top = scopes_.emplace_back(&scope);
  top.define_function("value", [this](const Values& given) -> Values { return {answer(given)}; });
  top.restart_effort();
  for (const Sexpr& item : std::span(form.items).subspan(1)) split(item, top, false);
}

// A scope for each round of a `for`, or the one of a `let`. Nothing if they depend on the position.
std::optional<std::vector<const Scope*>> TextForm::rounds_of(const Sexpr& binder,
                                                             const Scope& scope) {
  std::vector<const Scope*> rounds;
  const std::vector<Sexpr>& bindings = binder.items[1].list();
  // A loop's variable has its value under its own name, and a `let` gives an expression.
  const auto keep = [&](const Scope& source, std::size_t item) {
    Scope& kept = scopes_.emplace_back(&scope);
    for (const Sexpr& binding : bindings) {
      kept.define(binding.items.at(0).word(), source.values(binding.items.at(item)));
    }
    rounds.push_back(&kept);
  };
  try {
    if (binder.head() == "let") {
      keep(scope, 1);
    } else {
      scope.loop(bindings, [&](const Scope& round) { keep(round, 0); });
    }
  } catch (const std::exception&) {
    return std::nullopt;  // a real mistake shows again when the whole is expanded
  }
  return rounds;
}

void TextForm::split(const Sexpr& expression, const Scope& scope, bool inside_text) {
  const std::string head = expression.head();
  const auto split_from = [&](std::size_t first, const Scope& inner, bool inside) {
    for (const Sexpr& item : std::span(expression.items).subspan(first)) split(item, inner, inside);
  };
  if (head == "text") {
    const Sexpr empty{Sexpr::Kind::String, "", {}, expression.file, expression.line};
    if (!inside_text) parts_.push_back({empty, &scope, false});
    return split_from(1, scope, true);
  }
  if ((head == "for" || head == "let") && expression.items.size() >= 3) {
    if (const auto rounds = rounds_of(expression, scope)) {
      for (const Scope* round : *rounds) split_from(2, *round, inside_text);
      return;
    }
  }
  parts_.push_back(
      {inside_text ? text_call(expression, {expression}) : expression, &scope, inside_text});
}

Integer TextForm::value_of(const Cone& cone) {
  const auto read = [&](Wire wire) {
    return (gate_values_[gate_of(wire)] != 0) != is_negated(wire);
  };
  const std::size_t width = game_.position_width();
  for (const std::uint32_t number : cone.gates) {
    const Gate& gate = circuit_.gates()[number];
    const std::size_t input = number - 1;
    bool value = false;
    if (gate.kind == Gate::Kind::Input) {
      value = input < width ? test_bit(position_, input) : ((move_ >> (input - width)) & 1U) != 0;
    } else if (gate.kind == Gate::Kind::And) {
      value = read(gate.left) && read(gate.right);
    } else {
      value = read(gate.left) != read(gate.right);
    }
    gate_values_[number] = value ? 1 : 0;
  }
  Integer value = 0;
  for (std::size_t i = 0; i < cone.wires.size(); ++i) value |= Integer{read(cone.wires[i])} << i;
  return value;
}

Integer TextForm::answer(const Values& arguments) {
  if (growing_ == nullptr) throw BadExpression("this depends on the position");
  expect_count(arguments, 1);
  const Term term = as_term(game_.terms(), arguments[0]);
  if (term->width > 63) throw BadExpression("`value` takes a term of at most 63 bits");
  if (!cones_.contains(term)) {
    const Wires& wires = blaster_.blast(term);
    cones_.emplace(term, Cone{circuit_.cone(wires), wires});
    gate_values_.resize(circuit_.gates().size());
  }
  growing_->asks = &cones_.at(term);
  const Integer value = value_of(*growing_->asks);
  std::unique_ptr<Decision>& next = growing_->answers[value];
  if (!next) next = std::make_unique<Decision>();
  growing_ = next.get();
  return value;
}

const std::vector<std::string>& TextForm::texts_of(Part& part) {
  const Decision* node = &part.tree;
  while (node->asks != nullptr) {
    const auto found = node->answers.find(value_of(*node->asks));
    if (found == node->answers.end()) break;
    node = found->second.get();
  }
  if (node->texts) return *node->texts;

  growing_ = &part.tree;
  part.scope->restart_effort();
  std::vector<std::string> texts;
  for (const Value& value : part.scope->values(part.expression)) {
    const auto* text = std::get_if<std::string>(&value);
    texts.push_back(text != nullptr ? *text : located(part.expression, [&] {
      return std::to_string(as_integer(value));
    }));
  }
  return growing_->texts.emplace(std::move(texts));
}

std::vector<std::string> TextForm::texts(std::span<const Word> position, Move move) {
  position_ = position;
  move_ = move;
  std::vector<std::string> all;
  for (Part& part : parts_) {
    const std::vector<std::string>& own = texts_of(part);
    if (part.continues) {
      all.back() += own.at(0);
    } else {
      all.insert(all.end(), own.begin(), own.end());
    }
  }
  return all;
}

}  // namespace winproof::play
