// The steps of a DRAT or LRAT file, one at a time. A wrong guess at its format can only get a
// proof rejected, since whatever steps come out are checked.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "sat/drat/scanner.hpp"
#include "trusted/kernel/core/cnf.hpp"

namespace winproof::drat {

enum class Format : std::uint8_t { Drat, Lrat };

struct ProofStep {
  bool deletes = false;
  std::uint64_t place = 0;  // for ProofReader::at
  std::int64_t id = 0;      // of a clause that LRAT adds
  std::vector<Literal> literals;
  std::vector<std::int64_t> ids;  // LRAT's hints, or the clauses that it deletes
};

class ProofReader {
 public:
  // Without `format`, the content decides. `originals` counts the formula's clauses.
  ProofReader(const std::string& path, std::optional<Format> format, std::size_t originals,
              const Budget& budget);

  // False at the end of the file, and after the empty clause.
  bool next(ProofStep& step);

  Format format() const { return format_; }
  bool binary() const { return binary_; }
  const std::string& name() const { return scanner_.name(); }
  std::string at(std::uint64_t place) const { return scanner_.at(place); }

 private:
  int peek_step();
  void read_opening(ProofStep& step);

  Scanner scanner_;
  Format format_ = Format::Drat;
  bool binary_ = false;
  bool unsigned_ids_ = false;  // CaDiCaL before 1.9 writes a new clause's number with no sign bit
  bool refuted_ = false;
};

}  // namespace winproof::drat
