#include "LoadSnapshot.h"
#include "apb/Reader/SourceReader.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Support/Files.h"
#include "apb/Support/JSON.h"

using namespace llvm;

namespace apb {

Expected<Snapshot> loadSnapshot(StringRef Path, const Sources &From) {
  if (Path.ends_with(".json")) {
    Expected<std::string> Text = readFile(Path);
    if (!Text)
      return Text.takeError();
    Expected<nlohmann::json> Document = parseJSON(*Text, Path);
    if (!Document)
      return Document.takeError();
    return readSnapshot(*Document, Path);
  }
  Expected<std::vector<SourceInput>> Input = From.load(Path);
  if (!Input)
    return Input.takeError();
  return readSourceSnapshot(Input->front());
}

} // namespace apb
