#include "trusted/language/scope.hpp"

#include <algorithm>
#include <utility>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/operators.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr Limit expansion_steps{"steps in expanding loops and definitions", 1U << 22U};
constexpr Limit expansion_depth{"nested calls and loops", 1000};

struct Descent {
  explicit Descent(std::uint64_t& counter) : depth(counter) {
    expansion_depth.check(depth + 1);
    ++depth;
  }
  Descent(const Descent&) = delete;
  Descent& operator=(const Descent&) = delete;
  ~Descent() { --depth; }
  std::uint64_t& depth;
};

// Arguments have been made to conform, so each is an integer or a term.
struct ArgumentsHash {
  std::size_t operator()(const Values& values) const {
    std::size_t hash = 0;
    for (const Value& value : values) {
      const auto* term = std::get_if<Term>(&value);
      hash = hash * 1000003 +
             (term != nullptr ? Term::Hash()(*term) : static_cast<std::size_t>(as_integer(value)));
    }
    return hash;
  }
};

// #b0101 or #x5
Bits digits_value(const std::string& literal) {
  const std::string text = lower_case(literal);
  const std::size_t step = text.starts_with("#x") ? 4 : 1;
  const std::string_view alphabet = step == 4 ? "0123456789abcdef" : "01";
  if (text.size() < 3 || (text[1] != 'b' && text[1] != 'x') ||
      text.find_first_not_of(alphabet, 2) != std::string::npos) {
    throw BadExpression(in_quotes(literal) + " is not a binary or hexadecimal literal");
  }
  limits::width.check(step * (text.size() - 2));
  Bits value;
  for (std::size_t i = text.size(); i-- > 2;) value.append(Bits::of(step, alphabet.find(text[i])));
  return value;
}

bool is_keyword(const std::string& name) {
  for (const char* keyword : {"ite", "let", "for", "fold", "list", "when", "_", "true", "false"}) {
    if (name == keyword) return true;
  }
  return operators().contains(name);
}

}  // namespace

bool is_plain_name(std::string_view name) {
  const std::string lower = lower_case(name);
  return !name.empty() && name.size() <= 40 && lower[0] >= 'a' && lower[0] <= 'z' &&
         lower.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-.'") == std::string::npos;
}

Term order_term(const Scope& scope, const Sexpr& expression) {
  const Term order = as_term(scope.terms(), scope.value(expression));
  if (order->width > 48) expression.fail("an order has at most 48 bits");
  const auto is_win = [](Term part) { return part->op == Op::Win; };
  if (std::ranges::any_of(subterms(order), is_win)) expression.fail("an order cannot use `win`");
  return order;
}

Scope::Scope(Terms& terms) : terms_(terms), shared_(std::make_shared<Shared>()) {
  names_.emplace("true", Values{terms.boolean(true)});
  names_.emplace("false", Values{terms.boolean(false)});
  define_sort("Bool", {{1}});
  define_sort("Int", {{0}});
}

Scope::Scope(const Scope* parent)
    : terms_(parent->terms_), parent_(parent), shared_(parent->shared_) {
  if (parent->protection_ == Protection::ValuesThroughout) {
    protect(*parent->protected_, Protection::ValuesThroughout);
  }
}

bool Scope::is_protected(const std::string& name) const {
  if (protection_ == Protection::None) return false;
  // The checker prints `win` as `Win`.
  if (protection_ == Protection::AllNamesHere)
    return protected_->find(name == "Win" ? "win" : name) != nullptr;
  const auto found = protected_->names_.find(name);
  return found != protected_->names_.end() && std::holds_alternative<Values>(found->second);
}

void Scope::add(const std::string& name, Meaning meaning) {
  if (!is_plain_name(name))
    throw BadExpression(in_quotes(name) + " cannot be a name, which must be plain ASCII");
  if (is_protected(name)) {
    throw BadExpression(in_quotes(name) +
                        " is one of the game's own words, and cannot be redefined");
  }
  if (is_keyword(lower_case(name)) || !names_.emplace(name, std::move(meaning)).second) {
    throw BadExpression(in_quotes(name) + " is already defined");
  }
}

void Scope::define(const std::string& name, Values values) { add(name, std::move(values)); }
void Scope::define_sort(const std::string& name, Sort sort) { add(name, std::move(sort)); }
void Scope::define_function(const std::string& name, Function function) {
  add(name, std::move(function));
}

