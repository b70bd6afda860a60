// Writes the record that read_trees() reads.
#pragma once

#include "emit/zone_writer.hpp"
#include "trusted/check/tree_record.hpp"

namespace winproof {

// Adds one theorem. The lemma claiming_game(game, proof.goal) must be in the certificate already.
inline void write_trees(CertificateWriter& writer, const TreeProof& proof) {
  Packer& out = writer.begin_theorem(Record::Trees);
  out.use_format_2();
  pack_zone_goal(out, proof.goal);
  out.number(proof.roots.size());
  for (const TreeRoot& root : proof.roots) {
    out.bits(root.position);
    out.number(root.key ? *root.key + 1 : 0);
    for (const Bits& tree : root.trees) out.bits(tree);
  }
}

}  // namespace winproof
