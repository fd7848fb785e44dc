// Compares what reaches a device and what comes back. The candidate has to move
// the elements that the reference moves, as far as the loop touches them.

#include "Elements.h"
#include "Rules.h"
#include <map>
#include <set>

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

using Maps = std::vector<Map>;

static Maps mapsOf(const Node *Loop, function_ref<bool(StringRef)> HasBase) {
  Maps Found;
  if (Loop)
    copy_if(Loop->Self.Maps, std::back_inserter(Found),
            [&](const Map &Each) { return HasBase(Each.Target.Base); });
  std::ranges::stable_partition(
      Found, [](const Map &Each) { return !Each.OnlyCopies; });
  return Found;
}

static bool isBehindPointer(const Item &Target) {
  return !Target.Sections.empty() && !hasSize(Target);
}

static std::string describe(const Item &Target) {
  Item Resolved = Target;
  for (Section &Part : Resolved.Sections)
    Part = {{Part.Lower.value()}, {Part.Length.value()}};
  std::string Written = itemText(Target);
  std::string Meant = itemText(Resolved);
  constexpr size_t LongestAside = 80;
  return inQuotes(Written) + (Meant == Written || Meant.size() > LongestAside
                                  ? ""
                                  : " (that is, " + inQuotes(Meant) + ")");
}

namespace {

/// Judges the maps of one base, under one chain of calls.
class MapJudge {
public:
  MapJudge(Comparison &Pair, StringRef Base, const Maps &Wanted,
           const Maps &Got, const std::vector<Access> &Accesses);

  void run();

private:
  using Flow = bool (*)(Direction);

  Cond mapped(const Maps &List, Flow Has);
  Cond needed(Flow Has, bool Access::*Does);
  bool checkShape();
  bool checkExtent();
  bool checkFlow(Flow Has, bool Access::*Does, StringRef Harm);
  bool checkLeftovers();
  bool checkCondition();
  std::string directions() const;
  void add(const Twine &Reason, Effect Harm = Effect::CanChangeResult) {
    Pair.add(DifferenceKind::Map, Base, Reason, Harm);
  }

  Comparison &Pair;
  StringRef Base;
  const Maps &Wanted;
  const Maps &Got;
  const std::vector<Access> &Accesses;
  Elements Sets;
};

} // namespace

static bool always(Direction) { return true; }

MapJudge::MapJudge(Comparison &Pair, StringRef Base, const Maps &Wanted,
                   const Maps &Got, const std::vector<Access> &Accesses)
    : Pair(Pair), Base(Base), Wanted(Wanted), Got(Got), Accesses(Accesses),
      Sets(Got.front().Arguments.empty() && !Wanted.empty()
               ? Wanted.front().Arguments
               : Got.front().Arguments,
           Pair.Candidate.clauses().Guard.value()) {
  for (const Map &Each : concat<const Map>(Wanted, Got))
    Sets.declare(Each.Target);
}

Cond MapJudge::mapped(const Maps &List, Flow Has) {
  Cond Inside = Cond::never();
  for (const Map &Each : List)
    if (Has == always ? !Each.OnlyCopies : Has(Each.effect()))
      Inside |= Sets.of(Each.Target);
  return Inside;
}

/// What the reference moves, and the loop touches as \p Does says.
Cond MapJudge::needed(Flow Has, bool Access::*Does) {
  Cond Moved = Wanted.empty() ? Cond() : mapped(Wanted, Has);
  Cond Need = Cond::never();
  for (const Access &Each : Accesses) {
    if (Does && !(Each.*Does))
      continue;
    Cond Touched = Sets.touchedBy(Each);
    // Without any other limit, the candidate's sections are taken on trust.
    Need |= Wanted.empty() && Touched.isTrue() ? mapped(Got, always)
                                               : Moved & Touched;
  }
  return Need;
}

bool MapJudge::checkShape() {
  const Item &Target = Got.front().Target;
  size_t Rank = Target.Sections.size();
  if (Sets.overruns(Target))
    add("the candidate's " + describe(Target) +
        " reaches past the end of the array");
  else if (!Wanted.empty() && Rank == 0 &&
           isBehindPointer(Wanted.front().Target) &&
           Pair.Candidate.hasImplicitFacts() && !hasSize(Target) &&
           !Wanted.front().Target.Sections.front().Length.empty())
    add("the candidate maps the pointer " + inQuotes(Base) +
        ", and not the elements of the reference's " +
        inQuotes(itemText(Wanted.front().Target)));
  // A dimension that has no declared size lies behind pointers.
  else if (!Wanted.empty() && Rank > 0 &&
           Wanted.front().Target.Sections.size() > Rank &&
           Target.Extents.size() <= Rank && Pair.Candidate.hasImplicitFacts())
    add("the candidate's " + describe(Target) +
        " holds the pointers to the rows, and not the rows of the "
        "reference's " +
        inQuotes(itemText(Wanted.front().Target)));
  else
    return true;
  return false;
}

