#include "trusted/games/gdl/gdl_program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "trusted/kernel/core/limits.hpp"
#include "trusted/language/sexpr.hpp"
#include "trusted/text/text.hpp"

namespace winproof::gdl {
namespace {

constexpr Limit rule_literals{"literals in a GDL rule", most_literals};
constexpr Limit rule_variables{"variables in a GDL rule", most_variables};
constexpr Limit program_size{"symbols in GDL rules, once `or` is multiplied out", 1U << 22U};

using Body = std::vector<Literal>;

class Reader {
 public:
  explicit Reader(Program& program) : program_(program) {
    // In the order of Keyword.
    for (const auto& [name, arity] : {std::pair{"role", 1U},
                                      {"init", 1},
                                      {"true", 1},
                                      {"does", 2},
                                      {"next", 1},
                                      {"legal", 2},
                                      {"goal", 2},
                                      {"terminal", 0},
                                      {"distinct", 2}}) {
      symbol(name, arity);
    }
  }

  void read_sentence(const Sexpr& sentence) {
    variables_.clear();
    const bool is_rule = sentence.head() == "<=";
    if (is_rule) sentence.expect_items(2, any_number, "(<= HEAD LITERAL...)");
    const Pattern head = atom(is_rule ? sentence.items[1] : sentence);
    if (head.symbol == True || head.symbol == Does || head.symbol == Distinct) {
      sentence.fail(in_quotes(program_.symbols[head.symbol].name) + " cannot be defined by a rule");
    }
    std::vector<Body> bodies(1);
    for (std::size_t i = 2; is_rule && i < sentence.items.size(); ++i) {
      conjoin(bodies, alternatives(sentence.items[i], true));
    }
    for (Body& body : bodies) {
      program_size.check(size_ += size_of(head));
      Rule rule{head, std::move(body), variables_.size(), sentence.line};
      check_safety(rule);
      if (head.symbol == Role) {
        if (!rule.body.empty()) sentence.fail("a role must be a fact, with no conditions");
        program_.roles.push_back(rule);
      }
      program_.rules.push_back(std::move(rule));
    }
  }

 private:
  Id symbol(const std::string& name, std::size_t arity) {
    const auto [entry, is_new] = symbols_.try_emplace({name, arity}, program_.symbols.size());
    if (is_new) program_.symbols.push_back({name, arity});
    return entry->second;
  }

  Pattern term(const Sexpr& text, std::size_t depth) {
    program_.depth = std::max(program_.depth, depth);
    if (text.is_list()) text.expect_items(1, any_number, "a name after '('");
    const std::string name = lower_case((text.is_list() ? text.items[0] : text).word());
    Pattern pattern;
    if (name.starts_with('?')) {
      if (text.items.size() > 1)
        text.fail("the variable " + in_quotes(name) + " takes no arguments");
      pattern.variable = variables_.try_emplace(name, variables_.size()).first->second;
      rule_variables.check(variables_.size());
      return pattern;
    }
    for (std::size_t i = 1; i < text.items.size(); ++i) {
      pattern.args.push_back(term(text.items[i], depth + 1));
    }
    pattern.symbol = symbol(name, pattern.args.size());
    return pattern;
  }

  Pattern atom(const Sexpr& text) {
    Pattern pattern = term(text, 1);
    if (pattern.variable) text.fail("expected a relation here, not a variable");
    const std::string& name = program_.symbols[pattern.symbol].name;
    if (name == "sees" && pattern.args.size() == 2) {
      text.fail("'sees' is GDL-II, for games with hidden information, which are not supported");
    }
    if (name == "<=" || name == "=>" || name == "not" || name == "or" || name == "and") {
      text.fail("expected a relation here, not " + in_quotes(name));
    }
    for (Id keyword = Role; keyword <= Distinct; ++keyword) {
      const Symbol& known = program_.symbols[keyword];
      if (known.name != name || keyword == pattern.symbol) continue;
      text.fail(fmt::format("'{}' takes {} argument{}, not {}", name, known.arity,
                            known.arity == 1 ? "" : "s", pattern.args.size()));
    }
    return pattern;
  }

