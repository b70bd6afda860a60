#include "trusted/check/check_command.hpp"
#include "trusted/check/program.hpp"

int main(int argc, char** argv) {
  return winproof::run_program("winproof-check", winproof::check_usage(), {argv + 1, argv + argc},
                               winproof::check_command);
}
