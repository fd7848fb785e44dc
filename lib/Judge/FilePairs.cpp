#include "apb/Judge/FilePairs.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/SourceNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include <map>

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace apb::judge {
namespace {

/// In order of preference.
enum class FileKind : uint8_t {
  /// x.apb.json
  Stored,
  /// x.c.json
  SourceJSON,
  /// x.json
  JSON,
  /// x.apb.c
  Annotated,
  /// x.c.optrpt
  SourceReport,
  /// x.optrpt
  Report,
  /// x.c
  Source
};

} // namespace

/// Also takes from \p Name the extensions that tell the kind.
static std::optional<FileKind> consumeKind(StringRef &Name) {
  // These describe a whole build.
  if (is_contained({"compile_commands.json", "ipo_out.optrpt"},
                   path::filename(Name)))
    return std::nullopt;
  bool IsJSON = Name.consume_back(".json");
  bool IsReport = !IsJSON && Name.consume_back(".optrpt");
  bool IsOurs = IsJSON && Name.consume_back(".apb");
  bool NamesSource = isSourceName(Name);
  if (NamesSource)
    Name = Name.drop_back(path::extension(Name).size());
  bool IsAnnotated = Name.consume_back(".apb");
  if (IsOurs)
    return FileKind::Stored;
  if (IsJSON)
    return NamesSource ? FileKind::SourceJSON : FileKind::JSON;
  if (IsReport)
    return NamesSource ? FileKind::SourceReport : FileKind::Report;
  if (NamesSource)
    return IsAnnotated ? FileKind::Annotated : FileKind::Source;
  return std::nullopt;
}

/// The file of \p Folder for each name that pairs are made by.
static Expected<std::map<std::string, std::string>> filesOf(StringRef Folder) {
  std::map<std::string, std::map<FileKind, std::vector<std::string>>> Choices;
  auto Visit = [&](StringRef Path, StringRef Name) {
    std::optional<FileKind> Kind = consumeKind(Name);
    if (Kind && !fs::is_directory(Path))
      Choices[Name.str()][*Kind].push_back(Path.str());
    return true;
  };
  if (Error Failure = walkFolder(Folder, Visit))
    return Failure;
  if (Choices.empty())
    return fileError(Folder, "holds no source and no snapshot");

  std::map<std::string, std::string> Files;
  for (auto &[Name, ByKind] : Choices) {
    std::vector<std::string> &Best = ByKind.begin()->second;
    sort(Best);
    if (Best.size() > 1)
      return fileError(Best[0], "cannot be paired by its name, which " +
                                    Best[1] + " has too");
    Files.emplace(Name, Best.front());
  }
  return Files;
}

static Expected<bool> isFolder(StringRef Path) {
  bool Result = false;
  if (std::error_code Failure = fs::is_directory(Path, Result))
    return fileError(Path, Failure.message());
  return Result;
}

Expected<std::vector<FilePair>> pairFiles(StringRef Reference,
                                          StringRef Candidate) {
  bool ReferenceIsFolder = false;
  bool CandidateIsFolder = false;
  if (Error Failure = isFolder(Reference).moveInto(ReferenceIsFolder))
    return Failure;
  if (Error Failure = isFolder(Candidate).moveInto(CandidateIsFolder))
    return Failure;
  if (ReferenceIsFolder != CandidateIsFolder)
    return fileError(ReferenceIsFolder ? Candidate : Reference,
                     "a file cannot be compared with a folder");
  if (!ReferenceIsFolder)
    return std::vector<FilePair>{{Reference.str(), Candidate.str()}};

  std::map<std::string, FilePair> Pairs;
  for (auto [Folder, Side] : {std::pair(Reference, &FilePair::Reference),
                              std::pair(Candidate, &FilePair::Candidate)}) {
    Expected<std::map<std::string, std::string>> Files = filesOf(Folder);
    if (!Files)
      return Files.takeError();
    for (const auto &[Name, Path] : *Files)
      Pairs[Name].*Side = Path;
  }
  auto InOrder = make_second_range(Pairs);
  return std::vector<FilePair>(InOrder.begin(), InOrder.end());
}

} // namespace apb::judge
