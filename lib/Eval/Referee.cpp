#include "Referee.h"
#include "Outputs.h"
#include "Paths.h"
#include "apb/Report/SourceLines.h"
#include "apb/Support/Field.h"
#include "apb/Support/SourceNames.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace apb::eval {

using judge::Verdict;
using Kind = report::Ruling::Kind;

Referee::Answer Referee::ask(const Program &Subject, const std::string &Source,
                             bool AboutLoops) const {
  ScratchFolder Work(Scratch);
  Words Line = {
      Wanted.APBPath,
      "check",
      "--format=json",
      "-o",
      Work / "check.json",
      formatv("--timeout={0}", std::llround(std::ceil(Wanted.TimeLimit))),
      Source};
  if (AboutLoops)
    Line.emplace_back("--loops");
  for (const std::string &Word : Subject.SmallInput)
    Line.push_back("--arg=" + Word);
  copy_if(Subject.Linked, std::back_inserter(Line), isSourceName);
  Line.emplace_back("--");
  append_range(Line, flagsForCopyOf(Subject));
  copy_if(Subject.Linked, std::back_inserter(Line), std::not_fn(isSourceName));
  constexpr double MostRuns = 8;
  runProcess({Line, Work.path(),
              Wanted.BuildTimeLimit + (MostRuns * Wanted.TimeLimit)});

  Answer Result;
  consumeError(readJSON(Work / "check.json", [&](const Field &Report) {
    auto Read = [&](const Field &Each) {
      Remark Found{.Text = Each["message"].text()};
      auto AddLine = [&](const Field &At) {
        if (At["file"].optionalText() == Source)
          Found.Lines.push_back(At["line"].count());
      };
      AddLine(Each);
      Each["notes"].forEach(AddLine);
      if (Each["hint"].exists())
        Found.Text += "; " + Each["hint"].text();
      return Found;
    };
    Result = {Report["verdict"].text() == "passed",
              Report[AboutLoops ? "loops" : "findings"].list(Read),
              Report["idle"].list(Read)};
    return Error::success();
  }));
  return Result;
}

const Referee::Answer &Referee::askOnce(const Program &Subject,
                                        const std::string &Source,
                                        bool AboutLoops) {
  return Answers.get({&Subject, Source, AboutLoops},
                     [&] { return ask(Subject, Source, AboutLoops); });
}

void Referee::rule(const Program &Subject, const std::string &Reference,
                   const std::string &Output, report::Job &Result) {
  // A loop's directive may start some lines above it.
  auto Within = [](ArrayRef<Remark> All, const judge::Position &Loop,
                   StringRef Text) -> const Remark * {
    unsigned First = report::SourceLines(Text).spanOf(Loop).First;
    const auto *Found = find_if(All, [&](const Remark &Each) {
      return any_of(Each.Lines, [&](unsigned Line) {
        return Line >= First && Line <= std::max(Loop.Line, Loop.EndLine);
      });
    });
    return Found == All.end() ? nullptr : Found;
  };
  std::optional<Answer> OfOutput;
  for (auto [Number, Loop] : enumerate(Result.Loops)) {
    auto Add = [&, Number = Number](Kind Is, const Twine &Detail) {
      Result.Rulings.push_back(
          {static_cast<unsigned>(Number), Is, Detail.str()});
    };
    bool HasReference = !Reference.empty() && Loop.Reference;
    if (HasReference &&
        is_contained({Verdict::TP, Verdict::FN, Verdict::DP}, Loop.Outcome))
      if (const Remark *Fault =
              Within(askOnce(Subject, Reference, false).Remarks,
                     *Loop.Reference, Result.ReferenceText))
        Add(Kind::ReferenceWrong,
            "'apb check' finds in the reference: " + Fault->Text);
    if (HasReference && Loop.Callee.empty() &&
        is_contained({Verdict::FP, Verdict::FN}, Loop.Outcome))
      if (const Answer &Seen = askOnce(Subject, Reference, true);
          Seen.IsComplete)
        for (const Remark &Each : Seen.Remarks)
          if (is_contained(Each.Lines, Loop.Reference->Line))
            Add(Kind::Observed, "in a sequential run, " + Each.Text);
    if (Output.empty() || !Loop.Candidate ||
        !is_contained({Verdict::FP, Verdict::DP}, Loop.Outcome))
      continue;
    if (!OfOutput)
      OfOutput = ask(Subject, Output, false);
    if (const Remark *Fault =
            Within(OfOutput->Remarks, *Loop.Candidate, Result.CandidateText))
      Add(Kind::Confirmed, "'apb check' finds: " + Fault->Text);
    else if (OfOutput->IsComplete &&
             // A call's directive may lie anywhere above it.
             (Loop.Callee.empty() ? !Within(OfOutput->Idle, *Loop.Candidate,
                                            Result.CandidateText)
                                  : OfOutput->Idle.empty()))
      Add(Kind::Cleared, "'apb check' finds no error in it on the small input");
  }
}

} // namespace apb::eval
