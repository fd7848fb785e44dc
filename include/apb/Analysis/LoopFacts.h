// What the analysis finds out about one loop. There are three outcomes: the
// loop has obstacles, it is parallel, or it is parallel under assumptions.
//
//   for (i = 0; i < n; i++)
//     y[i] += x[i];
//
// is parallel under the assumption that x[0:n] and y[0:n] are disjoint.

#ifndef APB_ANALYSIS_LOOPFACTS_H
#define APB_ANALYSIS_LOOPFACTS_H

#include "apb/Analysis/Reason.h"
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
    Reduction
  };

  Role Is;
  std::string Name;
  /// Whether the value that the loop leaves may be read.
  bool LiveOut = false;
  bool IsPointer = false;
  /// For Linear, in elements.
  Expr Step;
  /// For Linear: whether the variable has more than 32 bits.
  bool IsWide = false;
  /// For Reduction, as in a clause.
  std::string Operator;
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
  enum class Direction : uint8_t { To, From, ToFrom };

  std::string Name;
  Direction Copy = Direction::ToFrom;
  bool Whole = false;
  /// Whether Name is a pointer in a struct that has a section too.
  bool IsMember = false;
  /// The value of Name, if it is a pointer.
  Expr Pointer;
  Expr Lower, Length;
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
};

struct CollapsedLoop {
  Cond Needs;
  /// At least the number of iterations of all loops down to this one.
  Expr Iterations;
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
  /// The loops that can be collapsed into this one, outermost first.
  std::vector<CollapsedLoop> Collapsible;
  Work Cost;
  /// Whether each iteration has arrays or structs of its own.
  bool HasLocalMemory = false;

  /// Whether some variable's value depends on which iteration is first or last.
  bool numbersIterations() const;
  /// The conjunction of the assumptions.
  Cond assumed() const;
  /// Tests \p C, and makes the sections and steps here safe to evaluate.
  Guard guard(const Cond &C, Solver &Prover) const;
};

} // namespace apb

#endif
