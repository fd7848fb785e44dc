// Divides an array into blocks of one size, such that each call of a nest
// writes whole blocks and reads a few. A block is a run of elements, or a tile
// of rows and columns.

#ifndef APB_LIB_TASKS_GRID_H
#define APB_LIB_TASKS_GRID_H

#include "Graph.h"

namespace apb::tasks {

/// Gives \p Nodes the items for their accesses of \p In, and adds what the
/// inputs must satisfy to \p Needed. Returns the elements of a block, or 1 if
/// that is open. Without a grid it makes all of \p In one block, and returns
/// nothing.
std::optional<Expr> addItems(Walker &Code, const Root &In,
                             llvm::MutableArrayRef<Node> Nodes, Cond &Needed);

} // namespace apb::tasks

#endif
