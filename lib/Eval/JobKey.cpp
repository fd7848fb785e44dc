#include "JobKey.h"
#include "Paths.h"
#include "SourceScan.h"
#include "apb/Support/SourceNames.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;

namespace apb::eval {

std::string digestOf(const Words &Parts) {
  std::string Whole;
  for (const std::string &Part : Parts)
    Whole += utostr(Part.size()) + ':' + Part;
  return utohexstr(xxh3_64bits(Whole), /*LowerCase=*/true, /*Width=*/16);
}

JobKeys::JobKeys(const Settings &Wanted, const Words &Compilers) {
  Words Parts = {formatv("{0} {1} {2} {3} {4} {5} {6:e17} {7:e17} {8:e17}",
                         Wanted.Target, static_cast<int>(Wanted.Rules),
                         Wanted.Runs, static_cast<int>(Wanted.Times),
                         Wanted.Repeats, Wanted.Threads, Wanted.Tolerance,
                         Wanted.TimeLimit, Wanted.BuildTimeLimit),
                 digestOfFile(Wanted.APBPath)};
  for (const std::string &Compiler : Compilers)
    Parts.push_back(digestOfFile(Compiler));
  Common = digestOf(Parts);
}

/// Empty for anything but a readable file.
const std::string &JobKeys::digestOfFile(const std::string &Path) {
  auto [Entry, IsNew] = Files.try_emplace(Path);
  if (IsNew && sys::fs::is_regular_file(Path))
    if (auto Buffer = MemoryBuffer::getFile(Path, /*IsText=*/false,
                                            /*RequiresNullTerminator=*/false))
      Entry->second = utohexstr(xxh3_64bits((*Buffer)->getBuffer()));
  return Entry->second;
}

const std::string &JobKeys::digestOfSource(const std::string &Path,
                                           const Program &Subject) {
  auto [Entry, IsNew] = Sources.try_emplace(digestOf({Path, Subject.Name}));
  if (IsNew) {
    Words Texts;
    for (auto &File : scanSource(Path, flagsForCopyOf(Subject)).Files)
      Texts.push_back(std::move(File.Text));
    Entry->second = digestOf(Texts);
  }
  return Entry->second;
}

std::string JobKeys::digestOfProgram(const Program &Subject) {
  Words Parts = {Subject.Name,
                 digestOfSource(Subject.Source, Subject),
                 digestOf(Subject.IgnoredLines),
                 utostr(Subject.NeedsUnlimitedStack),
                 utostr(Subject.IsRun),
                 utostr(Subject.TimingInput.has_value())};
  for (const Words &List : {Subject.Flags, Subject.Linked, Subject.SmallInput,
                            Subject.TimingInput.value_or(Words())}) {
    Parts.push_back(digestOf(List));
    for (StringRef Word : List) {
      // As in `--mesh=/data/a.mesh`.
      std::string Path = Word.substr(Word.find('/')).str();
      Parts.push_back(isSourceName(Path) ? digestOfSource(Path, Subject)
                                         : digestOfFile(Path));
    }
  }
  return digestOf(Parts);
}

std::string JobKeys::keyOf(const Task &Planned) {
  const Tool &Maker = Planned.Maker;
  Words Parts = {Common, digestOfProgram(Planned.Subject), Maker.Name,
                 Maker.Text, utostr(Maker.IsClassified)};
  for (const std::string &File : Planned.Template.Files)
    Parts.push_back(digestOfFile(File));
  for (const std::optional<Output> &Side : {Planned.Reference, Planned.Given}) {
    Parts.push_back(Side ? digestOfFile(Side->Path) : "");
    Parts.push_back(Side ? digestOfSource(Side->Source, Planned.Subject) : "");
  }
  return digestOf(Parts);
}

} // namespace apb::eval
