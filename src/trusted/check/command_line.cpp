#include "trusted/check/command_line.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>

#include "trusted/text/text.hpp"

namespace winproof {
namespace {

OptionList all_options(const Usage& usage) {
  return usage.options + common_options() + OptionList{{"help", "", "Print this help"}};
}

void add_operands(Arguments& arguments, const std::vector<std::string>& rest,
                  const OptionList& known) {
  bool literal = false;
  for (const std::string& word : rest) {
    if (!literal && word == "--") {
      literal = true;
    } else if (literal || word.size() < 2 || word[0] != '-') {
      arguments.operands.push_back(word);
    } else {
      std::vector<std::string> names;
      for (const Option& option : known) names.push_back("--" + option.name);
      throw BadInput("unknown option " + in_quotes(word) + suggestion(word, names));
    }
  }
}

}  // namespace

Arguments parse_arguments(const std::string& program, const Usage& usage,
                          std::vector<std::string> words) {
  Arguments arguments;
  CLI::App app;
  app.allow_extras();
  app.set_help_flag();
  const OptionList options = all_options(usage);
  for (const Option& option : options) {
    const std::string name = (option.name == "help" ? "-h,--" : "--") + option.name;
    const auto store = [&](const std::string& value) { arguments.options[option.name] = value; };
    if (option.value.empty()) {
      app.add_flag_callback(name, [store] { store(""); });
    } else {
      app.add_option_function<std::string>(name, store)->type_name(option.value);
    }
  }
  std::ranges::reverse(words);
  try {
    app.parse(words);
  } catch (const CLI::ParseError& error) {
    throw BadInput(printable(error.what()));
  }
  add_operands(arguments, app.remaining(), options);

  const std::size_t count = arguments.operands.size();
  for (const char* lone : {"help", "version"}) {
    if (!arguments.has(lone)) continue;
    if (count + arguments.options.size() == (arguments.has("json") ? 2U : 1U)) return arguments;
    throw BadInput(
        fmt::format("--{0} stands alone, as in `{1} --{0}`; nothing was done", lone, program));
  }
  if (count < usage.least_operands || count > usage.most_operands) {
    throw BadInput(
        fmt::format("expected `{} {}`, as in `{}`", program, usage.operands, usage.example));
  }
  return arguments;
}

// Not CLI11's own, which from version 2.5 wraps the example so that it cannot be pasted.
std::string help_text(const std::string& program, const Usage& usage) {
  std::string text = fmt::format("{}\nUsage: {} {}{}[OPTIONS]\n\nOptions:\n", usage.summary,
                                 program, usage.operands, usage.operands.empty() ? "" : " ");
  for (const Option& option : all_options(usage)) {
    text += fmt::format("  --{:<27} {}\n", option.name + " " + option.value, option.help);
  }
  return text + "\nExample:\n  " + usage.example + "\n";
}

}  // namespace winproof
