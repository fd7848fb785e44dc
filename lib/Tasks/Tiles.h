// Blocks that a nest reaches through a table of pointers. Any two may overlap,
// so the nest runs once without its calls and records them, to test that those
// which differ are apart from each other and from all else that it uses.

#ifndef APB_LIB_TASKS_TILES_H
#define APB_LIB_TASKS_TILES_H

#include "Graph.h"

namespace apb::tasks {

class Tiles {
public:
  Tiles(Walker &Code, const Stmt &Loop, llvm::ArrayRef<Node> Nodes)
      : Code(Code), Loop(Loop), Nodes(Nodes) {}

  /// Finds the lengths of the blocks, and adds to \p Needed what the inspection
  /// relies on. \p Others is the rest of the nest's memory.
  std::optional<Reason> measure(llvm::ArrayRef<Extent> Others, Cond &Needed);

  /// The lines that test the guard of \p Plan and then the blocks. Their
  /// verdict becomes its guard.
  apb::Code inspection(llvm::ArrayRef<Extent> Others, TaskPlan &Plan) const;

private:
  /// The argument of \p Own that points to \p Tile, or null.
  const Syntax *pointerTo(const Root &Tile, const Node &Own) const;
  bool canRunTwice() const;
  unsigned loopsBefore() const;

  Walker &Code;
  const Stmt &Loop;
  llvm::ArrayRef<Node> Nodes;
  /// For each table, in bytes.
  std::vector<Extent> Lengths;
};

} // namespace apb::tasks

#endif
