#include "Rules.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/Twine.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

static bool copiesIn(const Map &Item) {
  return Item.Transfer == Direction::To || Item.Transfer == Direction::ToFrom;
}

static bool copiesOut(const Map &Item) {
  return Item.Transfer == Direction::From || Item.Transfer == Direction::ToFrom;
}

static bool isSameMemory(const Map &Left, const Map &Right) {
  return isSameExpression(itemText(Left.Target), itemText(Right.Target));
}

/// The items of \p Loop's maps that have the base of \p Like.
static std::vector<Map> mapsOnBase(const ParallelLoop &Loop, const Map &Like) {
  std::vector<Map> Found;
  for (const Map &Item : Loop.Head.Maps)
    if (isSameExpression(Item.Target.Base, Like.Target.Base))
      Found.push_back(Item);
  return Found;
}

/// Whether \p Loop has the effect of the map \p Item without writing it down.
static bool isImplied(const Map &Item, const ParallelLoop &Loop) {
  if (!Item.Target.Sections.empty() ||
      variableOf(Item.Target.Base) != Item.Target.Base)
    return false;
  const Sharing &Shares = Loop.Head.Shares;
  return Loop.onlyReads(Item.Target.Base) ||
         is_contained(Shares.LastPrivate, Item.Target.Base) ||
         any_of(Shares.Reductions, [&](const Reduction &Reduced) {
           return Reduced.Target.Base == Item.Target.Base;
         });
}

/// How \p Candidate falls short of the reference's map; empty if it does not.
static std::string shortfall(const Map &Wanted, const ParallelLoop &Candidate) {
  std::string Name = "'" + itemText(Wanted.Target) + "'";
  std::vector<Map> Got = mapsOnBase(Candidate, Wanted);
  if (Got.empty())
    return isImplied(Wanted, Candidate)
               ? ""
               : Name + " is mapped in the reference and not in the candidate";
  std::string Other = itemText(Got.front().Target);
  erase_if(Got, [&](const Map &Item) { return !isSameMemory(Item, Wanted); });
  if (Got.empty())
    return "the reference maps " + Name + " and the candidate '" + Other +
           "', which may be other memory";

  StringRef Harm;
  if (copiesIn(Wanted) && none_of(Got, copiesIn))
    Harm = "the device does not get its values";
  else if (copiesOut(Wanted) && none_of(Got, copiesOut))
    Harm = "it is not copied back";
  else
    return "";
  return (Name + " is mapped '" + nameOf(Wanted.Transfer) +
          "' in the reference and '" + nameOf(Got.front().Transfer) +
          "' in the candidate, so " + Harm)
      .str();
}

/// How a map that only the candidate has can do harm; empty if it cannot. The
/// reference relies on the default, which copies an array in both directions.
static std::string excess(const Map &Got, const ParallelLoop &Candidate) {
  if (copiesIn(Got) && (copiesOut(Got) || Candidate.onlyReads(Got.Target.Base)))
    return "";
  return ("'" + itemText(Got.Target) + "' is mapped '" + nameOf(Got.Transfer) +
          "' in the candidate only, which replaces the default copies")
      .str();
}

std::vector<Difference> compareMaps(const ParallelLoop &Reference,
                                    const ParallelLoop &Candidate) {
  // On the host maps are not needed, and further in they are already done.
  if (!Reference.Annotation.Offloads || !Candidate.Annotation.Offloads)
    return {};
  std::vector<Difference> Found;
  auto Report = [&](const Map &Item, std::string Reason) {
    if (!Reason.empty())
      Found.push_back(
          {DifferenceKind::Map, Item.Target.Base, std::move(Reason)});
  };
  // A data region also maps what other loops need.
  for (const Map &Wanted : Reference.Head.Maps)
    if (Reference.uses(Wanted.Target.Base))
      Report(Wanted, shortfall(Wanted, Candidate));
  for (const Map &Got : Candidate.Head.Maps)
    if (Candidate.uses(Got.Target.Base) && mapsOnBase(Reference, Got).empty())
      Report(Got, excess(Got, Candidate));
  return Found;
}

} // namespace apb::judge
