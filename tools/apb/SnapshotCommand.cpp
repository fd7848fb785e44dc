// `apb snapshot`.

#include "Commands.h"
#include "LoadSnapshot.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Snapshot/Text.h"
#include "apb/Support/Files.h"

using namespace llvm;

namespace apb {

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("<source or snapshot>"),
                                      cl::sub(SnapshotCommand),
                                      cl::cat(Category));

Expected<ExitStatus> runSnapshot(const Sources &From) {
  Expected<Snapshot> Result = loadSnapshot(InputPath, From);
  if (!Result)
    return Result.takeError();
  bool AsText =
      OutputFormat.getNumOccurrences() > 0 && OutputFormat == Format::Text;
  if (Error Failure =
          writeFile(OutputPath, AsText ? toText(*Result) : toJSON(*Result)))
    return Failure;
  return ExitStatus::Done;
}

} // namespace apb