  void extend(Body& body, const Body& more) {
    program_size.check(++size_);
    rule_literals.check(body.size() + more.size());
    for (const Literal& literal : more) {
      program_size.check(size_ += size_of(literal.atom));
      body.push_back(literal);
    }
  }

  void conjoin(std::vector<Body>& bodies, const std::vector<Body>& options) {
    std::vector<Body> product;
    for (Body& body : bodies) {
      for (std::size_t i = 0; i < options.size(); ++i) {
        Body& longer = product.emplace_back();
        if (i + 1 < options.size()) extend(longer, body);
        if (i + 1 == options.size()) longer.swap(body);
        extend(longer, options[i]);
      }
    }
    bodies = std::move(product);
  }

  // The formula, or its negation, as a disjunction of conjunctions.
  std::vector<Body> alternatives(const Sexpr& text, bool positive) {
    const std::string head = text.head();
    if (head == "not") {
      text.expect_items(2, 2, "(not LITERAL)");
      return alternatives(text.items[1], !positive);
    }
    if (head != "or" && head != "and") return {{{atom(text), positive}}};
    const bool needs_all = (head == "and") == positive;
    std::vector<Body> bodies(needs_all ? 1 : 0);
    for (std::size_t i = 1; i < text.items.size(); ++i) {
      std::vector<Body> part = alternatives(text.items[i], positive);
      if (needs_all) {
        conjoin(bodies, part);
      } else {
        std::ranges::move(part, std::back_inserter(bodies));
      }
    }
    return bodies;
  }

  void check_safety(const Rule& rule) const {
    std::set<Id> used;
    std::set<Id> bound;
    add_variables(rule.head, used);
    for (const Literal& literal : rule.body) {
      add_variables(literal.atom, literal.binds() ? bound : used);
    }
    for (const Id variable : used) {
      if (bound.contains(variable)) continue;
      const auto named = std::ranges::find(variables_, variable, &Variables::value_type::second);
      fail_at(program_.file, rule.line,
              "unsafe rule: no positive literal binds the variable " + in_quotes(named->first));
    }
  }

  using Variables = std::map<std::string, Id>;

