#include "apb/Prove/Prove.h"
#include "FramaC.h"
#include "ReadProgram.h"
#include "Search.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::prove {

/// Up to this many processes, adding their number to a rank cannot overflow.
static constexpr int ManyProcesses = 1'000'000'000;

/// Nothing if the program has obstacles, or gets some.
static std::optional<Projection> tryProjection(Program &Whole,
                                               const Settings &Wanted) {
  if (!Whole.Obstacles.empty())
    return std::nullopt;
  Pattern Found = findPattern(Whole);
  if (!Whole.Obstacles.empty())
    return std::nullopt;
  if (Found.LargeSum)
    Whole.Assumptions.push_back(
        {binary(read(Whole.Size), "<=", number(ManyProcesses)), *Found.LargeSum,
         "\\nprocs <= " + toString(ManyProcesses) +
             ", since with more this sum could overflow"});
  return project(Whole, Found, Wanted.Buffer);
}

Expected<ProjectedSource> projectProgram(const SourceInput &Input,
                                         const Settings &Wanted) {
  Expected<std::unique_ptr<Program>> Whole = readProgram(Input);
  if (!Whole)
    return Whole.takeError();
  std::optional<Projection> Projected = tryProjection(**Whole, Wanted);
  return ProjectedSource{Projected ? Projected->text() : "",
                         (*Whole)->Obstacles};
}

Expected<Report> proveProgram(const SourceInput &Input,
                              const Settings &Wanted) {
  Expected<std::unique_ptr<Program>> Read = readProgram(Input);
  if (!Read)
    return Read.takeError();
  Program &Whole = **Read;
  std::optional<Projection> Projected = tryProjection(Whole, Wanted);
  Report Found = {Input.Path, Wanted};
  Found.Obstacles = Whole.Obstacles;
  stable_sort(Found.Obstacles, [](const Remark &Left, const Remark &Right) {
    return Left.Where < Right.Where;
  });
  for (const Claim &Assumed : Whole.Assumptions)
    Found.Assumptions.push_back({Assumed.Where, Assumed.Text});
  if (!Whole.Arguments.empty())
    Found.Assumptions.push_back(
        {{},
         "all processes get the same arguments, whose integers fit an 'int'"});
  if (Whole.Allocates)
    Found.Assumptions.push_back({{}, "allocations succeed"});

  search(Whole, Found);
  if (Found.Refutation) {
    Found.Answer = Verdict::Refuted;
    return Found;
  }
  if (Projected)
    runProvers(*Projected, Found);
  if (Found.Obstacles.empty() && !Found.Goals.empty() &&
      all_of(Found.Goals, [](const Goal &Each) { return Each.IsProved; }))
    Found.Answer = Verdict::Proved;
  return Found;
}

} // namespace apb::prove
