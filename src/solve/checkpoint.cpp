#include "solve/checkpoint.hpp"

#include "trusted/text/output_file.hpp"

namespace winproof::parts {

ResumableSolution solve_resumably(const Task& task, const std::string& folder,
                                  const Saving& options, const Budget& budget) {
  const std::unique_ptr<Searcher> searcher = make_searcher(task, budget);
  make_folder(folder);
  Session session(task, *searcher, checkpoint_in(folder), options, budget);
  // A full disk should show now, and the folder should say at once which game it is for.
  if (!session.resumed()) session.save();
  std::vector<Question> answered;
  session.guard([&] { answered = session.settle_task(); });
  // Checking takes a while too, and the certificate may fail to be written.
  session.save();
  return {searcher->certify(answered), session.resumed()};
}

}  // namespace winproof::parts
