// Certificates that are damaged, or whose numbers are out of range, written byte by byte.
#include "search/minimax.hpp"
#include "support/bytes.hpp"
#include "support/catch.hpp"

namespace winproof::testing {
namespace {

constexpr std::uint64_t two_to_32 = std::uint64_t{1} << 32U;

// Hex on one cell, whose positions are one byte: 1 for Black's stone, 2 for White's, 4 if Black is
// to move.
std::string on_one_cell(const Numbers& records) {
  return leb128({3, 'h', 'e', 'x', 1, '1', 0, 0}) + leb128(records);
}

Checked check_records(const Numbers& records) { return check_body(on_one_cell(records)); }

// The lemma "true", without its refutation. Its clauses are -1 and 1.
Numbers truth_then(const Numbers& rest) {
  Numbers records{'L', 1, 2, 1, 0, 1, 0, 0, 0, 0};
  records.insert(records.end(), rest.begin(), rest.end());
  return records;
}

const Numbers black_wins{'S', 0, 2, 0, 65535, 1, 4, 0, 'o', 4};

}  // namespace

TEST_CASE("the smallest certificates are accepted") {
  CHECK(check_records(black_wins).finding.outcome() == Outcome::Win);
  CHECK(text_of(check_records(truth_then({1, 0, 2, 2, 0, 't', 0}))).starts_with("  true"));
}

TEST_CASE("every truncation and every changed byte of a file is rejected") {
  const std::string file = seal(on_one_cell(black_wins));
  for (std::size_t at = 0; at < file.size(); ++at) {
    CHECK_THROWS_AS(check_bytes(file.substr(0, at), no_budget()), Rejected);
    std::string changed = file;
    changed[at] ^= 1;
    CHECK_THROWS_AS(check_bytes(changed, no_budget()), Rejected);
  }
  CHECK_FAILS(check_bytes("s VERIFIED\n", no_budget()), "not a winproof certificate");
  CHECK_FAILS(check_bytes("winproof-certificate 3\n", no_budget()), "format version");
  CHECK_FAILS(check_bytes(file + "\n", no_budget()), "checksum is wrong");
}

TEST_CASE("damage under a right checksum is rejected") {
  const std::string body = on_one_cell(black_wins);
  for (std::size_t size = 0; size < body.size(); ++size) {
    CHECK_FAILS(check_body(body.substr(0, size)), "ends too soon");
  }
  CHECK_FAILS(check_body(body + "o"), "goes on after its claim");
  const std::string frame = seal(body).substr(0, seal(body).size() - 8);
  const auto packed = [](const std::string& bytes) {
    check_bytes(with_checksum(bytes), no_budget());
  };
  CHECK_FAILS(packed(frame.substr(0, frame.size() - 1)), "compressed data is damaged");
  CHECK_FAILS(packed(frame + "trailing bytes"), "compressed data is damaged");
  CHECK_FAILS(packed(frame + frame.substr(certificate_header.size())), "goes on after its claim");
}

TEST_CASE("a folder is no certificate") {
  CHECK_FAILS(check_file(".", no_budget()), "is a folder");
}

TEST_CASE("a decompression bomb is refused") {
  // Blocks that each repeat one byte 128 KiB times, as the literals of one endless clause.
  std::string frame = seal(on_one_cell(truth_then({1})));
  frame.resize(frame.size() - 8);
  frame.append("\x28\xb5\x2f\xfd\x00\x38", 6);
  for (int block = 0; block < 1000; ++block) frame.append("\x02\x00\x10\x02", 4);
  CHECK_FAILS(check_bytes(with_checksum(frame), no_budget()), "bytes after decompression");
}

TEST_CASE("no number is truncated") {
  CHECK_FAILS(check_body(on_one_cell({'S'}) + std::string(9, '\x80') + "\x02"), "exceeds 64 bits");
  CHECK_FAILS(check_records({'S', 2}), "no third player");
  CHECK_FAILS(check_records({'S', 256}), "no third player");
  CHECK_FAILS(check_records({'R', 4}), "no third player");
  CHECK_FAILS(check_records({'S', 0, 3}), "unknown objective");
  CHECK_FAILS(check_records({'S', 0, 2, 65536}), "score is too large");
  CHECK_FAILS(check_records({'S', 0, 2, 0, 65536}), "score is too large");
  CHECK_FAILS(check_records({'S', 0, 2, 0, 0, 1, 4, two_to_32, 'o', 4}), "move is too large");
  CHECK_FAILS(check_records({'S', 0, 2, 0, 0, 1, 12, 0, 'o', 4}), "does not fit its width");
  CHECK_FAILS(check_records({'S', 0, 2, 0, 0, 2, 4, 0, 0, 0, 'o', 4}), "lists a position twice");
  CHECK_FAILS(check_records({'R', 0, 1, 1, 0, 0, two_to_32}), "move is too large");
  CHECK_FAILS(check_records({'R', 0, 1, 1, 0, 0, 2, 0, 0, 0, 0}), "does not fit its width");
  CHECK_FAILS(check_records({'L', 1, 0, 65537}), "too wide");
  CHECK_FAILS(check_records(truth_then({1, two_to_32 - 2})), "literal is too large");
  CHECK_FAILS(check_records(truth_then({1, 0, 2 * two_to_32 - 4})), "hint is too large");
  CHECK_FAILS(check_records(truth_then({1, 1})), "no variable 0");
  CHECK_FAILS(check_records(truth_then({1, 2 * two_to_32 + 2})), "literal is too large");
  CHECK_FAILS(check_records(truth_then({1, 0, 2 * two_to_32 + 2})), "hint is too large");
  CHECK_FAILS(check_records(truth_then({1, 0, 1})), "hint is out of range");
  CHECK_FAILS(check_records(truth_then({1, 0, two_to_32})), "hint is out of range");
  CHECK_FAILS(check_records(truth_then({1, 0, 0, 't', 0})), "do not end in a conflict");
}

TEST_CASE("malformed records are rejected") {
  CHECK_FAILS(check_records({'?'}), "unknown kind of record");
  for (const Numbers& zones :
       {Numbers{'Z', 2}, {'Z', 0, 2}, {'Z', 0, 0, 3}, {'Z', 0, 0, 0, 3}, {'Z', 0, 0, 0, 0, 3}}) {
    CHECK_FAILS(check_records(zones), "that does not exist");
  }
  CHECK_FAILS(check_records({'~'}), "unknown kind of claim");
  CHECK_FAILS(check_records({'t', 0}), "has none");
  CHECK_FAILS(check_records({'o', 4}), "do not decide");
  CHECK_FAILS(check_records({'S', 0, 2, 0, 0, 0, 't', 0}), "is no formula");
  CHECK_FAILS(check_records(truth_then({1, 0, 2, 2, 0, 't', 2})), "one example at most");
  CHECK_FAILS(check_records({'L', 1, 21}), "unknown operator");
  CHECK_FAILS(check_records({'L', 1, 0, two_to_32 + 1}), "too wide");
  CHECK_FAILS(check_records({'L', 1, 3, 1, 1, 0}), "used before it is made");
  CHECK_FAILS(check_records({'L', 2, 2, 1, 0, 1, 20, 1, 1, 0, 3}), "graph that the game lacks");
  CHECK_FAILS(check_records({'L', 1, 2, 1, 0, 1, 0, 0, 2}), "one measure at most");
  CHECK_FAILS(check_records({'L', 1, 0, 1, 0, 2, 'x', '\n'}), "plain ASCII name");
}

TEST_CASE("a certificate's game must be one that the checker can build") {
  CHECK_FAILS(check_body(leb128({2, 'g', 'o', 0, 0, 0})), "unknown game 'go'");
  CHECK_FAILS(check_body(leb128({3, 'h', 'e', 'x', 1, '1', 1, 'x', 0})), "a name or a file");
  CHECK_FAILS(check_body(leb128({2, 'p', 'g', 0, 0, 0})), "the file is empty");
  CHECK_FAILS(check_body(leb128({3, 'h', 'e', 'x', 1, '0', 0, 0})), "cannot be built");
  CHECK_FAILS(check_body(leb128({3, 'h', 'e', 'x', 1, '1', 0, 1, 1, 'x', 0})), "does not apply");
}

TEST_CASE("goal values are read off strategies alone") {
  const auto gdl = load_ruleset(
      {"gdl", "", "(role a) (role b) terminal (goal a 1) (goal b 0) (legal a x)", {}, "file"});
  const Position& start = gdl->game().rules().start;
  CertificateWriter writer(*gdl);
  add_lemma(writer, {{{}, gdl->game().terms().boolean(true)}, {}, {}});
  Minimax(*gdl, no_budget()).certify(start, false, writer);
  const Finding finding = check_bytes(writer.claim_outcome(start), no_budget()).finding;
  CHECK(finding.solved()->scores == std::array<Word, 2>{1, 0});
}

TEST_CASE("a count past a limit is refused before anything is read") {
  CHECK_FAILS(check_body(leb128({two_to_32})), "bytes in a text");
  CHECK_FAILS(check_body(leb128({0, 0, 0, 65})), "options of a game");
  CHECK_FAILS(check_body(leb128({3, 'h', 'e', 'x', 2, '6', '4', 0, 0})), "columns or rows");
  CHECK_FAILS(check_records({'L', two_to_32}), "limit reached: terms");
  CHECK_FAILS(check_records({'L', 0, two_to_32}), "arguments of a term");
  CHECK_FAILS(check_records({'L', 1, 2, 1, 0, 1, 0, 0, 0, two_to_32}), "steps in a lemma");
  CHECK_FAILS(check_records({'R', 0, 1, two_to_32}), "regions in a strategy");
  CHECK_FAILS(check_records({'R', 0, 1, 1, 0, 0, 0, two_to_32}), "arguments of a term");
}

}  // namespace winproof::testing
