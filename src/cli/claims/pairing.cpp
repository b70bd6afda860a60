#include "validate/pairing.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include "cli/validate.hpp"
#include "report/fault_answer.hpp"
#include "report/replay.hpp"
#include "solve/region_search.hpp"
#include "trusted/games/connection/connection.hpp"
#include "validate/claim_text.hpp"

namespace winproof {
namespace {

// `gross` is the shipped pairing, unless a file has that name.
std::vector<Pairing> claimed_pairings(const LoadedGame& game, const Arguments& arguments) {
  const std::string path = arguments.options.at("pairing");
  std::string text;
  if (path == "gross" && access(path.c_str(), F_OK) != 0) {
    const auto* rules = dynamic_cast<const ConnectionRuleset*>(game.ruleset.get());
    const Board* board = rules != nullptr ? rules->board() : nullptr;
    if (board == nullptr || board->shape() != Board::Shape::BridgIt) {
      throw BadInput("Gross's pairing is for bridgit:N");
    }
    text = gross_pairing(static_cast<std::size_t>(board->columns() + 1) / 2);
  } else {
    text = read_claim(path);
  }
  return read_pairings(text, claim_file_name(path), *game.ruleset, game.position);
}

// The full board on which the player has just `own`.
Position full_board(const LoadedGame& game, Player player, const Bits& own) {
  const ZoneGoal goal = game.ruleset->zone_goal(player).value();
  std::vector<Bits> fields = game.ruleset->game().split(game.position);
  fields[goal.own_field] = own;
  for (std::size_t cell = 0; cell < own.width(); ++cell)
    fields[goal.other_field].set(cell, !own[cell]);
  Position position;
  for (const Bits& field : fields) position.append(field);
  return position;
}

Answer losing_choice_answer(const GameRequest& request, const LoadedGame& game,
                            const Pairing& pairing, const std::vector<Move>& choice) {
  const Ruleset& ruleset = *game.ruleset;
  const std::vector<std::string> names = ruleset.cell_names();
  Bits own = pairing.owned;
  std::vector<std::string> chosen;
  for (const Move cell : choice) {
    own.set(cell);
    chosen.push_back(names[cell]);
  }
  const Position board = full_board(game, pairing.player, own);
  require(!ruleset.game().holds(ruleset.game().rules().won[index_of(pairing.player)], board),
          "the encoding is too weak to confirm this pairing");
  Answer answer = refuted_answer(
      ruleset, fmt::format("{} can have {}one cell of each pair, and not win",
                           ruleset.player_name(pairing.player),
                           pairing.first_move ? names[*pairing.first_move] + " and " : ""));
  if (!chosen.empty()) answer.say("Cells", fmt::format("{}", fmt::join(chosen, " ")));
  Json replay = replay_json(request_for(request, ruleset, board).value_or(request), "solve");
  replay["cells"] = chosen;
  show_counterexample(answer, ruleset, board, replay);
  return answer;
}

Answer judge_pairing(const GameRequest& request, const Arguments& arguments, const Budget& budget) {
  const Solver solver = chosen_solver(arguments);
  const LoadedGame game = load_game(request);
  const Ruleset& ruleset = *game.ruleset;
  std::optional<Answer> refutation;
  for (const Pairing& pairing : claimed_pairings(game, arguments)) {
    const std::vector<ScriptLemma> lemmas = pairing_lemmas(ruleset, game.position, pairing);
    CertificateWriter writer(ruleset);
    if (const auto failure = prove_lemmas(lemmas, solver, budget, writer)) {
      const std::string& name = lemmas[failure->number].name;
      require(name == pairing_covers, "the lemma " + name + " fails for this game");
      if (refutation) continue;
      refutation = losing_choice_answer(request, game, pairing,
                                        losing_choice(ruleset, pairing, failure->model));
      continue;
    }
    Answer answer =
        solver == Solver::Z3
            ? uncertified_answer(ruleset, outcome_finding(ruleset, game.position, pairing.player),
                                 "Z3", arguments)
            : certify(writer.claim_theorem({}), game, arguments, budget);
    const std::string first =
        pairing.first_move ? ruleset.cell_names()[*pairing.first_move] + " and " : "";
    answer.say("Pairing", fmt::format("{}either cell of each of {} pairs always win{} for {}",
                                      first, pairing.pairs.size(), first.empty() ? "s" : "",
                                      ruleset.player_name(pairing.player)));
    return answer;
  }
  return refutation.value();
}

// If the file can be either player's, the queries are for the one that it wins for.
ClaimQueries pairing_queries(const GameRequest& request, const Arguments& arguments,
                             const Budget& budget) {
  ClaimQueries claim{load_game(request), {}};
  const Ruleset& ruleset = *claim.game.ruleset;
  const std::vector<Pairing> pairings = claimed_pairings(claim.game, arguments);
  std::vector<ScriptLemma> lemmas = pairing_lemmas(ruleset, claim.game.position, pairings.back());
  if (CertificateWriter scratch(ruleset);
      pairings.size() > 1 && prove_lemmas(lemmas, Solver::Cadical, budget, scratch)) {
    lemmas = pairing_lemmas(ruleset, claim.game.position, pairings.front());
  }
  for (Query& query : script_queries(ruleset.game(), lemmas)) {
    claim.queries.push_back({lemmas[claim.queries.size()].name, std::move(query)});
  }
  return claim;
}

const Register<ClaimKind> pairing_claim{
    {{"pairing", "FILE", "Claim: a first move and one cell of each pair always win; or `gross`"},
     solver_options(),
     judge_pairing,
     pairing_queries}};

}  // namespace
}  // namespace winproof
