#include "report/claim_answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "report/replay.hpp"
#include "report/result_answers.hpp"
#include "trusted/check/table_positions.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

Answer refuted_answer(const Ruleset& ruleset, const std::string& message) {
  Answer answer{.verdict = Verdict::Refuted};
  describe_game(answer, ruleset, ruleset.source());
  answer.explain(message);
  return answer;
}

void show_counterexample(Answer& answer, const Ruleset& ruleset, const Position& position,
                         const Json& replay) {
  answer.keys["counterexample"] = replay;
  answer.say("Position", position_picture(ruleset, position));
  answer.say("Replay", printable(replay["command"].get<std::string>(), std::string::npos));
}

Answer fault_answer(const GameRequest& request, const LoadedGame& game, const Fault& fault,
                    const std::string& place) {
  const Ruleset& ruleset = *game.ruleset;
  const std::string where = place.empty() ? "" : fmt::format("{}:{}: ", place, fault.file_line);
  Answer answer = refuted_answer(ruleset, where + fault_name(fault.kind) + ": " + fault.message);
  if (!fault.line.empty()) answer.say("Play", fmt::format("{}", fmt::join(fault.line, " ")));
  Json replay =
      replay_json(fault.is_play ? request_after(request, ruleset, game.position, fault.line)
                                : request_for(request, ruleset, fault.position).value());
  replay["kind"] = fault_name(fault.kind);
  replay["play"] = fault.line;
  if (!fault.illegal_move.empty()) replay["illegal_move"] = fault.illegal_move;
  if (!place.empty()) replay["line"] = fault.file_line;
  show_counterexample(answer, ruleset, fault.position, replay);
  return answer;
}

Answer losing_choice_answer(const GameRequest& request, const Ruleset& ruleset,
                            const PairingVerdict& verdict, const std::string& first_move) {
  std::vector<std::string> chosen;
  for (const Move cell : verdict.losing_cells)
    chosen.push_back(ruleset.move_name(verdict.board, cell));
  Answer answer =
      refuted_answer(ruleset, fmt::format("{} can have {}one cell of each pair, and not win",
                                          ruleset.player_name(verdict.pairing.player), first_move));
  answer.say("Cells", fmt::format("{}", fmt::join(chosen, " ")));
  Json replay =
      replay_json(request_for(request, ruleset, verdict.board).value_or(request), "solve");
  replay["cells"] = chosen;
  show_counterexample(answer, ruleset, verdict.board, replay);
  return answer;
}

GameRequest request_with_heaps(GameRequest request, const std::string& heaps) {
  for (const char* option : {"heap-count", "moves", "to-move", "then"})
    request.options.erase(option);
  request.options["heaps"] = heaps;
  return request;
}

std::string label_of(const TableVerdict& verdict, const JudgedRow& row) {
  return row_label(verdict.form, {row.line, row.position});
}

Json wrong_row_json(const TableVerdict& verdict, std::size_t index) {
  const JudgedRow& row = verdict.rows[index];
  const SolvedRow& value = verdict.truth(index);
  Json entry{{"line", row.line}};
  if (verdict.form == PositionForm::ByHeaps || verdict.form == PositionForm::ByMoves) {
    entry[verdict.form == PositionForm::ByHeaps ? "heaps" : "moves"] = row.position[0];
  } else {
    entry["position"] = row.position;
  }
  entry["outcome"] = outcome_name(value.outcome);
  if (row.outcome) entry["claimed_outcome"] = outcome_name(*row.outcome);
  if (value.nim_value) entry["nim_value"] = *value.nim_value;
  if (row.nim_value) entry["claimed_nim_value"] = *row.nim_value;
  return entry;
}

// Null if no options select the position.
std::optional<GameRequest> first_wrong_request(const GameRequest& request, const LoadedGame& game,
                                               const TableVerdict& verdict) {
  if (verdict.form == PositionForm::ByMoves) {
    return request_after(request, *game.ruleset, game.position, verdict.moves_to_first_wrong);
  }
  const auto& place = verdict.truth(verdict.wrong[0]).place;
  if (const Heaps* heaps = std::get_if<Heaps>(&place))
    return request_with_heaps(request, heaps_text(*heaps));
  return request_for(request, *game.ruleset, std::get<Position>(place));
}

