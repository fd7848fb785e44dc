#include "Warnings.h"
#include "Runs.h"
#include "apb/Report/Escape.h"
#include "apb/Report/SourceLines.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/SmallPtrSet.h"
#include "llvm/ADT/SmallVectorExtras.h"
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
  void addRun(const Step &Run);
  bool blameLoops(const Step &Run);
  void applyRulings();

  const Results &Found;
  const Job &Done;
  const Verdicts &Recorded;
  std::vector<Warning> Warnings;
  /// Tells apart subjects that are alike, such as two copies of a loop.
  StringMap<unsigned> Occurrences;
};

} // namespace

static std::string kindOf(const Step &Done) {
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
          Loop.ID.Function + (Loop.Callee.empty() ? "" : " ") + Loop.Callee)
      .str();
}

static std::string withoutSpace(StringRef Code) {
  std::string Text = asUTF8(Code);
  erase_if(Text, isSpace);
  return Text;
}

static std::string subjectOf(const Step &Wrong, const Job &Done) {
  return kindOf(Wrong) + " " + withoutSpace(Done.CandidateText);
}

static std::string digestOf(ArrayRef<std::string> Parts) {
  SHA256 Hash;
  for (const std::string &Part : Parts)
    Hash.update(asUTF8(Part) + '\0');
  constexpr size_t Bytes = 5;
  return toHex(ArrayRef<uint8_t>(Hash.final()).take_front(Bytes),
               /*LowerCase=*/true);
}

static bool holdsLine(const SourceLines &Output, const Judgement &Loop,
                      unsigned Line) {
  if (!Loop.Candidate)
    return false;
  LoopSpan Span = Output.spanOf(*Loop.Candidate);
  return Span.First <= Line && Line <= Span.Last;
}

std::vector<std::string> marksOf(const Step &Run, const Job &Done,
                                 const Judgement &Loop) {
  std::string Kind = kindOf(Run);
  if (Run.Lines.empty())
    return {Kind + " of output " + digestOf(withoutSpace(Done.CandidateText))};
  std::vector<std::string> Marks = {Kind};
  SourceLines Output(Done.CandidateText);
  for (unsigned Line : Run.Lines)
    if (Line > 0 && Line <= Output.all().size() &&
        !holdsLine(Output, Loop, Line))
      Marks.push_back(Kind + " at " + withoutSpace(Output.all()[Line - 1]));
  return Marks;
}

void JobWarnings::add(const std::string &Subject, Warning New) {
  New.ID = digestOf({Done.Tool, Done.Program, Found.Target, Subject,
                     utostr(Occurrences[Subject]++)});
  New.From = &Done;
  if (auto Entry = Recorded.find(New.ID); Entry != Recorded.end())
    New.Recorded = &Entry->second;
  Warnings.push_back(std::move(New));
}

/// Runs that go wrong in the same way are one warning.
void JobWarnings::addRun(const Step &Run) {
  for (Warning &Each : Warnings)
    if (!Each.Loop && Each.Rank == Urgency::ShownWrong &&
        Each.Evidence.front()->Outcome == Run.Outcome)
      return Each.Evidence.push_back(&Run);
  add(subjectOf(Run, Done), {.Rank = Urgency::ShownWrong, .Evidence = {&Run}});
}

/// False if no loop can explain the run.
bool JobWarnings::blameLoops(const Step &Run) {
  SourceLines Output(Done.CandidateText);
  std::vector<Warning *> Suspects;
  for (Warning &Each : Warnings)
    if (Each.Loop &&
        is_contained({Verdict::FP, Verdict::DP}, Each.Loop->Outcome))
      Suspects.push_back(&Each);
  auto SuspectsAt = [&](unsigned Line) {
    return filter_to_vector(Suspects, [&](const Warning *Suspect) {
      return holdsLine(Output, *Suspect->Loop, Line);
    });
  };
  SmallPtrSet<const Warning *, 8> Named;
  SmallPtrSet<const Warning *, 8> NamedAlone;
  for (const auto &Around : map_range(Run.Lines, SuspectsAt)) {
    Named.insert_range(Around);
    if (Around.size() == 1)
      NamedAlone.insert(Around.front());
  }
  erase_if(Suspects, [&](const Warning *Suspect) {
    if (!Named.empty() && !Named.contains(Suspect))
      return true;
    // Dismissing a loop must not hide a run that the user has not seen.
    return !Suspect->isOpen() &&
           any_of(marksOf(Run, Done, *Suspect->Loop),
                  [&](const std::string &Mark) {
                    return !is_contained(Suspect->Recorded->Runs, Mark);
                  });
  });
  for (Warning *Suspect : Suspects) {
    Suspect->Rank = Urgency::ShownWrong;
    Suspect->Evidence.push_back(&Run);
    Suspect->SharesBlame |=
        Suspects.size() > 1 && !NamedAlone.contains(Suspect);
  }
  return !Suspects.empty();
}

void JobWarnings::applyRulings() {
  for (Warning &Each : Warnings)
    if (Each.Loop && rulingOn(Done, *Each.Loop, Ruling::Kind::Confirmed))
      Each.Rank = Urgency::ShownWrong;
    else if (Each.Loop && rulingOn(Done, *Each.Loop, Ruling::Kind::Cleared) &&
             Each.Rank != Urgency::ShownWrong && !Each.isMiss())
      Each.Rank = Urgency::Cleared;
  for (const Judgement &Loop : Done.Loops)
    if (rulingOn(Done, Loop, Ruling::Kind::ReferenceWrong))
      add("reference " + subjectOf(Loop),
          {.Rank = Urgency::SuspectReference, .Loop = &Loop});
}

std::vector<Warning> JobWarnings::find() {
  for (const Judgement &Loop : Done.Loops)
    if (isFinding(Loop.Outcome))
      add(subjectOf(Loop), {.Rank = urgencyOf(Loop), .Loop = &Loop});
  erase_if(Warnings, [&](const Warning &Each) {
    return isClearedByRunning(Found, Done, *Each.Loop) ||
           isHiddenByFailure(Done, *Each.Loop);
  });
  auto Missing = find_if(Done.Steps, isMissingOutput);
  if (Missing != Done.Steps.end() && !Done.Loops.empty())
    add(subjectOf(*Missing, Done),
        {.Rank = Urgency::Unmatched, .Evidence = {&*Missing}});
  for (const Step &Each : make_filter_range(Done.Steps, wentWrong))
    if (!isWrongRun(Each))
      add(subjectOf(Each, Done),
          {.Rank = Urgency::ToolFailure, .Evidence = {&Each}});
    else if (!blameLoops(Each))
      addRun(Each);
  applyRulings();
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
