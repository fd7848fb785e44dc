#include "Matching.h"
#include "Alignment.h"
#include "Functions.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::judge {
namespace {

/// Loops of both sides that may be paired with each other.
struct Pool {
  Loops Reference;
  Loops Candidate;
};

using CodeKey = std::pair<StringRef, StringRef>;

CodeKey codeOf(const Node &Loop) { return {Loop.Self.Digest, Loop.Self.Index}; }
CodeKey shapeOf(const Node &Loop) { return {Loop.Self.Shape, ""}; }

class Matcher {
public:
  Matcher(const Side &Reference, const Side &Candidate)
      : Reference(Reference), Candidate(Candidate),
        Names(Reference.snapshot(), Candidate.snapshot()),
        Owners(Candidate.loops().size()) {
    Result.Partners.resize(Reference.loops().size());
  }

  Matching run();

private:
  const Node *partnerOf(const Node *Wanted) const {
    const auto &Partners = Result.Partners[Reference.positionOf(*Wanted)];
    return Partners.empty() ? nullptr : Partners.front();
  }
  const Node *&ownerOf(const Node *Got) {
    return Owners[Candidate.positionOf(*Got)];
  }
  void pair(const Node *Wanted, const Node *Got) {
    Result.Partners[Reference.positionOf(*Wanted)].push_back(Got);
    ownerOf(Got) = Wanted;
  }

  /// Splits the loops of \p From that have no partner yet.
  template <typename KeyFunction>
  auto split(const Pool &From, KeyFunction KeyOf);
  void pairInOrder(const Pool &Within);
  void pairIdentical(const Pool &Within,
                     CodeKey (*KeyOf)(const Node &) = codeOf);
  void pairAlike(const Pool &Function);
  void pairGap(const Pool &Gap);
  void addCopies(const Pool &Function);
  void addTileLoops();
  void addParts();
  void addSequentialCopies();

  const Side &Reference;
  const Side &Candidate;
  FunctionNames Names;
  std::vector<const Node *> Owners;
  Matching Result;
};

} // namespace

static StringRef functionOf(const Node &Loop) { return Loop.Self.ID.Function; }

/// Without the scopes and parameters that not every reader records.
static StringRef bareName(StringRef Name) {
  Name.consume_front("(anonymous namespace)::");
  Name = Name.take_front(Name.find('('));
  return Name.contains("::") ? Name.rsplit("::").second : Name;
}

static StringRef bareFunctionOf(const Node &Loop) {
  return bareName(functionOf(Loop));
}

template <typename KeyFunction>
auto Matcher::split(const Pool &From, KeyFunction KeyOf) {
  MapVector<std::invoke_result_t<KeyFunction, const Node &>, Pool> Parts;
  for (const Node *Wanted : From.Reference)
    if (!partnerOf(Wanted))
      Parts[KeyOf(*Wanted)].Reference.push_back(Wanted);
  for (const Node *Got : From.Candidate)
    if (!ownerOf(Got))
      Parts[KeyOf(*Got)].Candidate.push_back(Got);
  return Parts;
}

void Matcher::pairInOrder(const Pool &Within) {
  for (auto [Wanted, Got] : zip_equal(Within.Reference, Within.Candidate))
    pair(Wanted, Got);
}

/// Pairs the loops whose code occurs equally often on both sides.
void Matcher::pairIdentical(const Pool &Within,
                            CodeKey (*KeyOf)(const Node &)) {
  for (const auto &[Code, Same] : split(Within, KeyOf))
    if (!Code.first.empty() && Same.Reference.size() == Same.Candidate.size())
      pairInOrder(Same);
}

/// Whether the two lists are nested alike, as far as is known.
static bool haveSameShape(const Pool &Gap) {
  return std::ranges::equal(
      Gap.Reference, Gap.Candidate, [](const Node *Wanted, const Node *Got) {
        return Wanted->Self.Digest.empty() || Got->Self.Digest.empty() ||
               Wanted->Depth == Got->Depth;
      });
}

void Matcher::pairGap(const Pool &Gap) {
  auto Pairs = align(Gap.Reference, Gap.Candidate);
  bool IsShifted = any_of(Pairs, [&](const auto &Pair) {
    return !Pair.first->Self.Digest.empty() &&
           !Pair.second->Self.Digest.empty() &&
           lower_bound(Gap.Reference, Pair.first) - Gap.Reference.begin() !=
               lower_bound(Gap.Candidate, Pair.second) - Gap.Candidate.begin();
  });
  // Loops in the same places are the same, even with all their names changed.
  if (haveSameShape(Gap) && !IsShifted)
    return pairInOrder(Gap);
  for (auto [Wanted, Got] : Pairs)
    pair(Wanted, Got);
}

/// Pairs the loops between each two that have partners, then the rest.
void Matcher::pairAlike(const Pool &Function) {
  MapVector<const Node *, Pool> Gaps;
  const Node *Last = nullptr;
  for (const Node *Wanted : Function.Reference) {
    if (partnerOf(Wanted))
      Last = Wanted;
    else
      Gaps[Last].Reference.push_back(Wanted);
  }
  Last = nullptr;
  for (const Node *Got : Function.Candidate) {
    if (ownerOf(Got))
      Last = ownerOf(Got);
    else
      Gaps[Last].Candidate.push_back(Got);
  }
  for (const Pool &Gap : make_second_range(Gaps))
    pairGap(Gap);
  auto BareName = [&](const Node &Loop) {
    return bareName(Names.commonName(functionOf(Loop)));
  };
  for (const auto &[Name, Rest] : split(Function, BareName))
    for (auto [Wanted, Got] : align(Rest.Reference, Rest.Candidate))
      pair(Wanted, Got);
}

