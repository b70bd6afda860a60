#include "solve/parts/searcher.hpp"

#include <ctime>

#include "search/connection/solver.hpp"
#include "trusted/text/text.hpp"

namespace winproof::parts {

Until after_cpu_seconds(double seconds) {
  return [seconds, start = std::clock()] {
    return static_cast<double>(std::clock() - start) >= seconds * CLOCKS_PER_SEC;
  };
}

Method method_for(const Ruleset& ruleset, const std::string& name) {
  const bool connection = is_connection_game(ruleset);
  if (name == "general" || (name == "auto" && !connection)) return Method::General;
  if (name != "auto" && name != "zones") {
    throw BadInput("a long solve takes --method auto, zones or general, not " + in_quotes(name));
  }
  if (!connection) throw BadInput("--method zones does not apply to " + ruleset.title());
  return Method::Zones;
}

std::unique_ptr<Searcher> make_searcher(const Task& task, const Budget& budget) {
  return task.method == Method::Zones ? make_zone_searcher(task, budget)
                                      : make_general_searcher(task, budget);
}

}  // namespace winproof::parts
