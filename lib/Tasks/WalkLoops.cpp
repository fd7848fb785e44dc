// A loop's invariants. A variable with a fixed step is its first value plus
// that step times the count of iterations. For the others, many linear facts
// are guessed, and those that an iteration does not preserve are dropped until
// the rest hold.

#include "Walker.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "llvm/ADT/SetVector.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace clang;

namespace apb::tasks {

class Walker::LoopModel {
public:
  LoopModel(Walker &Code, const Stmt &Loop)
      : W(Code), Loop(Loop), Body(bodyOf(Loop)) {
    if (const auto *For = dyn_cast<ForStmt>(&Loop)) {
      W.walk(For->getInit());
      Test = For->getCond();
      Step = For->getInc();
    } else {
      Test = isa<DoStmt>(Loop) ? cast<DoStmt>(Loop).getCond()
                               : cast<WhileStmt>(Loop).getCond();
    }
    if ((isa<ForStmt>(Loop) && cast<ForStmt>(Loop).getConditionVariable()) ||
        (isa<WhileStmt>(Loop) && cast<WhileStmt>(Loop).getConditionVariable()))
      W.unsupported(Loop);
    Entry = W.Now;
    llvm::SmallSetVector<const VarDecl *, 8> Assigned;
    llvm::DenseSet<const Decl *> Declared;
    for (const Stmt *Part : {static_cast<const Stmt *>(Test),
                             static_cast<const Stmt *>(Step), Body})
      forEachStatement(Part, [&](const Stmt &S) {
        if (const auto *List = dyn_cast<DeclStmt>(&S))
          Declared.insert_range(List->decls());
        if (const VarDecl *Target = variableOf(assignedBy(S));
            Target && W.isRegister(*Target) && !Declared.contains(Target))
          Assigned.insert(Target);
        Recurses |= definitionCalledBy(S) == &W.Function;
      });
    for (const VarDecl *Next : Assigned)
      Changing.push_back({Next, W.valueIn(Entry, *Next)});
  }

  void run() {
    if (W.IsProbing) {
      for (Variable &Next : Changing)
        W.Now.Variables[Next.Name] = Next.First.From
                                         ? Value{W.fresh(), Next.First.From}
                                         : W.unknown(Next.Name->getType());
      return;
    }
    probe();
    guess();
    size_t Begin = W.Accesses.size();
    State Returned = W.Jumps->Return;
    llvm::SaveAndRestore Iterations(W.Iterations, W.Iterations * Length);
    W.MostIterations = moreWork(W.MostIterations, W.Iterations);
    Expr Count = W.fresh({64, false});
    if (W.isRecording())
      W.Counts[&Loop] = Count.asSymbol();
    State Exit;
    do {
      W.Accesses.resize(Begin);
      W.Jumps->Return = Returned;
      enter(Entry.Path, Count);
      Exit = iterate();
    } while (!W.Obstacle && dropBroken(Count));
    if (Recurses && W.Frame == &W.Function)
      repeat(Count);
    // What follows is not about the iteration that the accesses are about.
    Bindings Renamed;
    rename(Exit, Renamed);
    rename(W.Jumps->Return, Renamed);
    W.Now = std::move(Exit);
  }

private:
  struct Variable {
    const VarDecl *Name = nullptr;
    Value First;
    /// Its symbol in the guesses, and its value at the start of an iteration.
    Expr Placeholder, Current;
    std::optional<Expr> Step;
    bool Rises = true, Falls = true;
  };

  /// Gives \p After new symbols for those that the loop has made.
  void rename(State &After, Bindings &Renamed) {
    auto Note = [&](const Symbol &S) {
      if (!isOlder(S) && !Renamed.contains(&S))
        Renamed[&S] = W.fresh(S.Type);
    };
    After.Path.forEachSymbol(Note);
    After.Path = instantiate(After.Path, Renamed);
    for (auto &[Name, Own] : After.Variables) {
      forEachSymbol(Own.Number, Note);
      Own.Number = instantiate(Own.Number, Renamed);
    }
  }

  /// Runs the test, the body and the step. Returns the state after the loop.
  State iterate() {
    Targets Own{.Return = std::move(W.Jumps->Return)};
    Targets *Outer = std::exchange(W.Jumps, &Own);
    State Exit = isa<DoStmt>(Loop) ? State() : W.branch(Test);
    Tests = W.Compared.size();
    W.walk(Body);
    W.merge(W.Now, std::move(Own.Continue));
    W.walk(Step);
    if (isa<DoStmt>(Loop))
      Exit = W.branch(Test);
    W.merge(Exit, std::move(Own.Break));
    W.Jumps = Outer;
    Outer->Return = std::move(Own.Return);
    return Exit;
  }

