#include "Paths.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/SourceNames.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace apb::eval {

std::string joinPath(StringRef Folder, StringRef Name) {
  SmallString<256> Path(Folder);
  path::append(Path, Name);
  return Path.str().str();
}

std::string absolutePath(StringRef Path, StringRef Folder) {
  SmallString<256> Result(path::is_absolute(Path) ? Path.str()
                                                  : joinPath(Folder, Path));
  std::ignore = fs::make_absolute(Result);
  path::remove_dots(Result);
  return Result.str().str();
}

Expected<std::string> existingFolder(StringRef Path) {
  SmallString<256> Real;
  if (std::error_code Failure = fs::real_path(Path, Real))
    return fileError(Path, Failure.message());
  if (!fs::is_directory(Real))
    return fileError(Path, "not a folder");
  return Real.str().str();
}

Error writeFileAndFolders(StringRef Path, StringRef Contents) {
  if (std::error_code Failure = fs::create_directories(path::parent_path(Path)))
    return fileError(path::parent_path(Path), Failure.message());
  return writeFile(Path, Contents);
}

bool isCXXSource(StringRef Path) {
  return isSourceName(Path) && !Path.ends_with(".c");
}

Words anchorFlags(const Words &Flags, StringRef Folder) {
  static constexpr std::array<StringLiteral, 7> TakePaths = {
      "-I", "-L", "-iquote", "-isystem", "-idirafter", "-include", "-imacros"};
  Words Result;
  for (size_t Index = 0; Index < Flags.size(); ++Index) {
    StringRef Rest = Flags[Index];
    const auto *Option = find_if(
        TakePaths, [&](StringRef Name) { return Rest.consume_front(Name); });
    if (Option != TakePaths.end() && Rest.empty() && Index + 1 < Flags.size())
      Rest = Flags[++Index];
    if (Option == TakePaths.end() || Rest.empty() || Rest.starts_with("-")) {
      Result.push_back(Flags[Index]);
      continue;
    }
    std::string Path = absolutePath(Rest, Folder);
    // A header that is not there is looked for on the include path.
    bool IsHeader = *Option == "-include" || *Option == "-imacros";
    Result.push_back(Option->str());
    Result.push_back(IsHeader && !fs::exists(Path) ? Rest.str() : Path);
  }
  return Result;
}

} // namespace apb::eval