bool MapJudge::checkExtent() {
  Cond Have = mapped(Got, always);
  if ((!Wanted.empty() && Sets.covers(Have, mapped(Wanted, always))) ||
      Sets.covers(Have, needed(always, nullptr)))
    return true;
  const Item &Short = Got.front().Target;
  if (Wanted.empty())
    add("the candidate's " + describe(Short) +
        " may not cover the elements that the loop uses");
  else
    add("the candidate's " + describe(Short) + " " +
        Sets.shortfall(Short, Wanted.front().Target) + " the reference's " +
        inQuotes(itemText(Wanted.front().Target)) +
        ", so the loop may use elements that are not mapped");
  return false;
}

std::string MapJudge::directions() const {
  const Map &Like = Got.front();
  return inQuotes(itemText(Like.Target)) + " is mapped " +
         inQuotes(nameOf(Like.Transfer)) +
         (Like.Implicit ? " by default" : "") + " in the candidate" +
         (Wanted.empty() || Wanted.front().Transfer == Like.Transfer
              ? ""
              : " and " + inQuotes(nameOf(Wanted.front().Transfer)) +
                    " in the reference");
}

bool MapJudge::checkFlow(Flow Has, bool Access::*Does, StringRef Harm) {
  Cond Have = mapped(Got, Has);
  if ((!Wanted.empty() && Sets.covers(Have, mapped(Wanted, Has))) ||
      Sets.covers(Have, needed(Has, Does)))
    return true;
  std::string Cause;
  if (!Pair.Candidate.offloader())
    Cause = ", but the loop runs on the host";
  else if (unsigned Line = Got.front().HostLine)
    Cause = ", and the host uses it at line " + std::to_string(Line) +
            " without an update";
  add(directions() + Cause + ", so " + Harm +
      (Have.isFalse() ? "" : ", or only in part"));
  return false;
}

/// Elements that are neither copied in nor overwritten hold garbage.
bool MapJudge::checkLeftovers() {
  if (!Pair.Candidate.offloader() ||
      none_of(Accesses, [](const Access &Each) { return Each.Writes; }))
    return true;
  Cond Exposed = mapped(Got, copiesOut);
  Cond Defined = mapped(Got, copiesIn);
  for (const Map &Each : Wanted) {
    if (!copiesIn(Each.effect()))
      Defined |= Sets.of(Each.Target);
    // A later loop on the device may read what the reference copies in.
    else if (copiesIn(Each.Transfer) && !Each.Implicit)
      Exposed |= Sets.of(Each.Target) & mapped(Got, always);
  }
  if (Sets.covers(Defined, Exposed))
    return true;
  for (const Access &Each : Accesses)
    Defined |= Sets.filledBy(Each);
  if (Sets.covers(Defined, Exposed))
    return true;
  add(directions() +
      ", so the elements that the loop does not write lose their values");
  return false;
}

bool MapJudge::checkCondition() {
  const Map &Like = Got.front();
  // An array of known size is then mapped by default.
  if (Like.Condition.empty() || !isBehindPointer(Like.Target) ||
      !Pair.Candidate.offloader() ||
      (!Wanted.empty() && !Wanted.front().Condition.empty() &&
       implies(Wanted.front().Condition, Like.Condition.value())) ||
      implies(Pair.Candidate.clauses().Guard, Like.Condition.value()))
    return true;
  add(inQuotes(itemText(Like.Target)) + " is mapped only if " +
      inQuotes(Like.Condition.Text) +
      ", but the loop goes to the device either way");
  return false;
}

void MapJudge::run() {
  bool IsSetFirst = Pair.lists(Pair.Candidate, &Uses::SetFirst, Base);
  bool IsDead = Pair.lists(Pair.Candidate, &Uses::DeadAfter, Base);
  // A short section spoils the checks that follow, but not on the host.
  bool IsWhole = checkShape() && checkExtent();
  if ((IsWhole || !Pair.Candidate.offloader()) &&
      (IsSetFirst || checkFlow(copiesIn, &Access::Reads,
                               "the loop does not get its current values")) &&
      (IsDead || checkFlow(copiesOut, &Access::Writes,
                           "what the loop writes does not reach later code")) &&
      ((IsSetFirst && IsDead) || checkLeftovers()) && checkCondition() &&
      IsWhole && !Wanted.empty())
    add(directions() + ", which moves all that the loop needs",
        Effect::Harmless);
}

static bool areAlike(const Maps &Wanted, const Maps &Got) {
  return std::ranges::equal(Wanted, Got, [](const Map &Left, const Map &Right) {
    return Left.effect() == Right.effect() && Left.Caller == Right.Caller &&
           Left.OnlyCopies == Right.OnlyCopies &&
           Left.Condition == Right.Condition &&
           Left.Arguments == Right.Arguments &&
           haveSameSections(Left.Target, Right.Target);
  });
}

