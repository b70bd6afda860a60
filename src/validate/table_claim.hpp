// The claim that every row of a table is right.
#pragma once

#include "emit/checked_result.hpp"
#include "solve/search_options.hpp"
#include "trusted/check/table_file.hpp"

namespace winproof {

struct JudgedRow {
  std::uint32_t line = 0;
  RowFields position;  // as the file has it
  std::optional<Outcome> outcome;
  std::optional<Word> nim_value;
};

struct TableVerdict {
  std::string file;
  PositionForm form = PositionForm::ByMoves;
  Unused unused = {};
  std::vector<JudgedRow> rows = {};
  // Of the true values. No row is called wrong on the word of a search.
  CheckedResult proof = {};
  SearchReport report = {};
  std::vector<std::size_t> wrong = {};
  std::vector<std::string> moves_to_first_wrong = {};  // if the rows are moves

  const SolvedRow& truth(std::size_t row) const {
    return proof.finding.as<SolvedTable>()->rows->at(row);
  }
  // What is wrong with the row, or nothing.
  std::string fault(std::size_t row) const;
};

// Rows of moves are played from the game's position. Throws BadInput for a row that names no
// position, or claims what the game does not have.
TableVerdict judge_table(const LoadedGame& game, const InputFile& file, const Budget& budget,
                         const SearchOptions& search = {});

}  // namespace winproof