  /// Whether \p E is made of what there was before the loop.
  bool isOlder(const Expr &E, bool WithPlaceholders = false) const {
    return E.isValid() && !E.mentions([&](const Symbol &S) {
      return S.Varies && S.Id >= Start.asSymbol()->Id &&
             !(WithPlaceholders &&
               llvm::any_of(Changing, [&](const Variable &Next) {
                 return Next.Placeholder.asSymbol() == &S;
               }));
    });
  }

  /// Finds the steps, and the pointers that stay in their objects.
  void probe() {
    llvm::SaveAndRestore Probing(W.IsProbing, true);
    State Returned = W.Jumps->Return;
    for (bool Again = true; std::exchange(Again, false);) {
      W.Now = Entry;
      W.Compared.clear();
      Start = W.fresh();
      for (Variable &Next : Changing) {
        Next.Placeholder = Next.First.From
                               ? W.fresh()
                               : W.unknown(Next.Name->getType()).Number;
        W.Now.Variables[Next.Name] = {Next.Placeholder, Next.First.From};
      }
      iterate();
      for (Variable &Next : Changing) {
        Value Last = W.Now.isLive() ? W.Now.Variables[Next.Name]
                                    : Value{Next.Placeholder, Next.First.From};
        if (Last.From != Next.First.From && Next.First.From != &W.Wild) {
          W.escape(Next.First);
          Next.First = {W.fresh(), &W.Wild};
          Again = true;
        }
        Expr Gain = Last.Number - Next.Placeholder;
        Next.Step = isOlder(Gain) && Next.First.Number.isValid() &&
                            Next.First.From != &W.Wild
                        ? std::optional(Gain)
                        : std::nullopt;
      }
    }
    W.Jumps->Return = std::move(Returned);
  }

  /// The values of the placeholders in \p Where.
  Bindings valuesIn(const State &Where, const Expr &Count) {
    Bindings Values = {{Start.asSymbol(), Count}};
    for (const Variable &Next : Changing)
      if (Next.Placeholder.isValid())
        Values[Next.Placeholder.asSymbol()] =
            W.valueIn(Where, *Next.Name).Number;
    return Values;
  }

  /// In the guesses, Start stands for the count.
  void guess() {
    Bindings First = valuesIn(Entry, 0);
    std::vector<Expr> Progress;
    for (Variable &Next : Changing) {
      if (Next.Step || !Next.Placeholder.isValid() ||
          !Next.First.Number.isValid() || Next.First.From == &W.Wild) {
        Next.Rises = Next.Falls = false;
        continue;
      }
      Expr Unit = Next.First.From
                      ? W.sizeOf(Next.Name->getType()->getPointeeType())
                      : 1;
      Expr Gain = Next.Placeholder - Next.First.Number;
      Guesses.insert(Guesses.end(),
                     {le(Gain, Start * Unit), le(-Gain, Start * Unit)});
      // As in a merge, where each iteration takes from one of two.
      for (const Expr &Other : Progress)
        Guesses.insert(Guesses.end(), {eq(Gain + Other, Start * Unit),
                                       eq(Other - Gain, Start * Unit)});
      Progress.push_back(Gain);
    }
    for (auto [Number, Gap] : llvm::enumerate(W.Compared)) {
      bool IsTest = Number < Tests;
      bool HasFreeVariable = llvm::any_of(Changing, [&](const Variable &Next) {
        return !Next.Step && Next.Placeholder.isValid() &&
               Gap.mentions(*Next.Placeholder.asSymbol());
      });
      if (!isOlder(Gap, /*WithPlaceholders=*/true) || isOlder(Gap) ||
          (!IsTest && !HasFreeVariable))
        continue;
      if (Expr Span = instantiate(Gap, First);
          IsTest && Length == 1 && !HasFreeVariable)
        measure(Gap, Span);
      int64_t Unit = unitOf(Gap);
      for (const Cond &Bound :
           {le(Gap, 0), le(Gap, Unit), ge(Gap, 0), ge(Gap, -Unit)})
        if (W.Proofs.proves(Entry.Path, instantiate(Bound, First)))
          Guesses.push_back(Bound);
        else if (IsTest && (HasFreeVariable || outlives()))
          Guesses.push_back(Bound | le(Start, 0));
    }
    std::erase_if(Guesses, [](const Cond &Guess) { return !Guess.isValid(); });
  }

  int64_t unitOf(const Expr &Gap) const {
    for (const Variable &Next : Changing)
      if (Next.First.From && Gap.mentions(*Next.Placeholder.asSymbol()))
        return W.sizeOf(Next.Name->getType()->getPointeeType())
            .asConstant()
            .value_or(1);
    return 1;
  }

