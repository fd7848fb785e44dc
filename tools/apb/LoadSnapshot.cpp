#include "LoadSnapshot.h"
#include "apb/Reader/SourceReader.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Support/Files.h"

using namespace llvm;

namespace apb {

Expected<Snapshot> loadSnapshot(StringRef Path, const Sources &From) {
  if (Path.ends_with(".json")) {
    Expected<std::string> Text = readFile(Path);
    if (!Text)
      return Text.takeError();
    return parseSnapshot(*Text, Path);
  }
  Expected<std::vector<SourceInput>> Input = From.load(Path);
  if (!Input)
    return Input.takeError();
  return readSourceSnapshot(Input->front());
}

} // namespace apb
