// `apb snapshot`.

#include "Commands.h"
#include "LoadSnapshot.h"
#include "apb/Formats/AutoParBench.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Snapshot/Text.h"
#include "apb/Support/Files.h"

using namespace llvm;

namespace apb {

static cl::opt<std::string> InputPath(cl::Positional, cl::Required,
                                      cl::desc("<source, report or JSON>"),
                                      cl::sub(SnapshotCommand),
                                      cl::cat(Category));

static std::string print(const Snapshot &Subject) {
  if (OutputFormat.getNumOccurrences() == 0 || OutputFormat == Format::JSON)
    return toJSON(Subject);
  if (OutputFormat == Format::AutoParBench)
    return autoparbench::write(Subject);
  return toText(Subject);
}

Expected<ExitStatus> runSnapshot(const Sources &From) {
  Expected<Snapshot> Result = loadSnapshot(InputPath, From);
  if (!Result)
    return Result.takeError();
  if (Error Failure = writeFile(OutputPath, print(*Result)))
    return Failure;
  return ExitStatus::Done;
}

} // namespace apb
