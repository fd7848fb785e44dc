// What the analysis finds out about one loop. There are three outcomes: the
// loop has obstacles, it is parallel, or it is parallel under assumptions.
//
//   for (i = 0; i < n; i++)
//     y[i] += x[i];
//
// is parallel under the assumption that x[0:n] and y[0:n] are disjoint.

#ifndef APB_ANALYSIS_LOOPFACTS_H
#define APB_ANALYSIS_LOOPFACTS_H

#include "apb/Analysis/Inspection.h"
#include "apb/Analysis/Reason.h"
#include "apb/Analysis/SourceModel.h"
#include "apb/Symbolic/Guard.h"
#include "apb/Symbolic/Print.h"
#include <memory>

namespace apb {

/// A step of the proof that only the running program can confirm.
struct Assumption {
  enum class Kind : uint8_t {
    Disjoint,    ///< Two objects do not overlap.
    RowLength,   ///< A subscript stays in its row.
    Independent, ///< Offsets keep the iterations apart.
    NoWrap,      ///< Arithmetic does not wrap around.
    StrideSign,  ///< A stride or divisor has the expected sign.
    TripCount,   ///< A compiler can count the iterations without overflow.
    Truth,       ///< A flag holds 0 or 1.
    Exists,      ///< A mapped section is one that the loop really accesses.
    NoStop,      ///< No iteration throws or ends the program.
    Scratch,     ///< Each iteration writes a work array before it reads it.
    Size,        ///< A thread has room for its own arrays.
    Inspected,   ///< An inspection of the data finds no conflict.
  };

  Kind Why;
  Cond Holds;
  Location Where;

  llvm::StringRef name() const;
};

/// How a variable declared outside the loop is shared between iterations.
struct Scalar {
  enum class Role : uint8_t {
    Index,
    Private,
    FirstPrivate,
    LastPrivate,
    Linear,
    Reduction,
    /// It keeps what the last iteration that assigns it gives it.
    Selected,
    /// A minimum or maximum that other variables are assigned together with.
    Extreme
  };

  Role Is;
  std::string Name;
  /// Whether the value that the loop leaves may be read.
  bool LiveOut = false;
  bool IsPointer = false;
  /// For Linear, in elements: iteration t adds `Step + Growth * t`, and the
  /// loop's test adds Lead of that before the body runs.
  Expr Step, Growth, Lead;
  /// For Linear: whether the variable has more than 32 bits.
  bool IsWide = false;
  /// For Linear: whether the loop's header changes it.
  bool InHeader = false;
  /// For Reduction, as in a clause. For Extreme, how a better value compares.
  std::string Operator;
  /// For Selected: the Extreme that it goes with, or nothing.
  std::string Leader;
  /// Null for an index that the loop declares.
  const SourceVariable *Variable = nullptr;
  /// Set if it is a temporary that stands in for a place in memory.
  const SourcePlace *Place = nullptr;
  /// For a place: whether each iteration assigns it, and whether it is sure to
  /// exist. One that may not is a sum.
  bool AlwaysAssigned = false, Exists = true;
};

/// An array or struct of which each thread has a copy.
struct ThreadCopy {
  std::string Name;
  /// As in a reduction clause; empty for a work array.
  std::string Operator;
  /// Whether the copy must start with the original's value, and whether the
  /// original must end with the last iteration's.
  bool CopiesIn = false, KeepsLast = false;
  /// Set for a copy that is too large for a clause: its size in bytes.
  std::optional<Expr> HeapBytes;
  int64_t ElementSize = 0;
};

/// How to tell the iterations apart. All holds only for a loop that runs.
struct Numbering {
  Expr Iterations = Expr::invalid();
  /// The variable, if a header of the form `for (Index = First; Index < Limit;
  /// Index += Step)` describes the loop; else null.
  const Symbol *Index = nullptr;
  Expr First, Limit;
  int64_t Step = 1;
};

/// The bytes `[Begin, End)` from a pointer or object that the loop may access.
/// Either is invalid if there is no known limit.
struct AccessRange {
  std::string Name;
  bool Written = false;
  Expr Begin, End;
  /// The size of an element, if it is known.
  Expr Stride = Expr::invalid();
};

/// What a device must have: `Name[Lower:Length]`, or all of an object.
struct Section {
  enum class Direction : uint8_t { To, From, ToFrom, Neither };

