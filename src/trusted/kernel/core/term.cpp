#include "trusted/kernel/core/term.hpp"

#include <utility>

#include "trusted/kernel/core/limits.hpp"

namespace winproof {
namespace {

bool well_sorted(const TermNode& node) {
  const std::size_t count = node.args.size();
  const auto width = [&](std::size_t i) { return node.args[i]->width; };
  switch (node.op) {
    case Op::Variable:
    case Op::Witness: return count == 0;
    case Op::Constant: return count == 0 && node.value.width() == node.width;
    case Op::Not: return count == 1 && width(0) == node.width;
    case Op::And:
    case Op::Or:
    case Op::Xor:
    case Op::Add:
    case Op::Subtract:
    case Op::Multiply:
    case Op::Divide:
    case Op::Remainder: return count == 2 && width(0) == node.width && width(1) == node.width;
    case Op::ShiftLeft:
    case Op::ShiftRight: return count == 2 && width(0) == node.width;
    case Op::Equal:
    case Op::Less: return count == 2 && width(0) == width(1) && node.width == 1;
    case Op::Ite:
      return count == 3 && width(0) == 1 && width(1) == node.width && width(2) == node.width;
    case Op::Concat: return count == 2 && width(0) + width(1) == node.width;
    case Op::Extract:
      return count == 1 && node.index < width(0) && node.width <= width(0) - node.index;
    case Op::Win: return node.index < 2 && node.width == 1;
    case Op::Connected:
      return count == 1 && node.graph != nullptr && width(0) == node.graph->cells &&
             node.width == 1;
  }
  return false;
}

Term balanced(Op op, std::span<const Term> terms) {
  if (terms.size() == 1) return terms[0];
  const std::size_t half = terms.size() / 2;
  return operation(op, {balanced(op, terms.first(half)), balanced(op, terms.subspan(half))});
}

}  // namespace

std::size_t Terms::NodeHash::operator()(const TermNode& node) const {
  std::size_t hash = std::hash<std::string>()(node.name);
  const auto mix = [&](std::size_t part) {
    hash = (hash ^ part) * 0x9e3779b97f4a7c15U;
    hash ^= hash >> 32U;
  };
  mix(static_cast<std::size_t>(node.op));
  mix(node.width);
  mix(node.index);
  for (const Term arg : node.args) mix(Term::Hash()(arg));
  for (const Word word : node.value.words()) mix(word);
  return hash;
}

Term Terms::make(TermNode node) {
  for (const Term arg : node.args) {
    require(arg && arg->store == this, "a term mixes two stores");
  }
  require(node.width > 0 && well_sorted(node), "an operator's arguments have the wrong sorts");
  limits::width.check(node.width);
  const std::size_t weight = 1 + (node.args.size() + node.value.words().size()) / 16;
  limits::building.check(work_ += weight);
  limits::terms.check(size_ + weight);
  node.store = this;
  const auto [entry, fresh] = nodes_.insert(std::move(node));
  if (fresh) size_ += weight;
  return Term(&*entry);
}

const Graph* Terms::graph(const Graph& graph) {
  require(graph.vertices >= 2 && graph.cells <= graph.vertices - 2, "a graph lacks its two ends");
  for (const auto& [u, v] : graph.edges) {
    require(u < graph.vertices && v < graph.vertices, "an edge leaves its graph");
  }
  return &*graphs_.insert(graph).first;
}

Term Terms::variable(std::string name, std::size_t width) {
  return make({.op = Op::Variable, .width = width, .name = std::move(name)});
}

Term Terms::witness(std::size_t step, std::size_t width) {
  return make({.op = Op::Witness, .width = width, .index = step});
}

Term Terms::constant(Bits value) {
  const std::size_t width = value.width();
  return make({.op = Op::Constant, .width = width, .value = std::move(value)});
}

Term Terms::all(std::span<const Term> terms) {
  return terms.empty() ? boolean(true) : balanced(Op::And, terms);
}

Term Terms::any(std::span<const Term> terms) {
  return terms.empty() ? boolean(false) : balanced(Op::Or, terms);
}

Term Terms::parity(std::span<const Term> terms) {
  return terms.empty() ? boolean(false) : balanced(Op::Xor, terms);
}

Term Terms::substitute(Term term, std::span<const Term> variables, std::span<const Term> values) {
  return Substitution(*this, variables, values)(term);
}

Substitution::Substitution(Terms& into, std::span<const Term> variables,
                           std::span<const Term> values)
    : into_(into) {
  require(variables.size() == values.size(), "wrong number of arguments");
  for (std::size_t i = 0; i < variables.size(); ++i) {
    require(variables[i]->width == values[i]->width, "an argument has the wrong width");
    image_.emplace(variables[i], values[i]);
  }
}

Term Substitution::operator()(Term term) {
  for (const Term part : subterms({&term, 1}, seen_)) {
    if (image_.contains(part)) continue;
    TermNode node = *part;
    for (Term& arg : node.args) arg = image_.at(arg);
    if (node.graph != nullptr && node.store != &into_) node.graph = into_.graph(*node.graph);
    image_.emplace(part, into_.make(std::move(node)));
  }
  return image_.at(term);
}

Term operation(Op op, std::vector<Term> args) {
  const Term first = args.at(0);
  std::size_t width = first->width;
  if (op == Op::Equal || op == Op::Less) width = 1;
  if (op == Op::Ite) width = args.back()->width;
  if (op == Op::Concat) width += args.back()->width;
  return first->store->make({.op = op, .width = width, .args = std::move(args)});
}

Term extract(Term term, std::size_t low, std::size_t width) {
  return term->store->make({.op = Op::Extract, .width = width, .args = {term}, .index = low});
}

Term connected(const Graph* graph, Term cells) {
  return cells->store->make({.op = Op::Connected, .width = 1, .args = {cells}, .graph = graph});
}

std::vector<Term> subterms(std::span<const Term> roots) {
  TermSet seen;
  return subterms(roots, seen);
}

std::vector<Term> subterms(std::span<const Term> roots, TermSet& seen) {
  std::vector<Term> order;
  // An explicit stack, because a certificate chooses how deep its terms are.
  std::vector<std::pair<Term, std::size_t>> stack;
  for (const Term root : roots) {
    if (seen.insert(root).second) stack.emplace_back(root, 0);
    while (!stack.empty()) {
      auto& [term, next] = stack.back();
      if (next == term->args.size()) {
        order.push_back(term);
        stack.pop_back();
      } else if (const Term arg = term->args[next++]; seen.insert(arg).second) {
        stack.emplace_back(arg, 0);
      }
    }
  }
  return order;
}

}  // namespace winproof