  Program& program_;
  std::map<std::pair<std::string, std::size_t>, Id> symbols_;
  Variables variables_;
  std::size_t size_ = 0;
};

void stratify(Program& program) {
  std::vector<Symbol>& symbols = program.symbols;
  const std::vector<std::vector<Id>> uses = relations_used(program);
  std::size_t stratum = 0;
  for (const std::vector<Id>& component : components(uses)) {
    Dependence dependence = Dependence::Nothing;
    for (const Id relation : component) {
      dependence = std::max(dependence, symbols[relation].dependence);
      for (const Id used : uses[relation])
        dependence = std::max(dependence, symbols[used].dependence);
    }
    for (const Id relation : component) {
      symbols[relation].dependence = dependence;
      symbols[relation].stratum = stratum;
    }
    ++stratum;
  }
}

void check_dependences(const Program& program, const Rule& rule) {
  const Symbol& head = program.symbols[rule.head.symbol];
  const auto fail = [&](const std::string& cause) { fail_at(program.file, rule.line, cause); };
  for (const Literal& literal : rule.body) {
    const Symbol& used = program.symbols[literal.atom.symbol];
    const Id relation = rule.head.symbol;
    if (relation == Init && used.dependence != Dependence::Nothing) {
      fail("'init' must not depend on 'true' or 'does'");
    }
    if ((relation == Legal || relation == Goal || relation == Terminal) &&
        used.dependence == Dependence::Moves) {
      fail(in_quotes(head.name) + " must not depend on 'does'");
    }
  }
}

}  // namespace

std::size_t size_of(const Pattern& pattern) {
  std::size_t size = 1;
  for (const Pattern& arg : pattern.args) size += size_of(arg);
  return size;
}

void add_variables(const Pattern& pattern, std::set<Id>& variables) {
  if (pattern.variable) variables.insert(*pattern.variable);
  for (const Pattern& arg : pattern.args) add_variables(arg, variables);
}

std::vector<std::vector<Id>> relations_used(const Program& program) {
  std::vector<std::vector<Id>> uses(program.symbols.size());
  for (const Rule& rule : program.rules) {
    for (const Literal& literal : rule.body) uses[rule.head.symbol].push_back(literal.atom.symbol);
  }
  return uses;
}

const Literal* recursive_negation(const Program& program, const Rule& rule) {
  const std::size_t stratum = program.symbols[rule.head.symbol].stratum;
  for (const Literal& literal : rule.body) {
    if (!literal.positive && program.symbols[literal.atom.symbol].stratum == stratum)
      return &literal;
  }
  return nullptr;
}

Program read_program(std::string_view text, const std::string& file) {
  Program program;
  program.file = file;
  const std::vector<Sexpr> sentences = read_sexprs(text, file);
  for (const Sexpr& sentence : sentences) {
    if (sentence.text == ":-")
      sentence.fail("this is infix GDL; only the prefix (KIF) form is read");
  }
  Reader reader(program);
  for (const Sexpr& sentence : sentences) {
    try {
      reader.read_sentence(sentence);
    } catch (const LimitReached& limit) {
      throw LimitReached(sentence.place() + ": " + limit.what());
    }
  }
  if (const std::size_t count = program.roles.size(); count != 2) {
    fail_at(file, count == 0 ? 1 : program.roles.back().line,
            fmt::format("the game has {} role{}; only games of exactly two roles are supported",
                        count, count == 1 ? "" : "s"));
  }
  program.symbols[True].dependence = Dependence::State;
  program.symbols[Does].dependence = Dependence::Moves;
  stratify(program);
  for (const Rule& rule : program.rules) check_dependences(program, rule);
  for (const Rule& rule : program.rules) {
    if (recursive_negation(program, rule) == nullptr) continue;
    Dependence& dependence = program.symbols[rule.head.symbol].dependence;
    dependence = std::max(dependence, Dependence::State);
  }
  stratify(program);
  return program;
}

// Tarjan's algorithm, with an explicit stack because a file chooses how long its chains are.
std::vector<std::vector<Id>> components(const std::vector<std::vector<Id>>& edges) {
  constexpr std::size_t finished = ~std::size_t{0};
  struct Visit {
    Id vertex;
    std::size_t height;  // of `waiting`, with this vertex on top
    std::size_t next_edge = 0;
  };
  std::vector<std::vector<Id>> found;
  std::vector<std::size_t> lowest(edges.size());  // the least height that it reaches; 0 if unseen
  std::vector<Id> waiting;
  std::vector<Visit> path;
  const auto enter = [&](Id vertex) {
    waiting.push_back(vertex);
    path.push_back({vertex, lowest[vertex] = waiting.size()});
  };
  for (Id root = 0; root < edges.size(); ++root) {
    if (lowest[root] == 0) enter(root);
    while (!path.empty()) {
      auto& [vertex, height, next_edge] = path.back();
      if (next_edge == edges[vertex].size()) {
        if (lowest[vertex] == height) {
          found.emplace_back(waiting.begin() + static_cast<std::ptrdiff_t>(height - 1),
                             waiting.end());
          waiting.resize(height - 1);
          for (const Id member : found.back()) lowest[member] = finished;
        }
        path.pop_back();
      } else if (const Id target = edges[vertex][next_edge]; lowest[target] == 0) {
        enter(target);
      } else {
        lowest[vertex] = std::min(lowest[vertex], lowest[target]);
        ++next_edge;
      }
    }
  }
  return found;
}

}  // namespace winproof::gdl