void Scope::define(const std::string& name, const Sort& sort, const Values& values) {
  define(name, values);
  for (std::size_t i = 0; i < sort.field_names.size(); ++i) {
    define(name + "." + sort.field_names[i], {values[i]});
  }
}

const Scope::Meaning* Scope::find(const std::string& name) const {
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent_) {
    if (const auto found = scope->names_.find(name); found != scope->names_.end()) {
      return &found->second;
    }
  }
  return nullptr;
}

void Scope::unknown(const std::string& name) const {
  std::vector<std::string> known;
  for (const Scope* scope = this; scope != nullptr; scope = scope->parent_) {
    for (const auto& entry : scope->names_) known.push_back(entry.first);
  }
  for (const auto& entry : operators()) known.push_back(entry.first);
  std::ranges::sort(known);
  if (name == "Cells" || name == "connected") {
    throw BadExpression(in_quotes(name) + " is not defined for this game: the script is for " +
                        "connection boards, such as hex and bridgit. `determinacy` is a shipped "
                        "proof that serves any game with a rank");
  }
  throw BadExpression(in_quotes(name) + " is not defined for this game" + suggestion(name, known));
}

bool Scope::read_definition(const Sexpr& form) {
  const std::string head = form.head();
  return located(form, [&] {
    if (head == "define") {
      form.expect_items(3, 3, "(define NAME EXPRESSION)");
      define(form.items[1].word(), values(form.items[2]));
    } else if (head == "define-sort") {
      form.expect_items(3, 4, "(define-sort NAME () SORT)");
      define_sort(form.items[1].word(), sort(form.items.back()));
    } else if (head == "define-fun") {
      read_function(form);
    } else {
      return false;
    }
    return true;
  });
}

void Scope::read_function(const Sexpr& form) {
  form.expect_items(5, 5, "(define-fun NAME ((PARAMETER SORT) ...) SORT BODY)");
  std::vector<std::pair<std::string, Sort>> parameters;
  Sort all;
  for (const Sexpr& parameter : form.items[2].list()) {
    parameter.expect_items(2, 2, "(PARAMETER SORT)");
    const Sort own = sort(parameter.items[1]);
    parameters.emplace_back(parameter.items[0].word(), own);
    all.widths.insert(all.widths.end(), own.widths.begin(), own.widths.end());
  }
  const Sort result = sort(form.items[3]);
  const Sexpr& body = form.items[4];
  if (parameters.empty())
    return define(form.items[1].word(), result, conform(values(body), result));

  // Remembering results keeps a recursive definition as small as its table.
  const auto known = std::make_shared<std::unordered_map<Values, Values, ArgumentsHash>>();
  define_function(form.items[1].word(), [=, this, &body](const Values& given) {
    const Values arguments = conform(given, all);
    if (const auto found = known->find(arguments); found != known->end()) return found->second;
    Scope inner(this);
    auto next = arguments.begin();
    for (const auto& [name, own] : parameters) {
      inner.define(name, own, {next, next + std::ssize(own.widths)});
      next += std::ssize(own.widths);
    }
    const Values results = located(body, [&] { return conform(inner.values(body), result); });
    return known->emplace(arguments, results).first->second;
  });
}

Values Scope::conform(const Values& values, const Sort& sort) const {
  expect_count(values, sort.widths.size());
  Values result;
  for (std::size_t i = 0; i < values.size(); ++i) {
    const std::size_t width = sort.widths[i];
    if (width == 0) {
      result.emplace_back(as_integer(values[i]));
    } else {
      result.emplace_back(as_term(terms_, values[i], width));
    }
  }
  return result;
}

std::vector<Term> Scope::declare(const Sexpr& declaration) {
  declaration.expect_items(2, 2, "(NAME SORT)");
  const std::string& name = declaration.items[0].word();
  const Sort own = sort(declaration.items[1]);
  std::vector<Term> variables;
  for (std::size_t i = 0; i < own.widths.size(); ++i) {
    if (own.widths[i] == 0) declaration.fail("a variable cannot be an Int; use (_ BitVec WIDTH)");
    const std::string part = own.field_names.empty() ? name : name + "." + own.field_names[i];
    variables.push_back(terms_.variable(part, own.widths[i]));
  }
  located(declaration, [&] { define(name, own, {variables.begin(), variables.end()}); });
  return variables;
}

