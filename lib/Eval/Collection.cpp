#include "apb/Eval/Collection.h"
#include "Manifest.h"
#include "Outputs.h"
#include "Paths.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/SourceNames.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace apb::eval {

static Expected<Words> sourcesIn(StringRef Folder, StringRef Results) {
  std::string Outputs = joinPath(Results, "outputs");
  Words Names;
  auto Visit = [&](StringRef Path, StringRef Name) {
    if (fs::equivalent(Path, Outputs))
      return false;
    if (isSourceName(Path) && fs::is_regular_file(Path))
      Names.push_back(Name.str());
    return true;
  };
  if (Error Failure = walkFolder(Folder, Visit))
    return Failure;
  sort(Names);
  return Names;
}

/// Sorts the command line's flags into those for compiling and for linking.
static Program programWith(const Words &Flags) {
  Program Result;
  Words Anchored = anchorFlags(Flags, "");
  for (size_t Index = 0; Index < Anchored.size(); ++Index) {
    StringRef Word = Anchored[Index];
    StringRef Before = Index > 0 ? StringRef(Anchored[Index - 1]) : "";
    bool IsFile =
        !Word.starts_with("-") && Before != "-include" &&
        (isSourceName(Word) ||
         is_contained({".o", ".a", ".so"}, sys::path::extension(Word)));
    if (IsFile)
      Result.Linked.push_back(absolutePath(Word));
    else if (Word.starts_with("-l") || Word.starts_with("-Wl,") ||
             Word == "-L" || Before == "-L")
      Result.Linked.push_back(Word.str());
    else
      Result.Flags.push_back(Word.str());
  }
  return Result;
}

static Expected<Manifest> manifestOf(const CollectionOptions &Options,
                                     StringRef Folder) {
  if (!Options.Manifest.empty())
    return readManifest(Options.Manifest, Folder);
  std::string Path = joinPath(Options.SequentialFolder, "collection.json");
  if (fs::exists(Path))
    return readManifest(Path, Folder);
  return Manifest();
}

Expected<Collection> loadCollection(const CollectionOptions &Options) {
  std::string Folder;
  if (Error Failure = existingFolder(Options.SequentialFolder).moveInto(Folder))
    return Failure;
  Expected<Manifest> Rules = manifestOf(Options, Folder);
  if (!Rules)
    return Rules.takeError();
  Globs Only;
  for (const std::string &Glob : Options.Only)
    if (Error Failure = Only.add(Glob))
      return createStringError("--only: " + toString(std::move(Failure)));
  Expected<Words> Names = sourcesIn(Folder, Options.ResultsFolder);
  if (!Names)
    return Names.takeError();

  Collection Result;
  Result.Name =
      Rules->Name.empty() ? sys::path::filename(Folder).str() : Rules->Name;
  Program Common = programWith(Options.Flags);
  for (const std::string &Name : *Names) {
    if (Rules->Excluded.match(Name))
      continue;
    Program &Next = Result.Programs.emplace_back();
    Next.Name = Name;
    Next.Source = joinPath(Folder, Name);
    Rules->applyTo(Next);
    append_range(Next.Flags, Common.Flags);
    append_range(Next.Linked, Common.Linked);
    // One rule may list all the files of a program.
    erase_if(Next.Linked, [&](const std::string &Word) {
      return fs::equivalent(Word, Next.Source);
    });
  }
  if (Result.Programs.empty())
    return fileError(Options.SequentialFolder, "holds no C or C++ source");

  if (!Options.ReferenceFolder.empty())
    if (Error Failure = folderOfOutputs(Options.ReferenceFolder, Result)
                            .moveInto(Result.ReferenceFolder))
      return Failure;
  if (!Options.Only.empty())
    erase_if(Result.Programs,
             [&](const Program &Each) { return !Only.match(Each.Name); });
  if (Result.Programs.empty())
    return createStringError("--only matches no program, such as '" +
                             Names->front() + "'");
  return Result;
}

} // namespace apb::eval
