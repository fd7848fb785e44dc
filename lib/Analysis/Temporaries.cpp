#include "Temporaries.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb {

namespace {
/// All that one statement does with a variable.
struct Effect {
  unsigned Statement = 0;
  NumberType Type;
  bool Writes = false, ReadsOld = false, Assigns = false, IsFixed = false;
};

/// Statements that pass a value on within one iteration of their first Depth
/// loops.
struct Web {
  ArrayRef<Effect> Members;
  size_t Depth = 0;
};

struct Finder {
  StaticNest &Nest;
  unsigned NextArray;

  ArrayRef<unsigned> loopsOf(const Effect &E) const {
    return Nest.Statements[E.Statement].Loops;
  }

  bool hasIndex(ArrayRef<unsigned> Loops, StringRef Name) const {
    return any_of(Loops, [&](unsigned Number) {
      return Nest.Loops[Number].Source->Index == Name;
    });
  }

  /// Of the statements in \p Scope from \p First on, unless it is their index.
  std::vector<Effect> effectsOn(StringRef Name, ArrayRef<unsigned> Scope,
                                size_t First) {
    std::vector<Effect> All;
    for (auto [Number, S] : enumerate(Nest.Statements)) {
      if (Number < First ||
          ArrayRef(S.Loops).take_front(Scope.size()) != Scope ||
          hasIndex(S.Loops, Name))
        continue;
      std::optional<Effect> Sum;
      auto Add = [&, Number = Number](const VariableUse &Use) {
        Effect &E = Sum ? *Sum : Sum.emplace(Number, Use.Type);
        E.Writes |= Use.Writes;
        E.IsFixed |= Use.IsFixed;
        E.ReadsOld |= Use.ReadsOld && !E.Assigns;
        E.Assigns |= Use.Assigns;
      };
      for (const BodyStatement *Part : S.Parts) {
        for (const Declarator &Variable : Part->Declares)
          if (Variable.Name == Name)
            Add({.Type = Variable.Type, .Writes = true, .Assigns = true});
        if (const VariableUse *Use = Part->useOf(Name))
          Add(*Use);
      }
      if (Sum)
        All.push_back(*Sum);
    }
    return All;
  }

  /// Divides \p Effects, which are in one body at \p Depth, as finely as it
  /// can. Fails if a value may enter that body.
  bool divide(ArrayRef<Effect> Effects, size_t Depth, std::vector<Web> &Webs) {
    std::vector<Web> Inner;
    bool Separate = true;
    bool Assigned = false;
    for (ArrayRef<Effect> Rest = Effects; !Rest.empty();) {
      ArrayRef<unsigned> Loops = loopsOf(Rest.front());
      bool IsDirect = Loops.size() == Depth;
      ArrayRef<Effect> Part =
          IsDirect ? Rest.take_front() : Rest.take_while([&](const Effect &E) {
            return loopsOf(E).size() > Depth &&
                   loopsOf(E)[Depth] == Loops[Depth];
          });
      Rest = Rest.drop_front(Part.size());
      bool Alone =
          IsDirect ? !Part[0].ReadsOld : divide(Part, Depth + 1, Inner);
      if (!Alone && !Assigned)
        return false;
      if (IsDirect)
        Inner.push_back({Part, Depth});
      Separate &= Alone;
      Assigned |= IsDirect && Part[0].Assigns;
    }
    if (Separate)
      append_range(Webs, Inner);
    else
      Webs.push_back({Effects, Depth});
    return true;
  }

  void addAccesses(const Web &W) {
    for (const Effect &E : W.Members) {
      StaticStatement &S = Nest.Statements[E.Statement];
      StaticAccess A{.Array = NextArray,
                     .Writes = E.Writes,
                     .IsFloating = E.Type.IsFloating};
      for (auto [Depth, Number] : enumerate(S.Loops)) {
        A.Strides.push_back(Depth < W.Depth ? Stride::Next : Stride::Same);
        if (Depth < W.Depth)
          A.Subscripts.push_back(Nest.Loops[Number].Value);
      }
      A.Subscripts.emplace_back(0);
      S.Accesses.push_back(std::move(A));
    }
    ++NextArray;
  }

  void addWeb(const std::string &Name, const Web &W) {
    const Effect &First = W.Members.front();
    if (W.Members.size() == 1) {
      Nest.Statements[First.Statement].Locals.push_back({Name, First.Type});
      return;
    }
    Temporary Next{Name, First.Type, loopsOf(First).take_front(W.Depth)};
    for (const Effect &E : W.Members)
      Next.Statements.push_back(E.Statement);
    Nest.Temporaries.push_back(std::move(Next));
    addAccesses(W);
  }

  /// Whether other storage can take the variable's place in \p W.
  bool canRename(StringRef Name, const Web &W) const {
    if (W.Members.size() == 1)
      return true;
    // A loop in between would leave its index in the variable.
    ArrayRef<unsigned> Scope = loopsOf(W.Members.front()).take_front(W.Depth);
    return none_of(W.Members, [](const Effect &E) { return E.IsFixed; }) &&
           none_of(Nest.Statements, [&](const StaticStatement &S) {
             return ArrayRef(S.Loops).take_front(W.Depth) == Scope &&
                    hasIndex(S.Loops, Name);
           });
  }

  bool add(const OuterVariable &Variable) {
    std::vector<Effect> Effects = effectsOn(Variable.Name, {}, 0);
    if (any_of(Effects, [](const Effect &E) { return E.Type.Name.empty(); }))
      return false;
    std::vector<Web> Webs;
    if (!Variable.IsReadAfter && divide(Effects, 1, Webs) &&
        all_of(Webs,
               [&](const Web &W) { return canRename(Variable.Name, W); })) {
      for (const Web &W : Webs)
        addWeb(Variable.Name, W);
      return true;
    }
    addAccesses({Effects, 0});
    return none_of(Nest.Loops, [&](const StaticLoop &L) {
      return L.Source->Index == Variable.Name;
    });
  }

  bool add(const SharedDeclaration &Declared) {
    const std::string &Name = Declared.Variable->Name;
    std::vector<Effect> Effects =
        effectsOn(Name, Declared.Loops, Declared.Statement);
    std::vector<Web> Webs;
    if (!divide(Effects, Declared.Loops.size(), Webs) ||
        !all_of(Webs, [&](const Web &W) { return canRename(Name, W); }))
      return false;
    for (const Web &W : Webs)
      addWeb(Name, W);
    return true;
  }
};
} // namespace

bool addVariables(ArrayRef<OuterVariable> Assigned,
                  ArrayRef<SharedDeclaration> Declared, unsigned FirstArray,
                  StaticNest &Nest) {
  Finder Search{Nest, FirstArray};
  auto Add = [&](const auto &Variable) { return Search.add(Variable); };
  return all_of(Assigned, Add) && all_of(Declared, Add);
}

} // namespace apb
