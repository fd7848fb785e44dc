#include "Warnings.h"
#include "Escape.h"
#include "Runs.h"
#include "SourceLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"
#include "llvm/Support/SHA256.h"

using namespace llvm;

namespace apb::report {

using judge::Judgement;
using judge::Verdict;

namespace {

/// Finds the warnings of one job.
class JobWarnings {
public:
  JobWarnings(const Results &Found, const Job &Done, const Verdicts &Recorded)
      : Found(Found), Done(Done), Recorded(Recorded) {}

  std::vector<Warning> find();

private:
  void add(const std::string &Subject, Warning New);
  bool blameLoops(const Step &Run);

  const Results &Found;
  const Job &Done;
  const Verdicts &Recorded;
  std::vector<Warning> Warnings;
  /// Tells apart subjects that are alike, such as two copies of a loop.
  StringMap<unsigned> Occurrences;
};

} // namespace

std::string kindOf(const Step &Done) {
  return (nameOf(Done.What) + " " + nameOf(Done.Outcome)).str();
}

static Urgency urgencyOf(const Judgement &Loop) {
  switch (judge::rankOf(Loop)) {
  case judge::Rank::FalsePositive:
    return Urgency::FalsePositive;
  case judge::Rank::CanChangeResult:
    return Urgency::CanChangeResult;
  case judge::Rank::Unmatched:
    return Urgency::Unmatched;
  case judge::Rank::Miss:
    return Urgency::Miss;
  case judge::Rank::InnerMiss:
  case judge::Rank::NoFinding:
    return Urgency::InnerMiss;
  }
  llvm_unreachable("every rank is handled");
}

// Verdict files hold the ids, so what goes into one must never change.

static std::string subjectOf(const Judgement &Loop) {
  if (!Loop.Fingerprint.empty())
    return "loop " + Loop.Fingerprint;
  return (nameOf(Loop.Outcome) + " " + Twine(Loop.ID.Ordinal) + " " +
          Loop.ID.Function)
      .str();
}

static std::string subjectOf(const Step &Wrong, const Job &Done) {
  std::string Text = asUTF8(Done.CandidateText);
  erase_if(Text, isSpace);
  return kindOf(Wrong) + " " + Text;
}

void JobWarnings::add(const std::string &Subject, Warning New) {
  SHA256 Hash;
  for (const std::string &Part : {Done.Tool, Done.Program, Found.Target,
                                  Subject, utostr(Occurrences[Subject]++)})
    Hash.update(asUTF8(Part) + '\0');
  constexpr size_t IDBytes = 5;
  New.ID = toHex(ArrayRef<uint8_t>(Hash.final()).take_front(IDBytes),
                 /*LowerCase=*/true);
  New.From = &Done;
  if (auto Entry = Recorded.find(New.ID); Entry != Recorded.end())
    New.Recorded = &Entry->second;
  Warnings.push_back(std::move(New));
}

/// False if no loop can explain the run.
bool JobWarnings::blameLoops(const Step &Run) {
  SourceLines Output(Done.CandidateText);
  std::vector<Warning *> Suspects;
  for (Warning &Each : Warnings)
    if (Each.Loop &&
        is_contained({Verdict::FP, Verdict::DP}, Each.Loop->Outcome))
      Suspects.push_back(&Each);
  auto IsNamed = [&](const Warning *Suspect) {
    if (!Suspect->Loop->Candidate)
      return false;
    LoopSpan Span = Output.spanOf(*Suspect->Loop->Candidate);
    return any_of(Run.Lines, [&](unsigned Line) {
      return Span.First <= Line && Line <= Span.Last;
    });
  };
  if (any_of(Suspects, IsNamed))
    erase_if(Suspects, std::not_fn(IsNamed));
  // Dismissing a loop must not hide a run that the user has not seen.
  erase_if(Suspects, [&](const Warning *Suspect) {
    return !Suspect->isOpen() &&
           !is_contained(Suspect->Recorded->Runs, kindOf(Run));
  });
  for (Warning *Suspect : Suspects) {
    Suspect->Rank = Urgency::ShownWrong;
    Suspect->Evidence.push_back(&Run);
    Suspect->SharesBlame |= Suspects.size() > 1;
  }
  return !Suspects.empty();
}

std::vector<Warning> JobWarnings::find() {
  for (const Judgement &Loop : Done.Loops)
    if (isFinding(Loop.Outcome))
      add(subjectOf(Loop), {.Rank = urgencyOf(Loop), .Loop = &Loop});
  erase_if(Warnings, [&](const Warning &Each) {
    return isClearedByRunning(Found, Done, *Each.Loop) ||
           isHiddenByFailure(Done, *Each.Loop);
  });
  for (const Step &Each : make_filter_range(Done.Steps, wentWrong))
    if (!isWrongRun(Each))
      add(subjectOf(Each, Done),
          {.Rank = Urgency::ToolFailure, .Evidence = {&Each}});
    else if (!blameLoops(Each))
      add(subjectOf(Each, Done),
          {.Rank = Urgency::ShownWrong, .Evidence = {&Each}});
  return std::move(Warnings);
}

std::vector<Warning> rankWarnings(const Results &Found,
                                  const Verdicts &Recorded) {
  std::vector<Warning> All;
  for (const Job &Each : Found.Jobs)
    append_range(All, JobWarnings(Found, Each, Recorded).find());
  stable_sort(All, [](const Warning &A, const Warning &B) {
    return std::tie(A.Rank, A.From->Program, A.From->Tool) <
           std::tie(B.Rank, B.From->Program, B.From->Tool);
  });
  return All;
}

} // namespace apb::report
