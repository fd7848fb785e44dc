// The symbolic model of an isolated loop nest: a counter for each loop, the
// condition under which each block runs, and expressions for integer values and
// addresses. The four Nest*.cpp files build it.
//
// IR integers are bit patterns, and expressions are mathematical integers. They
// are equal where the source makes overflow undefined, where a range proves it,
// or under a NoWrap assumption. Any other value is an opaque symbol.

#ifndef APB_LIB_ANALYSIS_NEST_H
#define APB_LIB_ANALYSIS_NEST_H

#include "IsolatedLoop.h"
#include "apb/Analysis/LoopFacts.h"
#include "apb/Symbolic/Bounds.h"
#include <map>

namespace apb {

/// The counter values for which something runs.
struct Domain {
  /// Holds whenever it runs.
  Cond May;
  /// Whether it also runs whenever May holds.
  bool Exact = true;
  /// Whether it would be exact if the opaque values in May were given.
  bool OnlyData = false;

  bool isFaithful() const { return Exact || OnlyData; }

  Domain &operator&=(const Domain &Other);
  Domain &operator|=(const Domain &Other);
  friend Domain operator&(Domain A, const Domain &B) { return A &= B; }
};

/// Memory that accesses are relative to: a variable, or what a pointer points
/// into. A pointer that changes within the nest, as `a[i]` does in `a[i][j]`,
/// makes a row: other memory in each iteration.
struct Object {
  /// Its address.
  Symbol *Base = nullptr;
  /// The variable, or the pointer; empty if it cannot be named.
  std::string Name;
  /// For reports, where Name is empty.
  std::string Description;
  /// The variable's type, or the pointer's; null if unknown.
  const SourceType *Type = nullptr;
  bool IsVariable = false;
  bool IsConstant = false;
  const Input *From = nullptr;
  /// For a pointer in memory: the object that holds it.
  const Object *Holder = nullptr;
  /// And where in it.
  Expr HeldAt;
  bool InUnion = false;
  /// Whether it is the elements of a vector.
  bool IsOwned = false;
  Origins Origin;

  bool isRow() const { return Base->Varies; }
  std::string label() const {
    return Name.empty() || isRow() ? Description : Name;
  }
};

struct Address {
  /// One subscript or member selection: `Stride * Index` bytes.
  struct Step {
    int64_t Stride = 1;
    Expr Index;
    /// The declared length of the array that Index selects from, or 0.
    int64_t Length = 0;
  };

  const Object *Within = nullptr;
  llvm::SmallVector<Step, 3> Steps;
  /// Whether it names a struct's last member, which may be longer than
  /// declared.
  bool AtLastMember = false;

  Expr offset() const;
};

struct LoopModel {
  /// Moves in Direction, by Gap in each iteration.
  const Symbol *Counter = nullptr;
  Expr First;
  int Direction = 1;
  Expr Gap = 1;
  /// False while the four above are being chosen.
  bool Ready = false;

  /// The comparison that ends a counted loop: it goes on while Distance >= 0,
  /// which falls by Pace for each unit of Counter.
  struct Test {
    Expr Distance;
    int64_t Pace = 1;
    llvm::BasicBlock *Block = nullptr;
    llvm::BasicBlock *Inside = nullptr;
    bool IsOnlyExit = false;
    /// Whether the limit itself is left out, so that Distance is one short.
    bool IsStrict = false;
    unsigned ComparedBits = 0;
  };
  std::optional<Test> Counted;

  /// The variable that the test reads, if there is one.
  llvm::PHINode *Index = nullptr;
  bool IndexIsSigned = true;
  Expr IndexStart, IndexStep;

  /// Where the loop is entered, and where it has begun an iteration.
  Domain Entered, Running;

  bool isSparse() const { return Gap != Expr(1); }
  /// How far Counter has moved; the iteration's number unless it is sparse.
  Expr progress() const { return (*Counter - First) * Direction; }
  /// The test's Distance before the first iteration.
  Expr initialDistance() const;
  /// How often the body runs, if it does; invalid if that has no expression.
  Expr iterations() const;
  /// Holds in the last of those.
  Cond isLast() const { return eq(progress(), Gap * (iterations() - 1)); }
};

/// A value read from memory that the model takes to be the same throughout. If
/// its address varies, so does its symbol, which is then opaque.
struct StableLoad {
  Address From;
  llvm::Type *Type = nullptr;
  Symbol *Value = nullptr;
  /// For a pointer: where it points.
  Address To;
  llvm::SmallVector<const llvm::LoadInst *, 2> Sites;
};

/// What a counter has gained before an iteration of the top loop, if the gain
/// in each, which is Step, is not the same.
struct RunningTotal {
  const Symbol *Value = nullptr;
  Expr Step;
};

struct ModelOptions {
  /// Loads of memory that the nest turned out to write.
  llvm::DenseSet<const llvm::LoadInst *> Unstable;
  /// Whether loads from varying addresses are stable loads too.
  bool Indexed = true;
  bool MayAssume = true;
};

class Nest {
public:
  /// Records its assumptions and context in \p Facts.
  Nest(IsolatedLoop &Code, Surroundings &Around, const SourceLoop &Source,
       LoopFacts &Facts, const ModelOptions &Options);

