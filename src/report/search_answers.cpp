#include "report/search_answers.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace winproof {
namespace {

void report_lemmas(Answer& answer, std::span<const LemmaUse> lemmas) {
  std::string text;
  std::vector<std::string> supporting;
  for (const LemmaUse& lemma : lemmas) {
    Json entry{{"name", lemma.name}, {"uses", lemma.uses}};
    if (!lemma.why_not.empty()) entry["unusable"] = lemma.why_not;
    answer.keys["lemmas"].push_back(entry);
    if (lemma.why_not.empty()) {
      text +=
          fmt::format("{}: used {} time{}\n", lemma.name, lemma.uses, lemma.uses == 1 ? "" : "s");
    } else if (lemma.supports) {
      supporting.push_back(lemma.name);
    } else {
      text += fmt::format("{}: cannot be used, as {}\n", lemma.name, lemma.why_not);
    }
  }
  if (!supporting.empty())
    text += fmt::format("only in proofs of others: {}\n", fmt::join(supporting, ", "));
  answer.say("Lemmas", text);
}

}  // namespace

void report_search(Answer& answer, const SearchReport& report) {
  if (!report.lemmas.empty()) report_lemmas(answer, report.lemmas);
  if (const auto& hints = report.hints) {
    answer.keys["hints"] =
        Json{{"rows", hints->rows}, {"followed", hints->followed}, {"failed", hints->failed}};
    answer.say("Hints", fmt::format("{} rows; the strategy follows {}, and {} failed", hints->rows,
                                    hints->followed, hints->failed));
    report_unused(answer, report.unused_hints);
  }
  for (const std::string& note : report.notes) {
    answer.keys["notes"].push_back(note);
    answer.say("Note", note);
  }
}

}  // namespace winproof
