#include "apb/Symbolic/Solver.h"
#include "IntegerSystem.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace apb {

static constexpr unsigned long IslOperations = 3000;
/// What a call of isl costs for each row.
static constexpr int64_t IslCost = 200;

/// A type's limit is left out if it is this many times any constant.
static constexpr int64_t LimitDistance = 1024;

/// One question: a depth-first search through its disjunctions.
class Solver::Search {
public:
  Search(int64_t &Budget, bool UseIsl) : Budget(Budget), UseIsl(UseIsl) {}

  bool run(const Cond &Question, const Cond &Known) {
    include(Question);
    // Facts that share no symbol with the question cannot refute it.
    SmallVector<const Cond *> Unused(make_pointer_range(Known.conjuncts()));
    for (size_t Before = 0; Before != Symbols.size();) {
      Before = Symbols.size();
      erase_if(Unused, [&](const Cond *Fact) {
        bool Related = Fact->mentions(
            [&](const Symbol &S) { return Symbols.contains(&S); });
        if (Related)
          include(*Fact);
        return Related;
      });
    }

    Matrix Rows(Columns.size());
    std::vector<const Cond *> Choices;
    // The limits of `int` multiply the rows, and matter only near them.
    auto Matters = [&](int64_t Limit) {
      return std::abs(Limit) / LimitDistance <= LargestNumber;
    };
    for (const Symbol *S : Symbols) {
      if (std::optional<int64_t> Min = S->Type.min(); Min && Matters(*Min))
        addRow(*S - Expr(*Min), Rows);
      if (std::optional<int64_t> Max = S->Type.max(); Max && Matters(*Max))
        addRow(Expr(*Max) - *S, Rows);
    }
    for (const Cond *Part : Parts)
      assume(*Part, Rows, Choices);
    addProductSigns(Rows);
    return explore(Rows, Choices);
  }

private:
  void include(const Cond &C) {
    Parts.push_back(&C);
    C.forEachComparison([&](const Cond &Comparison) {
      for (const Term &T : Comparison.expr().terms()) {
        addColumn(T.Factors);
        if (T.Factors.empty())
          LargestNumber = std::max(LargestNumber, std::abs(T.Coefficient));
        for (const Symbol *S : T.Factors)
          if (Symbols.insert(S)) {
            addColumn({S});
            if (S->Op != Symbol::Kind::Value)
              include(S->Definition);
          }
      }
    });
  }

  void addColumn(const Monomial &M) {
    if (!is_contained(Columns, M))
      Columns.push_back(M);
  }

  /// Leaving a row out only adds solutions.
  void addRow(const Expr &E, Matrix &Rows) const {
    if (!E.isValid())
      return;
    MutableArrayRef<int64_t> R = Rows.addRow();
    for (const Term &T : E.terms())
      R[find(Columns, T.Factors) - Columns.begin()] = T.Coefficient;
  }

  void assume(const Cond &C, Matrix &Rows, std::vector<const Cond *> &Choices) {
    switch (C.kind()) {
    case Cond::Kind::And:
      for (const Cond &Operand : C.operands())
        assume(Operand, Rows, Choices);
      break;
    case Cond::Kind::Or:
      Choices.push_back(&C);
      break;
    case Cond::Kind::NonZero:
      assume(Definitions.emplace_back(gt(C.expr(), 0) | lt(C.expr(), 0)), Rows,
             Choices);
      break;
    case Cond::Kind::Zero:
      addRow(-C.expr(), Rows);
      [[fallthrough]];
    case Cond::Kind::NonNegative:
      addRow(C.expr(), Rows);
      break;
    case Cond::Kind::RoughlyNonNegative:
      break;
    }
  }

  bool atLeast(const Symbol &S, int64_t Limit, Matrix Rows) {
    addRow(Expr(Limit - 1) - S, Rows);
    return !solvable(Rows, /*Exactly=*/false);
  }

  /// A product of non-negative factors is at least each factor, if the others
  /// are positive.
  void addProductSigns(Matrix &Rows) {
    for (const Monomial &M : Columns) {
      if (M.size() < 2 ||
          !all_of(M, [&](const Symbol *S) { return atLeast(*S, 0, Rows); }))
        continue;
      Expr Product = Term{1, M};
      addRow(Product, Rows);
      Monomial MayBeZero;
      for (const Symbol *S : M)
        if (!atLeast(*S, 1, Rows))
          MayBeZero.push_back(S);
      if (MayBeZero.size() <= 1)
        for (const Symbol *S : MayBeZero.empty() ? M : MayBeZero)
          addRow(Product - *S, Rows);
    }
  }

  bool solvable(const Matrix &Rows, bool Exactly) {
    if (Budget <= 0)
      return true;
    if (std::optional<bool> Answer = solveByElimination(Rows, Budget))
      return *Answer;
    if (!Exactly || Budget <= 0)
      return true;
    std::optional<bool> Answer = solveWithIsl(Rows, IslOperations);
    Budget -= (Answer ? 1 : 10) * IslCost * static_cast<int64_t>(Rows.rows());
    return Answer.value_or(true);
  }

  bool explore(const Matrix &Rows, ArrayRef<const Cond *> Choices) {
    if (!solvable(Rows, /*Exactly=*/UseIsl && Choices.empty()))
      return false;
    if (Choices.empty() || Budget <= 0)
      return true;
    return any_of(Choices.front()->operands(), [&](const Cond &Alternative) {
      Matrix More = Rows;
      std::vector<const Cond *> Rest = Choices.drop_front();
      assume(Alternative, More, Rest);
      return explore(More, Rest);
    });
  }

  int64_t &Budget;
  bool UseIsl;
  int64_t LargestNumber = 64;
  SmallVector<const Cond *> Parts;
  std::deque<Cond> Definitions;
  SmallSetVector<const Symbol *, 16> Symbols;
  /// The first column is the constant.
  SmallVector<Monomial, 16> Columns{Monomial()};
};

bool Solver::mayHold(const Cond &C) {
  return !C.isFalse() &&
         (C.isTrue() || exhausted() || Search(Budget, false).run(C, Known));
}

bool Solver::hasSolution(const Cond &C) {
  return !C.isFalse() &&
         (C.isTrue() || exhausted() || Search(Budget, true).run(C, Known));
}

bool Solver::proves(const Cond &Given, const Cond &Goal) {
  return all_of(Goal.conjuncts(), [&](const Cond &Part) {
    return is_contained(Given.conjuncts(), Part) || !mayHold(!Part & Given);
  });
}

Cond Solver::simplify(const Cond &C, const Cond &Given) {
  if (C.isComparison()) {
    if (proves(Given, C))
      return {};
    return mayHold(C & Given) ? C : Cond::never();
  }
  // Each operand matters only where the others leave the answer open.
  bool IsAnd = C.kind() == Cond::Kind::And;
  std::vector<Cond> Operands = C.operands();
  for (Cond &Operand : reverse(Operands)) {
    Cond Open = Given;
    for (const Cond &Other : Operands)
      if (&Other != &Operand && Other.isComparison())
        Open &= IsAnd ? Other : !Other;
    Operand = simplify(Operand, Open);
  }
  Cond Result = IsAnd ? Cond() : Cond::never();
  for (const Cond &Operand : Operands)
    Result = IsAnd ? Result & Operand : Result | Operand;
  return Result;
}

} // namespace apb
