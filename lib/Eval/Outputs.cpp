#include "Outputs.h"
#include "Paths.h"
#include "SourceScan.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace path = llvm::sys::path;

namespace apb::eval {

static std::string firstFileOf(const Words &Paths) {
  for (const std::string &Path : Paths)
    if (sys::fs::is_regular_file(Path))
      return Path;
  return "";
}

static bool isAnnotated(StringRef Source) {
  std::optional<std::string> Text = expectedToOptional(readFile(Source));
  return Text && parallelismOf(*Text).hasDirectives();
}

std::optional<Output> findOutput(StringRef Folder, const Program &Subject) {
  if (Folder.empty())
    return std::nullopt;
  std::string Path = joinPath(Folder, Subject.Name);
  std::string Extension = path::extension(Path).str();
  std::string Stem = Path.substr(0, Path.size() - Extension.size());
  std::string Source = firstFileOf({Stem + ".apb" + Extension, Path});
  std::string Report = firstFileOf({Path + ".optrpt", Stem + ".optrpt"});
  std::string Stored =
      firstFileOf({Stem + ".apb.json", Path + ".json", Stem + ".json"});
  if (!Source.empty() &&
      ((Report.empty() && Stored.empty()) || isAnnotated(Source)))
    return Output{Source, Source};
  if (!Report.empty())
    return Output{Report, Source.empty() ? Subject.Source : Source};
  if (!Stored.empty())
    return Output{Stored, Source};
  return std::nullopt;
}

Expected<std::string> folderOfOutputs(StringRef Folder,
                                      const Collection &Programs) {
  Expected<std::string> Path = existingFolder(Folder);
  if (Path && none_of(Programs.Programs, [&](const Program &Each) {
        return findOutput(*Path, Each).has_value();
      }))
    return fileError(Folder, "has no file for any program, such as '" +
                                 Programs.Programs.front().Name + "'");
  return Path;
}

Words flagsForCopyOf(const Program &Subject) {
  Words Flags = {"-iquote", path::parent_path(Subject.Source).str()};
  append_range(Flags, Subject.Flags);
  return Flags;
}

} // namespace apb::eval
