// What the numbers in an instrumented program stand for. Each list starts with
// an unused entry.

#ifndef APB_LIB_CHECK_MODEL_H
#define APB_LIB_CHECK_MODEL_H

#include "Runtime/Protocol.h"
#include "apb/Check/Check.h"
#include "llvm/ADT/StringSet.h"
#include <deque>
#include <map>

namespace apb::check {

struct Site {
  Place Where;
  /// The variable that the code names, or the state of a library; or nothing.
  std::string Name;
  SiteFacts Facts;
};

struct Variable {
  enum class Storage : uint8_t { Automatic, StaticLocal, Global };

  std::string Name;
  Place Where;
  Storage Lives = Storage::Automatic;
  bool IsScalar = false;
  bool IsDeclareTarget = false;
  /// Whether some private copy may take a value that it should have had.
  bool MayLose = false;
};

/// A reduction whose body updates the variable in another way.
struct WrongOperator {
  std::string Variable;
  /// As in a reduction clause. Used is "=" if the body only overwrites it.
  std::string Declared, Used;
  Place Where;
};

struct Directive {
  /// As in "parallel for".
  std::string Name;
  Place Begin, End;
  uint32_t Site = 0;
  /// Whether it is meant to run several logical threads.
  bool IsParallel = false;

  /// The variables that its clauses make copies of.
  std::vector<uint32_t> Copied;

  // For a loop.
  unsigned Flags = 0;
  uint64_t SafeLength = 0;
  /// Whether it is a `distribute` loop whose chunks a second loop shares out.
  bool IsComposite = false;
  /// Whether an iteration does work before the start of its body.
  bool StartsEarly = false;
  std::vector<std::string> Indices;
  /// The variables that it counts with and does not assign.
  std::vector<uint32_t> LostIndices;
  std::vector<WrongOperator> WrongOperators;
};

struct PrivateCopy {
  uint32_t Directive = 0, Variable = 0;
  /// CopyFlags.
  unsigned Flags = 0;
  /// Whether only the writes of its body count, and not the one that fills it.
  bool IsFilled = false;
  /// 0 if it is not constant.
  uint64_t Size = 0;
};

struct Model {
  std::deque<Site> Sites{1};
  std::deque<Variable> Variables{1};
  std::deque<Directive> Directives{1};
  std::deque<PrivateCopy> Copies{1};
  /// The sites of the source's loops, for the oracle.
  std::map<Place, uint32_t> Loops;
  /// The files outside the system's headers, and the members that they name.
  llvm::StringSet<> Files, Members;
  /// The variables with external linkage.
  llvm::StringMap<uint32_t> Externals;
  /// ModeFlags.
  unsigned Mode = 0;
  /// Something in the source that is not modelled.
  std::optional<Note> Obstacle;

  uint32_t addSite(Site New);
  uint32_t addDirective(Directive New);
  /// The one whose own text has \p Where; or null.
  const Directive *directiveAt(const Place &Where) const;

private:
  llvm::StringMap<uint32_t> Names;
  std::map<Place, uint32_t> ByBegin;
};

/// The calls that the AST's marks become: `mark(Kind, Number, ...)`.
inline constexpr llvm::StringLiteral MarkFunction = "__apb_mark";
enum class Mark : uint8_t {
  /// Of a directive, with up to two indices.
  Iteration,
  /// With the copy's address.
  Copy,
  /// Number is 1 at the start of `ordered simd`, and 0 at its end.
  LanesInOrder
};

/// Annotations, each followed by a number: of a variable, and of the directive
/// that a loop's counter belongs to.
inline constexpr llvm::StringLiteral VariableNote = "apb.variable.",
                                     CounterNote = "apb.counter.";

/// As in a reduction clause.
llvm::StringRef spell(Update Op);

} // namespace apb::check

#endif
