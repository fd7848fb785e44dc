// `apb snapshot`.

#include "Commands.h"
#include "LoadSnapshot.h"

using namespace llvm;

namespace apb {

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("<source, report or JSON>"),
                                      cl::sub(SnapshotCommand),
                                      cl::cat(Category));

Expected<ExitStatus> runSnapshot(const Sources &From) {
  Expected<Snapshot> Result = loadSnapshot(InputPath, From);
  if (!Result)
    return Result.takeError();
  if (Error Failure = writeSnapshot(*Result))
    return Failure;
  return ExitStatus::Done;
}

} // namespace apb
