// Does this certificate prove that the first player wins this game?
#include <iostream>
#include <winproof/verify.hpp>

int main(int argc, char** argv) {
  if (argc != 3) {
    std::cerr << "usage: first-player-wins CERT GAME\n";
    return 2;
  }
  winproof::Requirements requirements;
  requirements.game = argv[2];
  requirements.outcome = "win";

  const winproof::Verification result = winproof::verify_file(argv[1], requirements);
  if (result.verified()) {
    std::cout << "Yes. " << result.game << ". " << result.statement << '\n';
  } else {
    std::cout << "No: " << result.message << '\n';
  }
  return static_cast<int>(result.status);
}
