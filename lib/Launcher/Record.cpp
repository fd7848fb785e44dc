#include "Record.h"
#include "apb/Driver/Remarks.h"
#include "llvm/Remarks/YAMLRemarkSerializer.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace apb::launcher {

Error addToRecord(const CompilerCommand &Command,
                  const CompilerCommand::Argument &Source,
                  ArrayRef<Remark> Remarks) {
  auto ValueOf = [&](StringRef Flag) {
    return Command.last(Flag).split('=').second;
  };
  SmallString<256> Path = ValueOf("-foptimization-record-file=");
  StringRef Passes = ValueOf("-foptimization-record-passes=");
  if (Command.Does == CompilerCommand::Action::Links ||
      ValueOf("-fsave-optimization-record=") == "bitstream" ||
      !(Passes.empty()
            ? Command.enables("save-optimization-record") || !Path.empty()
            : Regex(Passes).match("apb")))
    return Error::success();
  if (Path.empty()) {
    Path = Command.outputOf(Source);
    sys::path::replace_extension(Path, "opt.yaml");
  }
  if (!sys::fs::is_regular_file(Path))
    return Error::success();
  std::error_code Failure;
  raw_fd_ostream Out(Path, Failure, sys::fs::OF_Append);
  if (Failure)
    return createFileError(Path, Failure);
  remarks::YAMLRemarkSerializer Record(Out);
  writeRemarks(Remarks, Record);
  return Error::success();
}

} // namespace apb::launcher
