#include "Teams.h"
#include "Iterations.h"
#include "Overlap.h"

using namespace llvm;

namespace apb {

namespace {
struct TeamFinder {
  RegionModel &Parts;
  Team &Out;
  Nest &Model = Parts.model();
  const Accesses &All = Parts.accesses();

  /// Whether each thread can run the time loop's header by itself.
  bool countsPrivately() const {
    const Value &Index = *Model.Source.Index;
    const Input *Own = Model.Code.inputStoredIn(Index);
    if (!Own || !Own->Variable || Own->Writes != 1 || Own->ReadInInitializer ||
        !Own->Variable->Listable || Model.Around.isExposed(Index) ||
        !Model.Code.After || Model.Around.isLiveAt(Index, *Model.Code.After))
      return false;
    return none_of(Model.Code.Inputs,
                   [&](const Input &In) {
                     return &In != Own &&
                            (In.WrittenInInitializer || In.WrittenInTest ||
                             (In.Variable && In.Variable->InHeader &&
                              In.Writes > 0));
                   }) &&
           none_of(All.Objects, [&](const auto &Entry) {
             return Entry.second.isWritten() && isInHeader(Entry.second);
           });
  }

  bool isInHeader(const ObjectUse &Use) const {
    return !Parts.isSequence() && any_of(Use.Accesses, [&](const Access &A) {
      return Parts.isInHeader(A) && !startsKernel(A);
    });
  }

  /// Whether \p A is in a kernel's initializer.
  bool startsKernel(const Access &A, const RegionModel::Kernel &K) const {
    return !K.L->contains(A.Site) &&
           Model.Code.Dominators.dominates(
               Model.Code.copyOf(*K.Source->Loop->Start),
               A.Site->getParent()) &&
           !Model.Code.Dominators.dominates(K.L->getHeader(),
                                            A.Site->getParent());
  }
  bool startsKernel(const Access &A) const {
    return any_of(Parts.Kernels,
                  [&](const auto &K) { return startsKernel(A, K); });
  }

  bool uses(const RegionModel::Kernel &K, const Object &Within,
            bool OnlyWrites = false) const {
    return any_of(All.Objects.find(&Within)->second.Accesses,
                  [&](const Access &A) {
                    return (A.Writes || !OnlyWrites) &&
                           (K.L->contains(A.Site) || startsKernel(A, K));
                  });
  }

  /// Kernels that a barrier separates may share memory under other names.
  bool mustBeApart(const Object &X, const Object &Y) const {
    auto Steers = [&](const Object &Within) {
      const ObjectUse &Use = All.Objects.find(&Within)->second;
      return Use.Named || isInHeader(Use) ||
             any_of(Model.stableLoads(), [&](const StableLoad &Load) {
               return Load.From.Within == &Within;
             });
    };
    return Steers(X) || Steers(Y) || any_of(Parts.Kernels, [&](const auto &K) {
             return (uses(K, X, true) && uses(K, Y)) ||
                    (uses(K, Y, true) && uses(K, X));
           });
  }

  bool areIndependent(const RegionModel::Kernel &A,
                      const RegionModel::Kernel &B) const {
    for (const Object *X : make_first_range(All.Objects))
      for (const Object *Y : make_first_range(All.Objects))
        if (((uses(A, *X, true) && uses(B, *Y)) ||
             (uses(A, *X) && uses(B, *Y, true))) &&
            (X == Y || !(mustBeApart(*X, *Y) ||
                         Model.Around.areDistinct(X->Origin, Y->Origin, true))))
          return false;
    return !A.Source->SetsVariables && !B.Source->SetsVariables;
  }

  /// Gives \p Group to one thread, unless other statements need its variables.
  bool addSingle(ArrayRef<BodyStatement> Group) {
    for (const BodyStatement &S : Group)
      for (const Declarator &Variable : S.Declares)
        if (any_of(Model.Source.Statements->Statements,
                   [&](const BodyStatement &Other) {
                     return &Other >= Group.end() && Other.useOf(Variable.Name);
                   }))
          return false;
    if (!Group.empty())
      Out.Singles.push_back(
          {{Group.front().Text.Begin, Group.back().Text.End},
           Group.size() > 1 || !Group.front().Declares.empty()});
    return true;
  }

  bool placeBarriers() {
    ArrayRef<BodyStatement> Rest = Model.Source.Statements->Statements;
    // The kernels from this one on may still be running.
    size_t Oldest = 0;
    for (auto [Number, K] : enumerate(Parts.Kernels)) {
      ArrayRef<BodyStatement> Before =
          Rest.take_until([&, &K = K](const BodyStatement &S) {
            return S.Loop == K.Source->Loop;
          });
      if (Before.size() == Rest.size() || !addSingle(Before))
        return false;
      Rest = Rest.drop_front(Before.size() + 1);
      if (Number > Oldest && Before.empty() &&
          all_of(ArrayRef(Parts.Kernels).slice(Oldest, Number - Oldest),
                 [&, &K = K](const auto &Earlier) {
                   return areIndependent(Earlier, K);
                 }))
        Out.Waits.back() = false;
      else
        Oldest = Number;
      Out.Waits.push_back(true);
      Out.Loads.push_back(workOf(*K.L, Model));
    }
    // The end of the region is a barrier too.
    Out.Waits.back() = !Parts.isSequence();
    return addSingle(Rest);
  }

  bool run(Provenance &Pointers) {
    // Compilers keep a team's shared variables in memory, which slows a loop.
    auto IsPlain = [&](const RegionModel::HostStatement &S) {
      return !Model.Facts.HasLocalMemory &&
             none_of(S.Blocks, [&](const BasicBlock *Block) {
               return Model.Code.Loops.isLoopHeader(Block);
             });
    };
    bool Swaps = any_of(Model.Code.Inputs, [&](const Input &In) {
      return !Parts.Buffers->ringOf(&In).empty();
    });
    if (Swaps || Parts.isOpenEnded() || !all_of(Parts.Host, IsPlain) ||
        (!Parts.isSequence() && !countsPrivately()) || !placeBarriers())
      return false;
    Inspector Inspect(Model, All);
    separateObjects(
        Model, All, MappedRanges(), Inspect, Pointers,
        [&](const Object &X, const Object &Y) { return mustBeApart(X, Y); });
    Inspect.finish();
    return Parts.needsOnlyGuard();
  }
};
} // namespace

bool findTeam(RegionModel &Parts, Provenance &Pointers, Team &Out) {
  return TeamFinder{Parts, Out}.run(Pointers);
}

} // namespace apb