  /// Whether one of its variables may be used after it.
  bool outlives() const {
    const auto *For = dyn_cast<ForStmt>(&Loop);
    return !For || !isa_and_nonnull<DeclStmt>(For->getInit()) ||
           Changing.size() > 1;
  }

  /// Sets Length, if a counter has \p Span to go and that is known before.
  void measure(const Expr &Gap, const Expr &Span) {
    Bindings Stepped;
    for (const Variable &Next : Changing)
      if (Next.Step)
        Stepped[Next.Placeholder.asSymbol()] = Next.Placeholder + *Next.Step;
    Expr Pace = instantiate(Gap, Stepped) - Gap;
    if (!Pace.isValid() || Pace.isZero())
      return;
    Expr Count = -termsOf(Span, isFixed).divide(Pace).first;
    if (!Count.terms().empty() && Count.terms().front().Coefficient > 0)
      Length = Count.degree() > 0 ? Count - Count.constantTerm() : Count;
  }

  /// Starts the iteration \p Count, with what holds at the start of any.
  void enter(const Cond &Path, const Expr &Count,
             const State *Earlier = nullptr) {
    W.Now = {Path, Entry.Variables};
    for (Variable &Next : Changing) {
      Expr Base = Earlier ? Earlier->Variables.lookup(Next.Name).Number
                          : Next.First.Number;
      Next.Current = Next.Step    ? Next.First.Number + *Next.Step * Count
                     : Next.Rises ? Base + W.fresh({64, false})
                     : Next.Falls ? Base - W.fresh({64, false})
                                  : Expr::invalid();
      if (!Next.Current.isValid())
        Next.Current = Next.First.From ? W.fresh()
                                       : W.unknown(Next.Name->getType()).Number;
      W.Now.Variables[Next.Name] = {Next.Current, Next.First.From};
    }
    Bindings Values = valuesIn(W.Now, Count);
    for (const Cond &Guess : Guesses)
      if (Cond Fact = instantiate(Guess, Values); Fact.isValid())
        W.Now.Path &= Fact;
  }

  /// Drops what the iteration that has just run did not preserve.
  bool dropBroken(const Expr &Count) {
    if (!W.Now.isLive())
      return false;
    Bindings Values = valuesIn(W.Now, Count + 1);
    bool Changed =
        std::erase_if(Guesses, [&](const Cond &Guess) {
          return !W.Proofs.proves(W.Now.Path, instantiate(Guess, Values));
        }) > 0;
    for (Variable &Next : Changing) {
      Value Last = W.valueIn(W.Now, *Next.Name);
      // The look at the steps did not follow calls or inner loops.
      if (Last.From != Next.First.From) {
        W.escape(Last);
        W.escape(Next.First);
        Changed |= Next.First.From != &W.Wild;
        Next = {
            Next.Name, {W.fresh(), &W.Wild}, Next.Placeholder, {}, {}, false,
            false};
      }
      bool WasRising = Next.Rises;
      Next.Rises = Next.Rises &&
                   W.Proofs.proves(W.Now.Path, ge(Last.Number, Next.Current));
      bool WasFalling = Next.Falls;
      // While it is taken to rise, nothing shows whether it falls.
      Next.Falls = Next.Falls &&
                   (WasRising ? !Next.Rises
                              : W.Proofs.proves(W.Now.Path,
                                                le(Last.Number, Next.Current)));
      Changed |=
          WasRising != Next.Rises || (!WasRising && WasFalling != Next.Falls);
    }
    return Changed;
  }

  /// Runs an iteration after the one that has just run.
  void repeat(const Expr &Count) {
    if (State Earlier = W.Now; Earlier.isLive()) {
      llvm::SaveAndRestore Repeating(W.IsRepeating, true);
      State Returned = W.Jumps->Return;
      enter(Earlier.Path, Count + 1 + W.fresh({64, false}), &Earlier);
      iterate();
      W.Jumps->Return = std::move(Returned);
    }
  }

  Walker &W;
  const Stmt &Loop;
  const Stmt *Body;
  const Syntax *Test = nullptr, *Step = nullptr;
  bool Recurses = false;
  State Entry;
  std::vector<Variable> Changing;
  /// The first symbol that the loop made.
  Expr Start;
  /// How many of Walker::Compared are from the loop's test.
  size_t Tests = 0;
  std::vector<Cond> Guesses;
  /// About how many iterations it has, or 1.
  Expr Length = 1;
};

void Walker::walkLoop(const Stmt &Loop) { LoopModel(*this, Loop).run(); }

} // namespace apb::tasks