Answer wrong_rows_answer(const GameRequest& request, const LoadedGame& game,
                         const TableVerdict& verdict, bool as_json) {
  const std::size_t count = verdict.wrong.size();
  Answer answer =
      refuted_answer(*game.ruleset, fmt::format("{}: {} of {} rows {} wrong", verdict.file, count,
                                                verdict.rows.size(), count == 1 ? "is" : "are"));
  answer.keys["rows"] = verdict.rows.size();
  for (const std::size_t i : verdict.wrong) {
    const JudgedRow& row = verdict.rows[i];
    if (as_json) {
      answer.keys["wrong_rows"].push_back(wrong_row_json(verdict, i));
    } else {
      answer.say("Wrong", fmt::format("{}:{}: {}: {}", verdict.file, row.line,
                                      label_of(verdict, row), verdict.fault(i)));
    }
  }
  if (const std::optional<GameRequest> there = first_wrong_request(request, game, verdict)) {
    Json replay = replay_json(*there, "solve");
    replay["line"] = verdict.rows[verdict.wrong[0]].line;
    const LoadedGame loaded = load_game(*there);
    show_counterexample(answer, *loaded.ruleset, loaded.position, replay);
  }
  return answer;
}

}  // namespace

Answer strategy_answer(const GameRequest& request, const LoadedGame& game,
                       const StrategyVerdict& verdict) {
  Answer answer = verdict.proof ? result_answer(*verdict.proof)
                                : fault_answer(request, game, verdict.fault.value(), verdict.file);
  if (verdict.proof)
    answer.say("Strategy", "the file answers every reply; no other strategy was used");
  if (verdict.found_by_solver)
    answer.say("Encoding", "a query is satisfiable: play can leave the strategy");
  if (verdict.faults > 1) answer.say("Faults", fmt::format("{} in all", verdict.faults));
  report_unused(answer, verdict.unused);
  return answer;
}

Answer pairing_answer(const GameRequest& request, const LoadedGame& game,
                      const PairingVerdict& verdict) {
  const Ruleset& ruleset = *game.ruleset;
  const Pairing& pairing = verdict.pairing;
  const std::string first =
      pairing.first_move ? ruleset.move_name(game.position, *pairing.first_move) + " and " : "";
  Answer answer = verdict.proof ? result_answer(*verdict.proof)
                                : losing_choice_answer(request, ruleset, verdict, first);
  if (verdict.proof) {
    answer.say("Pairing", fmt::format("{}either cell of each of {} pairs always win{} for {}",
                                      first, pairing.pairs.size(), first.empty() ? "s" : "",
                                      ruleset.player_name(pairing.player)));
  }
  report_unused(answer, verdict.unused);
  return answer;
}

Answer engine_answer(const GameRequest& request, const LoadedGame& game, const EngineClaim& claim,
                     const EngineVerdict& verdict) {
  if (verdict.unfinished) {
    Answer answer = failed_answer(LimitReached(*verdict.unfinished));
    answer.keys["transcript"] = verdict.transcript;
    answer.say("Transcript", fmt::format("{}", fmt::join(verdict.transcript, "\n")));
    return answer;
  }
  Answer answer = verdict.proof ? result_answer(*verdict.proof)
                                : fault_answer(request, game, verdict.fault.value(), "");
  answer.keys["engine_positions"] = verdict.questions;
  if (!verdict.proof) return answer;
  const std::string note = fmt::format(
      "playing {}, it was asked about {} position{}. {}", game.ruleset->player_name(claim.player),
      verdict.questions, verdict.questions == 1 ? "" : "s",
      claim.prune ? "Replies that zones cover were skipped (--prune), so the position "
                    "is certified, and not the engine's every answer."
                  : "Its answers win against every defence.");
  answer.keys["pruned"] = claim.prune;
  answer.keys["message"] = "the engine: " + note;
  answer.say("Engine", note);
  return answer;
}

