#include "solve/parts/whole_script.hpp"

#include <set>

namespace winproof::parts {
namespace {

void print_form(const Sexpr& form, std::string& text) {
  if (!form.is_list()) {
    text += form.kind == Sexpr::Kind::String ? '"' + form.text + "\" " : form.text + " ";
    return;
  }
  text += '(';
  for (const Sexpr& item : form.items) print_form(item, text);
  text += ')';
}

// The files are in the order in which they were opened, and each name is imported once.
void print_file(std::span<const ScriptText>& files, std::set<std::string>& imported,
                std::string& text) {
  const ScriptText& file = files[0];
  files = files.subspan(1);
  for (const Sexpr& form : read_sexprs(file.text, file.file)) {
    if (form.head() != "import") {
      print_form(form, text);
      text += '\n';
    } else if (imported.insert(form.items[1].text).second) {
      print_file(files, imported, text);
    }
  }
}

}  // namespace

std::string whole_script(const ScriptText& script, const Ruleset& ruleset) {
  const ScriptSummary summary = read_script(script, ruleset, {}, ScriptUse::Search);
  std::span<const ScriptText> files = summary.files;
  std::set<std::string> imported;
  std::string text;
  print_file(files, imported, text);
  return text;
}

}  // namespace winproof::parts
