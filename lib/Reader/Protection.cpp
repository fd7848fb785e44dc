#include "Protection.h"
#include "LoopUses.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Expr.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/SmallPtrSet.h"

using namespace clang;
using apb::snapshot::BlockKind;

namespace apb::reader {

/// Whether iterations reach the same memory by \p Each.
static bool isShared(const Use &Each, const snapshot::Sharing &Shares) {
  if (llvm::any_of(Shares.Reductions, [&](const snapshot::Reduction &Item) {
        return Item.Target.Base == Each.Base;
      }))
    return false;
  return Each.IsIndirect || Each.Root->isFunction() ||
         llvm::is_contained(Shares.Shared, Each.Root->Name);
}

namespace {

/// Two uses exclude each other only under the same one.
struct Lock {
  BlockKind Kind;
  std::string Name;
  /// Null if no directive takes it.
  const Scope *Block = nullptr;

  bool operator==(const Lock &Other) const {
    return Kind == Other.Kind && Name == Other.Name;
  }
};

} // namespace

static std::optional<Lock> lockOf(const Use &Each, const Binding &Bound) {
  std::optional<Lock> Found;
  if (Each.Exclusion)
    Found = {*Each.Exclusion, ""};
  for (const Scope *Around = Each.Place; Around != Bound.Loop;
       Around = Around->Parent) {
    std::optional<BlockKind> Kind =
        Around->Directive ? Around->Directive->blockKind() : std::nullopt;
    // An `atomic` covers its one location, and no call in its statement.
    if (Kind == BlockKind::Atomic &&
        (Each.Escapes || Each.InCallee ||
         (Around->Directive->OnlyStores && Each.Reads)))
      continue;
    if (Kind)
      Found = {*Kind, Around->Directive->Label, Around};
  }
  // A `critical` keeps out only the threads of one team.
  bool HasTeams =
      Bound.League || (Bound.Team && Bound.Team->Directive->has("teams"));
  return Found && Found->Kind == BlockKind::Critical && HasTeams ? std::nullopt
                                                                 : Found;
}

/// How many separate steps other iterations can come between.
static unsigned countBlocks(ArrayRef<const Use *> Uses, const Binding &Bound) {
  llvm::SmallPtrSet<const Scope *, 4> Blocks;
  bool Loads = false;
  bool Stores = false;
  for (const Use *Each : Uses) {
    if (std::optional<Lock> Taken = lockOf(*Each, Bound))
      Blocks.insert(Taken->Block);
    // `s = s + x` on an atomic type is a load and then a store.
    if (Each->Exclusion == BlockKind::Atomic && !Each->InCallee) {
      Loads |= !Each->Writes;
      Stores |= !Each->Reads;
    }
  }
  return Blocks.size() + (Loads && Stores);
}

static void addProtection(ArrayRef<const Use *> Uses, const Binding &Bound,
                          const ASTContext &Context, snapshot::Loop &Result) {
  const auto *First = llvm::find_if(Uses, [&](const Use *Each) {
    return Each->Writes && lockOf(*Each, Bound);
  });
  if (First == Uses.end())
    return;
  const Use &Like = **First;
  Lock Held = *lockOf(Like, Bound);
  unsigned Bare = llvm::count_if(
      Uses, [&](const Use *Each) { return lockOf(*Each, Bound) != Held; });
  unsigned Blocks = countBlocks(Uses, Bound);
  if (Bare > 0 || Held.Kind == BlockKind::Ordered || Like.Update.empty() ||
      (!Held.Block && Blocks > 1) || llvm::any_of(Uses, [&](const Use *Each) {
        return Each->Update != Like.Update;
      }))
    return Result.Protections.push_back({Like.Base, Held.Kind, Bare, Blocks});

  snapshot::Item Target{Like.Base};
  const Expr *Base = Like.Code;
  while (const auto *Element = dyn_cast_or_null<ArraySubscriptExpr>(Base))
    Base = Element->getBase()->IgnoreParenImpCasts();
  if (Base)
    Target.Extents = extentsOf(*Base, Context);
  snapshot::Sharing &Shares = Result.Shares;
  Shares.Reductions.push_back({Target, Like.Update, "", Held.Kind});
  Shares.Implicit.push_back(Like.Base);
  std::erase(Shares.Shared, Like.Base);
}

void addProtections(const Binding &Bound, const Outline &Function,
                    ArrayRef<const Use *> Outer, Program &Unit,
                    snapshot::Loop &Result) {
  const SourceManager &Sources = Unit.Context.getSourceManager();
  Function.forEachScopeIn(*Bound.Loop, [&](const Scope &Inner) {
    if (!Inner.Directive || !Inner.Directive->blockKind())
      return;
    SourceLocation Place = Inner.Code->getBeginLoc();
    Result.Blocks.push_back({Sources.getExpansionLineNumber(Place),
                             Sources.getExpansionColumnNumber(Place),
                             *Inner.Directive->blockKind()});
  });
  std::map<StringRef, std::vector<const Use *>> ByBase;
  for (const Use *Each : Outer) {
    bool OnlyFindsMemory =
        !Each->Writes && (Each->IsPointer || Each->Root->isFunction());
    if (!OnlyFindsMemory && isShared(*Each, Result.Shares))
      ByBase[Each->Base].push_back(Each);
  }
  // A block around an element that no other iteration has serves an outer loop.
  auto IsApart = [&](ArrayRef<const Use *> Uses) {
    return Bound.Nest.size() == 1 && llvm::all_of(Uses, [&](const Use *Each) {
             return isOwnElement(Function, *Bound.Loop, *Each) &&
                    Unit.Code.areSame(*Each->Code, *Uses.front()->Code);
           });
  };
  for (const auto &[Base, Uses] : ByBase)
    if (!IsApart(Uses))
      addProtection(Uses, Bound, Unit.Context, Result);
}

} // namespace apb::reader
