// What the clauses of a task, and the code that leads to it, say about it.

#ifndef APB_LIB_READER_TASKCLAUSES_H
#define APB_LIB_READER_TASKCLAUSES_H

#include "Copies.h"
#include "Values.h"
#include "apb/Snapshot/Calls.h"

namespace apb::reader {

/// For a variable that is declared outside \p Task.
Role roleIn(const Scope &Task, const Variable &Subject);

/// Sets the roles, and Lost and Unset.
void addRoles(const Outline &Function, const Scope &Task,
              snapshot::Task &Result);

/// The address that an item of a `depend` clause of \p Task stands for.
Value addressOf(const Outline &Function, const Scope &Task,
                const clang::Expr &Item, Values &Known);

/// Sets Guard and CutOff. \p Copies is null if the function has none.
void addTests(const Outline &Function, const Scope &Task, const Family *Copies,
              Digests &Code, snapshot::Task &Result);

/// Sets Orphaned and Replicated.
void addMakers(const Outline &Function, const Scope &Task, const Program &Unit,
               snapshot::Task &Result);

} // namespace apb::reader

#endif
