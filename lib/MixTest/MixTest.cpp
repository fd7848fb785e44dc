// The steps of a mix test, from the profiles to the report.

#include "Mix.h"
#include "apb/Support/Error.h"
#include "apb/Support/Process.h"
#include "apb/Support/Progress.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/Parallel.h"
#include "llvm/TargetParser/Host.h"
#include "llvm/TargetParser/Triple.h"

using namespace llvm;

namespace apb::mixtest {

static Expected<std::vector<Profile>>
probeProfiles(const Settings &Wanted, const ScratchFolder &Scratch) {
  if (Wanted.Profiles.size() > MostProfiles)
    return createStringError("give up to " + Twine(MostProfiles) + " profiles");
  std::vector<Profile> Profiles;
  for (const std::string &Text : Wanted.Profiles) {
    if (Error Failure =
            Profile::probe(Text, Scratch).moveInto(Profiles.emplace_back()))
      return Failure;
    const Profile &First = Profiles.front(), &Last = Profiles.back();
    if (First.Architecture != Last.Architecture)
      return createStringError(
          "'" + First.Text + "' is for " + First.Architecture + " and '" +
          Last.Text + "' for " + Last.Architecture +
          ", so their code cannot be linked together; test each architecture "
          "in a run of its own");
  }
  StringRef Host =
      Triple::getArchTypeName(Triple(sys::getProcessTriple()).getArch());
  if (Wanted.Iterations && Profiles.front().Architecture != Host)
    return createStringError("--run needs profiles for this machine, " + Host +
                             ", and these are for " +
                             Profiles.front().Architecture);
  return Profiles;
}

static void gather(MutableArrayRef<MixedTest> Tests, Report &Into) {
  MapVector<StringRef, std::vector<std::string>> Gaps;
  Into.Matrix.assign(Into.Profiles.size(),
                     std::vector<unsigned>(Into.Profiles.size()));
  for (MixedTest &Each : Tests) {
    ++Into.Tests;
    Into.Mixes += Each.Mixes;
    move(Each.Bugs, std::back_inserter(Into.Bugs));
    for (auto [Row, Column] : Each.Cells)
      ++Into.Matrix[Row][Column];
    for (const std::string &Cause : Each.Obstacles)
      Gaps[Cause].push_back(Each.Entry->Name);
  }
  for (auto &[Cause, Names] : Gaps)
    Into.Gaps.push_back({Cause.str(), std::move(Names)});
  stable_sort(Into.Bugs,
              [](const Bug &A, const Bug &B) { return A.Is < B.Is; });
}

static Error checkMappings(const Settings &Wanted, ArrayRef<Profile> Profiles,
                           const ScratchFolder &Scratch, Report &Into) {
  Selection Chosen = Wanted.Tests;
  bool ChoosesWidths = Chosen.Paths.empty() && Chosen.Widths.empty();
  for (unsigned Bits : AllWidths)
    if (ChoosesWidths && all_of(Profiles, [&](const Profile &Each) {
          return Each.isLockFree(Bits);
        }))
      Chosen.Widths.push_back(Bits);
  Expected<std::vector<SuiteEntry>> Suite = loadSuite(Chosen);
  if (!Suite)
    return Suite.takeError();
  std::set<Operation> Operations;
  std::set<unsigned> Widths;
  for (const SuiteEntry &Each : *Suite) {
    if (!Each.Parsed)
      continue;
    if (Each.Parsed->In != Language::C)
      return fileError(Each.Name, "only a test in C can be compiled; use "
                                  "--decide for one in assembly");
    for (const SourceOperation &Call : Each.Parsed->Operations) {
      Operations.insert(Call.What);
      if (Call.What.Size)
        Widths.insert(Call.What.Size * 8);
    }
  }
  if (!Profiles.front().In || (ChoosesWidths && Chosen.Widths.empty())) {
    Into.Gaps.push_back(
        {Profiles.front().In
             ? "there is no width that every profile does lock-free"
             : "the architecture " + Into.Architecture + " is not modelled"});
    return Error::success();
  }
  Into.Model = modelOf(*Profiles.front().In).Name;
  Into.Widths.assign(Widths.begin(), Widths.end());

  Expected<PieceTable> Pieces = compilePieces(Profiles, Operations, Scratch);
  if (!Pieces)
    return Pieces.takeError();
  if (any_of(Profiles, [](const Profile &Each) { return Each.NeedsTSO; }))
    Into.Model += ", or RVTSO with Ztso";
  std::vector<MixedTest> Tests(Suite->size());
  {
    Progress Shown(Tests.size());
    parallelFor(0, Tests.size(), [&](size_t Index) {
      if (wasInterrupted())
        return;
      Tests[Index] = checkMixes((*Suite)[Index], *Pieces, Profiles);
      Shown.finished((*Suite)[Index].Name);
    });
  }
  if (wasInterrupted())
    return createStringError("interrupted");
  if (Wanted.Iterations)
    if (Error Failure =
            runMixes(Tests, *Pieces, Profiles, Wanted.Iterations, Scratch)
                .moveInto(Into.MixesRun))
      Into.Gaps.push_back({"--run: " + toString(std::move(Failure))});
  gather(Tests, Into);
  return Error::success();
}

Expected<Report> mixTest(const Settings &Wanted) {
  ScratchFolder Scratch;
  if (Scratch.path().empty())
    return createStringError("cannot make a temporary folder; check TMPDIR");
  Expected<std::vector<Profile>> Profiles = probeProfiles(Wanted, Scratch);
  if (!Profiles)
    return Profiles.takeError();
  Report Result = {Wanted.Profiles, Profiles->front().Architecture};
  if (Wanted.ChecksLayout)
    compareLayouts(*Profiles, Result);
  if (Wanted.ChecksMappings)
    if (Error Failure = checkMappings(Wanted, *Profiles, Scratch, Result))
      return Failure;
  return Result;
}

} // namespace apb::mixtest
