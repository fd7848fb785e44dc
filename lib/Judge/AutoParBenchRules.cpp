#include "AutoParBenchRules.h"
#include "apb/Formats/AutoParBenchRecords.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <map>

using namespace llvm;
using namespace apb::snapshot;
using apb::autoparbench::Record;
using apb::autoparbench::ReductionItem;
using apb::autoparbench::Statement;

namespace apb::judge {

using Differences = std::vector<Difference>;
using Names = std::vector<std::string>;

/// Each of \p Wanted has to be in \p Got or in \p AlsoGot.
static void requireAll(DifferenceKind Kind, StringRef ClauseStart,
                       const Names &Wanted, const Names &Got,
                       const Names &AlsoGot, Differences &Found) {
  for (const std::string &Text : Wanted)
    if (!is_contained(Got, Text) && !is_contained(AlsoGot, Text))
      Found.push_back({Kind, variableOf(Text).str(),
                       formatv("the candidate lacks the reference's '{0}{1})'",
                               ClauseStart, Text)});
}

static bool operatorsMatch(StringRef Wanted, StringRef Got) {
  return Wanted.empty() || Got.empty() || Wanted == Got ||
         (Wanted == "+" && Got == "-");
}

static void requireReductions(const Record &Wanted, const Record &Got,
                              Differences &Found) {
  for (const ReductionItem &Each : Wanted.Reductions) {
    auto Match = find_if(Got.Reductions, [&](const ReductionItem &Other) {
      return Other.Target == Each.Target;
    });
    std::string Reason;
    if (Match == Got.Reductions.end())
      Reason = formatv("the candidate lacks the reference's reduction of '{0}'",
                       Each.Target);
    else if (!operatorsMatch(Each.Operator, Match->Operator))
      Reason = formatv("'{0}' is reduced with '{1}', but with '{2}' in the "
                       "reference",
                       Each.Target, Match->Operator, Each.Operator);
    else
      continue;
    Found.push_back(
        {DifferenceKind::Reduction, variableOf(Each.Target).str(), Reason});
  }
}

static void requireSynchronization(const Record &Wanted, const Record &Got,
                                   Differences &Found) {
  if (Wanted.Ordered != Got.Ordered)
    Found.push_back({DifferenceKind::Synchronization, "",
                     formatv("only the {0} has an 'ordered' clause",
                             Got.Ordered ? "candidate" : "reference")});
  for (BlockKind Kind : {BlockKind::Atomic, BlockKind::Ordered}) {
    auto Count = [&](const Record &Side) {
      return count_if(Side.Statements, [&](const Statement &Each) {
        return Each.Where.Kind == Kind;
      });
    };
    if (Count(Got) < Count(Wanted))
      Found.push_back(
          {DifferenceKind::Synchronization, "",
           formatv("the candidate has {0} of the reference's {1} '{2}' "
                   "statements",
                   Count(Got), Count(Wanted), nameOf(Kind))});
  }
}

static Differences differences(const Record &Wanted, const Record &Got) {
  using enum DifferenceKind;
  Differences Found;
  requireAll(Sharing, "private(", Wanted.Private, Got.Private, {Got.Index},
             Found);
  requireAll(Sharing, "firstprivate(", Wanted.FirstPrivate, Got.FirstPrivate,
             {}, Found);
  requireAll(Sharing, "lastprivate(", Wanted.LastPrivate, Got.LastPrivate, {},
             Found);
  requireAll(Sharing, "linear(", Wanted.Linear, Got.Linear, {}, Found);
  requireReductions(Wanted, Got, Found);
  requireAll(Map, "map(to: ", Wanted.MapTo, Got.MapTo, Got.MapToFrom, Found);
  requireAll(Map, "map(from: ", Wanted.MapFrom, Got.MapFrom, Got.MapToFrom,
             Found);
  requireAll(Map, "map(tofrom: ", Wanted.MapToFrom, Got.MapToFrom, {}, Found);
  requireSynchronization(Wanted, Got, Found);
  return Found;
}

static void classify(const Record &Wanted, const Record &Got,
                     Judgement &Result) {
  if (!Wanted.Pragma) {
    Result.Outcome =
        Got.Pragma && !Got.Multiversioned ? Verdict::FP : Verdict::TN;
  } else if (!Got.Pragma) {
    Result.Outcome = Verdict::FN;
    Result.IsInsideParallelLoop = Got.IsInsideParallelLoop;
  } else {
    Result.Differences = differences(Wanted, Got);
    Result.Outcome = Result.Differences.empty() ? Verdict::TP : Verdict::DP;
  }
}

/// These rules know a loop by its number, so that is part of the fingerprint.
static std::string fingerprint(const Record &Wanted, const Record *Got,
                               const Judgement &Result) {
  Names Parts = {Wanted.Function, utostr(Wanted.Number),
                 nameOf(Result.Outcome).str()};
  for (const Record *Side : {&Wanted, Got})
    if (Side)
      append_values(Parts, Side->Subject->Digest, Side->Pragma.value_or(""));
  for (const Difference &Each : Result.Differences)
    Parts.push_back(Each.Reason);
  return utohexstr(xxh3_64bits(join(Parts, "\n")), /*LowerCase=*/true,
                   /*Width=*/16);
}

static Position positionOf(const Record &Subject, const Snapshot &Owner) {
  const Loop &At = *Subject.Subject;
  return {Owner.File, At.Line, At.Column, At.EndLine};
}

/// Of the loops with one name and number, only the last is seen.
static std::map<std::pair<StringRef, unsigned>, const Record *>
byIdentity(const std::vector<Record> &Records) {
  std::map<std::pair<StringRef, unsigned>, const Record *> Index;
  for (const Record &Each : Records)
    Index[{Each.Function, Each.Number}] = &Each;
  return Index;
}

std::vector<Judgement> compareAsAutoParBench(const Snapshot &Reference,
                                             const Snapshot &Candidate) {
  std::vector<Record> Wanted = autoparbench::recordsOf(Reference);
  std::vector<Record> Got = autoparbench::recordsOf(Candidate);
  auto WantedIndex = byIdentity(Wanted);
  auto GotIndex = byIdentity(Got);
  std::vector<Judgement> Results;
  for (const Record &Each : Wanted) {
    if (WantedIndex[{Each.Function, Each.Number}] != &Each)
      continue;
    Judgement Result{.ID = Each.Subject->ID,
                     .Reference = positionOf(Each, Reference)};
    const Record *Match = GotIndex[{Each.Function, Each.Number}];
    if (Match) {
      Result.Candidate = positionOf(*Match, Candidate);
      classify(Each, *Match, Result);
    }
    Result.Fingerprint = fingerprint(Each, Match, Result);
    Results.push_back(std::move(Result));
  }
  return Results;
}

} // namespace apb::judge
