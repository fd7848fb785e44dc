#include "apb/Support/Files.h"
#include "apb/Support/Error.h"
#include "llvm/ADT/SmallString.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/MemoryBuffer.h"
#include "llvm/Support/raw_ostream.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace apb {

Expected<std::string> readFile(StringRef Path) {
  auto Buffer = MemoryBuffer::getFile(Path);
  if (!Buffer)
    return fileError(Path, Buffer.getError().message());
  return (*Buffer)->getBuffer().str();
}

static std::error_code send(raw_fd_ostream &Out, StringRef Contents) {
  Out << Contents;
  Out.flush();
  std::error_code Failure = Out.error();
  Out.clear_error();
  return Failure;
}

static std::error_code replace(StringRef Path, StringRef Contents,
                               const fs::file_status &Old) {
  SmallString<256> Target(Path);
  if (fs::exists(Old))
    if (std::error_code Failure = fs::real_path(Path, Target))
      return Failure;
  // The name is relative to the folder, which may itself contain a '%'.
  SmallString<256> Temporary;
  fs::createUniquePath(".apb-%%%%%%%%", Temporary, /*MakeAbsolute=*/false);
  Temporary.insert(Temporary.begin(), Target.begin(), Target.end());
  std::error_code Failure;
  raw_fd_ostream Out(Temporary, Failure, fs::CD_CreateNew);
  if (Failure)
    return Failure;
  if (fs::exists(Old))
    Failure = fs::setPermissions(Temporary, Old.permissions());
  if (!Failure)
    Failure = send(Out, Contents);
  if (!Failure)
    Failure = fs::rename(Temporary, Target);
  if (Failure)
    std::ignore = fs::remove(Temporary);
  return Failure;
}

Error writeFile(StringRef Path, StringRef Contents) {
  fs::file_status Old;
  std::ignore = fs::status(Path, Old);
  std::error_code Failure;
  if (Path == "-" || (fs::exists(Old) && !fs::is_regular_file(Old))) {
    raw_fd_ostream Out(Path, Failure);
    if (!Failure)
      Failure = send(Out, Contents);
  } else {
    Failure = replace(Path, Contents, Old);
  }
  if (Failure)
    return fileError(Path, "cannot write: " + Failure.message());
  return Error::success();
}

Error walkFolder(StringRef Folder,
                 function_ref<bool(StringRef Path, StringRef Name)> Visit) {
  std::error_code Failure;
  for (fs::recursive_directory_iterator
           Entry(Folder, Failure, /*follow_symlinks=*/false),
       End;
       Entry != End && !Failure; Entry.increment(Failure)) {
    StringRef Path = Entry->path();
    if (!Visit(Path, Path.drop_front(Folder.size()).ltrim('/')))
      Entry.no_push();
  }
  if (Failure)
    return fileError(Folder, Failure.message());
  return Error::success();
}

} // namespace apb