Sort Scope::sort(const Sexpr& expression) const {
  return located(expression, [&]() -> Sort {
    if (expression.is_list()) {
      expression.expect_items(3, 3, "(_ BitVec WIDTH)");
      if (expression.head() != "_" || lower_case(expression.items[1].word()) != "bitvec") {
        expression.fail("expected (_ BitVec WIDTH)");
      }
      return {{as_width(value(expression.items[2]))}};
    }
    const Meaning* meaning = find(expression.word());
    if (meaning == nullptr) unknown(expression.text);
    if (const auto* found = std::get_if<Sort>(meaning)) return *found;
    throw BadExpression(in_quotes(expression.text) + " is not a sort");
  });
}

Values Scope::values(const Sexpr& expression) const {
  const Descent descent(shared_->depth);
  Values result = located(expression, [&]() -> Values {
    if (expression.kind == Sexpr::Kind::String) return {expression.text};
    return expression.is_list() ? call(expression) : word(expression.text);
  });
  for (const Value& part : result) {
    const auto* text = std::get_if<std::string>(&part);
    shared_->steps += 1 + (text != nullptr ? text->size() / 16 : 0);
  }
  expansion_steps.check(++shared_->steps);
  return result;
}

Values Scope::values(std::span<const Sexpr> expressions) const {
  Values all;
  for (const Sexpr& expression : expressions) {
    for (Value& part : values(expression)) all.push_back(std::move(part));
  }
  return all;
}

Values Scope::player_first(std::span<const Sexpr> expressions) const {
  const bool named = !expressions.empty() && expressions[0].kind == Sexpr::Kind::Word &&
                     shared_->players.contains(expressions[0].text) &&
                     find(expressions[0].text) == nullptr;
  Values all = values(expressions.subspan(named ? 1 : 0));
  if (named) all.insert(all.begin(), shared_->players.at(expressions[0].text));
  return all;
}

Value Scope::value(const Sexpr& expression) const {
  Values all = values(expression);
  located(expression, [&] { expect_count(all, 1); });
  return std::move(all[0]);
}

Term Scope::term(const Sexpr& expression, std::size_t width) const {
  return located(expression, [&] { return as_term(terms_, value(expression), width); });
}

Values Scope::word(const std::string& text) const {
  if (text[0] == '#') return {terms_.constant(digits_value(text))};
  const bool negative = text[0] == '-';
  if (const auto number = parse_number(std::string_view(text).substr(negative ? 1 : 0))) {
    if (*number >> 63U != 0) throw BadExpression("an integer exceeds 63 bits; write it as #x...");
    return {negative ? -static_cast<Integer>(*number) : static_cast<Integer>(*number)};
  }
  const Meaning* meaning = find(is_keyword(lower_case(text)) ? lower_case(text) : text);
  if (meaning == nullptr) unknown(text);
  if (const auto* found = std::get_if<Values>(meaning)) return *found;
  throw BadExpression(in_quotes(text) + " is a function or a sort, not a value");
}

Values Scope::call(const Sexpr& form) const {
  form.expect_items(1, any_number, "an operator after '('");
  const std::string head = form.head();
  const auto rest = std::span(form.items).subspan(1);
  if (head == "_" || form.items[0].is_list()) return indexed(form);
  if (head == "ite" || head == "when") return conditional(form);
  if (head == "let") return let(form);
  if (head == "fold") return fold(form);
  if (head == "list") return values(rest);
  if (head == "for") {
    form.expect_items(3, any_number, "(for ((NAME FROM BELOW) ...) BODY ...)");
    Values all;
    loop(rest[0].list(), [&](const Scope& round) {
      for (Value& part : round.values(rest.subspan(1))) all.push_back(std::move(part));
    });
    return all;
  }
  if (const auto found = operators().find(head); found != operators().end()) {
    Values arguments;
    for (const Sexpr& argument : rest) {
      for (Value& part : values(argument)) arguments.push_back(std::move(part));
      // A known answer guards what follows, such as an index that would be out of range.
      const bool lazy = (head == "and" || head == "or") && !arguments.empty();
      if (lazy && is_constant(arguments.back(), head == "or")) break;
    }
    return {found->second(terms_, arguments)};
  }
  const Meaning* meaning = find(form.items[0].word());
  if (meaning == nullptr) unknown(form.items[0].text);
  if (const auto* function = std::get_if<Function>(meaning)) {
    return (*function)(head == "win" || head == "won" ? player_first(rest) : values(rest));
  }
  throw BadExpression(in_quotes(form.items[0].text) + " is not a function");
}

