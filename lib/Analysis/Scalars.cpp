#include "Scalars.h"
#include "Markers.h"
#include "Reductions.h"
#include "Selections.h"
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
    for (const Input &In : Model.Code.Inputs)
      if (In.Next && Used.contains(In.Head))
        findSelection(In);
    for (const Input &In : Model.Code.Inputs) {
      if (In.WrittenInInitializer && In.Initial && !In.Initial->use_empty() &&
          Model.Source.Is == SourceLoop::Form::Irregular)
        reject(In, Why::HeaderVariable);
      else if (In.Writes > 0)
        classify(In);
      else if (isWorthCopying(In))
        Facts.Scalars.push_back({Scalar::Role::FirstPrivate, In.name()});
    }
    // Memory of the body's own that was promoted may carry a value too.
    for (const PHINode &Phi : Header.phis())
      if (Live.contains(&Phi) && !isUndefinedOnEntry(Phi) &&
          !(&Phi == Model.top().Index &&
            Model.Source.Is == SourceLoop::Form::Iterator) &&
          none_of(Model.Code.Inputs,
                  [&](const Input &In) { return In.Head == &Phi; }))
        Facts.Obstacles.push_back(
            {Why::CarriedScalar,
             Phi.getName().starts_with(".") || !Phi.hasName()
                 ? "a temporary"
                 : Phi.getName().split('.').first.str()});
  }

