// A translation unit's loops, with the private IR that they are analyzed in.
// The front end makes it; no part of it refers to the AST.

#ifndef APB_ANALYSIS_LOOPTABLE_H
#define APB_ANALYSIS_LOOPTABLE_H

#include "apb/Analysis/Reason.h"
#include "apb/Analysis/SourceModel.h"
#include "apb/Symbolic/WideSpelling.h"
#include "llvm/ADT/StringMap.h"
#include <deque>
#include <memory>

namespace llvm {
class LLVMContext;
class Module;
} // namespace llvm

namespace apb {

/// The parts of a `for` or `while` statement; one that is missing is empty.
struct LoopParts {
  /// From the keyword to the closing parenthesis.
  TextRange Header;
  TextRange Initializer, Test, Step, Body;
  /// Whether the initializer is a declaration.
  bool Declares = false;
  /// Whether directives take each part as it is, for SourceLoop::Index.
  bool PlainInitializer = false, PlainTest = false, PlainStep = false;
};

/// How a function that a device loop calls gets to the device.
struct DeviceFunction {
  /// As in "a device cannot run ..."; empty if it can.
  std::string Problem;
  std::string Name;
  /// Whether a directive declares it for the device already.
  bool IsDeclared = false;
  /// In the main file, if directives can go there: its definition, and where a
  /// declaration starts that precedes all uses.
  std::optional<TextRange> Definition;
  std::optional<unsigned> FirstDeclaration;

  /// Tells it from other functions of that name.
  const void *Identity = nullptr;
  /// Its name in Definition, if a copy under another name can follow that.
  std::optional<TextRange> Renamable;
  bool IsStatic = false;
  struct Call {
    const void *Callee = nullptr;
    /// Not set unless it is a plain call, and another name could go there.
    std::optional<TextRange> Name;
  };
  /// Where it names other functions.
  std::vector<Call> Calls;
};

/// A file that may be edited.
struct EditableFile {
  /// Without links or dots; empty for standard input.
  std::string RealPath;
  bool IsHeader = false;
  std::string Text;
  /// Where its first token or preprocessor line starts.
  unsigned Start = 0;
  /// Where the parts start that the preprocessor leaves out.
  std::vector<unsigned> Skipped;
  bool TakesIfConstexpr = false;
};

struct LoopEntry {
  /// With its namespaces and classes.
  std::string Function;
  Location Where;
  /// Positions in LoopTable::Loops.
  std::optional<unsigned> Parent;
  std::vector<unsigned> Children;
  /// What the source alone says against annotating it.
  std::vector<Reason> Obstacles;

  /// Whether it is in a template as written, or in one of its instantiations.
  bool InPattern = false, InInstantiation = false;
  /// For the latter: its name, and a constant expression that holds in it
  /// alone, or nothing.
  std::string Instance, InstanceTest;

  /// A position in LoopTable::Editable; not set if the loop cannot be edited.
  std::optional<unsigned> File;
  /// The statement's bytes in that file, with its last semicolon.
  unsigned Begin = 0, End = 0;
  /// Not set if its header cannot be replaced.
  std::optional<LoopParts> Parts;
  /// Whether code may go in front of it, and is sure to run before it does.
  bool TakesPrologue = false;
  /// Whether it directly follows another loop in a block of the main file, and
  /// one block could take both.
  bool FollowsLoop = false;
  bool IsFollowedByElse = false;
  /// Whether it ends the branch of an `if` that has no braces.
  bool EndsOpenIf = false;
  /// OpenACC takes no `!=` as the test, and no conversion in `i = i + step`.
  bool SuitsOpenACC = false;
  /// How many loops directly within it a `collapse` clause could take.
  unsigned NestedLoops = 0;
  /// Null if it cannot be analyzed.
  const SourceFunction *Owner = nullptr;
  const SourceLoop *Model = nullptr;

  /// Whether its obstacles all concern how it ends.
  bool mayBeTimeLoop() const;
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
  SourceUnit Unit;
  /// The main file comes first.
  std::vector<EditableFile> Editable;
  llvm::DenseMap<const llvm::Function *, DeviceFunction> DeviceFunctions;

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
