// Runs code on symbols, and lists its accesses. Callees are followed in place,
// and a loop is run once, from a state that its invariants describe. The
// variables from outside become the symbols that do not vary.

#ifndef APB_LIB_TASKS_WALKER_H
#define APB_LIB_TASKS_WALKER_H

#include "Unit.h"
#include "clang/AST/ExprCXX.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/SetVector.h"

namespace apb::tasks {

/// A part of Walker::Accesses.
struct Span {
  size_t Begin = 0, End = 0;
};

/// What is known where a statement starts.
struct Moment {
  /// Symbols from this one on are made within it.
  unsigned FirstSymbol = 0;
  llvm::MapVector<const VarDecl *, Value> Variables;
};

class Walker {
public:
  /// The code is part of \p Function; with \p IsWhole, its body.
  Walker(Unit &Code, const clang::FunctionDecl &Function, bool IsWhole)
      : Code(Code), Function(Function), IsWhole(IsWhole) {}

  /// Starts afresh, but with the same inputs. Returns whether it understood
  /// all.
  bool run(llvm::ArrayRef<const Stmt *> Statements, const Cond &Assumed);

  /// The value that \p Variable has on entry.
  const Value &input(const VarDecl &Variable);
  Expr fresh(ValueType Type = {}) { return Symbols.variable("", Type); }
  llvm::ArrayRef<Access> accessesOf(Span Part) const {
    return llvm::ArrayRef(Accesses).slice(Part.Begin, Part.End - Part.Begin);
  }
  /// Whether it is a number or a pointer whose address is never taken.
  bool isRegister(const VarDecl &Variable);
  const Root &wild() const { return Wild; }
  /// Whether a Wild pointer may point to a Local.
  bool localsEscape() const {
    return StoresLocal || (PassesLocal && StoresPointer);
  }
  /// Invalid if it is not known. A variable length must be one of the
  /// function's.
  Expr sizeOf(clang::QualType Type);
  ValueType typeOf(clang::QualType Type) const;

  Unit &Code;
  const clang::FunctionDecl &Function;
  const bool IsWhole;
  bool MakesTiles = false;
  Prover Proofs;
  SymbolTable Symbols{Code.Table.Wide};
  llvm::MapVector<const VarDecl *, Value> Inputs;
  /// Those whose values on entry it reads.
  llvm::SetVector<const VarDecl *> Read;

  std::optional<Reason> Obstacle;
  /// A loop with recursive calls has those of one iteration, and then those of
  /// any later one.
  std::vector<Access> Accesses;
  /// For the statements, tests and calls of the function itself.
  llvm::DenseMap<const Stmt *, Span> Spans;

  llvm::DenseMap<const Stmt *, Moment> Moments;
  /// For its statements: about how many iterations each has.
  llvm::DenseMap<const Stmt *, Expr> Work;
  /// For the arguments of its calls.
  llvm::DenseMap<const Syntax *, Value> Arguments;
  /// For its loops: the number of the iteration.
  llvm::DenseMap<const Stmt *, const Symbol *> Counts;
  /// The variables in memory whose values it takes to stay the same.
  llvm::SetVector<const Root *> Steady;
  /// Whether limits of the inputs might have shown that a value does not wrap
  /// around.
  bool WantsLimits = false;

private:
  struct State {
    Cond Path = Cond::never();
    llvm::MapVector<const VarDecl *, Value> Variables;

    bool isLive() const { return !Path.isFalse(); }
  };
  /// What an lvalue is: a register, or memory.
  struct Place {
    const VarDecl *Register = nullptr;
    Value At;
    clang::QualType Type;
    /// For a bit-field, whose Type is its struct: its own.
    clang::QualType Bits;
    /// For a temporary.
    std::optional<Value> Holds;
  };
  /// Where jumps go.
  struct Targets {
    State Break, Continue, Return;
  };