private:
  bool isUndefinedOnEntry(const PHINode &Phi) const {
    return Model.Source.Body && isa<UndefValue>(Phi.getIncomingValueForBlock(
                                    Model.Code.Top->getLoopPreheader()));
  }

  bool isLiveOut(const Input &In) const {
    return In.Place || (!Model.Source.Inner.contains(In.Storage) &&
                        Model.Around.isLiveAt(*In.Storage, Exit));
  }

  bool isWorthCopying(const Input &In) const {
    return In.Read && !In.Place && In.Variable && In.Variable->Listable &&
           !In.Initial->getType()->isPointerTy() &&
           !Model.Around.isExposed(*In.Storage);
  }

  void reject(const Input &In, Why Kind) {
    Reason Found{Kind, In.name(), "", {{In.FirstWrite, "written here"}}};
    if (In.Read && Kind != Why::ConditionalLastValue)
      Found.Notes.push_back({In.FirstRead, "read here"});
    Facts.Obstacles.push_back(std::move(Found));
  }

  /// Whether a temporary can start with the value of the place \p In.
  bool canStandIn(const Input &In, Scalar &Role) {
    auto Exists = All.PlaceExists.find(&In);
    if (Exists == All.PlaceExists.end())
      return false;
    if (Role.Is == Scalar::Role::LastPrivate ||
        Role.Is == Scalar::Role::Selected ||
        Model.assume(Assumption::Kind::Exists, Exists->second, In.FirstWrite))
      return true;
    Role.Exists = false;
    return Role.Operator == "+";
  }

  void accept(const Input &In, Scalar Role) {
    Role.Name = In.Place ? In.Variable->Name : In.name();
    Role.Variable = In.Variable;
    Role.Place = In.Place;
    Role.AlwaysAssigned = In.AlwaysWritten;
    Role.InHeader = In.WrittenInTest || (In.Variable && In.Variable->InStep);
    Role.LiveOut = isLiveOut(In);
    Role.IsPointer = In.Initial->getType()->isPointerTy();
    bool IsIndex = Role.Is == Scalar::Role::Index;
    // The compiler's own temporaries are not part of the source.
    if (!In.Place && !Model.Around.Source.Declared.contains(In.Storage) &&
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
    else if (Model.Source.Is == SourceLoop::Form::Irregular
                 ? Role.InHeader && !IsIndex && Role.Is != Scalar::Role::Linear
                 : In.ReadInInitializer || (!IsIndex && In.Variable->InHeader))
      reject(In, Why::HeaderVariable);
    else if (In.Place && !canStandIn(In, Role))
      Facts.Obstacles.push_back({Why::Untestable, "'" + In.name() + "'"});
    // Without iterations, a clause leaves its variable unspecified.
    Facts.MustNotBeEmpty |=
        In.Place || (Role.LiveOut && Role.Is != Scalar::Role::Reduction);
    Facts.Scalars.push_back(std::move(Role));
  }

  void classify(const Input &In) {
    auto *Head = dyn_cast_or_null<PHINode>(In.Head);
    // In a private copy's scope, `&t` is the address of the copy.
    if (In.AddressTaken)
      return reject(In, Why::AddressUsed);
    if (!In.Next)
      return reject(In, Why::CarriedScalar);
    bool IsIrregular = Model.Source.Is == SourceLoop::Form::Irregular;
    if (Head == Model.top().Index && (!IsIrregular || Facts.Count.Index)) {
      if (In.Writes > 1 && Model.Source.Body)
        return reject(In, Why::IndexChanged);
      Scalar Role{Scalar::Role::Index};
      describeSteps(In, Role);
      return accept(In, Role);
    }
    if (In.Storage && In.Storage == Model.Source.Index && !IsIrregular)
      return reject(In, Why::IndexChanged);
    if (auto Selected = Selections.find(&In); Selected != Selections.end())
      return accept(In, Selected->second);
    if (!Used.contains(Head))
      return classifyTemporary(In, *Head);
    // What the header changes must be computed from the iteration's number.
    bool InHeader = In.WrittenInTest || (In.Variable && In.Variable->InStep) ||
                    Head == Model.top().Index;
    if ((InHeader || !classifyReduction(In, *Head)) && !classifyLinear(In))
      reject(In, Why::CarriedScalar);
  }

  /// Whether a variable is given what \p In had when the iteration began.
  bool keepsOldValue(const Input &In) const {
    ValueSet Old = oldValuesOf(In);
    return any_of(Model.Code.Inputs, [&](const Input &Other) {
      return any_of(Other.Stored, [&](Value *V) { return Old.contains(V); });
    });
  }

  /// For a variable that the last iteration assigns unless a loop is empty.
  bool assumeAssignedLast(const Input &In) {
    const LoopModel &Top = Model.top();
    return any_of(In.StoredIn, [&](const BasicBlock *Block) {
      Domain Runs = Model.domainAfter(*Block, *Top.Counted->Inside);
      bool Exact = false;
      Cond When =
          Runs.Exact ? projectOut(Runs.May & Top.isLast(), Model.Prover, &Exact)
                     : Cond();
      return Exact && Model.Prover.proves(Model.whenLoopsRun(16), When) &&
             Model.assume(Assumption::Kind::Exists, When, In.FirstWrite,
                          /*NeedsOriginal=*/true);
    });
  }

  /// Whether added code can tell when \p In gets a value of this iteration's.
  bool isSelectable(const Input &In) const {
    const SourceVariable *Variable = In.Variable;
    return Variable && Variable->Assignments && !In.WrittenByCallee &&
           Variable->Assignments->size() == In.Writes && !keepsOldValue(In);
  }

  void findSelection(const Input &Best) {
    std::optional<Selection> Found =
        Best.Variable && Best.Variable->Type->Is != SourceType::Kind::Pointer &&
                !Best.AddressTaken && isSelectable(Best)
            ? matchSelection(Best, Model.Code, Used, Live)
            : std::nullopt;
    if (!Found || Found->Companions.empty() ||
        !all_of(Found->Companions,
                [&](const Input *In) { return isSelectable(*In); }))
      return;
    if (!canRunMoreOften(Found->Update))
      reject(Best, Why::ShortCircuit);
    Selections[&Best] = {.Is = Scalar::Role::Extreme,
                         .Operator = Found->Operator.str()};
    for (const Input *In : Found->Companions)
      Selections[In] = {.Is = Scalar::Role::Selected,
                        .Leader = Best.Variable->Name};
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
      if (!keepsOldValue(In) && assumeAssignedLast(In))
        return accept(In, {Scalar::Role::LastPrivate});
      // A reduction would read a place that may not be there.
      if (!(In.Place && isSelectable(In)) && classifyReduction(In, Head))
        return;
      return isSelectable(In) ? accept(In, {Scalar::Role::Selected})
                              : reject(In, Why::ConditionalLastValue);
    }
    if (Live.contains(&Head))
      return reject(In, Why::CarriedScalar);
    accept(In, {Scalar::Role::LastPrivate});
  }

  /// Whether \p Skipped may run in iterations where the loop skips them.
  bool canRunMoreOften(ArrayRef<const BasicBlock *> Skipped) const {
    return all_of(Skipped, [&](const BasicBlock *Block) {
      return all_of(*Block, [&](const Instruction &I) {
        return isSafeToRun(I, Skipped);
      });
    });
  }

  /// Whether \p A and \p B are members of one element of their object.
  static bool shareElement(const Access &A, const Access &B) {
    const Object &Within = *A.At.Within;
    const SourceType *Element = Within.Type ? Within.Type->Element : nullptr;
    return Element && Element->Is == SourceType::Kind::Record &&
           !Element->Flexible && Element->Size != 0 &&
           (A.Offset - B.Offset).asConstant() &&
           A.Offset.content() % Element->Size == 0 &&
           A.Offset.floorCoefficients(Element->Size) ==
               B.Offset.floorCoefficients(Element->Size);
  }

  bool isSafeToRun(const Instruction &I,
                   ArrayRef<const BasicBlock *> Skipped) const {
    if (!isa<LoadInst>(I))
      return !I.isIntDivRem() || isSafeToSpeculativelyExecute(&I);
    for (const auto &[Within, Use] : All.Objects)
      for (const Access &A : Use.Accesses) {
        if (A.Site != &I)
          continue;
        Expr Size = Model.extentOf(*Within);
        auto Precedes = [&](const Access &Other) {
          const BasicBlock *Block = Other.Site->getParent();
          return ((Other.Offset == A.Offset && Other.Size >= A.Size) ||
                  shareElement(A, Other)) &&
                 !markerOf(*Other.Site) && !is_contained(Skipped, Block) &&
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
    } else if (!canRunMoreOften(Found->Skipped)) {
      reject(In, Why::ShortCircuit);
    } else {
      Scalar Role{Scalar::Role::Reduction};
      Role.Operator = Found->Operator;
      Facts.NeedsOriginal |= !Found->Skipped.empty();
      accept(In, Role);
    }
    return true;
  }

  /// Fills in what each iteration adds to \p In, if that has a formula.
  bool describeSteps(const Input &In, Scalar &Role) {
    auto &Head = cast<PHINode>(*In.Head);
    const LoopModel &Top = Model.top();
    std::optional<Expr> Step = Model.stepOf(Head);
    std::optional<Expr> Lead = Model.leadOf(*In.AtBody, Head);
    if (!Step || !Lead || !In.Variable)
      return false;
    const SourceType &Type = *In.Variable->Type;
    bool IsPointer = Type.Is == SourceType::Kind::Pointer;
    std::array<Expr, 3> Parts = {
        Step->substitute(*Top.Counter, Top.First),
        Step->coefficientOf(*Top.Counter) * Top.Direction, *Lead};
    for (Expr &Part : Parts) {
      auto [Elements, Rest] = Part.divide(IsPointer ? Type.Element->Size : 1);
      if (!Rest.isZero() || Part.varies() || Model.needsOldValue(Part))
        return false;
      Part = Elements;
    }
    if (Step->isZero() || (!IsPointer && Type.Is != SourceType::Kind::Integer))
      return false;
    Role.Step = Parts[0];
    Role.Growth = Parts[1];
    Role.Lead = Parts[2];
    Role.IsWide = Type.Size > 4;
    return true;
  }

  bool classifyLinear(const Input &In) {
    Scalar Role{Scalar::Role::Linear};
    if (!describeSteps(In, Role))
      return false;
    // The step may be what it is only under an assumption.
    Facts.NeedsOriginal = true;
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
  DenseMap<const Input *, Scalar> Selections;
};
} // namespace

void classifyScalars(Nest &Model, const Accesses &All, const BasicBlock &Exit,
                     bool FPReassociate) {
  Classifier(Model, All, Exit, FPReassociate).run();
}

void copyPointers(Nest &Model, const Accesses &All) {
  if (none_of(All.Objects, [](const auto &Entry) {
        return any_of(Entry.second.Accesses,
                      [](const Access &A) { return A.Writes && A.Size == 1; });
      }))
    return;
  for (const Input &In : Model.Code.Inputs)
    if (In.Read && In.Writes == 0 && !In.WrittenInInitializer && In.Variable &&
        In.Variable->Listable && !In.Place &&
        In.Variable->Type->Is == SourceType::Kind::Pointer &&
        !In.Variable->FromInitializer &&
        In.Variable->Type->Element->Size != 0 &&
        !Model.Around.isExposed(*In.Storage))
      Model.Facts.Scalars.push_back({Scalar::Role::FirstPrivate, In.name()});
}

} // namespace apb
