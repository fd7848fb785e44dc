// `apb merge`.

#include "Commands.h"
#include "LoadSnapshot.h"
#include "apb/Judge/Merge.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace apb {

static cl::list<std::string> InputPaths(cl::Positional, cl::OneOrMore,
                                        cl::desc("<first> <other>..."),
                                        cl::sub(MergeCommand),
                                        cl::cat(Category));

Expected<ExitStatus> runMerge(const Sources &From) {
  if (InputPaths.size() < 2)
    return createStringError("'merge' needs at least two files");
  Expected<Snapshot> Result = loadSnapshot(InputPaths.front(), From);
  if (!Result)
    return Result.takeError();
  for (const std::string &Path : drop_begin(InputPaths)) {
    Expected<Snapshot> Next = loadSnapshot(Path, From);
    if (!Next)
      return Next.takeError();
    judge::Merged Both = judge::merge(*Result, *Next);
    for (const snapshot::Loop &Each : Both.LeftOut)
      WithColor::warning(errs(), "apb")
          << Path << ": the parallel loop at line " << Each.Line
          << " is left out, since " << InputPaths.front()
          << " does not have it\n";
    *Result = std::move(Both.Result);
  }
  if (Error Failure = writeSnapshot(*Result))
    return Failure;
  return ExitStatus::Done;
}

} // namespace apb
