#include "sat/drat/proof_reader.hpp"

#include <algorithm>

#include "trusted/text/text.hpp"

namespace winproof::drat {
namespace {

// Every binary step begins with a or d, and ends with a zero byte, which text never has.
bool looks_binary(std::string_view start) {
  return (start.starts_with('a') || start.starts_with('d')) && start.find('\0') != start.npos;
}

// FRAT begins with the formula's clauses, as "o ID LITERALS 0", in text or in binary.
bool looks_like_frat(std::string_view start) {
  if (!start.starts_with('o') || start.size() < 2) return false;
  if (start[1] != ' ') return start.find('\0') != start.npos;
  const std::vector<std::string> words = split_words(start.substr(0, start.find('\n')));
  return words.size() > 2 && parse_number(words[1]) && words.back() == "0";
}

// An LRAT line is "ID d ...", or has a second list after the first 0.
Format format_of_text(std::string_view start) {
  const std::string_view line = start.substr(0, start.find_first_of("\r\ncC"));
  std::vector<std::string_view> words;
  for (std::size_t end = 0; end < line.size();) {
    const std::size_t begin = line.find_first_not_of(" \t", end);
    if (begin == line.npos) break;
    end = line.find_first_of(" \t", begin);
    words.push_back(line.substr(begin, end - begin));
  }
  if (words.size() < 2 || words[0][0] < '1' || words[0][0] > '9') return Format::Drat;
  if (words[1] == "d" || words[1] == "D") return Format::Lrat;
  const bool two_lists = std::count(words.begin(), words.end() - 1, "0") == 1;
  return two_lists ? Format::Lrat : Format::Drat;
}

// Reads the start of a binary proof in one format, to see how far that makes sense.
class Trial {
 public:
  explicit Trial(std::string_view bytes) : bytes_(bytes) {}

  std::size_t as_drat() {
    return reach([&] { return list(); });
  }

  // Clause numbers rise from the formula's, and hints are earlier clauses.
  std::size_t as_lrat(std::uint64_t last_id, unsigned sign_bits) {
    return reach([&] {
      const std::uint64_t code = number();
      const std::uint64_t id = code >> sign_bits;
      if (id << sign_bits != code || id <= last_id) return false;
      last_id = id;
      return list() && list() && largest_ / 2 < id;
    });
  }

 private:
  template <typename ReadAddition>
  std::size_t reach(ReadAddition read_addition) {
    std::size_t reached = next_ = 0;
    while (next_ < bytes_.size()) {
      const char kind = bytes_[next_++];
      if (!(kind == 'd' ? list() : kind == 'a' && read_addition())) break;
      reached = next_;
    }
    return reached;
  }

  // False if it is cut short.
  bool list() {
    largest_ = 0;
    while (const std::uint64_t value = number()) largest_ = std::max(largest_, value);
    return next_ <= bytes_.size();
  }

  std::uint64_t number() {
    std::uint64_t value = 0;
    for (unsigned shift = 0; next_++ < bytes_.size(); shift = (shift + 7) % 64) {
      const auto byte = static_cast<std::uint8_t>(bytes_[next_ - 1]);
      value |= std::uint64_t{byte & 0x7FU} << shift;
      if (byte < 0x80) return value;
    }
    return 0;
  }

  std::string_view bytes_;
  std::size_t next_ = 0;
  std::uint64_t largest_ = 0;  // in the last list
};

}  // namespace

ProofReader::ProofReader(const std::string& path, std::optional<Format> format,
                         std::size_t originals, const Budget& budget)
    : scanner_(path, budget) {
  while (scanner_.peek() == 'c') scanner_.skip_line();
  if (looks_like_frat(scanner_.window())) {
    throw BadInput(source_name(path) +
                   ": this is a FRAT proof, which is not read; convert it to "
                   "LRAT with frat-rs, or have the solver write DRAT or LRAT");
  }
  peek_step();
  const std::string_view start = scanner_.window();
  binary_ = looks_binary(start);
  if (!binary_) {
    format_ = format.value_or(format_of_text(start));
    return;
  }
  scanner_.switch_to_binary();
  Trial trial(start);
  const std::size_t as_lrat = trial.as_lrat(originals, 1);
  const std::size_t as_old_lrat = trial.as_lrat(originals, 0);
  const std::size_t as_drat = trial.as_drat();
  const bool lrat = std::max(as_lrat, as_old_lrat) >= as_drat;
  format_ = format.value_or(lrat ? Format::Lrat : Format::Drat);
  unsigned_ids_ = as_old_lrat > as_lrat;
}

// A proof on a solver's standard output is mixed with its comment, status and option lines.
int ProofReader::peek_step() {
  for (;; scanner_.skip_line()) {
    const int next = scanner_.peek();
    if (next != 'c' && next != 's' && next != 'o') return next;
  }
}

bool ProofReader::next(ProofStep& step) {
  if (refuted_ || peek_step() == Scanner::end_of_file) return false;
  step.place = scanner_.place();
  read_opening(step);
  if (format_ == Format::Drat || !step.deletes) scanner_.read_list(step.literals);
  if (format_ == Format::Lrat) scanner_.read_list(step.ids);
  refuted_ = !step.deletes && step.literals.empty();
  return true;
}

void ProofReader::read_opening(ProofStep& step) {
  if (!binary_) {
    if (format_ == Format::Lrat) step.id = scanner_.number();
    step.deletes = scanner_.peek() == 'd' || scanner_.peek() == 'D';
    if (step.deletes) scanner_.skip();
    return;
  }
  step.deletes = scanner_.peek() == 'd';
  if (!step.deletes && scanner_.peek() != 'a') scanner_.fail("a step must begin with 'a' or 'd'");
  scanner_.skip();
  if (format_ == Format::Drat || step.deletes) return;
  step.id =
      unsigned_ids_ ? static_cast<std::int64_t>(scanner_.unsigned_number()) : scanner_.number();
}

}  // namespace winproof::drat
