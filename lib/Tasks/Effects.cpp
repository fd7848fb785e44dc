#include "Effects.h"
#include "llvm/ADT/SetVector.h"

using namespace llvm;

namespace apb::tasks {

std::string Root::name() const {
  return Variable ? "'" + Variable->getNameAsString() + "'"
         : IsHeap ? "an allocated block"
                  : "what a loaded pointer points to";
}

Expr instantiate(const Expr &E, const Bindings &Values) {
  Expr Sum = E.isValid() ? Expr() : E;
  for (const Term &T : E.terms()) {
    Expr Product = T.Coefficient;
    for (const Symbol *S : T.Factors) {
      auto Found = Values.find(S);
      Product = Product * (Found == Values.end() ? Expr(*S) : Found->second);
    }
    Sum = Sum + Product;
  }
  return Sum;
}

Cond instantiate(const Cond &C, const Bindings &Values) {
  return C.rewrite([&](const Cond &Part) {
    return Cond::test(Part.kind(), instantiate(Part.expr(), Values));
  });
}

Expr termsOf(const Expr &E, SymbolPredicate Test) {
  Expr Sum = E.isValid() ? Expr() : E;
  for (const Term &T : E.terms())
    if (all_of(make_pointee_range(T.Factors), Test))
      Sum = Sum + T;
  return Sum;
}

Cond tightened(const Cond &C) {
  Cond Result;
  for (const Cond &Part : C.conjuncts())
    if (Part.kind() != Cond::Kind::NonNegative ||
        none_of(C.conjuncts(), [&](const Cond &Other) {
          return Other.kind() == Cond::Kind::NonNegative &&
                 Other.expr().constantTerm() < Part.expr().constantTerm() &&
                 Other.expr().terms().take_front() ==
                     Part.expr().terms().take_front() &&
                 (Other.expr() - Part.expr()).asConstant();
        }))
      Result &= Part;
  return Result;
}

const Expr &moreWork(const Expr &A, const Expr &B) {
  auto Rank = [](const Expr &E) {
    return std::pair(E.degree(),
                     E.terms().empty() ? 0 : E.terms().front().Coefficient);
  };
  return Rank(A) >= Rank(B) ? A : B;
}

/// A counter with a symbolic step always has that factor. This takes the
/// product for the counter, which only adds values.
static void absorbSteps(Expr &E, Cond &Given, Prover &Proofs) {
  SmallSetVector<const Symbol *, 8> Counters;
  forEachSymbol(E, [&](const Symbol &S) {
    if (S.Varies && S.Type.Bits == 64)
      Counters.insert(&S);
  });
  for (const Symbol *Counter : Counters) {
    Expr Slope = E.coefficientOf(*Counter);
    for (const Symbol *Step :
         Slope.terms().empty() ? Monomial() : Slope.terms().front().Factors) {
      Expr Product = Expr(*Counter) * *Step;
      bool IsAlways = !Step->Varies && Proofs.proves(Given, ge(*Step, 0));
      auto Absorb = [&](const Expr &Old) {
        auto [Times, Rest] = Old.divide(Product);
        IsAlways &= Old.isValid() && !Rest.mentions(*Counter) &&
                    !Times.mentions(*Counter);
        return Times * *Counter + Rest;
      };
      Expr New = Absorb(E);
      Cond Domain = Given.rewrite([&](const Cond &Part) {
        return Cond::test(Part.kind(), Absorb(Part.expr()));
      });
      if (IsAlways) {
        E = New;
        Given = Domain;
      }
    }
  }
}

std::optional<Maximum> Prover::maximum(Expr E, Cond Given) {
  absorbSteps(E, Given, *this);
  if (exhausted())
    return std::nullopt;
  Solver Projector;
  std::optional<Maximum> Most = maximize(E, Given, Projector);
  Budget -= Solver::DefaultBudget - Projector.budget();
  return Most;
}

void Prover::charge(const Cond &C) {
  constexpr int64_t PerComparison = 10;
  Budget -= PerComparison;
  C.forEachComparison([&](const Cond &) { Budget -= PerComparison; });
}

bool Prover::refutes(const Cond &Given, const Cond &Question) {
  constexpr int64_t RowOperations = 60'000;
  charge(Given);
  charge(Question);
  if (exhausted())
    return false;
  Solver One(Given, RowOperations);
  bool IsRefuted = !One.hasSolution(Question);
  Budget -= RowOperations - One.budget();
  return IsRefuted;
}

/// The solver takes a product for one more unknown. It learns that `i < n`
/// gives `i*m <= n*m - m` from the facts times the factors of \p Question.
static Cond multiples(const Cond &Given, const Cond &Question,
                      function_ref<bool(const Expr &)> IsNonNegative) {
  constexpr size_t Limit = 24;
  SmallSetVector<const Symbol *, 8> Factors;
  Question.forEachComparison([&](const Cond &Part) {
    for (const Term &T : Part.expr().terms())
      if (T.Factors.size() > 1)
        Factors.insert_range(T.Factors);
  });
  // Their limits may have limits in turn.
  for (const Symbol *Own : Factors.takeVector())
    for (const Cond &Fact : Given.conjuncts())
      if (Factors.insert(Own); Own->Varies && Fact.isComparison() &&
                               Fact.expr().degree() == 1 && Fact.mentions(*Own))
        Fact.forEachSymbol([&](const Symbol &S) { Factors.insert(&S); });
  std::vector<Expr> Scales;
  Question.forEachComparison([&](const Cond &Part) {
    for (const Term &T : Part.expr().terms())
      for (size_t Left = 0; T.Factors.size() > 1 && Left < T.Factors.size();
           ++Left) {
        Term Rest{1, T.Factors};
        Rest.Factors.erase(Rest.Factors.begin() + Left);
        if (!is_contained(Scales, Expr(Rest)))
          Scales.emplace_back(Rest);
      }
  });
  std::ranges::stable_partition(
      Scales, [](const Expr &Scale) { return !Scale.varies(); });
  Cond All;
  for (const Expr &Scale : Scales) {
    if (All.conjuncts().size() > Limit || !IsNonNegative(Scale))
      continue;
    for (const Cond &Fact : Given.conjuncts())
      if ((Fact.kind() == Cond::Kind::NonNegative ||
           Fact.kind() == Cond::Kind::Zero) &&
          Fact.expr().degree() == 1 && Fact.mentions([&](const Symbol &S) {
            return Factors.contains(&S) && !Scale.mentions(S);
          }))
        All &= Cond::test(Fact.kind(), Fact.expr() * Scale);
  }
  return All;
}

bool Prover::proves(const Cond &Given, const Cond &Goal) {
  if (!Goal.isValid() || exhausted())
    return false;
  return Given.isFalse() || all_of(Goal.conjuncts(), [&](const Cond &Part) {
           if (is_contained(Given.conjuncts(), Part))
             return true;
           // The solver takes only the facts that share a symbol with the
           // question.
           if (Part.isFalse())
             return refutes({}, Given);
           if (refutes(Given, !Part))
             return true;
           Cond Facts = tightened(Given), Tried;
           // Each multiple costs a column, and those of the inputs mostly do.
           for (bool Varying : {false, true}) {
             Cond More = multiples(Facts, Part, [&](const Expr &Scale) {
               return (Varying || !Scale.varies()) &&
                      refutes(Facts, lt(Scale, 0));
             });
             if (std::exchange(Tried, More) != More &&
                 refutes(Facts & More, !Part))
               return true;
           }
           return false;
         });
}

} // namespace apb::tasks
