#include "trusted/games/rules_file/game_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "trusted/language/rules_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {

GameFileRuleset::GameFileRuleset(GameSource source, std::string_view text, const std::string& file,
                                 Parameters parameters)
    : Ruleset(std::move(source)), forms_(read_sexprs(text, file)), given_(std::move(parameters)) {
  GameRules rules;
  rules.terms = terms_;
  read_rules(forms_, file, scope_, inner_, rules,
             [&](const Sexpr& form, Scope&) { return read_form(form, rules); });
  for (const auto& [name, value] : given_) {
    if (parameters_.contains(name)) continue;
    throw BadInput(fmt::format("--set: {} has no parameter {}", printable(file), in_quotes(name)));
  }
  set_rules(std::move(rules));
  // A mistake in these forms should show now, and not after a long search.
  const Position& start = game().rules().start;
  for (const Sexpr* form : {move_name_, picture_}) {
    if (form != nullptr) texts(*form, start, 0);
  }
}

bool GameFileRuleset::read_form(const Sexpr& form, const GameRules& rules) {
  const std::string head = form.head();
  if (head == "parameter") {
    form.expect_items(3, 3, "(parameter NAME DEFAULT)");
    const std::string& name = form.items[1].word();
    const Integer usual = as_integer(scope_.value(form.items[2]));
    scope_.define(name, {parameters_[name] = given_.contains(name) ? given_.at(name) : usual});
  } else if (head == "players") {
    form.expect_items(3, 3, "(players FIRST SECOND)");
    players_ = {form.items[1].text, form.items[2].text};
    if (!std::ranges::all_of(players_, is_plain_name))
      form.fail("a player's name must be one word");
  } else if (head == "named-start") {
    form.expect_items(3, any_number, "(named-start NAME VALUE ...)");
    const Position position =
        constant_position(rules, inner_.values(std::span(form.items).subspan(2)));
    if (!starts_.emplace(lower_case(form.items[1].word()), position).second) {
      form.fail("there is already a start of this name");
    }
  } else if (head == "order") {
    form.expect_items(2, 2, "(order TERM)");
    if (order_) form.fail("(order ...) is given twice");
    order_ = order_term(inner_, form.items[1]);
  } else if (head == "move-name" || head == "picture") {
    form.expect_items(2, any_number, "(" + head + " TEXT ...)");
    (head == "picture" ? picture_ : move_name_) = &form;
  } else {
    return false;
  }
  return true;
}

// These forms are expanded anew for each position, where (value TERM) is an integer.
std::vector<std::string> GameFileRuleset::texts(const Sexpr& form, const Position& position,
                                                Move move) const {
  Scope scope(&inner_);
  scope.restart_effort();
  scope.define_function("value", [&](const Values& values) -> Values {
    expect_count(values, 1);
    const Term term = as_term(*terms_, values[0]);
    if (term->width > 63) throw BadExpression("`value` takes a term of at most 63 bits");
    return {static_cast<Integer>(game().value(term, position, move).low_word())};
  });
  std::vector<std::string> lines;
  for (const Value& value : scope.values(std::span(form.items).subspan(1))) {
    const auto* text = std::get_if<std::string>(&value);
    lines.push_back(text != nullptr ? printable(*text) : located(form, [&] {
      return std::to_string(as_integer(value));
    }));
  }
  return lines;
}

std::string GameFileRuleset::title() const {
  std::string text =
      fmt::format("a game from a rules file, with {}-bit positions", game().position_width());
  for (const auto& [name, value] : parameters_) text += fmt::format(", {}={}", name, value);
  return text;
}

// The file's names could be the wrong way round, so the role is always given too.
std::string GameFileRuleset::player_name(Player player) const {
  const std::string& name = players_[index_of(player)];
  return Ruleset::player_name(player) + (name.empty() ? "" : " (" + name + ")");
}

std::string GameFileRuleset::move_name(const Position& position, Move move) const {
  if (move_name_ == nullptr) return Ruleset::move_name(position, move);
  std::string name = fmt::format("{}", fmt::join(texts(*move_name_, position, move), ""));
  if (name.empty() || name.find_first_of(" ,;") != std::string::npos) {
    move_name_->fail("a move's name must be one word without commas, not " + in_quotes(name));
  }
  return name;
}

std::string GameFileRuleset::draw(const Position& position) const {
  if (picture_ == nullptr) return {};
  return fmt::format("{}\n", fmt::join(texts(*picture_, position, 0), "\n"));
}

std::string GameFileRuleset::legend() const {
  std::vector<std::string> names;
  for (const Term field : game().rules().fields) names.push_back(field->name);
  return fmt::format("A position is ({}).", fmt::join(names, ", "));
}

Position GameFileRuleset::set_up(Options& options) const {
  if (std::optional<std::string> fields = take_option(options, "fields")) {
    std::ranges::replace(*fields, ',', ' ');
    const std::vector<Sexpr> list = read_sexprs("(list " + *fields + ")", "--fields");
    return located(list.at(0),
                   [&] { return constant_position(game().rules(), scope_.values(list)); });
  }
  const std::optional<std::string> name = take_option(options, "start");
  if (!name) return game().rules().start;
  if (const auto found = starts_.find(lower_case(*name)); found != starts_.end())
    return found->second;
  std::string names;
  for (const auto& start : starts_) names += " " + start.first;
  throw BadInput(fmt::format("--start {}: the rules name {}", in_quotes(*name),
                             names.empty() ? "no start" : "only" + printable(names)));
}

}  // namespace winproof
