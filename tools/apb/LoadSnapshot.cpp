#include "LoadSnapshot.h"
#include "apb/Formats/AutoParBench.h"
#include "apb/Formats/ICCSnapshot.h"
#include "apb/Reader/SourceReader.h"
#include "apb/Snapshot/JSON.h"
#include "apb/Snapshot/Text.h"
#include "apb/Support/Field.h"
#include "apb/Support/Files.h"
#include "apb/Support/SourceNames.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/WithColor.h"
#include <mutex>

using namespace llvm;

namespace apb {

static Expected<Snapshot> loadJSON(StringRef Path) {
  Snapshot Result;
  if (Error Failure = readJSON(Path, [&](const Field &Root) {
        auto *Read =
            autoparbench::recognizes(Root) ? autoparbench::read : readSnapshot;
        return Read(Root, Path).moveInto(Result);
      }))
    return Failure;
  return Result;
}

static Expected<Snapshot> loadFromSource(StringRef Path, const Sources &From) {
  Expected<std::vector<SourceInput>> Input = From.load(Path);
  if (!Input)
    return Input.takeError();
  return readSourceSnapshot(Input->front());
}

/// The source in the report's folder that has the name in the report, or else
/// the report's own name.
static std::optional<std::string> sourceBeside(StringRef Path,
                                               const icc::Report &Subject) {
  StringRef Stem = sys::path::stem(Path);
  std::vector<std::string> Names = {icc::fileNameOf(Subject.MainFile).str(),
                                    Stem.str()};
  for (StringRef Extension : SourceExtensions)
    Names.push_back((Stem + Extension).str());
  for (const std::string &Name : Names) {
    SmallString<256> Source(sys::path::parent_path(Path));
    sys::path::append(Source, Name);
    if (isSourceName(Name) && sys::fs::is_regular_file(Source))
      return Source.str().str();
  }
  return std::nullopt;
}

static void warnOfUnusedSource(StringRef Path, Error Cause) {
  static std::mutex Lock;
  std::scoped_lock Hold(Lock);
  WithColor::warning(errs(), "apb")
      << Path << ": read without its source, so eliminated loops are missing: "
      << toString(std::move(Cause)) << '\n';
}

static Expected<Snapshot> loadReport(StringRef Path, const Sources &From) {
  Expected<std::string> Text = readFile(Path);
  if (!Text)
    return Text.takeError();
  Expected<icc::Report> Report = icc::parseReport(*Text, Path);
  if (!Report)
    return Report.takeError();
  if (std::optional<std::string> SourcePath = sourceBeside(Path, *Report)) {
    Expected<Snapshot> Source = loadFromSource(*SourcePath, From);
    Expected<Snapshot> Result =
        Source ? icc::overlay(*Report, *Source) : Source.takeError();
    if (Result)
      return Result;
    warnOfUnusedSource(Path, Result.takeError());
  }
  return icc::snapshotOf(*Report, Path);
}

Expected<Snapshot> loadSnapshot(StringRef Path, const Sources &From) {
  if (Path.ends_with_insensitive(".json"))
    return loadJSON(Path);
  if (Path.ends_with_insensitive(".optrpt"))
    return loadReport(Path, From);
  return loadFromSource(Path, From);
}

static std::string print(const Snapshot &Subject) {
  if (OutputFormat.getNumOccurrences() == 0 || OutputFormat == Format::JSON)
    return toJSON(Subject);
  if (OutputFormat == Format::AutoParBench)
    return autoparbench::write(Subject);
  return toText(Subject);
}

Error writeSnapshot(const Snapshot &Subject) {
  return writeFile(OutputPath, print(Subject));
}

} // namespace apb
