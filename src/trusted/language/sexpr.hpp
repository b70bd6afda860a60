// S-expressions, as SMT-LIB and KIF write them. A semicolon starts a comment.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace winproof {

struct Sexpr {
  enum class Kind : std::uint8_t { Word, String, List };
  Kind kind = Kind::List;
  std::string text;
  std::vector<Sexpr> items;
  std::shared_ptr<const std::string> file;
  std::size_t line = 0;

  bool is_list() const { return kind == Kind::List; }
  // The first word of a list, in lower case, or nothing.
  std::string head() const;
  // "file:line"
  std::string place() const;

  // These throw BadInput, naming the file and line.
  [[noreturn]] void fail(std::string_view cause) const;
  const std::string& word() const;
  const std::vector<Sexpr>& list() const;
  // `shape` shows the user what was expected.
  void expect_items(std::size_t least, std::size_t most, std::string_view shape) const;
};

inline constexpr std::size_t any_number = ~std::size_t{0};

// Without comments, and fit to print. A long list takes several lines, the later ones indented.
std::string sexpr_text(const Sexpr& form, std::size_t indent = 0);

std::vector<Sexpr> read_sexprs(std::string_view bytes, const std::string& file);

}  // namespace winproof
