// The choices: which loops get a directive, with what clauses, and under what
// run-time test. A plan is plain text and numbers, for any dialect to spell.

#ifndef APB_PLAN_PLAN_H
#define APB_PLAN_PLAN_H

#include "apb/Analysis/LoopFacts.h"
#include "apb/Analysis/LoopTable.h"

namespace apb {

enum class Target : uint8_t { CPU, SIMD, GPU, ACC };

/// "cpu", "simd", "gpu" or "acc".
llvm::StringRef targetName(Target T);
std::optional<Target> parseTarget(llvm::StringRef Name);

struct Options {
  Target For = Target::CPU;
  /// Annotate every parallel loop, whatever it costs.
  bool All = false;
  bool FPReassociate = false;
  /// The functions to work on; all if empty.
  std::vector<std::string> Functions;
};

/// Whether \p Name, with or without its scopes, is the function \p Qualified.
bool namesFunction(llvm::StringRef Name, llvm::StringRef Qualified);

struct Directive {
  enum class Kind : uint8_t { Threads, ThreadsAndLanes, Lanes, Device };

  /// A variable in a data-sharing clause.
  struct Sharing {
    Scalar::Role Role;
    std::string Name;
    /// A reduction's operator, or a linear variable's step.
    std::string Argument;
  };
  struct Transfer {
    Section::Direction Copy;
    /// Such as `x[0:n]`.
    std::string Item;
    bool IsMember = false;
  };

  Kind Is = Kind::Threads;
  unsigned Collapse = 1;
  /// The chunk size of a dynamic schedule, or 0 for the default schedule.
  unsigned DynamicChunk = 0;
  std::vector<Sharing> Variables;
  std::vector<Transfer> Transfers;

  /// Tests for an `if` statement around the annotated loop.
  std::vector<std::string> Precondition;
  /// Whether the original loop runs when those fail. If not, they fail only
  /// when the loop has nothing to do.
  bool KeepsOriginal = false;
  /// Declarations between those tests and the directive.
  std::vector<std::string> Declarations;
  /// Tests for the directive's `if` clause.
  std::vector<std::string> IfClause;
};

struct LoopPlan {
  /// Set for a loop that is annotated.
  std::optional<Directive> Annotation;
  /// The kinds of assumption that its guard tests.
  std::vector<std::string> Assumes;
  /// Whether an enclosing loop's `collapse` clause takes it in.
  bool Collapsed = false;
  /// For any other loop: why not.
  std::vector<Reason> Reasons;

  static LoopPlan sequential(std::vector<Reason> Why) {
    return {.Reasons = std::move(Why)};
  }
};

/// Says why a directive cannot be written into the file, if it cannot.
using Veto = llvm::function_ref<std::optional<Reason>(const Directive &)>;

/// One plan for each loop of \p Table.
std::vector<LoopPlan> planLoops(const LoopTable &Table, const Options &Wanted,
                                Veto CannotWrite);

} // namespace apb

#endif
