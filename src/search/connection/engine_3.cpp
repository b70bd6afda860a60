#include "search/connection/search.hpp"

namespace winproof::connection {

template std::unique_ptr<Engine> make_engine_of<3>(const Goals& goals, const Budget& budget);

}  // namespace winproof::connection
