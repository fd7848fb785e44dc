// OpenMP tasks for recursive functions, and for sequences and nests of heavy
// calls.
//
// A recursive function becomes three: the original under another name, a copy
// whose independent calls are tasks, and an entry that starts the threads.

#ifndef APB_TASKS_TASKS_H
#define APB_TASKS_TASKS_H

#include "apb/Frontend/Definitions.h"
#include "apb/Plan/Plan.h"
#include "apb/Support/Diff.h"

namespace apb {

struct TaskPlan {
  enum class Kind : uint8_t { Recursion, Nest, Sequence };

  Kind Is = Kind::Recursion;
  std::string Function;
  Location Where;
  /// The function, or the statements.
  TextRange Text;
  /// Why it stays sequential, if it does.
  std::optional<Reason> Obstacle;
  /// In order.
  std::vector<TextEdit> Edits;
  /// What those need at the start of the file. Loops may need the same.
  std::vector<TextEdit> Elsewhere;
  std::string Guard;
  std::vector<std::string> Pragmas;
  /// Whether the original stays as it is, for when the guard fails.
  bool KeepsOriginal = false;
  /// Where its calls start.
  std::vector<unsigned> Calls;
  struct Callee {
    TextRange Definition;
    /// Where the main file names it.
    std::vector<unsigned> Uses;
  };
  /// The main file's functions that it calls, also through others.
  std::vector<Callee> Callees;

  llvm::StringRef kindName() const;
};

/// All that may become tasks in the main file. Sequences may overlap, and then
/// the better comes first.
std::vector<TaskPlan> planTasks(clang::ASTContext &Context,
                                const Definitions &Functions,
                                const LoopTable &Table, const Options &Wanted);

} // namespace apb

#endif