Answer form_answer(const GameRequest& request, const FormClaim& claim, const FormVerdict& verdict) {
  if (verdict.proof && !verdict.unbounded) return result_answer(*verdict.proof);
  const std::string statement =
      closed_form_text(claim.form, verdict.unbounded ? "of any size (unbounded integers)" : "");
  Answer answer;
  if (verdict.proof) {
    describe_game(answer, claim.ruleset, claim.ruleset.source());
    answer.say("Statement", statement);
    vouch_by_z3(answer);
  } else {
    answer = refuted_answer(
        claim.ruleset, fmt::format("the least counterexample to `{}` is --heaps {}",
                                   expression_text(claim.form.expression), verdict.counterexample));
    answer.keys["counterexample"] =
        replay_json(request_with_heaps(request, verdict.counterexample), "solve");
    answer.say("Replay", answer.keys["counterexample"]["command"].get<std::string>());
    answer.say("There", verdict.there);
  }
  answer.keys["statement"] = statement;
  return answer;
}

Answer moves_answer(const GameRequest& request, const LoadedGame& game,
                    const MovesVerdict& verdict) {
  if (verdict.holds()) return solve_answer(verdict.truth);
  const Ruleset& ruleset = *game.ruleset;
  std::vector<std::string> faults;
  if (!verdict.extra.empty())
    faults.push_back(fmt::format("listed, but not winning: {}", fmt::join(verdict.extra, " ")));
  if (!verdict.missing.empty())
    faults.push_back(fmt::format("winning, but not listed: {}", fmt::join(verdict.missing, " ")));
  Answer answer = refuted_answer(ruleset, fmt::format("{}", fmt::join(faults, "; ")));

  const bool unnumbered = has_unnumbered_moves(ruleset);
  GameRequest after = unnumbered
                          ? request_with_heaps(request, verdict.example)
                          : request_after(request, ruleset, game.position, {verdict.example});
  if (unnumbered) after.options["to-move"] = role_name(opponent(verdict.truth.solved().mover));
  Json replay = replay_json(after, "solve");
  replay.update(
      {{"move", verdict.example}, {"not_winning", verdict.extra}, {"not_listed", verdict.missing}});
  if (verdict.reply) replay["reply"] = *verdict.reply;
  answer.say("For one", verdict.example + (verdict.extra.empty() ? " wins" : " does not win") +
                            (verdict.reply ? ", because of the reply " + *verdict.reply : ""));
  const LoadedGame there = load_game(after);
  show_counterexample(answer, *there.ruleset, there.position, replay);
  answer.keys["outcome"] = outcome_name(verdict.truth.solved().outcome());
  answer.keys["winning_moves"] = verdict.winning;
  return answer;
}

Answer table_answer(const GameRequest& request, const LoadedGame& game, const TableVerdict& verdict,
                    bool as_json) {
  const bool right = verdict.wrong.empty();
  Answer answer = right ? result_answer(verdict.proof, Rows::Counted)
                        : wrong_rows_answer(request, game, verdict, as_json);
  if (right) {
    const bool partly = !verdict.unused.columns().empty();
    answer.say("Table",
               fmt::format("{}: all {} rows are right{}", verdict.file, verdict.rows.size(),
                           partly ? " in the columns that were used" : ""));
  }
  report_unused(answer, verdict.unused);
  std::size_t blank = 0;
  for (const auto& [first, last, reason] : verdict.unused.lines()) {
    if (reason == Unused::Reason::NoClaim) blank += last - first + 1;
  }
  if (blank > 0) answer.keys["blank_rows"] = blank;
  return answer;
}

JunitReport moves_report(const Ruleset& ruleset, const MovesVerdict& verdict) {
  JunitReport report;
  report.suite = "winning moves of " + ruleset.title();
  const std::set<std::string> missing(verdict.missing.begin(), verdict.missing.end());
  for (const std::string& move : verdict.winning) {
    report.add(move, missing.contains(move) ? "this move wins, but is not listed" : "");
  }
  for (const std::string& move : verdict.extra)
    report.add(move, "this move is listed, but does not win");
  if (verdict.winning.empty() && verdict.extra.empty()) report.add("no move wins", "");
  return report;
}

JunitReport table_report(const TableVerdict& verdict) {
  JunitReport report;
  report.suite = verdict.file;
  for (std::size_t i = 0; i < verdict.rows.size(); ++i) {
    const JudgedRow& row = verdict.rows[i];
    report.add(fmt::format("line {}: {}", row.line, label_of(verdict, row)), verdict.fault(i));
  }
  return report;
}

}  // namespace winproof