  IsolatedLoop &Code;
  Surroundings &Around;
  const SourceLoop &Source;
  LoopFacts &Facts;
  const ModelOptions &Options;
  /// Set once the loads from varying addresses are checked: there are no more.
  bool Sealed = false;
  /// Knows the context and every assumption made so far.
  Solver Prover;
  /// Knows the context alone.
  Solver Unassuming;

  const LoopModel &top() const { return modelOf(*Code.Top); }
  const LoopModel &modelOf(const llvm::Loop &L) const { return Models.at(&L); }
  /// The blocks, each after those that dominate it.
  llvm::ArrayRef<llvm::BasicBlock *> blocks() const { return Code.Order; }
  const Domain &domainOf(const llvm::BasicBlock &Block) const;
  /// The domain of \p I, if all that matters about it is the value \p Offset.
  Domain domainFor(const llvm::Instruction &I, const llvm::BasicBlock &Block,
                   const Expr &Offset) const;
  /// Where \p Block is sure to run, given that its dominator \p From does and
  /// the result is faithful.
  Domain domainAfter(const llvm::BasicBlock &Block,
                     const llvm::BasicBlock &From);
  /// Where the flag \p V has the value \p IsTrue.
  Domain condition(llvm::Value &V, bool IsTrue);
  /// Holds when each loop runs about \p Iterations times, if it can.
  Cond whenLoopsRun(int64_t Iterations);

  /// The value of integer \p V, read as signed or unsigned.
  Expr valueOf(llvm::Value &V, bool Signed);
  /// Fails if the pointer is not a fixed one plus an offset.
  std::optional<Address> addressOf(llvm::Value &Pointer);
  const Object &objectOf(const Input &Variable);
  /// What a header phi gains in each iteration, in bytes for a pointer.
  std::optional<Expr> stepOf(llvm::PHINode &Phi);
  /// How much more than the header phi \p Phi the value \p V is.
  std::optional<Expr> leadOf(llvm::Value &V, llvm::PHINode &Phi);
  /// A new symbol for a position below \p Count, which may be invalid, within
  /// the memory that \p I accesses.
  const Symbol &newPosition(const llvm::Instruction &I, const Expr &Count);
  bool isPosition(const Symbol &S) const;
  /// The innermost loop in which \p S changes, or null.
  const llvm::Loop *scopeOf(const Symbol &S) const;
  /// The loop that \p S is the counter of, or null.
  const llvm::Loop *loopOf(const Symbol &S) const;
  /// Whether \p E follows the top loop's counter, also through memory.
  bool followsTop(const Expr &E) const;
  bool variesIn(const Expr &E, const llvm::Loop &L) const;
  /// Whether \p E needs the old value of a variable that the loop assigns.
  bool needsOldValue(const Expr &E) const;
  /// The variable that has \p S as its value on entry, or its address; or null.
  const Input *inputOf(const Symbol &S) const;
  /// For a quotient, remainder or choice with a name: what that is made of.
  llvm::ArrayRef<Expr> operandsOf(const Symbol &S) const;
  /// The load that gives \p S, or null.
  const StableLoad *loadOf(const Symbol &S) const { return Loaded.lookup(&S); }
  llvm::ArrayRef<RunningTotal> runningTotals() const { return Totals; }
  /// What is known about the varying symbols in \p E.
  Domain factsAbout(const Expr &E) const;
  bool isOpaque(const Symbol &S) const;
  /// Whether \p S is the counter of a loop around the nest.
  bool isOuterCounter(const Symbol &S) const {
    return OuterCounters.contains(&S);
  }
  const std::deque<StableLoad> &stableLoads() const { return Loads; }
  /// The symbol of a place's value on entry, or null.
  Symbol *initialOf(const Input &Place) const { return Places.lookup(&Place); }
  /// How many bytes a declaration or an allocation shows to exist from the
  /// object's address on; invalid if there is none.
  Expr extentOf(const Object &Within);
  /// Invalid if it is unknown.
  Expr sizeOf(const SourceType &Type);

  /// Relies on \p C from now on. Fails if it cannot hold.
  bool assume(Assumption::Kind Why, const Cond &C, Location Where,
              bool NeedsOriginal = false);
  /// Like maximize(), and assumes the signs that it relies on.
  std::optional<Maximum> maximum(const Expr &E, const Cond &Where,
                                 const Location &At);

private:
  struct Recurrence {
    llvm::Value *Start = nullptr;
    Expr Step;
    bool NoSignedWrap = true;
    bool NoUnsignedWrap = true;
  };
  struct Unknown {
    Domain Facts;
    const llvm::Loop *Scope = nullptr;
    bool Opaque = false;
    bool IsPosition = false;
    /// What the symbol's name is computed from.
    std::vector<Expr> Operands;
  };