  std::string Name;
  Direction Copy = Direction::ToFrom;
  bool Whole = false;
  /// Whether Name is a pointer in a struct that has a section too.
  bool IsMember = false;
  /// The value of Name, if it is a pointer.
  Expr Pointer;
  Expr Lower, Length;
  /// The size of an element.
  Expr Stride;
  /// Where this does not hold, the section is empty.
  Cond When;

  std::string print(Printer &Text) const;
};

/// The loop costs about `Scale * Size` simple operations.
struct Work {
  double Scale = 0;
  Expr Size = 1;
  /// The cost of one iteration, if each inner loop ran once.
  double Body = 0;
  std::optional<int64_t> Iterations;
  /// Whether iterations differ in their inner loops' lengths.
  bool Uneven = false;
  /// Whether the index is unsigned, has under 64 bits, and falls.
  bool FallsUnsigned = false;
  bool HasInnerLoops = false;
  bool CallsLibrary = false;
  /// No branches, and neighbouring iterations touch neighbouring elements.
  bool Streams = false;
  /// If iterations write neighbouring columns: the width of one, in bytes.
  int64_t ColumnBytes = 0;
  /// How many accesses are far from those of the next iteration. One in an
  /// inner loop counts for several.
  double Strided = 0;
};

/// Work that a parallel run has and a sequential one does not.
struct Overhead {
  enum class Kind : uint8_t { Copies, Ranges, Conflicts, Transfers, Launches };
  Kind Is;
  double Scale = 0;
  Expr Size = 1;
};

/// How often a program reaches a loop.
enum class Frequency : uint8_t {
  Once,
  /// In other loops of a function that is called once.
  InLoops,
  Unknown
};

struct CollapsedLoop {
  Cond Needs;
  /// At least the number of iterations of all loops down to this one.
  Expr Iterations;
  /// As in Work.
  double Strided = 0;
};

/// Why \p Tests, which are not usable, leave a loop sequential.
Reason whyUnusable(const Guard &Tests);

struct LoopFacts {
  /// Owns the symbols of all expressions here.
  std::shared_ptr<SymbolTable> Symbols;
  /// With any of these, only Ranges has a meaning.
  std::vector<Reason> Obstacles;
  /// What holds whenever the loop is reached.
  Cond Known;
  std::vector<Assumption> Assumptions;
  /// Whether, when an assumption fails, even one thread running the annotated
  /// loop may differ from the original.
  bool NeedsOriginal = false;
  /// Holds when the loop runs at least once.
  Cond NonEmpty;
  /// Whether an annotated loop without iterations may misbehave.
  bool MustNotBeEmpty = false;
  std::vector<RealOffset> RealOffsets;
  std::vector<Scalar> Scalars;
  std::vector<AccessRange> Ranges;
  std::vector<Section> Sections;
  std::vector<ThreadCopy> Copies;
  Numbering Count;
  /// In the order of their stages.
  std::vector<Inspection> Inspections;
  /// How many of the enclosing loops leave the inspections' inputs alone.
  unsigned InspectionsOutlast = 0;
  /// The first number that their variables' names do not use.
  unsigned NextNumber = 0;
  std::vector<Overhead> Overheads;
  /// For a device: the functions that the loop calls, directly or not.
  std::vector<const llvm::Function *> Callees;
  /// The loops that can be collapsed into this one, outermost first.
  std::vector<CollapsedLoop> Collapsible;
  Work Cost;
  Frequency Reached = Frequency::Unknown;
  /// Whether each iteration has arrays or structs of its own.
  bool HasLocalMemory = false;

  /// Whether some variable's value depends on which iteration is first or last.
  bool numbersIterations() const;
  /// Whether clauses alone make it parallel, with no other code.
  bool needsOnlyClauses() const;
  /// The conjunction of the assumptions.
  Cond assumed() const;
  /// Tests \p C, and makes the sections and steps here safe to evaluate. Adds
  /// to \p Breaks how many tests come before each inspection.
  Guard guard(const Cond &C, Solver &Prover,
              std::vector<size_t> *Breaks = nullptr) const;
};

} // namespace apb

#endif
