#include "apb/Judge/FilePairs.h"
#include "apb/Support/Error.h"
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
enum class FileKind : uint8_t { Stored, Annotated, Source };

} // namespace

static std::optional<FileKind> kindOf(StringRef Path) {
  StringRef Extension = path::extension(Path);
  if (Extension == ".json" && path::filename(Path) != "compile_commands.json")
    return FileKind::Stored;
  if (!is_contained({".c", ".cc", ".cpp", ".cxx", ".c++", ".C"}, Extension))
    return std::nullopt;
  return path::stem(Path).ends_with(".apb") ? FileKind::Annotated
                                            : FileKind::Source;
}

/// The file of \p Folder for each name that pairs are made by.
static Expected<std::map<std::string, std::string>> filesOf(StringRef Folder) {
  std::map<std::string, std::map<FileKind, std::vector<std::string>>> Choices;
  std::error_code Failure;
  for (fs::recursive_directory_iterator
           Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       Entry != End && !Failure; Entry.increment(Failure)) {
    StringRef Path = Entry->path();
    std::optional<FileKind> Kind = kindOf(Path);
    if (!Kind || fs::is_directory(Path))
      continue;
    StringRef Name = Path.drop_front(Folder.size()).ltrim('/');
    Name = Name.drop_back(path::extension(Path).size());
    Name.consume_back(".apb");
    Choices[Name.str()][*Kind].push_back(Path.str());
  }
  if (Failure)
    return fileError(Folder, Failure.message());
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
