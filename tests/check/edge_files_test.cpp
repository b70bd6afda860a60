// A certificate's file of edges is read as its writer read it, whatever a user's file would give.
#include "support/bytes.hpp"
#include "support/catch.hpp"
#include "trusted/games/edge_list.hpp"
#include "trusted/kernel/impartial/graph_game.hpp"

namespace winproof::testing {
namespace {

std::size_t certified_edges(const std::string& text) {
  return graph_game_of(load_ruleset({"graph", "", text, {}, ""})->game()).edges();
}

TEST_CASE("the plain form of a graph is that of format 1") {
  for (const char* text :
       {"from\tto\na\t\tb", "from,to\na,,b", "from to\nsource target\na b", "from to#\na b\"",
        "\"a\"\"b\"", "source target\nsource a", "#1 #2\na -> b#c"}) {
    CAPTURE(text);
    CHECK(certified_edges(text) == 1);
  }
  CHECK(certified_edges("parent child\na b") == 2);
  CHECK_THAT(load_ruleset({"graph", "", "src dst\nsrc a", {}, ""})->title(),
             WINPROOF_CONTAINS("line 1 is a header"));
  CHECK_FAILS(certified_edges("a b c"), "expected two vertices");
  const auto shannon_edges = [](const std::string& text) {
    return load_ruleset({"shannon", "", text, {}, ""})->cell_names();
  };
  CHECK(shannon_edges("u v\ns t") == std::vector<std::string>{"s-t"});
  CHECK(shannon_edges("u v\ns t\nt u") == std::vector<std::string>{"u-v", "s-t", "t-u"});
  CHECK(shannon_edges("u v\nfrom to\ns t") == std::vector<std::string>{"from-to", "s-t"});
}

TEST_CASE("the title says so where a user's copy of the file would be read otherwise") {
  const auto title = [](const std::string& text) {
    return load_ruleset({"graph", "", text, {}, ""})->title();
  };
  CHECK_THAT(title("from to\na \"b#1\"\nb c"), WINPROOF_CONTAINS("every # begins a comment"));
  CHECK_THAT(title("from,to\na,Room #1"), WINPROOF_CONTAINS("every # begins a comment"));
  CHECK_THAT(title("from to\na b # c"), !WINPROOF_CONTAINS("every #"));
}

TEST_CASE("only a file that needs more than the plain form needs format 2") {
  const auto body = [](const std::string& text) {
    return game_bytes(*load_ruleset({"graph", "", text, {}, "file"}));
  };
  CHECK(body("from,to\na,b\n").find(rows_option) == std::string::npos);
  const std::string named = body("from,to\na,New York\n");
  CHECK_THAT(text_of(check_body(named + leb128({'V', 2, 'h', 3}), certificate_header_2)),
             WINPROOF_CONTAINS("exactly: \"New York\""));
  CHECK_FAILS(check_body(named + leb128({'h', 3})), "option needs format 2");
}

}  // namespace
}  // namespace winproof::testing