  // WalkStatements.cpp
  void walk(const Stmt *S);
  void walkKind(const Stmt &S);
  void declare(const VarDecl &Variable, const Stmt &Site);
  void bind(const VarDecl &Variable, const Value &Initial, const Stmt &Site);
  void reserveStack(const VarDecl &Variable, const Stmt &Site);
  void leave(const Value &Result);
  void stop(const clang::CallExpr &Call);
  void walkSwitch(const clang::SwitchStmt &Switch);
  /// Goes on where \p Test holds, and returns the state where it does not.
  State branch(const Syntax *Test);
  State branchKind(const Syntax &Test);
  bool isRecording() const {
    return Frame == &Function && !IsProbing && !IsRepeating;
  }
  void merge(State &Into, State Other);
  void jump(State &To) { merge(To, std::exchange(Now, {})); }
  Value choose(State Other, const Value &Mine, const Value &Theirs);
  void fail(Reason Why, const Stmt &Site);
  Value unsupported(const Stmt &Site);

  // WalkLoops.cpp
  class LoopModel;
  void walkLoop(const Stmt &Loop);

  // WalkExpressions.cpp
  Value evaluate(const Syntax *E);
  Value evaluateKind(const Syntax &E);
  Value convert(const clang::CastExpr &Cast);
  Value unary(const clang::UnaryOperator &E);
  Value binary(const clang::BinaryOperator &E);
  Value arithmetic(clang::BinaryOperatorKind Op, const Value &A, const Value &B,
                   clang::QualType Left, clang::QualType Result);
  Expr quotient(const Expr &Dividend, const Expr &Divisor, bool RoundsDown);
  Value fit(const Expr &Number, clang::QualType Type);
  bool isAtMost(const Expr &Number, int64_t Limit);
  Value unknown(clang::QualType Type);

  // WalkMemory.cpp
  Place locate(const Syntax *E);
  Value load(const Place &From, const Stmt &Site);
  void store(const Place &To, const Value &New, const Stmt &Site);
  void touch(const Value &At, const Expr &Size, bool Writes, const Stmt &Site);
  /// Notes that \p Pointer may come back as a Wild one.
  void escape(const Value &Pointer);
  Value valueIn(const State &Where, const VarDecl &Variable);
  Value newLocal(const VarDecl *Variable, int64_t Size, bool IsHeap = false);
  /// How a guard can write it; empty if it cannot.
  std::string nameOf(const VarDecl &Variable) const;
  const Root &outerRoot(const VarDecl &Variable, Root::Kind Is);

  /// The value of \p E, if that is the same wherever its variables are in
  /// scope.
  Expr lastingValue(const Syntax *E);

  // WalkCalls.cpp
  Value call(const clang::CallExpr &Call);
  Value callBuiltin(const clang::CallExpr &Call, Builtin Kind);

  Value follow(const clang::FunctionDecl &Callee, llvm::ArrayRef<Value> Given,
               const Stmt &Site);
  Value argument(const Syntax *E);
  Value addressOf(const Syntax *E);

  // WalkLibrary.cpp
  void allocate(const Syntax *Count, const Stmt &Site);
  void release(const Value &Block, const Stmt &Site);
  Value newObject(const clang::CXXNewExpr &New);
  Value deleteObject(const clang::CXXDeleteExpr &Delete);
  void declareVector(const VarDecl &Variable, const Stmt &Site);
  Value callVector(const clang::CallExpr &Call, Builtin Kind);

  State Now;
  /// Where a local vector grows, if one does.
  const Stmt *Appends = nullptr;
  Targets *Jumps = nullptr;
  /// The function in work; and whether this is only a look at a loop's steps,
  /// which skips inner loops and calls.
  const clang::FunctionDecl *Frame = &Function;
  bool IsProbing = false;
  /// Set in a run of a later iteration.
  bool IsRepeating = false;

  /// That an allocation has failed, after which a program may end as it likes.
  const Cond LacksMemory = gt(fresh(), 0);
  /// The differences that the look has seen compared.
  std::vector<Expr> Compared;
  bool StoresLocal = false, StoresPointer = false, PassesLocal = false;
  /// Of the local variables, in bytes.
  llvm::DenseMap<const VarDecl *, int64_t> Stack;
  /// The product of the lengths of the loops around, and its greatest so far.
  Expr Iterations = 1, MostIterations = 1;
  std::deque<Root> Roots;
  std::map<std::pair<const VarDecl *, Root::Kind>, const Root *> OuterRoots;
  Root Wild{.Address = 0};
  std::vector<std::tuple<Expr, Expr, bool, Expr>> Quotients;
  unsigned Steps = 0, Depth = 0;
};

/// The loosest limit that a guard sets for a 64-bit input.
inline constexpr int64_t LargestSize = 1'000'000'000'000'000;

} // namespace apb::tasks

#endif
