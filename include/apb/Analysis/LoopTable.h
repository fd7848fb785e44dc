// A translation unit's loops, with the private IR that they are analyzed in.
// The front end makes it; no part of it refers to the AST.

#ifndef APB_ANALYSIS_LOOPTABLE_H
#define APB_ANALYSIS_LOOPTABLE_H

#include "apb/Analysis/Reason.h"
#include "apb/Analysis/SourceModel.h"
#include "apb/Symbolic/Symbol.h"
#include "llvm/ADT/StringMap.h"
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace apb {

struct LoopEntry {
  /// With its namespaces and classes.
  std::string Function;
  Location Where;
  /// Positions in LoopTable::Loops.
  std::optional<unsigned> Parent;
  std::vector<unsigned> Children;
  /// What the source alone says against annotating it. With any of these, the
  /// members below are not set.
  std::vector<Reason> Obstacles;

  /// The statement's bytes in the main file, with its last semicolon.
  unsigned Begin = 0, End = 0;
  bool IsFollowedByElse = false;
  /// Whether it ends the branch of an `if` that has no braces.
  bool EndsOpenIf = false;
  /// OpenACC takes no `!=` as the test, and no conversion in `i = i + step`.
  bool SuitsOpenACC = false;
  /// How many loops directly within it a `collapse` clause could take.
  unsigned NestedLoops = 0;
  const SourceFunction *Owner = nullptr;
  const SourceLoop *Model = nullptr;
};

struct LoopTable {
  LoopTable();
  ~LoopTable();

  /// In source order, so each comes after its parent.
  std::vector<LoopEntry> Loops;
  /// The functions that the user's code defines, with or without loops.
  std::vector<std::string> FunctionNames;

  std::unique_ptr<llvm::LLVMContext> Context;
  /// Null if no loop is a candidate.
  std::unique_ptr<llvm::Module> IR;
  std::deque<SourceFunction> Functions;
  std::deque<SourceType> Types;

  WideSpelling Wide;
  /// Every macro that is ever defined, and whether it always takes arguments.
  llvm::StringMap<bool> Macros;
  /// Whether directives give variables a lasting copy on a device.
  bool HasDeviceState = false;
  /// The text of the user's files, by the name that locations give.
  llvm::StringMap<std::string> Files;
};

} // namespace apb

#endif
