#include "Scalars.h"
#include "Reductions.h"
#include "llvm/Analysis/ValueTracking.h"
#include "llvm/IR/InstIterator.h"

using namespace llvm;

namespace apb {

using Why = Reason::Kind;

/// Adds \p V and the phis that it may come from to \p Found, if it is a phi.
/// Does not look behind \p Stop.
static void addPhis(const Value *V, ValueSet &Found,
                    const BasicBlock *Stop = nullptr) {
  SmallVector<const Value *> Pending = {V};
  while (!Pending.empty())
    if (const auto *Phi = dyn_cast_or_null<PHINode>(Pending.pop_back_val()))
      if (Found.insert(Phi) && Phi->getParent() != Stop)
        append_range(Pending, Phi->incoming_values());
}

namespace {
class Classifier {
public:
  Classifier(Nest &Model, const Accesses &All, const BasicBlock &Exit,
             bool FPReassociate)
      : Model(Model), Facts(Model.Facts), All(All), Exit(Exit),
        Header(*Model.Code.Top->getHeader()), FPReassociate(FPReassociate) {
    for (const Instruction &I : instructions(*Model.Code.F))
      if (!isa<PHINode>(I))
        for (const Use &U : I.operands())
          addPhis(U, Used);
    Live = Used;
    for (const Input &In : Model.Code.Inputs)
      if (In.Next && isLiveOut(In))
        addPhis(In.Next, Live);
  }

  void run() {
    for (const Input &In : Model.Code.Inputs) {
      if (In.Writes > 0)
        classify(In);
      else if (isWorthCopying(In))
        Facts.Scalars.push_back({Scalar::Role::FirstPrivate, In.name()});
    }
    // Memory of the body's own that was promoted may carry a value too.
    for (const PHINode &Phi : Header.phis())
      if (Live.contains(&Phi) && !isUndefinedOnEntry(Phi) &&
          none_of(Model.Code.Inputs,
                  [&](const Input &In) { return In.Head == &Phi; }))
        Facts.Obstacles.push_back(
            {Why::CarriedScalar, Phi.getName().split('.').first.str()});
  }

private:
  bool isUndefinedOnEntry(const PHINode &Phi) const {
    return Model.Source.Body && isa<UndefValue>(Phi.getIncomingValueForBlock(
                                    Model.Code.Top->getLoopPreheader()));
  }

  bool isLiveOut(const Input &In) const {
    return !Model.Source.Inner.contains(In.Storage) &&
           Model.Around.isLiveAt(*In.Storage, Exit);
  }

  bool isWorthCopying(const Input &In) const {
    return In.Read && In.Variable && In.Variable->Listable &&
           !In.Initial->getType()->isPointerTy() &&
           !Model.Around.isExposed(*In.Storage);
  }

  void reject(const Input &In, Why Kind) {
    Reason Found{Kind, In.name(), "", {{In.FirstWrite, "written here"}}};
    if (In.Read && Kind != Why::ConditionalLastValue)
      Found.Notes.push_back({In.FirstRead, "read here"});
    Facts.Obstacles.push_back(std::move(Found));
  }

  void accept(const Input &In, Scalar Role) {
    Role.Name = In.name();
    Role.LiveOut = isLiveOut(In);
    Role.IsPointer = In.Initial->getType()->isPointerTy();
    bool IsIndex = Role.Is == Scalar::Role::Index;
    // The compiler's own temporaries are not part of the source.
    if (!Model.Around.Source.Declared.contains(In.Storage) &&
        !isa<GlobalValue>(In.Storage) && Role.Is == Scalar::Role::Private)
      return;
    if (!IsIndex && !(In.Variable && In.Variable->Listable))
      Facts.Obstacles.push_back(
          {Why::UnsupportedCode,
           "an assignment to '" + In.name() + "', which no clause can name"});
    // Clang 22 crashes on such a variable in a `lastprivate` clause.
    else if (In.Variable && In.Variable->Redeclared && Role.LiveOut &&
             (IsIndex || Role.Is == Scalar::Role::LastPrivate))
      reject(In, Why::Redeclared);
    else if (In.ReadInInitializer || (!IsIndex && In.Variable->InHeader))
      reject(In, Why::HeaderVariable);
    // Without iterations, a clause leaves its variable unspecified.
    Facts.MustNotBeEmpty |= Role.LiveOut && Role.Is != Scalar::Role::Reduction;
    Facts.Scalars.push_back(std::move(Role));
  }

  void classify(const Input &In) {
    auto *Head = dyn_cast_or_null<PHINode>(In.Head);
    // In a private copy's scope, `&t` is the address of the copy.
    if (In.AddressTaken)
      return reject(In, Why::AddressUsed);
    if (!In.Next)
      return reject(In, Why::CarriedScalar);
    if (Head == Model.top().Index) {
      if (In.Writes > 1 && Model.Source.Body)
        return reject(In, Why::IndexChanged);
      return accept(In, {Scalar::Role::Index});
    }
    if (In.Storage == Model.Source.Index)
      return reject(In, Why::IndexChanged);
    if (!Used.contains(Head))
      return classifyTemporary(In, *Head);
    if (!classifyReduction(In, *Head) && !classifyLinear(In, *Head))
      reject(In, Why::CarriedScalar);
  }

