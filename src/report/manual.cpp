#include "report/manual.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "trusted/games/families.hpp"
#include "trusted/language/script.hpp"
#include "trusted/text/text.hpp"

namespace winproof::report {
namespace {

constexpr const char* man_exit_status = R"(.SH EXIT STATUS
.TP
.B 0
Verified, whoever wins.
.TP
.B 1
Refuted or rejected.
.TP
.B 2
Wrong usage, unreadable input or an ill-formed game.
.TP
.B 3
Unknown: a limit was reached, or the run was interrupted.
)";

std::string roff(std::string_view text) {
  std::string safe = text.starts_with('.') ? "\\&" : "";
  for (const char letter : text) {
    switch (letter) {
      case '\\': safe += "\\e"; break;
      case '-': safe += "\\-"; break;
      case '\'': safe += "\\(aq"; break;
      case '`': safe += "\\(ga"; break;
      case '^': safe += "\\(ha"; break;
      default: safe += letter;
    }
  }
  return safe;
}

std::string man_heading(std::string name, std::string_view summary, std::string_view synopsis) {
  std::ranges::replace(name, ' ', '-');
  return fmt::format(
      ".TH {0} 1 \"\" \"winproof {1}\" \"winproof manual\"\n.SH NAME\n{0} \\- {2}\n.SH "
      "SYNOPSIS\n{3}\n",
      roff(name), WINPROOF_VERSION, roff(summary), synopsis);
}

std::string man_item(std::string_view term, std::string_view value, std::string_view meaning) {
  return fmt::format(".TP\n\\fB{}\\fR \\fI{}\\fR\n{}\n", roff(term), roff(value), roff(meaning));
}

// Each option is followed by "=" and its choices if it takes a value, as in --expect=win|loss.
std::string completion_case(const std::string& name, const Usage& usage) {
  std::vector<std::string> options{"--help"};
  for (const Option& option : usage.options + common_options()) {
    options.push_back("--" + option.name + (option.value.empty() ? "" : "=" + option.value));
  }
  return fmt::format("    {}) operands='{}' options='{}' ;;\n", name, usage.operands,
                     fmt::join(options, " "));
}

constexpr const char* completion_script =
    R"script(# Bash completion for winproof and winproof-check. Written by `winproof manual`.
# shellcheck shell=bash
_winproof() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} before=${{COMP_WORDS[COMP_CWORD - 1]}}
  local command=${{COMP_WORDS[1]}} operands='' options='' words='' option
  [[ $1 != *winproof-check ]] || command=winproof-check
  case $command in
{cases}  esac
  for option in $options; do
    [[ $word != -* ]] || words+=" ${{option%%=*}}"
    [[ $option != "$before="* ]] || operands=${{option#*=}}
  done
  if [[ $word != -* ]]; then
    [[ $COMP_CWORD != 1 || $command == winproof-check ]] || operands='{commands}'
    [[ $operands != [a-z]*'|'* ]] || words=${{operands//|/ }}
    [[ $operands != *GAME* ]] || words+=' {games}'
    [[ $operands != *SCRIPT* ]] || words+=' {proofs}'
    [[ $operands != *RESULT* ]] || words+=' {results}'
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
  if [[ $word != -* && $operands =~ CERT|GAME|SCRIPT|FILE ]]; then
    mapfile -t -O ${{#COMPREPLY[@]}} COMPREPLY < <(compgen -f -- "$word")
    compopt -o filenames 2>/dev/null
  fi
  [[ ${{COMPREPLY[*]}} != *: ]] || compopt -o nospace +o filenames 2>/dev/null
  return 0
}}
complete -o default -F _winproof winproof winproof-check
)script";

}  // namespace

std::string command_man_page(const std::string& program, const Usage& usage) {
  std::string page =
      man_heading(program, usage.summary,
                  fmt::format("\\fB{}\\fR {} [OPTIONS]", roff(program), roff(usage.operands))) +
      ".SH OPTIONS\n";
  for (const Option& option : usage.options + common_options()) {
    page += man_item("--" + option.name, option.value, option.help);
  }
  return page + ".SH EXAMPLE\n.nf\n" + roff(usage.example) + "\n.fi\n" + man_exit_status +
         ".SH SEE ALSO\n.BR winproof (1)\n";
}

std::string overview_man_page(const std::vector<Usage>& commands) {
  std::string page =
      man_heading("winproof", "solve games, with certificates that winproof-check verifies",
                  "\\fBwinproof\\fR COMMAND ...") +
      ".SH COMMANDS\n";
  std::string others;
  for (const Usage& usage : commands) {
    page += man_item(usage.name, usage.operands, usage.summary);
    others += fmt::format(".BR winproof\\-{} (1),\n", roff(usage.name));
  }
  page += ".SH GAMES\n";
  for (const Family& family : families()) page += man_item(family.usage, "", family.summary);
  return page + man_exit_status +
         ".SH FILES\nThe full manual is in share/doc/winproof, and the shipped rules and proofs "
         "are in "
         "share/winproof, both beside the bin folder.\n.SH SEE ALSO\n.nh\n.ad l\n" +
         others + ".BR winproof\\-check (1)\n";
}

std::string bash_completion(const std::vector<Usage>& commands, const Usage& checker,
                            const std::vector<std::string>& results) {
  std::string cases = completion_case("winproof-check", checker);
  std::vector<std::string> names;
  for (const Usage& usage : commands)
    cases += completion_case(names.emplace_back(usage.name), usage);
  std::vector<std::string> games;
  for (const Family& family : families()) {
    if (family.usage.starts_with(family.name + ":")) games.push_back(family.name + ":");
    if (family.usage == family.name) games.push_back(family.name);
  }
  const auto joined = [](const std::vector<std::string>& words, const char* between) {
    return fmt::format("{}", fmt::join(words, between));
  };
  return fmt::format(
      fmt::runtime(completion_script), fmt::arg("cases", cases),
      fmt::arg("commands", joined(names, "|")), fmt::arg("games", joined(games, " ")),
      fmt::arg("proofs", joined(shipped_proofs(), " ")), fmt::arg("results", joined(results, " ")));
}

}  // namespace winproof::report
