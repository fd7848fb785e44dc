#include "Runs.h"
#include "llvm/ADT/STLExtras.h"
#include <cmath>

using namespace llvm;

namespace apb::report {

using judge::Judgement;
using judge::Verdict;

static bool isRun(const Step &Done) {
  return Done.What != Stage::Tool && Done.What != Stage::Snapshot;
}

bool isWrongRun(const Step &Done) {
  return isRun(Done) && wentWrong(Done) &&
         Done.Outcome != Status::DoesNotCompile &&
         (Done.What != Stage::Timing || Done.Outcome != Status::TimedOut);
}

bool isMissingOutput(const Step &Done) {
  return Done.What == Stage::Tool && Done.Outcome == Status::Skipped &&
         !isObstructed(Done);
}

static std::string predicateOf(Status Outcome) {
  switch (Outcome) {
  case Status::Passed:
    return "passes";
  case Status::Skipped:
    return "is skipped";
  case Status::Failed:
    return "fails";
  case Status::Crashed:
    return "crashes";
  case Status::TimedOut:
    return "does not finish in time";
  case Status::DoesNotCompile:
    return "does not compile";
  case Status::WrongOutput:
    return "gives wrong output";
  case Status::Race:
    return "has a data race";
  }
  llvm_unreachable("every status is handled");
}

std::string meaningOf(const Step &Done) {
  if (isMissingOutput(Done))
    return "there is no output";
  std::string Predicate = predicateOf(Done.Outcome);
  bool IsUnbuilt = Done.Outcome == Status::DoesNotCompile;
  std::string Sentence =
      (IsUnbuilt ? "the output " : "the program ") + Predicate;
  switch (Done.What) {
  case Stage::Tool:
    return IsUnbuilt ? Sentence : "the tool " + Predicate;
  case Stage::Snapshot:
    return IsUnbuilt ? Sentence : "reading the output " + Predicate;
  case Stage::Threads:
    return IsUnbuilt ? Sentence : Sentence + " on the small input";
  case Stage::Sanitizer:
    return Sentence + " under ThreadSanitizer";
  case Stage::Device:
    return Sentence + (IsUnbuilt ? " for" : " on") + " the offload device";
  case Stage::Timing:
    return Sentence + (IsUnbuilt ? " for" : " on") + " the timing input";
  }
  llvm_unreachable("every stage is handled");
}

bool runsPassed(const Job &Done) {
  auto Passed = [&](Stage What) {
    return any_of(Done.Steps, [&](const Step &Each) {
      return Each.What == What && Each.Outcome == Status::Passed;
    });
  };
  return Passed(Stage::Threads) && Passed(Stage::Sanitizer) &&
         none_of(Done.Steps, wentWrong);
}

const Ruling *rulingOn(const Job &Done, const Judgement &Loop,
                       Ruling::Kind Is) {
  auto Found = find_if(Done.Rulings, [&](const Ruling &Each) {
    return Each.Is == Is && Each.Loop < Done.Loops.size() &&
           &Done.Loops[Each.Loop] == &Loop;
  });
  return Found == Done.Rulings.end() ? nullptr : &*Found;
}

bool isWatched(const Job &Done, const Judgement &Loop) {
  return Loop.Candidate &&
         !is_contained(Done.UnwatchedLoops, Loop.Candidate->Line);
}

bool isHiddenByFailure(const Job &Done, const Judgement &Loop) {
  return Loop.Outcome == Verdict::NA && !Loop.Candidate &&
         any_of(Done.Steps, [](const Step &Each) {
           return isMissingOutput(Each) || (!isRun(Each) && wentWrong(Each));
         });
}

bool isClearedByRunning(const Results &Found, const Job &Done,
                        const Judgement &Loop) {
  return Loop.Outcome == Verdict::FP && !Loop.Guard.empty() &&
         Found.Rules != "autoparbench" &&
         !rulingOn(Done, Loop, Ruling::Kind::Confirmed) &&
         ((isWatched(Done, Loop) && runsPassed(Done)) ||
          (rulingOn(Done, Loop, Ruling::Kind::Cleared) &&
           none_of(Done.Steps, wentWrong)));
}

Verdict countedAs(const Results &Found, const Job &Done,
                  const Judgement &Loop) {
  return isClearedByRunning(Found, Done, Loop) ? Verdict::TN : Loop.Outcome;
}

JobOutcome outcomeOf(const Job &Done) {
  auto Wrong = find_if(Done.Steps, wentWrong);
  if (Wrong == Done.Steps.end()) {
    bool Ran = any_of(Done.Steps, [](const Step &Each) {
      return isRun(Each) && Each.Outcome == Status::Passed;
    });
    return Ran ? JobOutcome::Right : JobOutcome::NotRun;
  }
  if (Wrong->Outcome == Status::DoesNotCompile)
    return JobOutcome::DoesNotCompile;
  if (!isRun(*Wrong))
    return JobOutcome::ToolFailed;
  switch (Wrong->Outcome) {
  case Status::WrongOutput:
    return JobOutcome::WrongOutput;
  case Status::Race:
    return JobOutcome::Race;
  case Status::Crashed:
    return JobOutcome::Crashed;
  case Status::TimedOut:
    return JobOutcome::TimedOut;
  default:
    return JobOutcome::Failed;
  }
}

std::optional<double> speedupOf(const Job &Done) {
  if (!Done.Seconds || !Done.SequentialSeconds ||
      outcomeOf(Done) != JobOutcome::Right)
    return std::nullopt;
  double Speedup = *Done.SequentialSeconds / *Done.Seconds;
  return std::isnormal(Speedup) ? std::optional(Speedup) : std::nullopt;
}

} // namespace apb::report
