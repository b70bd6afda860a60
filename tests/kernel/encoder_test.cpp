// Terms, bit-blasting, clauses and refutations, against Z3 and against brute force.
#include <numeric>

#include "sat/z3.hpp"
#include "support/catch.hpp"
#include "support/proofs.hpp"
#include "support/random_terms.hpp"
#include "trusted/kernel/core/blast.hpp"
#include "trusted/kernel/core/connectivity.hpp"

namespace winproof::testing {
namespace {

Graph random_graph(Random& random) {
  Graph graph{.cells = 1 + random.below(4), .vertices = 0, .edges = {}};
  graph.vertices = graph.cells + 2 + random.below(2);
  for (std::size_t count = random.below(8); count > 0; --count) {
    graph.edges.push_back({random.below(graph.vertices), random.below(graph.vertices)});
  }
  return graph;
}

bool joined_by_labels(const Graph& graph, Word cells) {
  std::vector<Graph::Vertex> label(graph.vertices);
  std::iota(label.begin(), label.end(), 0);
  const auto owned = [&](Graph::Vertex v) { return v >= graph.cells || (cells >> v & 1U) != 0; };
  for (const auto& [u, v] : graph.edges) {
    if (owned(u) && owned(v)) std::ranges::replace(label, +label[u], +label[v]);
  }
  return label[graph.source()] == label[graph.target()];
}

bool some_value_satisfies(Term condition, Term variable) {
  for (Word value = 0; value >> variable->width == 0; ++value) {
    const Bits bits = Bits::of(variable->width, value);
    if (evaluate(condition, {&variable, 1}, {&bits, 1})[0]) return true;
  }
  return false;
}

}  // namespace

TEST_CASE("evaluation and clauses agree with Z3 on the values of random terms") {
  for (std::uint64_t seed = 0; seed < 12; ++seed) {
    CAPTURE(seed);
    RandomTerms source(seed, seed % 4 == 0 ? std::vector<std::size_t>{1, 7, 33, 65}
                                           : std::vector<std::size_t>{1, 2, 3, 5, 8, 8});
    Query query;
    std::vector<Bits> values;
    for (const Term variable : source.variables) {
      values.push_back(source.random.bits(variable->width));
      query.facts.push_back(equal(variable, source.terms.constant(values.back())));
    }
    std::vector<Term> agreements;
    for (int count = seed % 4 == 0 ? 15 : 100; count > 0; --count) {
      const Term term = source.draw(source.random.pick(source.variables)->width, 1 + count % 3);
      const Bits value = evaluate(term, source.variables, values);
      agreements.push_back(equal(term, source.terms.constant(value)));
    }
    query.facts.push_back(source.terms.all(agreements));
    CHECK(!refute(query));
    query.facts.back() = ~query.facts.back();
    CHECK(!z3_model(query, no_budget()));
    const std::optional<Refutation> refutation = refute(query);
    REQUIRE(refutation);
    check_refutation(encode(query).cnf, *refutation);
  }
}

TEST_CASE("clauses and Z3 agree on whether random facts are satisfiable") {
  std::array<int, 2> answers{};
  for (std::uint64_t seed = 0; seed < 40; ++seed) {
    CAPTURE(seed);
    RandomTerms source(seed, {1, 3, 4});
    const Query query{{source.draw(1, 3), equal(source.draw(3, 2), source.draw(3, 2))}, {}};
    const auto answer = solve_query(query, Solver::Cadical, no_budget());
    const auto* model = std::get_if<Model>(&answer);
    CHECK((model != nullptr) == z3_model(query, no_budget()).has_value());
    if (model != nullptr) CHECK(model->value(source.terms.all(query.facts))[0]);
    ++answers.at(answer.index());
  }
  CHECK(std::min(answers[0], answers[1]) >= 5);
}

TEST_CASE("arithmetic agrees with the machine's on every pair of 4-bit numbers") {
  Terms terms;
  for (Word a = 0; a < 16; ++a) {
    for (Word b = 0; b < 16; ++b) {
      const std::vector<std::pair<Op, Word>> wanted{{Op::Add, (a + b) % 16},
                                                    {Op::Subtract, (a - b) % 16},
                                                    {Op::Multiply, a * b % 16},
                                                    {Op::Divide, b == 0 ? 15 : a / b},
                                                    {Op::Remainder, b == 0 ? a : a % b},
                                                    {Op::ShiftLeft, (a << b) % 16},
                                                    {Op::ShiftRight, a >> b},
                                                    {Op::Less, a < b},
                                                    {Op::Concat, 16 * a + b}};
      for (const auto& [op, value] : wanted) {
        const Term term = operation(op, {terms.number(4, a), terms.number(4, b)});
        REQUIRE(evaluate(term, {}, {}).low_word() == value);
      }
    }
  }
}

TEST_CASE("a set of cells has a path if it connects, and a cut if it does not") {
  Random random(1);
  for (int round = 0; round < 40; ++round) {
    Terms terms;
    const Graph& graph = *terms.graph(random_graph(random));
    const Term edges = terms.variable("edges", path_width(graph));
    const Term side = terms.variable("side", graph.vertices);
    for (int sample = 0; sample < 3; ++sample) {
      const Term cells = terms.constant(random.bits(graph.cells));
      const bool joined = joined_by_labels(graph, cells->value.low_word());
      REQUIRE(evaluate(connected(&graph, cells), {}, {})[0] == joined);
      REQUIRE(some_value_satisfies(is_path(graph, cells, edges), edges) == joined);
      REQUIRE(some_value_satisfies(is_cut(graph, cells, side), side) == !joined);
    }
  }
}

TEST_CASE("ill-sorted terms are rejected") {
  Terms terms;
  const Term p = terms.variable("p", 1);
  const Term x = terms.variable("x", 4);
  const Term y = terms.variable("y", 5);
  const Graph* graph = terms.graph({4, 6, {{4, 5}}});
  const std::vector<TermNode> nodes{{Op::Variable, 0},
                                    {Op::Variable, 1, {p}},
                                    {Op::Constant, 4},
                                    {Op::Constant, 1, {p}, 0, "", Bits(1)},
                                    {Op::Not, 5, {x}},
                                    {Op::Not, 4, {x, x}},
                                    {Op::And, 4, {x, y}},
                                    {Op::Add, 4, {y, x}},
                                    {Op::Or, 4, {x, x, x}},
                                    {Op::ShiftLeft, 5, {x, y}},
                                    {Op::ShiftRight, 4, {x}},
                                    {Op::Equal, 1, {x, y}},
                                    {Op::Equal, 1, {x, x, x}},
                                    {Op::Less, 4, {x, x}},
                                    {Op::Ite, 4, {x, x, x}},
                                    {Op::Ite, 4, {p, y, x}},
                                    {Op::Ite, 4, {p, x, y}},
                                    {Op::Ite, 4, {p, x, x, x}},
                                    {Op::Concat, 8, {x, y}},
                                    {Op::Concat, 8, {x, x, x}},
                                    {Op::Extract, 2, {x}, 3},
                                    {Op::Extract, 1, {x, x}},
                                    {Op::Extract, 2, {x}, ~std::size_t{0}},
                                    {Op::Win, 1, {x}, 2},
                                    {Op::Win, 2, {x}},
                                    {Op::Connected, 1, {x}},
                                    {Op::Connected, 1, {y}, 0, "", {}, graph},
                                    {Op::Connected, 1, {x, x}, 0, "", {}, graph},
                                    {Op::Connected, 2, {x}, 0, "", {}, graph}};
  for (std::size_t i = 0; i < nodes.size(); ++i) {
    CAPTURE(i);
    CHECK_FAILS(terms.make(nodes[i]), "wrong sorts");
  }
  Terms other;
  CHECK_FAILS(x & other.variable("x", 4), "mixes two stores");
  CHECK_FAILS(terms.make({Op::Not, 1, {Term()}}), "mixes two stores");
  CHECK_FAILS(terms.graph({0, 1, {}}), "lacks its two ends");
  CHECK_FAILS(terms.graph({3, 4, {}}), "lacks its two ends");
  CHECK_FAILS(terms.graph({1, 3, {{0, 3}}}), "leaves its graph");
  CHECK_FAILS(terms.graph({1, 3, {{3, 0}}}), "leaves its graph");
  CHECK_FAILS(is_path(*graph, x, x), "one bit for each edge");
  CHECK_FAILS(is_cut(*graph, x, y), "one bit for each vertex");
  CHECK_FAILS(encode({{x}, {}}), "not Boolean");
}

TEST_CASE("values are never truncated") {
  CHECK_FAILS(Bits::of(3, 8), "does not fit");
  CHECK_FAILS(Bits(64, std::vector<Word>{0, 1}), "does not fit");
  CHECK(Bits(64, std::vector<Word>{5, 0}) == Bits::of(64, 5));
  Terms terms;
  const std::vector x{terms.variable("x", 4)};
  CHECK_FAILS(evaluate(x[0], x, std::vector{Bits(5)}), "wrong width");
  CHECK_FAILS(evaluate(x[0], x, {}), "wrong number of values");
  CHECK_FAILS(evaluate(x[0], {}, {}), "unbound variable");
  PositionSet set(3);
  CHECK_FAILS(set.insert(std::vector<Word>{8}), "wrong width");
  CHECK_FAILS(set.insert(std::vector<Word>{0, 0}), "wrong width");
}

TEST_CASE("substitution is simultaneous") {
  Terms terms;
  const Term x = terms.variable("x", 4);
  const Term y = terms.variable("y", 4);
  const std::vector both{x, y};
  CHECK(terms.substitute(less(x, y), both, std::vector{y, x}) == less(y, x));
  CHECK(terms.substitute(less(x, y), both, std::vector{~y, ~x}) == less(~y, ~x));
  CHECK_FAILS(terms.substitute(x, both, std::vector{x}), "wrong number");
  CHECK_FAILS(terms.substitute(x, both, std::vector{terms.boolean(true), y}), "wrong width");
}

TEST_CASE("a term of any depth needs no deep stack") {
  Terms terms;
  const Term p = terms.variable("p", 1);
  Term deep = p;
  for (int i = 0; i < 100000; ++i) deep = ~deep;
  const Term truth = terms.boolean(true);
  CHECK(evaluate(terms.substitute(deep, {&p, 1}, {&truth, 1}), {}, {})[0]);
}

TEST_CASE("terms that would take too long are refused") {
  Terms terms;
  CHECK_FAILS(terms.variable("x", 65537), "bits in a bit-vector");
  const Term wide = terms.variable("x", 65536);
  CHECK_FAILS(encode({{}, {operation(Op::Multiply, {wide, wide})}}), "steps of bit-blasting");
}

TEST_CASE("forged refutations are rejected") {
  // All four clauses over two variables, and a satisfiable formula with the first three.
  const Cnf contradiction{2, 4, {1, 2, 0, 1, -2, 0, -1, 2, 0, -1, -2, 0}};
  const Cnf satisfiable{2, 3, {1, 2, 0, 1, -2, 0, -1, 2, 0}};
  CHECK_NOTHROW(check_refutation(contradiction, {{1, 0, 0}, {1, 2, 0, 5, 3, 4, 0}}));
  const auto forge = [&](const Refutation& proof) { check_refutation(satisfiable, proof); };
  CHECK_FAILS(forge({}), "does not end with the empty clause");
  CHECK_FAILS(forge({{0}, {0}}), "do not end in a conflict");
  CHECK_FAILS(forge({{0}, {}}), "do not end in a conflict");
  CHECK_FAILS(forge({{1, 0}, {1, 2, 0}}), "does not end with the empty clause");
  CHECK_FAILS(forge({{1, 0, 1}, {1, 2, 0}}), "does not end with the empty clause");
  CHECK_FAILS(forge({{0}, {4, 0}}), "not an earlier clause");
  CHECK_FAILS(forge({{-1, 0, 0}, {4, 0}}), "not an earlier clause");
  CHECK_FAILS(forge({{0}, {0xffffffff, 0}}), "not an earlier clause");
  CHECK_FAILS(forge({{0}, {1, 2, 0}}), "two literals left");
  CHECK_FAILS(forge({{-1, 0}, {3, 0}}), "do not end in a conflict");
  // What one clause assumed must be forgotten before the next.
  CHECK_FAILS(forge({{1, 0, 0}, {1, 2, 0, 2, 0}}), "two literals left");
  // A tautology follows from anything, and gives nothing.
  CHECK_FAILS(forge({{1, -1, 0, 0}, {1, 2, 0, 4, 0}}), "two literals left");
  for (const Literal literal : {3, -3, std::numeric_limits<Literal>::min()}) {
    CHECK_FAILS(forge({{literal, 0, 0}, {1, 0, 1, 0}}), "unknown variable");
  }
}

}  // namespace winproof::testing