/// Empty if the candidate's loop does not use \p Base.
static std::vector<Access> accessesOf(const Comparison &Pair, StringRef Base) {
  if (!Pair.uses(Pair.Candidate, Base))
    return {};
  std::vector<Access> Found;
  for (const Node *Loop : {Pair.Candidate.Head, Pair.Reference.offloader()}) {
    if (Loop && Found.empty())
      copy_if(Loop->Self.Accesses, std::back_inserter(Found),
              [&](const Access &Each) { return Each.Base == Base; });
  }
  if (!Found.empty() || Pair.hasAllFacts())
    return Found;
  bool IsOnlyRead = Pair.Candidate.hasImplicitFacts() &&
                    !Pair.writes(Pair.Candidate, Base) &&
                    !Pair.lists(Pair.Candidate, &Uses::StoredThrough, Base);
  return {{.Base = Base.str(), .Reads = true, .Writes = !IsOnlyRead}};
}

/// Whether the candidate does without a map like \p Wanted.
static bool needsNoMap(const Comparison &Pair, const Map &Wanted) {
  const Item &Target = Wanted.Target;
  const Sharing &Shares = Pair.Candidate.clauses().Shares;
  if (Wanted.Implicit ||
      (hasSize(Target) && !Pair.Candidate.hasImplicitFacts()))
    return true;
  if (isBehindPointer(Target) || variableOf(Target.Base) != Target.Base)
    return false;
  // For a copy, it is the roles that are compared.
  return !Pair.writes(Pair.Candidate, Target.Base) ||
         is_contained(concat<const std::string>(Shares.Private,
                                                Shares.FirstPrivate,
                                                Shares.LastPrivate),
                      Target.Base) ||
         any_of(Shares.Reductions, [&](const Reduction &Each) {
           return Each.Target.Base == Target.Base;
         });
}

/// The candidate's maps of the structure that holds \p Wanted, or of members of
/// it, as maps of all of \p Wanted.
static Maps relatedMaps(const Comparison &Pair, const Item &Wanted) {
  if (isBehindPointer(Wanted))
    return {};
  Maps Found = mapsOf(Pair.Candidate.Head, [&](StringRef Base) {
    return isPartOf(Wanted.Base, Base) || isPartOf(Base, Wanted.Base);
  });
  for (Map &Each : Found)
    Each.Target = {Wanted.Base};
  return Found;
}

static std::map<unsigned, Maps> byCaller(const Maps &All) {
  std::map<unsigned, Maps> Chains;
  for (const Map &Each : All)
    Chains[Each.Caller].push_back(Each);
  return Chains;
}

static void compareBase(Comparison &Pair, StringRef Base, const Node *Source) {
  auto IsBase = [&](StringRef Other) { return isSameText(Other, Base); };
  Maps Wanted = mapsOf(Source, IsBase);
  Maps Got = mapsOf(Pair.Candidate.Head, IsBase);
  if (!Pair.hasAllFacts())
    for (Map &One : Wanted)
      for (Map &Other : Got)
        if (isSameText(itemText(One.Target), itemText(Other.Target)))
          One.Target.Sections = Other.Target.Sections;
  if (areAlike(Wanted, Got) && Source == Pair.Reference.Head &&
      !Pair.Reference.offloader() == !Pair.Candidate.offloader())
    return;
  std::vector<Access> Accesses = accessesOf(Pair, Base);
  if (Accesses.empty())
    return;
  // Inside the reference's outer loop, values stay on the device.
  if (Source != Pair.Reference.Head)
    for (Map &Each : Wanted)
      Each.Effect = Direction::ToFrom;
  if (Got.empty())
    Got = relatedMaps(Pair, Wanted.front().Target);

  std::map<unsigned, Maps> WantedChains = byCaller(Wanted);
  std::map<unsigned, Maps> GotChains = byCaller(Got);
  if (Got.empty() ||
      (!GotChains.contains(0) && GotChains.size() < WantedChains.size())) {
    if (Pair.Candidate.offloader() && !needsNoMap(Pair, Wanted.front()))
      Pair.add(DifferenceKind::Map, Base,
               inQuotes(itemText(Wanted.front().Target)) +
                   " is mapped in the reference and not in the candidate");
    return;
  }
  if (WantedChains.empty())
    WantedChains[0];
  size_t Before = Pair.Found.size();
  for (const auto &[Caller, Theirs] : WantedChains)
    for (const auto &[Other, Ours] : GotChains) {
      if (Caller != Other && GotChains.contains(Caller) &&
          WantedChains.contains(Other))
        continue;
      Pair.Found.resize(Before);
      MapJudge(Pair, Base, Theirs, Ours, Accesses).run();
      if (Pair.Found.size() > Before &&
          Pair.Found.back().Harm != Effect::Harmless)
        return;
    }
}

void compareMaps(Comparison &Pair) {
  // Further in, the copies are already done.
  const Node *Offloader = Pair.Candidate.offloader();
  if (Pair.Candidate.isCollapsed() ||
      (Offloader && Offloader != &Pair.Candidate))
    return;
  const Node *Source = Pair.Reference.offloader();
  if (!Source)
    Source = Pair.Reference.Head;
  std::set<StringRef> Bases;
  for (const Map &Each :
       concat<const Map>(Source->Self.Maps, Pair.Candidate.Self.Maps))
    Bases.insert(Each.Target.Base);
  for (StringRef Base : Bases)
    compareBase(Pair, Base, Source);
}

} // namespace apb::judge
