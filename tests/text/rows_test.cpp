#include "trusted/text/rows.hpp"

#include "support/catch.hpp"
#include "trusted/text/decode.hpp"
#include "trusted/text/text.hpp"

namespace winproof {
namespace {

using Fields = std::vector<std::vector<std::string>>;
using Reason = Unused::Reason;

// Rows have a digit, and the header begins with `name`.
struct Sheet {
  explicit Sheet(const std::string& text) {
    const auto has_digit = [](const Row& row) {
      return row.text.find_first_of("0123456789") != std::string::npos;
    };
    const auto is_header = [](const Row& row) {
      return row.fields.size() > 1 && row.fields[0] == "name";
    };
    RowReader reader(text, "sheet", {has_digit, is_header});
    for (Row row; reader.read(row);) {
      if (!reader.header().fields.empty()) reader.require_columns(row);
      rows.emplace_back(row.fields.begin(), row.fields.end());
      lines.push_back(row.line);
    }
    for (const Unused::Lines& skipped : reader.unused().lines())
      unused.emplace_back(skipped.first, skipped.reason);
  }

  Fields rows;
  std::vector<std::uint32_t> lines;
  std::vector<std::pair<std::uint32_t, Reason>> unused;
};

TEST_CASE("every way of saving a sheet gives the same rows") {
  const std::string utf16("\xff\xfen\0a\0m\0e\0\t\0n\0\n\0a\0\t\0\x31\0\n\0b\0\t\0\x32\0", 30);
  for (const std::string& text : std::vector<std::string>{
           "name,n\na,1\nb,2\n", "name;n\r\na;1\r\n\r\nb;2", "name|n\ra|1\rb|2\r",
           "name   n\n a 1\n b 2\n", "\xef\xbb\xbf\"name\",\"n\"\n\"a\",\"1\"\nb,2,,\n",
           "A title\nname,n\na,1 # one\nb,2\n", "a 1\nb,2\n", utf16}) {
    CAPTURE(text);
    CHECK(Sheet(text).rows == Fields{{"a", "1"}, {"b", "2"}});
  }
}

TEST_CASE("a quoted field may hold a separator, a quote or a line break") {
  const Sheet sheet("name,n\n\"a\"\"b\"\"\nc\",1\n\"d,e\",2\n");
  CHECK(sheet.rows == Fields{{"a\"b\"\nc", "1"}, {"d,e", "2"}});
  CHECK(sheet.lines == std::vector<std::uint32_t>{2, 4});
}

TEST_CASE("every line that is not blank is a row, the header, or listed as unused") {
  const Sheet sheet("Results\n\nname,n\n# later\na,1\n");
  CHECK(sheet.lines == std::vector<std::uint32_t>{5});
  CHECK(sheet.unused ==
        std::vector<std::pair<std::uint32_t, Reason>>{{1, Reason::Title}, {4, Reason::Comment}});
}

TEST_CASE("a row that does not fit is refused with its line") {
  CHECK_FAILS(Sheet("name,n\na,1\nb,2,3\n"), "sheet:3");
  CHECK_FAILS(Sheet("name,n\na,1\nb\n"), "sheet:3");
  CHECK_FAILS(Sheet(std::string("name,n\na,1\0b,2\n", 15)), "sheet:2: this is not a text file");
  CHECK_FAILS(Sheet("name,n\n\"a,1\n"), "sheet:2");
  CHECK_FAILS(Sheet("name\tn\tnote\na\t1\t\"\nb\t2\t\"\n"), "sheet:2: a quote that opens here");
}

TEST_CASE("text that is not in its charset is refused with its line") {
  CHECK(decode("K\xf6ln", "latin1", "file") == "Köln");
  CHECK_FAILS(decode("a\n\xff", "UTF-8", "file"), "file:2: the text is not valid");
  CHECK_FAILS(decode("a", "Linear A", "file"), "is unknown");
}

TEST_CASE("a whole number is read only if nothing can have been rounded") {
  CHECK(parse_whole_number("1e+05") == 100000U);
  CHECK(parse_whole_number("3.0") == 3U);
  for (const char* text : {"3.5", "1.23457e+20", "-1", "1,000", ""})
    CHECK(!parse_whole_number(text));
}

TEST_CASE("names print as they are, but for what could steer a terminal") {
  CHECK(printable("Köln 東京") == "Köln 東京");
  CHECK(printable("a\x1b[2K") == "a\\x1b[2K");
  CHECK(printable("\xc2\x9b \xff") == "\\xc2\\x9b \\xff");
}

}  // namespace
}  // namespace winproof