  // NestControl.cpp
  void modelBlock(const llvm::BasicBlock &Block);
  void modelLoop(llvm::Loop &L);
  bool chooseIndex(llvm::Loop &L, LoopModel &Model, llvm::ICmpInst &Compare,
                   bool StaysIf);
  bool proveIndexFits(LoopModel &Model, llvm::CmpInst::Predicate Stays,
                      llvm::Value &Compared, llvm::Value &Limit);
  std::optional<LoopModel::Test> countTest(llvm::Loop &L, LoopModel &Model,
                                           llvm::ICmpInst &Compare,
                                           bool StaysIf);
  Domain localDomain(const llvm::BasicBlock &Block);
  Domain pathTo(const llvm::BasicBlock &To, const llvm::BasicBlock &From);
  Domain edge(const llvm::BasicBlock &From, const llvm::BasicBlock &To);
  Domain arrival(const llvm::BasicBlock &Merge,
                 const llvm::BasicBlock &Through);
  std::optional<Expr> difference(llvm::ICmpInst &Compare, bool Signed);

  // NestValues.cpp
  void bindInputs();
  std::optional<Expr> compute(llvm::Value &V, bool Signed);
  Expr residueOf(llvm::Value &V);
  std::optional<Expr>
  arithmetic(llvm::Value &V, llvm::function_ref<Expr(llvm::Value &)> Operand);
  void nameFormula(Symbol &S, llvm::ArrayRef<Expr> Operands,
                   llvm::function_ref<std::string(Printer &)> Formula);
  Expr powerOfTwo(llvm::BinaryOperator &Shift);
  std::optional<Expr> fit(const Expr &E, llvm::Value &V, bool Signed);
  bool requireAtMost(const Expr &E, std::optional<int64_t> Limit,
                     const Cond &Where, const Location &At, bool MayAssume);
  std::optional<Expr> divide(llvm::BinaryOperator &Op, bool &Signed);
  std::optional<Expr> choose(llvm::Instruction &Choice, bool Signed);

  void narrowScope(const Symbol &S, const Cond &Operands);
  Symbol &newUnknown(const llvm::Value &V, bool Signed, bool Opaque);

  // NestCounters.cpp
  std::optional<Recurrence> recurrenceOf(llvm::PHINode &Phi);
  std::optional<Recurrence> increment(llvm::Value &V, llvm::PHINode &Phi,
                                      unsigned Level);
  std::optional<Recurrence> acrossLoop(llvm::PHINode &Exit);
  std::optional<Expr> gainOf(llvm::PHINode &Phi);
  std::optional<Expr> iterate(llvm::PHINode &Phi, std::optional<bool> Signed);
  const LoopModel *countingModel(const llvm::PHINode &Phi) const;

  // NestAddresses.cpp
  std::optional<Address> computeAddress(llvm::Value &Pointer);
  bool applyIndices(llvm::GEPOperator &GEP, Address &To);
  Object &newObject(const llvm::Value *Key, std::string Name,
                    const SourceType *Type, bool IsVariable);
  const StableLoad *stableLoad(llvm::LoadInst &Load);
  const StableLoad &loadFrom(const Address &From, llvm::LoadInst &Load);
  Expr subscriptOf(llvm::Value &Index);

  std::map<const llvm::Loop *, LoopModel> Models;
  std::map<const llvm::BasicBlock *, Domain> Blocks, LocalDomains;
  llvm::DenseMap<std::pair<const llvm::Value *, unsigned>, Expr> Values;
  llvm::DenseMap<const llvm::Value *, Expr> Residues;
  llvm::DenseMap<const llvm::Value *, std::optional<Address>> Addresses;
  llvm::DenseMap<const llvm::PHINode *, std::optional<Recurrence>> Recurrences;
  llvm::DenseMap<const Symbol *, Unknown> Unknowns;
  llvm::DenseMap<const llvm::Value *, Expr> InitialValues;
  llvm::DenseMap<const Symbol *, Expr> Allocations;
  llvm::DenseSet<const Symbol *> OuterCounters;
  std::vector<const Symbol *> Powers;
  std::deque<Object> Objects;
  llvm::DenseMap<const llvm::Value *, const Object *> ObjectsByValue;
  std::deque<StableLoad> Loads;
  llvm::DenseMap<const Symbol *, const StableLoad *> Loaded;
  llvm::DenseMap<const Symbol *, const Input *> Sources;
  llvm::DenseMap<const Input *, Symbol *> Places;
  /// The pointers that the nest stores numbers through, outside structs.
  llvm::DenseSet<const llvm::Value *> StoredThrough;
  std::vector<RunningTotal> Totals;
  std::map<int64_t, Cond> RunningLoops;
  unsigned Depth = 0;
  unsigned IncrementSteps = 0;
  /// True until the top loop's header has its model.
  bool InHeader = true;
  /// Cleared for values that are meant to wrap, such as a hash.
  bool MayAssumeNoWrap = true;
};

} // namespace apb

#endif
