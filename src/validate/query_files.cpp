#include "validate/query_files.hpp"

#include <fmt/format.h>

#include <cctype>
#include <filesystem>
#include <set>

#include "sat/drat/hinted_proof.hpp"
#include "sat/smtlib.hpp"
#include "solve/region_search.hpp"
#include "trusted/text/output_file.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

constexpr const char* query_list = "/.winproof-queries";

// A stale query would pass for a part of the new proof. Version 1.0 kept no list, but the files
// that it wrote for a certificate are known by their names.
void remove_old_queries(const std::string& folder) {
  std::error_code ignored;
  const bool has_list = std::filesystem::exists(folder + query_list, ignored);
  const std::vector<std::string> listed =
      split_words(has_list ? read_file(folder + query_list) : "");
  const std::set<std::string> own(listed.begin(), listed.end());
  std::vector<std::filesystem::path> stale;
  for (const auto& entry : std::filesystem::directory_iterator(folder, ignored)) {
    const std::string stem = entry.path().stem();
    const std::string ending = entry.path().extension();
    const bool numbered = !has_list && stem.size() >= 12 && stem.starts_with("theorem-") &&
                          parse_number(stem.substr(8));
    const bool is_query = ending == ".cnf" || ending == ".lrat" || ending == ".smt2";
    if (is_query && (numbered || own.contains(stem + ending))) stale.push_back(entry.path());
  }
  for (const std::filesystem::path& path : stale) std::filesystem::remove(path, ignored);
}

std::string dimacs_text(const Cnf& cnf) {
  std::string text = fmt::format("p cnf {} {}\n", cnf.variables, cnf.clauses);
  for (const Literal literal : cnf.literals) {
    text += fmt::format_int(literal).c_str();
    text += literal == 0 ? '\n' : ' ';
  }
  return text;
}

void write_refutation(const std::string& path, const Cnf& cnf, const Refutation& refutation) {
  drat::HintedProof proof{static_cast<ClauseId>(cnf.clauses), refutation.literals, {}};
  for (const ClauseId hint : refutation.hints) proof.hints.push_back(static_cast<drat::Hint>(hint));
  OutputFile file(path);
  drat::write_lrat(proof, [&](std::string_view piece) { file.write(piece); });
  file.commit();
}

// A lemma's name may hold anything, and two names may differ only in letter case.
std::string file_stem(const std::string& name, std::set<std::string>& taken) {
  std::string plain = name.substr(0, 100);
  for (char& letter : plain) {
    if (std::isalnum(static_cast<unsigned char>(letter)) == 0 && letter != '-') letter = '_';
  }
  if (plain.empty() || plain[0] == '-') plain.insert(0, "lemma");
  std::string stem = plain;
  for (int copy = 2; !taken.insert(lower_case(stem)).second; ++copy) {
    stem = fmt::format("{}-{}", plain, copy);
  }
  return stem;
}

}  // namespace

std::vector<std::string> write_queries(const std::vector<NamedQuery>& queries,
                                       const std::vector<const Refutation*>& refutations,
                                       QueryFormat format, const std::string& folder,
                                       const Budget& budget) {
  make_folder(folder);
  remove_old_queries(folder);
  // The list comes first, so that it covers a run that is killed.
  std::string list;
  std::set<std::string> listed;
  for (const NamedQuery& query : queries) {
    const std::string stem = file_stem(query.name, listed);
    list += stem + (format == QueryFormat::Smt ? ".smt2\n" : ".cnf\n");
    if (format == QueryFormat::Dimacs && !refutations.empty()) list += stem + ".lrat\n";
  }
  write_file(folder + query_list, list);
  std::set<std::string> taken;
  std::vector<std::string> files;
  const auto path = [&](const std::string& name) {
    return folder + "/" + files.emplace_back(name);
  };
  for (std::size_t i = 0; i < queries.size(); ++i) {
    budget.poll();
    const std::string stem = file_stem(queries[i].name, taken);
    if (format == QueryFormat::Smt) {
      write_file(path(stem + ".smt2"), smt_file(queries[i].query));
      continue;
    }
    const Cnf cnf = encode(queries[i].query).cnf;
    write_file(path(stem + ".cnf"), dimacs_text(cnf));
    if (!refutations.empty()) write_refutation(path(stem + ".lrat"), cnf, *refutations.at(i));
  }
  return files;
}

bool is_all_refutations(const Checked& checked) {
  const Finding& finding = checked.finding;
  const auto is_stated = [&](const Evidence& evidence) {
    if (const auto* graph = std::get_if<StrategyGraph>(&evidence)) {
      return finding.solved() != nullptr && finding.solved()->winning_moves &&
             finding.rests_on().contains(Basis::Regions) && graph->positions->size() == 1 &&
             graph->positions->at(0) == finding.position();
    }
    return std::holds_alternative<LemmaProof>(evidence) ||
           std::holds_alternative<RegionProof>(evidence);
  };
  return (finding.formula() != nullptr || finding.position()) && !checked.evidence.empty() &&
         std::ranges::all_of(checked.evidence, is_stated);
}

Checked restated_for_sat(const Checked& checked, const Budget& budget,
                         const std::function<void()>& on_search) {
  const Solved* solved = checked.finding.solved();
  if (solved == nullptr) {
    throw BadInput(
        "nothing was written: SAT can state who wins a position and by which moves, but "
        "not what this certificate claims. `solve GAME --evidence sat --cert FILE` "
        "gives a certificate that it can state");
  }
  const Position& position = solved->position;
  const bool all_moves = solved->winning_moves.has_value();
  CertificateWriter writer(*checked.ruleset);
  solve_by_regions(certified_regions(checked, budget, on_search), position, all_moves,
                   Solver::Cadical, budget, writer);
  CheckOptions options;
  options.keep_evidence = true;
  return check_bytes(all_moves ? writer.claim_moves(position) : writer.claim_outcome(position),
                     budget, options);
}

std::vector<std::string> write_lemmas(const Checked& checked, QueryFormat format,
                                      const std::string& folder, const Budget& budget) {
  std::vector<const Formula*> earlier;
  std::vector<NamedQuery> queries;
  std::vector<const Refutation*> refutations;
  for (std::size_t i = 0; i < checked.theorems.size(); ++i) {
    if (const auto* proof = std::get_if<LemmaProof>(&checked.evidence.at(i))) {
      queries.push_back({fmt::format("theorem-{:04}", i + 1),
                         obligation(checked.ruleset->game(), proof->lemma, earlier)});
      refutations.push_back(&proof->refutation);
    }
    earlier.push_back(checked.theorems[i].as<Formula>());
  }
  return write_queries(queries, refutations, format, folder, budget);
}

}  // namespace winproof
