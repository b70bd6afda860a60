#include "report/lemma_graph.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>

#include "trusted/check/bases.hpp"
#include "trusted/check/finding_text.hpp"
#include "trusted/check/statement.hpp"
#include "trusted/text/text.hpp"

namespace winproof::report {
namespace {

using LemmaNames = std::vector<std::pair<Formula, std::string>>;

LemmaNames known_lemmas(const Ruleset& ruleset, const std::optional<ScriptText>& own) {
  std::vector<ScriptText> scripts;
  if (own) scripts.push_back(*own);
  // A variant, such as monotonicity-as-printed, has the statement of the proof that it is named
  // after.
  std::vector<std::string> shipped = shipped_proofs();
  std::ranges::sort(shipped);
  for (const std::string& name : shipped) scripts.push_back(shipped_script(name));
  LemmaNames names;
  for (const ScriptText& script : scripts) {
    try {
      read_script(script, ruleset, [&](const LemmaText& lemma) {
        names.emplace_back(lemma.statement, printable(lemma.name, 40));
      });
    } catch (const std::runtime_error&) {
      continue;  // The script is about another kind of game.
    }
  }
  return names;
}

void describe_lemma(LemmaNode& node, const LemmaProof& proof, std::size_t first_kept) {
  std::set<std::size_t> uses;
  for (const Step& step : proof.lemma.steps) {
    if (step.kind == Step::Kind::Use && step.index >= first_kept)
      uses.insert(step.index - first_kept);
    node.by_induction = node.by_induction || step.kind == Step::Kind::Induct;
  }
  node.uses.assign(uses.begin(), uses.end());
  const auto counted = [](auto count, const char* noun) {
    return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
  };
  const std::size_t steps = proof.lemma.steps.size();
  node.proof =
      fmt::format("Proved {}{}by a refutation of {}.", node.by_induction ? "by induction, " : "",
                  steps == 0 ? "" : "in " + counted(steps, "step") + " closed ",
                  counted(std::ranges::count(proof.refutation.literals, 0), "clause"));
}

std::string theorem_text(const Ruleset& ruleset, const Theorem& theorem) {
  if (const auto* formula = theorem.as<Formula>()) return statement_text(ruleset, *formula);
  if (const auto* forces = theorem.as<Forces>()) {
    return fmt::format("{} has a strategy from each of {} positions.",
                       ruleset.player_name(forces->player), forces->positions->size());
  }
  return "A table of values is right.";
}

// The claim's own statement has explained the notation already.
std::string without_legend(const std::string& statement, const std::string& claim) {
  std::string text;
  for (const std::string_view line : split_lines(statement)) {
    const bool explains = !line.starts_with(' ') && line.ends_with('.');
    // An example is part of the claim only, so its absence here says nothing.
    const bool dropped =
        line.starts_with("No example") || (explains && claim.find(line) != std::string::npos);
    if (!dropped) text += std::string(line) + "\n";
  }
  return text;
}

std::string lemma_link(const LemmaNode& node) {
  return fmt::format(R"(<a href="#lemma-{}">{}</a>)", node.number, escaped(node.name));
}

}  // namespace

LemmaGraph lemma_graph(const Checked& checked, const std::optional<ScriptText>& script,
                       std::size_t most_theorems) {
  const Ruleset& ruleset = *checked.ruleset;
  const LemmaNames names = known_lemmas(ruleset, script);
  const std::size_t first =
      checked.theorems.size() - std::min(checked.theorems.size(), most_theorems);
  const std::string claim = finding_text(ruleset, checked.finding);
  LemmaGraph graph{{}, first > 0};
  for (std::size_t i = first; i < checked.theorems.size(); ++i) {
    const Theorem& theorem = checked.theorems[i];
    LemmaNode& node = graph.nodes.emplace_back();
    node.number = i + 1;
    const auto named = std::ranges::find_if(names, [&](const auto& entry) {
      return theorem.as<Formula>() != nullptr && entry.first == *theorem.as<Formula>();
    });
    node.name = named != names.end() ? named->second : fmt::format("theorem {}", node.number);
    node.statement = without_legend(theorem_text(ruleset, theorem), claim);
    node.rests_on = rests_on_texts(ruleset, theorem.rests_on());
    if (const auto* proof = std::get_if<LemmaProof>(&checked.evidence.at(i))) {
      describe_lemma(node, *proof, first);
    }
  }
  return graph;
}

std::string LemmaGraph::dot(std::string_view title) const {
  std::string text = fmt::format(
      "digraph lemmas {{\n  // winproof {}\n  label={};\n  labelloc=t;\n  rankdir=BT;\n"
      "  node [shape=box, fontname=monospace];\n",
      WINPROOF_VERSION, dot_string(std::string(title) + (cut ? ": the last theorems only" : "")));
  for (const LemmaNode& node : nodes) {
    text += fmt::format("  n{} [label={}];\n", node.number,
                        dot_string(fmt::format("{}\n\n{}\n", node.name, trim(node.statement))));
    for (const std::size_t used : node.uses) {
      text += fmt::format("  n{} -> n{};\n", nodes[used].number, node.number);
    }
  }
  return text + "}\n";
}

std::string LemmaGraph::html() const {
  std::string text;
  for (std::size_t number = nodes.size(); number-- > 0;) {
    const auto* node = &nodes[number];
    std::string uses;
    for (const std::size_t used : node->uses)
      uses += (uses.empty() ? " Uses " : ", ") + lemma_link(nodes[used]);
    text += fmt::format(
        "<section class=\"card\" id=\"lemma-{}\">\n{}{}<p>{}{}</p>\n<h4>Rests "
        "on</h4>\n{}</section>\n",
        node->number, element("h3", node->name), element("pre", node->statement),
        escaped(node->proof), uses.empty() ? "" : uses + ".", bullet_list(node->rests_on));
  }
  return text;
}

}  // namespace winproof::report
