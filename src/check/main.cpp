#include "check/check_command.hpp"
#include "check/program.hpp"

int main(int argc, char** argv) {
  return winproof::run_program("winproof-check", winproof::check_usage(), {argv + 1, argv + argc},
                               winproof::check_command);
}