Values Scope::indexed(const Sexpr& form) const {
  const Sexpr& name = form.items[0].is_list() ? form.items[0] : form;
  name.expect_items(3, 4, "(_ bvVALUE WIDTH), (_ extract HIGH LOW) or (_ zero_extend BITS)");
  const std::string kind = name.head() == "_" ? lower_case(name.items[1].word()) : "";
  const Values indices = values(std::span(name.items).subspan(2));
  expect_count(indices, kind == "extract" ? 2 : 1);
  if (&name == &form) {
    const auto number = kind.starts_with("bv") ? parse_number(kind.substr(2)) : std::nullopt;
    if (!number) throw BadExpression("expected (_ bvVALUE WIDTH)");
    return {terms_.number(as_width(indices[0]), *number)};
  }
  form.expect_items(2, 2, "one argument");
  const Term term = as_term(terms_, value(form.items[1]));
  if (kind == "zero_extend") {
    return {zero_extend(term, term->width + as_index(indices[0], limits::width.most))};
  }
  if (kind != "extract") throw BadExpression("only extract and zero_extend take indices");
  const std::size_t high = as_index(indices[0], term->width);
  const std::size_t low = as_index(indices[1], high + 1);
  return {extract(term, low, high - low + 1)};
}

Values Scope::conditional(const Sexpr& form) const {
  const bool filter = form.head() == "when";
  form.expect_items(filter ? 3 : 4, filter ? any_number : 4,
                    filter ? "(when TEST BODY ...)" : "(ite TEST THEN ELSE)");
  const Term test = term(form.items[1], 1);
  if (filter) {
    if (test->op != Op::Constant) throw BadExpression("the test of `when` must be a constant");
    return test->value[0] ? values(std::span(form.items).subspan(2)) : Values{};
  }
  if (test->op == Op::Constant) return values(form.items[test->value[0] ? 2 : 3]);
  Values chosen = values(form.items[2]);
  const Values otherwise = values(form.items[3]);
  expect_count(otherwise, chosen.size());
  for (std::size_t i = 0; i < chosen.size(); ++i) {
    chosen[i] = choose_value(terms_, test, chosen[i], otherwise[i]);
  }
  return chosen;
}

Values Scope::let(const Sexpr& form) const {
  form.expect_items(3, 3, "(let ((NAME EXPRESSION) ...) BODY)");
  Scope inner(this);
  for (const Sexpr& binding : form.items[1].list()) {
    binding.expect_items(2, 2, "(NAME EXPRESSION)");
    inner.define(binding.items[0].word(), values(binding.items[1]));
  }
  return inner.values(form.items[2]);
}

Values Scope::fold(const Sexpr& form) const {
  form.expect_items(4, 4, "(fold (NAME INITIAL) ((NAME FROM BELOW) ...) BODY)");
  form.items[1].expect_items(2, 2, "(NAME INITIAL)");
  Values so_far = values(form.items[1].items[1]);
  loop(form.items[2].list(), [&](Scope& round) {
    round.define(form.items[1].items[0].word(), so_far);
    so_far = round.values(form.items[3]);
  });
  return so_far;
}

void Scope::loop(std::span<const Sexpr> ranges, const std::function<void(Scope&)>& body) const {
  const Descent descent(shared_->depth);
  if (ranges.empty()) {
    Scope round(this);
    return body(round);
  }
  const Sexpr& range = ranges[0];
  range.expect_items(2, 3, "(NAME FROM BELOW) or (NAME VALUES)");
  const auto visit = [&](const Value& item) {
    expansion_steps.check(shared_->steps += 2);
    Scope inner(this);
    located(range, [&] { inner.define(range.items[0].word(), {item}); });
    inner.loop(ranges.subspan(1), body);
  };
  if (range.items.size() == 2) {
    for (const Value& item : values(range.items[1])) visit(item);
    return;
  }
  const Integer from = located(range, [&] { return as_integer(value(range.items[1])); });
  const Integer below = located(range, [&] { return as_integer(value(range.items[2])); });
  for (Integer i = from; i < below; ++i) visit(i);
}

}  // namespace winproof
