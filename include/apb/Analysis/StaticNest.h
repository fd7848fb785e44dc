// A loop nest as statements with linear domains, so that they can be given
// another order.
//
//   for (i = 0; i < n; i++) {
//     double sum = 0;                   // S0[i]
//     for (j = 0; j < i; j++)
//       sum += a[i * n + j];            // S1[i, j]
//     b[i] = sum;                       // S2[i]
//   }
//
// Here `sum` is a temporary with one element for each i. Whatever is not a loop
// with linear limits is part of a statement.

#ifndef APB_ANALYSIS_STATICNEST_H
#define APB_ANALYSIS_STATICNEST_H

#include "apb/Analysis/LoopFacts.h"
#include "apb/Analysis/SourceBody.h"

namespace apb {

struct StaticLoop {
  const SourceBody *Source = nullptr;
  /// The index, in terms of counters, and what each iteration adds to it.
  Expr Value;
  int64_t Step = 1;
  /// Holds for just those values of the counters for which the body runs.
  Cond Runs;
  /// About how often it does so each time.
  Work Count;
};

/// How far apart the elements are that neighbouring iterations access.
enum class Stride : uint8_t { Same, Next, Far };

struct StaticAccess {
  /// Accesses with different numbers never meet.
  unsigned Array = 0;
  bool Writes = false;
  /// For an array that is written: the rows, and then the byte in the last.
  std::vector<Expr> Subscripts;
  int64_t Size = 1;
  /// Holds whenever it happens.
  Cond Runs;
  /// For each loop of its statement.
  std::vector<Stride> Strides;
  bool IsFloating = false;
  /// Whether it is to the target of its statement's Update.
  bool IsTarget = false;
};

struct StaticStatement {
  /// Positions in StaticNest::Loops, outermost first.
  std::vector<unsigned> Loops;
  /// Constants that are in scope, and can be computed again for it.
  std::vector<const BodyStatement *> Definitions;
  std::vector<const BodyStatement *> Parts;
  /// Declarations among those whose variables are now temporaries or Locals.
  std::vector<const BodyStatement *> Undeclared;
  /// Variables that carry no value into it or out of it.
  std::vector<Declarator> Locals;
  std::vector<StaticAccess> Accesses;
  /// Set if it is nothing but that.
  const Update *Arithmetic = nullptr;
  /// In simple operations.
  double Cost = 0;
  bool CallsLibrary = false;
  /// Whether it has a loop that compilers will not unroll.
  bool HasLongLoops = false;
  /// Whether it has no branch, call or memory of its own.
  bool IsStraight = true;
};

/// A variable that carries values between statements, but only within one
/// iteration of Loops.
struct Temporary {
  std::string Name;
  NumberType Type;
  std::vector<unsigned> Loops, Statements;
};

struct StaticNest {
  /// What the rest relies on.
  LoopFacts Facts;
  std::vector<StaticLoop> Loops;
  /// Holds whenever each of them runs at all.
  Cond AllRun;
  /// In source order.
  std::vector<StaticStatement> Statements;
  std::vector<Temporary> Temporaries;
  /// The variables that it assigns or declares.
  llvm::StringSet<> Changed;
  /// Local numbers that it only reads.
  std::vector<std::string> Constants;
  /// Of the vectors that compilers will use for it, in bytes.
  unsigned VectorSize = 16;
};

} // namespace apb

#endif