  /// For a variable whose old value no iteration computes with.
  void classifyTemporary(const Input &In, const PHINode &Head) {
    if (!isLiveOut(In) && !Live.contains(&Head))
      return accept(In, {Scalar::Role::Private});
    // Its last value must not be one that an earlier iteration left.
    ValueSet Sources;
    addPhis(In.Next, Sources, &Header);
    if (!isLiveOut(In))
      return reject(In, Why::CarriedScalar);
    if (Sources.contains(&Head)) {
      if (!classifyReduction(In, Head))
        reject(In, Why::ConditionalLastValue);
      return;
    }
    if (Live.contains(&Head))
      return reject(In, Why::CarriedScalar);
    accept(In, {Scalar::Role::LastPrivate});
  }

  /// Whether \p I may run in every iteration, though the loop skips it.
  bool isSafeToRun(const Instruction &I, const Reduction &Found) const {
    if (!isa<LoadInst>(I))
      return !I.isIntDivRem() || isSafeToSpeculativelyExecute(&I);
    for (const auto &[Within, Use] : All.Objects)
      for (const Access &A : Use.Accesses) {
        if (A.Site != &I)
          continue;
        Expr Size = Model.extentOf(*Within);
        auto Precedes = [&](const Access &Other) {
          const BasicBlock *Block = Other.Site->getParent();
          return Other.Offset == A.Offset && Other.Size >= A.Size &&
                 !is_contained(Found.Skipped, Block) &&
                 (Model.Code.Dominators.dominates(Block, I.getParent()) ||
                  Model.Code.PostDominators.dominates(Block, I.getParent()));
        };
        return any_of(Use.Accesses, Precedes) ||
               (Size.isValid() &&
                Model.Prover.proves(Model.domainOf(*I.getParent()).May,
                                    ge(A.Offset, 0) &
                                        le(A.Offset + A.Size, Size)));
      }
    return false;
  }

  bool classifyReduction(const Input &In, const PHINode &Head) {
    std::optional<Reduction> Found =
        In.Variable ? matchReduction(Head, *In.Next, *In.Variable->Type, Live,
                                     Model.Code.Dominators)
                    : std::nullopt;
    if (!Found || any_of(Model.Code.Inputs, [&](const Input &Other) {
          return &Other != &In && Other.Next && isLiveOut(Other) &&
                 Found->Partial.contains(Other.Next);
        }))
      return false;
    // Combining the threads' flags turns any other value into 1.
    if (Found->Operator == "&&" || Found->Operator == "||") {
      Expr Flag = Model.valueOf(*In.Initial, In.Variable->Type->Signed);
      if (!Model.assume(Assumption::Kind::Truth, ge(Flag, 0) & le(Flag, 1),
                        In.FirstWrite, /*NeedsOriginal=*/true))
        return false;
    }
    if (Found->Ordered && !FPReassociate) {
      reject(In, Why::FloatReduction);
    } else if (!all_of(Found->Skipped, [&](const BasicBlock *Block) {
                 return all_of(*Block, [&](const Instruction &I) {
                   return isSafeToRun(I, *Found);
                 });
               })) {
      reject(In, Why::ShortCircuit);
    } else {
      Scalar Role{Scalar::Role::Reduction};
      Role.Operator = Found->Operator;
      Facts.NeedsOriginal |= !Found->Skipped.empty();
      accept(In, Role);
    }
    return true;
  }

  bool classifyLinear(const Input &In, PHINode &Head) {
    std::optional<Expr> Step = Model.stepOf(Head);
    if (!Step || Step->varies() || Step->isZero() || !In.Variable)
      return false;
    const SourceType &Type = *In.Variable->Type;
    Scalar Role{Scalar::Role::Linear};
    // The step may be what it is only under an assumption.
    Facts.NeedsOriginal = true;
    Role.Step = *Step;
    Role.IsWide = Type.Size > 4;
    if (Type.Is == SourceType::Kind::Pointer) {
      auto [Elements, Rest] = Step->divide(Type.Element->Size);
      if (!Rest.isZero())
        return false;
      Role.Step = Elements;
    } else if (Type.Is != SourceType::Kind::Integer) {
      return false;
    }
    accept(In, Role);
    return true;
  }

  Nest &Model;
  LoopFacts &Facts;
  const Accesses &All;
  const BasicBlock &Exit;
  const BasicBlock &Header;
  bool FPReassociate;
  /// The phis that the loop computes with; those or what follows it does.
  ValueSet Used, Live;
};
} // namespace

void classifyScalars(Nest &Model, const Accesses &All, const BasicBlock &Exit,
                     bool FPReassociate) {
  Classifier(Model, All, Exit, FPReassociate).run();
}

} // namespace apb