/// A loop with the code of an earlier or a later one is a version of that.
void Matcher::addCopies(const Pool &Function) {
  for (const Loops &InOrder :
       {Function.Candidate,
        Loops(Function.Candidate.rbegin(), Function.Candidate.rend())}) {
    DenseMap<CodeKey, const Node *> Nearest;
    for (const Node *Got : InOrder) {
      if (Got->Self.Digest.empty())
        continue;
      if (const Node *Owner = ownerOf(Got))
        Nearest[codeOf(*Got)] = Owner;
      else if (const Node *Like = Nearest.lookup(codeOf(*Got)))
        pair(Like, Got);
    }
  }
}

/// A new loop around the same statements steps over the tiles of the innermost
/// loop that reads its index.
void Matcher::addTileLoops() {
  for (const Node &Inner : reverse(Candidate.loops())) {
    if (!ownerOf(&Inner) || !Inner.Self.Variables)
      continue;
    for (const Node *Tiles = Inner.Parent;
         Tiles && Tiles->Self.Digest == Inner.Self.Digest;
         Tiles = Tiles->Parent)
      if (!ownerOf(Tiles) &&
          is_contained(Inner.Self.Variables->ReadOnly, Tiles->Self.Index))
        pair(ownerOf(&Inner), Tiles);
  }
}

/// Whether \p Part does some of the work of \p Whole, and no other.
static bool isPartOf(const snapshot::Loop &Part, const snapshot::Loop &Whole) {
  if (!Part.Variables || !Whole.Variables || Part.Index != Whole.Index)
    return false;
  bool Writes = false;
  for (auto List : {&snapshot::Uses::Written, &snapshot::Uses::StoredThrough})
    for (const std::string &Name : *Part.Variables.*List) {
      if (!is_contained(*Whole.Variables.*List, Name))
        return false;
      Writes |= Name != Part.Index;
    }
  return Writes;
}

/// A tool may split a loop into several that follow each other.
void Matcher::addParts() {
  DenseMap<const Node *, Loops> Siblings;
  for (const Node &Got : Candidate.loops())
    Siblings[Got.Parent].push_back(&Got);
  auto Join = [&](const Node *Got, const Node *Neighbour) {
    const Node *Whole = ownerOf(Neighbour);
    if (!ownerOf(Got) && Whole && functionOf(*Got) == functionOf(*Neighbour) &&
        Neighbour->Self.Digest != Whole->Self.Digest &&
        isPartOf(Got->Self, Whole->Self))
      pair(Whole, Got);
  };
  for (const Loops &InOrder : make_second_range(Siblings)) {
    for (size_t Next = 1; Next < InOrder.size(); ++Next)
      Join(InOrder[Next], InOrder[Next - 1]);
    for (size_t Next = InOrder.size() - 1; Next > 0; --Next)
      Join(InOrder[Next - 1], InOrder[Next]);
  }
}

/// A loop of a function's sequential copy goes with that of the function.
void Matcher::addSequentialCopies() {
  for (const Node &Got : Candidate.loops()) {
    if (!Got.Original)
      continue;
    if (const Node *Owner = ownerOf(Got.Original))
      pair(Owner, &Got);
    else
      Result.Added.push_back(&Got);
  }
  for (const Node &Wanted : Reference.loops())
    if (Wanted.Original)
      Result.Partners[Reference.positionOf(Wanted)] =
          Result.Partners[Reference.positionOf(*Wanted.Original)];
}

Matching Matcher::run() {
  Pool All;
  auto IsOriginal = [](const Node *Each) { return !Each->Original; };
  copy_if(make_pointer_range(Reference.loops()),
          std::back_inserter(All.Reference), IsOriginal);
  copy_if(make_pointer_range(Candidate.loops()),
          std::back_inserter(All.Candidate), IsOriginal);
  auto CommonName = [&](const Node &Loop) {
    return Names.commonName(functionOf(Loop));
  };
  MapVector<StringRef, Pool> Functions = split(All, CommonName);
  for (const Pool &Function : make_second_range(Functions))
    pairIdentical(Function);
  // A tool may move a loop into a function of its own.
  pairIdentical(All);
  for (const Pool &Function : make_second_range(Functions))
    pairAlike(Function);
  for (const auto &[Name, Function] : split(All, bareFunctionOf))
    if (!Function.Reference.empty() &&
        Functions[CommonName(*Function.Reference.front())].Candidate.empty())
      pairAlike(Function);
  for (const Pool &Function : make_second_range(Functions))
    addCopies(Function);
  // A tool may copy a whole function.
  Pool Copied;
  copy_if(All.Candidate, std::back_inserter(Copied.Candidate),
          [&](const Node *Got) {
            return ownerOf(Got) ||
                   Functions[CommonName(*Got)].Reference.empty();
          });
  addCopies(Copied);
  addTileLoops();
  addParts();
  pairIdentical(All, shapeOf);
  copy_if(All.Candidate, std::back_inserter(Result.Added),
          [&](const Node *Got) { return !ownerOf(Got); });
  addSequentialCopies();
  return std::move(Result);
}

Matching match(const Side &Reference, const Side &Candidate) {
  return Matcher(Reference, Candidate).run();
}

} // namespace apb::judge
