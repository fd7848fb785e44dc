// The choices: which loops get a directive, with what clauses, and under what
// run-time test. A plan is plain text and numbers, for any dialect to spell.

#ifndef APB_PLAN_PLAN_H
#define APB_PLAN_PLAN_H

#include "apb/Analysis/LoopTable.h"
#include "apb/Analysis/Region.h"
#include "apb/Restructure/Caches.h"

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
  /// Whether to find all obstacles of a sequential loop, and not just one.
  bool AllReasons = false;
  /// Whether nests may be reordered and tiled, and for which caches.
  bool Restructure = false;
  CacheSizes Caches;
};

/// Whether \p Name, with or without its scopes, is the function \p Qualified.
bool namesFunction(llvm::StringRef Name, llvm::StringRef Qualified);

/// Lines of C. Each tab at the start of one is a level of indentation.
using Code = std::vector<std::string>;

struct Directive {
  enum class Kind : uint8_t {
    Threads,
    ThreadsAndLanes,
    Lanes,
    Device,
    Data,
    Team
  };

  /// A variable in a data-sharing clause.
  struct Sharing {
    Scalar::Role Role;
    std::string Name;
    /// A reduction's operator, or a linear variable's step.
    std::string Argument;
    /// Whether the copy is needed after the loop, in ThreadEnd.
    bool OutlivesLoop = false;
  };
  /// An inspection, and the tests of what it finds.
  struct Stage {
    Code Inspect;
    /// A flag that is set once the inspection has run; or nothing.
    std::string Done;
    std::vector<std::string> Tests;
  };
  struct Change {
    TextRange Old;
    std::string New;
  };
  struct Transfer {
    Section::Direction Copy;
    /// Such as `x[0:n]`.
    std::string Item;
    bool IsMember = false;
  };
  /// What a statement of the host's needs from a device, and sends back.
  struct Update {
    TextRange Statement;
    std::vector<std::string> Before, After;
  };

  /// A copy of a function, in which its kernels find their data on the device.
  struct Callee {
    TextRange Definition;
    bool IsStatic = false;
    /// Its name, and those of other such functions.
    std::vector<Change> Renamed;
    /// With their positions in LoopTable::Loops.
    std::vector<Directive> Kernels;
    std::vector<unsigned> Loops;
  };

  Kind Is = Kind::Threads;
  unsigned Collapse = 1;
  /// The chunk size of a dynamic schedule, or 0 for the default schedule.
  unsigned DynamicChunk = 0;
  std::vector<Sharing> Variables;
  std::vector<Transfer> Transfers;
  std::vector<Update> Updates;
  std::vector<Callee> CopiedCallees;
  /// The headers of collapsed loops that change places.
  std::vector<Change> Interchanged;
  /// Whether an enclosing region has started the threads, and whether they go
  /// on without a barrier.
  bool InTeam = false, NoWait = false;
  std::vector<Team::Single> Singles;

  /// Tests for an `if` statement around the annotated loop.
  std::vector<std::string> Precondition;
  /// Whether the original loop runs when those fail. If not, they fail only
  /// when the loop has nothing to do.
  bool KeepsOriginal = false;
  /// Tests for the directive's `if` clause.
  std::vector<std::string> IfClause;

  // The rest is for a loop that keeps its original.
  /// They follow Precondition, and the variable Flag says if all have passed.
  std::vector<Stage> Stages;
  std::string Flag;
  /// The inspections' variables, and how many enclosing loops they outlast.
  Code State;
  unsigned Outlasts = 0;
  /// Whether an inspection calls the functions that record a footprint.
  bool UsesFootprint = false;

  /// What surrounds the directive, each thread's share of the loop, and the
  /// body.
  Code Declarations, Before, After, ThreadStart, ThreadEnd, BodyStart;
  /// The user's own text that Declarations, Before and Changes repeat.
  std::vector<std::string> Moved;
  /// Of the loop's own text.
  std::vector<Change> Changes;
  /// The names that BodyStart gives to pointers.
  std::vector<std::string> Shadowed;

  /// For a restructured nest: what runs in its place, and what was done to it.
  Code Replacement;
  std::vector<std::string> Transformations;
  /// Whether the loops within the original may have directives of their own.
  bool LeavesInnerLoops = false;

  /// The functions that it needs on a device.
  std::vector<const llvm::Function *> Callees;

  /// Whether the team's region has more in it than the loop.
  bool hasRegion() const { return !ThreadStart.empty(); }
  /// Every line of C that it adds, and every test. What it moves from the
  /// loop's header is left out.
  Code addedCode() const;
};

struct LoopPlan {
  /// Set for a loop that is annotated.
  std::optional<Directive> Annotation;
  /// Set where a data region or a team's region starts.
  std::optional<Directive> Region;
  /// The positions of the following loops that it takes in. If there are none,
  /// this is a time loop.
  std::vector<unsigned> Spans;
  /// Kept only for a loop that may become a kernel of a data region.
  std::shared_ptr<const LoopFacts> Facts;
  /// The kinds of assumption that its guard tests.
  std::vector<std::string> Assumes;
  /// Whether an enclosing loop's `collapse` clause takes it in.
  bool Collapsed = false;
  /// Whether it is part of an enclosing nest that is restructured.
  bool Absorbed = false;
  /// For any other loop: why not.
  std::vector<Reason> Reasons;

  bool isRestructured() const {
    return Absorbed || (Annotation && !Annotation->Replacement.empty());
  }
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
