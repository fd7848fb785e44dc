#include "Wording.h"
#include "apb/Report/Escape.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSet.h"

using namespace llvm;

namespace apb::report {

using judge::Judgement;

std::string counted(size_t Count, StringRef Noun) {
  return utostr(Count) + " " + Noun.str() + (Count == 1 ? "" : "s");
}

std::string settingOf(const Assessment &All) {
  StringSet<> Programs;
  for (const Job &Each : All.Found.Jobs)
    Programs.insert(Each.Program);
  std::string Text = counted(All.Sums.Tools.size(), "tool") + " on " +
                     counted(Programs.size(), "program") + ", target " +
                     All.Found.Target + ", " + All.Found.Rules + " rules";
  if (All.Found.Threads)
    Text += ", " + counted(All.Found.Threads, "thread");
  return Text;
}

std::string gapOf(const Results &Found) {
  if (Found.Jobs.size() < Found.PlannedJobs)
    return "Incomplete: these results hold " + utostr(Found.Jobs.size()) +
           " of " + counted(Found.PlannedJobs, "job") + ".";
  if (Found.Jobs.empty())
    return "Incomplete: these results hold no job.";
  auto IsBlocked = [](const Job &Done) {
    return any_of(Done.Steps, isObstructed);
  };
  auto First = find_if(Found.Jobs, IsBlocked);
  if (First == Found.Jobs.end())
    return "";
  StringRef Detail = find_if(First->Steps, isObstructed)->Detail;
  return "Incomplete: " + counted(count_if(Found.Jobs, IsBlocked), "job") +
         " could not be checked in full, such as " + First->Tool + " on " +
         First->Program + ": " +
         Detail.drop_front(ObstaclePrefix.size()).split('\n').first.str();
}

std::string outlookOf(const Assessment &All) {
  std::map<Urgency, size_t> ByRank;
  size_t Open = 0;
  for (const Warning &Each : All.Warnings)
    if (Each.isOpen()) {
      ++ByRank[Each.Rank];
      ++Open;
    }
  std::vector<std::string> Parts;
  Parts.reserve(ByRank.size());
  for (auto [Rank, Count] : ByRank)
    Parts.push_back(labelOf(Rank).str() + ": " + utostr(Count));
  std::string Text =
      Open ? counted(Open, "open warning") + " (" + join(Parts, ", ") + ")"
           : "No open warnings";
  if (size_t Dismissed = All.Warnings.size() - Open)
    Text += "; " + utostr(Dismissed) + " dismissed by a verdict";
  return Text + ".";
}

std::string missesOf(const Assessment &All) {
  std::map<StringRef, size_t> ByTool;
  for (const Warning &Each : All.Warnings)
    if (Each.isOpen() && Each.isMiss())
      ++ByTool[Each.From->Tool];
  std::string Text;
  for (auto [Tool, Count] : ByTool)
    Text +=
        (Text.empty() ? "Misses: " : ", ") + Tool.str() + " " + utostr(Count);
  return Text.empty() ? Text : Text + ".";
}

std::vector<std::string> clearedLoopsOf(const Results &Found) {
  std::vector<std::string> Lines;
  for (const Job &Done : Found.Jobs)
    for (const Judgement &Loop : Done.Loops)
      if (isClearedByRunning(Found, Done, Loop))
        Lines.push_back(Done.Tool + " on " + Done.Program + ": " +
                        nameOf(Loop));
  return Lines;
}

std::string placeOf(const Judgement &Loop) {
  judge::Position At =
      Loop.Candidate.value_or(Loop.Reference.value_or(judge::Position()));
  std::string Text = At.File;
  if (At.Line)
    Text += ":" + utostr(At.Line);
  if (At.Line && At.Column)
    Text += ":" + utostr(At.Column);
  return Text;
}

std::string summaryOf(const Warning &Found) {
  if (Found.Rank == Urgency::SuspectReference)
    return nameOf(*Found.Loop) + " is wrong in the reference";
  if (Found.Loop)
    return nameOf(*Found.Loop) + " " + judge::meaningOf(*Found.Loop);
  return meaningOf(*Found.Evidence.front());
}

std::vector<std::string> notesOf(const Warning &Found) {
  const Job &Done = *Found.From;
  std::vector<std::string> Notes;
  if (!Found.Loop) {
    size_t Hidden = count_if(Done.Loops, [&](const Judgement &Loop) {
      return isHiddenByFailure(Done, Loop);
    });
    if (Hidden)
      Notes.push_back("this leaves " + counted(Hidden, "loop") +
                      " unjudged (NA)");
    return Notes;
  }
  const Judgement &Loop = *Found.Loop;
  if (Found.Rank == Urgency::SuspectReference)
    return {rulingOn(Done, Loop, Ruling::Kind::ReferenceWrong)->Detail};
  for (const judge::Difference &Each : Loop.Differences)
    Notes.push_back((Each.Harm == judge::Effect::Harmless ? "harmless: " : "") +
                    Each.Reason);
  if (!Loop.Guard.empty())
    Notes.push_back("the guard is: " + Loop.Guard);
  for (Ruling::Kind Is :
       {Ruling::Kind::Observed, Ruling::Kind::Confirmed, Ruling::Kind::Cleared})
    if (const Ruling *Given = rulingOn(Done, Loop, Is))
      Notes.push_back(Given->Detail);
  if (Found.SharesBlame)
    Notes.emplace_back("another loop of this program may be the one at fault");
  if (Found.Rank != Urgency::FalsePositive &&
      Found.Rank != Urgency::CanChangeResult)
    return Notes;
  if (!isWatched(Done, Loop))
    Notes.emplace_back("running cannot show it free of races: ThreadSanitizer "
                       "watches only loops that a team's threads share");
  else if (runsPassed(Done))
    Notes.emplace_back("the runs passed, on threads and under ThreadSanitizer");
  else if (!Loop.Guard.empty())
    Notes.emplace_back("passing runs, on threads and under ThreadSanitizer, "
                       "would clear it");
  return Notes;
}

std::string verdictOf(const Warning &Found) {
  if (!Found.Recorded)
    return "";
  std::string Text = (Found.isOpen() ? "confirmed as a " : "dismissed as ") +
                     nameOf(Found.Recorded->What).str();
  return Found.Recorded->Note.empty() ? Text
                                      : Text + ": " + Found.Recorded->Note;
}

std::string verdictArguments(const RenderOptions &Options) {
  return join(map_range(Options.VerdictArguments, shellWord), " ");
}

std::vector<const Warning *> shortList(const Assessment &All,
                                       const RenderOptions &Options) {
  constexpr size_t MaxListed = 10;
  std::vector<const Warning *> Listed;
  for (const Warning &Each : All.Warnings)
    if (Options.AllWarnings ||
        (Each.isOpen() && !Each.isMiss() && Listed.size() < MaxListed))
      Listed.push_back(&Each);
  std::ranges::stable_partition(Listed, &Warning::isOpen);
  return Listed;
}

std::string omissionsOf(const Assessment &All, size_t Listed) {
  if (Listed == All.Warnings.size())
    return "";
  return "Use --all-warnings to list " + utostr(All.Warnings.size() - Listed) +
         " more.";
}

} // namespace apb::report
