#include "sat/drat/dimacs.hpp"

#include <algorithm>
#include <cstdlib>

#include "sat/drat/scanner.hpp"

namespace winproof::drat {

Cnf read_dimacs(const std::string& path, std::vector<std::string>& warnings, const Budget& budget) {
  Scanner scanner(path, budget);
  scanner.peek();
  if (!scanner.take_word("p") || !scanner.take_word("cnf")) {
    scanner.fail("expected the header 'p cnf VARIABLES CLAUSES'");
  }
  const std::uint64_t header = scanner.place();
  const auto count = [&] {
    const int next = scanner.peek();
    if (next < '0' || next > '9' || scanner.place() != header) {
      throw Damaged(scanner.at(header) + "the header needs two counts after 'p cnf'");
    }
    return scanner.number();
  };
  const std::int64_t variables = count();
  const std::int64_t clauses = count();
  if (scanner.peek() != Scanner::end_of_file && scanner.place() == header) {
    scanner.fail("the header has more than two counts");
  }

  Cnf cnf;
  // SATLIB's files end with the lines "%" and "0", and that 0 is no empty clause.
  for (std::vector<Literal> clause;
       scanner.peek() != Scanner::end_of_file && scanner.peek() != '%';) {
    scanner.read_list(clause);
    for (const Literal literal : clause) cnf.variables = std::max(cnf.variables, std::abs(literal));
    cnf.literals.insert(cnf.literals.end(), clause.begin(), clause.end());
    cnf.literals.push_back(0);
    ++cnf.clauses;
  }
  if (cnf.variables > variables) {
    warnings.push_back(scanner.at(header) + "the header counts " + std::to_string(variables) +
                       " variables, but the clauses use " + std::to_string(cnf.variables));
  }
  if (cnf.clauses != static_cast<std::size_t>(clauses)) {
    warnings.push_back(scanner.at(header) + "the header counts " + std::to_string(clauses) +
                       " clauses, but the file has " + std::to_string(cnf.clauses));
  }
  return cnf;
}

}  // namespace winproof::drat
