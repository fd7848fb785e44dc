#include "apb/Snapshot/JSON.h"
#include "apb/Support/Error.h"
#include "apb/Support/Field.h"
#include "llvm/ADT/STLExtras.h"
#include <map>

using namespace llvm;
using namespace apb::snapshot;

namespace apb {

static Directive readDirective(const Field &From) {
  return {.Lang = From["language"].oneOf<Language>(LanguageNames),
          .Name = From["name"].text(),
          .Parallel = From["parallel"].flag(),
          .Offloads = From["offloads"].flag(),
          .Collapse = From["collapse"].positive(),
          .Schedule = From["schedule"].optionalText(),
          .Automatic = From["automatic"].optionalFlag(),
          .Orphaned = From["orphaned"].optionalFlag(),
          .Ordered = From["ordered"].optionalFlag(),
          .SafeLength = From["safelen"].optionalPositive().value_or(0),
          .Waits = From["waits"].texts(),
          .NoWait = From["nowait"].optionalFlag(),
          .Overlaps = From["overlaps"].texts(),
          .HasTaskCalls = From["taskCalls"].optionalFlag()};
}

static Section readSection(const Field &From) {
  return {{From["lower"].text(), From["lowerValue"].optionalText()},
          {From["length"].optionalText(), From["lengthValue"].optionalText()}};
}

static Item readItem(const Field &From, StringRef BaseKey) {
  return {From[BaseKey].text(), From["sections"].list(readSection),
          From["extents"].texts()};
}

static Argument readArgument(const Field &From) {
  return {From["parameter"].text(), From["value"].text()};
}

static Linear readLinear(const Field &From) {
  return {From["variable"].text(),
          {From["step"].text(), From["stepValue"].optionalText()}};
}

static Reduction readReduction(const Field &From) {
  return {readItem(From, "variable"), From["operator"].optionalText(),
          From["scan"].optionalText(),
          From["through"].optionalOneOf<BlockKind>(BlockKindNames),
          From["combiner"].optionalText()};
}

static Sharing readSharing(const Field &From) {
  return {.Private = From["private"].texts(),
          .FirstPrivate = From["firstprivate"].texts(),
          .LastPrivate = From["lastprivate"].texts(),
          .Linears = From["linear"].list(readLinear),
          .Reductions = From["reduction"].list(readReduction),
          .Shared = From["shared"].texts(),
          .Conditional = From["conditional"].texts(),
          .Implicit = From["implicit"].texts()};
}

static Map readMap(const Field &From) {
  return {
      .Target = readItem(From, "base"),
      .Transfer = From["direction"].oneOf<Direction>(DirectionNames),
      .Effect = From["effect"].optionalOneOf<Direction>(DirectionNames),
      .HostLine = From["hostLine"].optionalPositive().value_or(0),
      .Implicit = From["implicit"].optionalFlag(),
      .OnlyCopies = From["onlyCopies"].optionalFlag(),
      .Condition = {From["if"].optionalText(), From["ifValue"].optionalText()},
      .Caller = From["caller"].optionalPositive().value_or(0),
      .Arguments = From["arguments"].list(readArgument)};
}

static Block readBlock(const Field &From) {
  return {From["line"].positive(), From["column"].positive(),
          From["kind"].oneOf<BlockKind>(BlockKindNames)};
}

static Protection readProtection(const Field &From) {
  return {From["variable"].text(),
          From["kind"].oneOf<BlockKind>(BlockKindNames),
          From["bareUses"].optionalPositive().value_or(0),
          From["blocks"].optionalPositive().value_or(1)};
}

static Uses readUses(const Field &From) {
  return {From["readOnly"].texts(),      From["written"].texts(),
          From["storedThrough"].texts(), From["calls"].texts(),
          From["setFirst"].texts(),      From["deadAfter"].texts(),
          From["allocated"].texts(),     From["limits"].texts()};
}

static IndexRange readRange(const Field &From) {
  return {From["index"].text(), From["least"].text(), From["most"].text(),
          From["dense"].optionalFlag()};
}

static Access readAccess(const Field &From) {
  return {From["base"].text(),
          From["subscripts"].texts(),
          From["ranges"].list(readRange),
          From["reads"].optionalFlag(),
          From["writes"].optionalFlag(),
          From["fills"].optionalFlag()};
}

static Loop readLoop(const Field &From) {
  Loop Result{.ID = {From["function"].text(), From["ordinal"].positive()},
              .Line = From["line"].positive(),
              .Column = From["column"].positive(),
              .EndLine = From["endLine"].optionalPositive().value_or(0),
              .Kind = From["kind"].oneOf<LoopKind>(LoopKindNames),
              .Index = From["index"].optionalText(),
              .Digest = From["digest"].optionalText(),
              .Shape = From["shape"].optionalText(),
              .Names = From["names"].texts(),
              .Parent = From["parent"].optionalPositive(),
              .CollapsedInto = From["collapsedInto"].optionalPositive(),
              .From = From["origin"].optionalOneOf<Origin>(OriginNames),
              .Shares = readSharing(From["sharing"]),
              .Maps = From["maps"].list(readMap),
              .Guard = {From["guard"].optionalText(),
                        From["guardValue"].optionalText()},
              .Blocks = From["blocks"].list(readBlock),
              .Protections = From["protected"].list(readProtection),
              .Replicated = From["replicated"].texts(),
              .Races = From["races"].texts(),
              .Accesses = From["accesses"].list(readAccess)};
  if (Field Annotation = From["directive"]; Annotation.exists())
    Result.Annotation = readDirective(Annotation);
  if (Field Used = From["uses"]; Used.exists())
    Result.Variables = readUses(Used);
  return Result;
}

/// Version 1 has a reduction's sections in its variable, and leaves out the
/// uses of an annotated loop that has none.
static void upgradeFromVersion1(Loop &Subject) {
  for (Reduction &Each : Subject.Shares.Reductions)
    Each.Target = parseItem(Each.Target.Base);
  if (!Subject.Variables && (Subject.Annotation || Subject.CollapsedInto))
    Subject.Variables.emplace();
}

static std::vector<Loop> readLoops(const Field &From, unsigned Version) {
  if (!From.exists())
    From.fail("missing; expected a list");
  std::map<LoopID, bool> IsAnnotated;
  return From.list([&](const Field &Item) {
    Loop Next = readLoop(Item);
    if (Version == 1)
      upgradeFromVersion1(Next);
    canonicalize(Next);
    if (Next.Parent && !IsAnnotated.contains({Next.ID.Function, *Next.Parent}))
      Item["parent"].fail("not an earlier loop of the function");
    if (Next.CollapsedInto) {
      auto Head = IsAnnotated.find({Next.ID.Function, *Next.CollapsedInto});
      if (Head == IsAnnotated.end() || !Head->second)
        Item["collapsedInto"].fail("not an earlier loop with a directive");
    }
    if (!IsAnnotated.emplace(Next.ID, Next.Annotation.has_value()).second)
      Item.fail("repeats loop " + Twine(Next.ID.Ordinal) + " of " +
                Next.ID.Function);
    return Next;
  });
}

static Dependence readDependence(const Field &From) {
  return {From["kind"].text(), From["item"].text(), From["address"].text(),
          From["variable"].optionalText()};
}

static CallID readCallID(const Field &From) {
  return {From["callee"].text(), From["ordinal"].positive()};
}

static Conflict readConflict(const Field &From) {
  return {
      From["variable"].text(),
      From["callee"].exists() ? std::optional(readCallID(From)) : std::nullopt,
      From["code"].optionalText(), From["line"].optionalPositive().value_or(0)};
}

static Task readTask(const Field &From) {
  return {.Shared = From["shared"].texts(),
          .FirstPrivate = From["firstprivate"].texts(),
          .Private = From["private"].texts(),
          .Lost = From["lost"].texts(),
          .Unset = From["unset"].texts(),
          .Dependences = From["depends"].list(readDependence),
          .Ranges = From["ranges"].list(readRange),
          .Conflicts = From["conflicts"].list(readConflict),
          .WaitLines = From["waitLines"].list(std::mem_fn(&Field::positive)),
          .Guard = {From["guard"].optionalText(),
                    From["guardValue"].optionalText()},
          .CutOff = From["cutOff"].optionalText(),
          .Orphaned = From["orphaned"].optionalFlag(),
          .Replicated = From["replicated"].optionalFlag()};
}

static Call readCall(const Field &From) {
  Call Result{.Function = From["function"].text(),
              .ID = readCallID(From),
              .Line = From["line"].positive(),
              .Column = From["column"].positive(),
              .EndLine = From["endLine"].optionalPositive().value_or(0),
              .Arguments = From["arguments"].texts(),
              .IsBesideTask = From["besideTask"].optionalFlag(),
              .IsInParallelLoop = From["inParallelLoop"].optionalFlag()};
  if (Field Deferred = From["task"]; Deferred.exists())
    Result.Deferred = readTask(Deferred);
  canonicalize(Result);
  return Result;
}

static Copies readCopies(const Field &From) {
  return {From["function"].text(), From["sequential"].optionalText(),
          From["entry"].optionalText()};
}

Expected<Snapshot> readSnapshot(const Field &Root, StringRef Path) {
  const std::string &Failure = Root.failure();
  if (Root["format"].text() != SnapshotFormat)
    return fileError(Path, R"(not a snapshot: it lacks "format": ")" +
                               SnapshotFormat + "\"");
  unsigned Version = Root["version"].positive();
  if (Failure.empty() && Version > SnapshotVersion)
    return fileError(Path, "unknown snapshot version " + Twine(Version) +
                               "; this APB reads up to version " +
                               Twine(SnapshotVersion));
  Snapshot Result{Root["file"].text(), readLoops(Root["loops"], Version),
                  Root["origin"]
                      .optionalOneOf<Origin>(OriginNames)
                      .value_or(Origin::Source)};
  if (Field Calls = Root["calls"]; Calls.exists())
    Result.Calls = Calls.list(readCall);
  Result.Copied = Root["copies"].list(readCopies);
  if (!Failure.empty())
    return fileError(Path, "malformed snapshot: " + Failure);
  return Result;
}

} // namespace apb
