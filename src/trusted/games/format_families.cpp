#include "trusted/games/edge_list.hpp"
#include "trusted/games/families.hpp"
#include "trusted/games/gdl/gdl.hpp"
#include "trusted/games/readers.hpp"

namespace winproof {

std::vector<Family> format_families() {
  return {gdl_family(),
          {.name = "shannon",
           .usage = "shannon:FILE",
           .summary = "edges, 'u v' a line; Short claims edges to join s and t, or else loses",
           .load = load_shannon,
           .names_a_file = true,
           .options = {rows_option}},
          {.name = "pg",
           .usage = "FILE.pg",
           .summary = "a positional game of the QBF benchmarks: does Black win within its times?",
           .load = load_pg,
           .extensions = {".pg"}},
          {.name = "sgf",
           .usage = "FILE.sgf, FILE.hsgf",
           .summary = "a Hex position: the end of a record's main line, or --move-number N",
           .load = load_hex_record,
           .extensions = {".sgf", ".hsgf"},
           .in_certificates = false}};
}

}  // namespace winproof
