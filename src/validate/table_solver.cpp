#include "validate/table_solver.hpp"

#include <algorithm>

#include "emit/zone_writer.hpp"
#include "prove/claiming_proof.hpp"
#include "search/connection/solver.hpp"
#include "search/general/solver.hpp"
#include "search/impartial/heap_solver.hpp"
#include "trusted/text/text.hpp"
#include "validate/claim_text.hpp"

namespace winproof {
namespace {

// As in 3,4,5 or (3, 4, 5) or 3 4 5.
Heaps row_heaps(const ClaimedTable& table, const ClaimedRow& row) {
  Heaps heaps;
  for (std::string& word : split_words(row.position, " \t\n,;+()[]{}")) {
    if (word.ends_with(".0")) word.resize(word.size() - 2);
    const std::optional<Word> size = parse_number(word);
    if (!size) fail_at(table.file, row.line, "a heap is a whole number, not " + in_quotes(word));
    if (!heaps.empty() && word.size() == 3 && word[0] == '0') {
      fail_at(table.file, row.line,
              "write heaps without thousands separators: " + in_quotes(row.position));
    }
    heaps.push_back(*size);
  }
  if (heaps.empty()) fail_at(table.file, row.line, "this row has no heaps");
  heap_count_limit.check(heaps.size());
  return heaps;
}

// Optionally with the names of the moves.
Position row_position(Arena& arena, const Position& root, const ClaimedTable& table,
                      const ClaimedRow& row, std::vector<std::string>* names = nullptr) {
  Arena::Node node = arena.node(root);
  for (std::string_view rest = row.position; !rest.empty();) {
    const MoveReader reader(arena, node);
    const std::string_view word = reader.take(rest);
    if (word.empty() || word == "-") break;
    const std::optional<Move> move = reader.find(word);
    if (!move) fail_at(table.file, row.line, reader.objection(word));
    if (names != nullptr) names->push_back(arena.ruleset().move_name(arena.position(node), *move));
    node = arena.play(node, *move);
  }
  return arena.position(node);
}

std::vector<Position> row_positions(const LoadedGame& game, const ClaimedTable& table,
                                    const Budget& budget) {
  Arena arena(*game.ruleset);
  std::vector<Position> positions;
  for (const ClaimedRow& row : table.rows) {
    budget.poll();
    positions.push_back(row_position(arena, game.position, table, row));
  }
  return positions;
}

void pack_row_value(Packer& out, const RowValue& value) {
  out.number(static_cast<std::uint64_t>(value.outcome));
  out.number(value.nim_value ? 1 : 0);
  if (value.nim_value) out.number(*value.nim_value);
}

std::vector<Heaps> table_heaps(const LoadedGame& game, const ClaimedTable& table,
                               const Budget& budget) {
  const HeapRuleset& ruleset = *as_heap_game(*game.ruleset);
  std::vector<Heaps> rows;
  rows.reserve(table.rows.size());
  if (!table.by_heaps) {
    if (!ruleset.has_heaps()) throw BadInput("a table of moves needs --heaps, where they start");
    for (const Position& position : row_positions(game, table, budget))
      rows.push_back(ruleset.heaps_of(position));
    return rows;
  }
  for (const ClaimedRow& row : table.rows) {
    if (rows.emplace_back(row_heaps(table, row)).size() == 2 || !ruleset.heap_rules().diagonal)
      continue;
    fail_at(table.file, row.line, "Wythoff's game has exactly two heaps");
  }
  return rows;
}

SolvedTable solve_heap_rows(const LoadedGame& game, const ClaimedTable& table,
                            const Budget& budget) {
  const std::vector<Heaps> rows = table_heaps(game, table, budget);
  const std::unique_ptr<Ruleset> model = ruleset_for_heaps(*game.ruleset, rows);
  const Ruleset& ruleset = *model;
  GameSource source = ruleset.source();
  source.options.erase("heaps");
  SolvedTable solved{{load_ruleset(std::move(source)), {}}, {}, {}};
  solved.game.position = solved.game.ruleset->game().rules().start;
  HeapSolver solver(ruleset, rows, budget);
  for (std::size_t i = 0; i < rows.size(); ++i) {
    budget.poll();
    const HeapVerdict verdict = solver.verdict(rows[i]);
    solved.values.push_back({verdict.mover_wins ? Outcome::Win : Outcome::Loss, std::nullopt});
    if (!table.rows[i].nim_value) continue;
    if (!verdict.nim_value)
      throw LimitReached("limit reached: these heaps are too large for a table of nim values");
    solved.values.back().nim_value = verdict.nim_value;
  }
  CertificateWriter writer(ruleset);
  solver.write(writer);
  Packer& out = writer.begin_claim(Record::ClaimTable);
  out.number(rows.size());
  for (std::size_t i = 0; i < rows.size(); ++i) {
    out.number(rows[i].size());
    for (const Word heap : rows[i]) out.number(heap);
    pack_row_value(out, solved.values[i]);
  }
  solved.certificate = out.finish();
  return solved;
}

RowValue value_for(const Game& game, const Position& position, std::optional<Player> winner) {
  if (!winner) return {Outcome::Draw, std::nullopt};
  return {winner == game.mover(position) ? Outcome::Win : Outcome::Loss, std::nullopt};
}

std::vector<RowValue> solve_connection_rows(std::span<const Position> positions,
                                            const Budget& budget, CertificateWriter& writer) {
  ConnectionSolver solver(writer.ruleset(), budget);
  std::vector<std::optional<ConnectionSolver::Solution>> found;
  solver.solve(positions, found);
  std::vector<ConnectionSolver::Solution> solutions;
  std::vector<RowValue> values;
  for (const auto& solution : found) {
    solutions.push_back(solution.value());
    values.push_back(
        value_for(writer.ruleset().game(), solutions.back().position, solutions.back().winner));
  }
  for (const Player player : both_players) {
    const ZoneProof proof = solver.proof(player, solutions);
    if (proof.roots.empty()) continue;
    prove_claiming(writer, player, budget);
    write_zones(writer, proof);
  }
  return values;
}

// A position has the nim value g just if it is lost beside a Nim heap of g.
std::vector<RowValue> solve_impartial_rows(std::span<const Position> positions,
                                           const ClaimedTable& table, const Budget& budget,
                                           CertificateWriter& writer) {
  const ImpartialRuleset& ruleset = *as_impartial(writer.ruleset());
  Labeller labeller(ruleset, budget);
  std::vector<RowValue> values;
  for (const Position& position : positions) {
    const bool valued = table.rows[values.size()].nim_value.has_value();
    values.push_back({labeller.mover_wins(position) ? Outcome::Win : Outcome::Loss, std::nullopt});
    labeller.keep(position);
    if (!valued) continue;
    Word value = 0;
    while (labeller.mover_wins(ruleset.with_spare_heap(position, value))) ++value;
    labeller.keep(ruleset.with_spare_heap(position, value));
    values.back().nim_value = value;
  }
  labeller.write(writer);
  return values;
}

std::vector<RowValue> solve_general_rows(std::span<const Position> positions, const Budget& budget,
                                         CertificateWriter& writer) {
  GeneralSolver solver(writer.ruleset(), budget);
  std::vector<RowValue> values;
  for (const Position& position : positions) {
    values.push_back(value_for(writer.ruleset().game(), position, solver.winner(position)));
  }
  solver.certify(positions, writer);
  return values;
}

void require_fitting_claims(const GameRequest& request, const Ruleset& ruleset,
                            const ClaimedTable& table) {
  const ImpartialRuleset* impartial = as_impartial(ruleset);
  if (table.by_heaps && as_heap_game(ruleset) == nullptr) {
    fail_at(table.file, table.rows[0].line,
            "there are no heaps in " + ruleset.title() + "; give a column `moves`");
  }
  if (table.by_heaps && (request.options.contains("heaps") || request.options.contains("moves"))) {
    throw BadInput("a table of heaps gives its own positions, so it takes no --heaps or --moves");
  }
  const auto valued = std::ranges::find_if(
      table.rows, [](const ClaimedRow& row) { return row.nim_value.has_value(); });
  if (valued != table.rows.end() && (impartial == nullptr || impartial->misere())) {
    fail_at(table.file, valued->line,
            "nim values need an impartial game in normal play, not " + ruleset.title());
  }
}

}  // namespace

SolvedTable solve_table(const GameRequest& request, const ClaimedTable& table,
                        const Budget& budget) {
  LoadedGame game = load_game(request);
  const Ruleset& ruleset = *game.ruleset;
  require_fitting_claims(request, ruleset, table);
  if (as_heap_game(ruleset) != nullptr) return solve_heap_rows(game, table, budget);
  const std::vector<Position> positions = row_positions(game, table, budget);
  CertificateWriter writer(ruleset);
  std::vector<RowValue> values =
      is_connection_game(ruleset)        ? solve_connection_rows(positions, budget, writer)
      : as_impartial(ruleset) != nullptr ? solve_impartial_rows(positions, table, budget, writer)
                                         : solve_general_rows(positions, budget, writer);
  Packer& out = writer.begin_claim(Record::ClaimTable);
  out.number(positions.size());
  for (std::size_t i = 0; i < positions.size(); ++i) {
    out.bits(positions[i]);
    pack_row_value(out, values[i]);
  }
  game.position = ruleset.game().rules().start;
  return {std::move(game), std::move(values), out.finish()};
}

std::vector<std::string> row_moves(const LoadedGame& game, const ClaimedTable& table,
                                   const ClaimedRow& row) {
  Arena arena(*game.ruleset);
  std::vector<std::string> names;
  row_position(arena, game.position, table, row, &names);
  return names;
}

std::string row_heaps_text(const ClaimedTable& table, const ClaimedRow& row) {
  return heaps_text(row_heaps(table, row));
}

}  // namespace winproof
