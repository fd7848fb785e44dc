#include "ToolRun.h"
#include "Outputs.h"
#include "Paths.h"
#include "SourceScan.h"
#include "apb/Support/Files.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"

using namespace llvm;
namespace fs = llvm::sys::fs;
namespace path = llvm::sys::path;

namespace apb::eval {

/// Copies the source and the headers beside it to the same paths under \p Root,
/// so that quoted includes resolve even for a tool that takes no flags.
static Error copyInputs(const Program &Subject, StringRef Root) {
  for (const auto &File : scanSource(Subject.Source, {}).Files) {
    SmallString<256> Path(File.Path);
    path::remove_dots(Path, /*remove_dot_dot=*/true);
    if (Error Failure = writeFileAndFolders(joinPath(Root, Path), File.Text))
      return Failure;
  }
  return Error::success();
}

static ToolResult failed(const Twine &Cause) {
  return {{.Outcome = Status::Failed, .Detail = Cause.str()}};
}

ToolResult runTool(const CommandTemplate &Template, const Program &Subject,
                   const Settings &Wanted, StringRef Scratch) {
  ScratchFolder Work(Scratch);
  if (Work.path().empty())
    return {obstructed("cannot make a folder in " + Scratch)};
  std::string Copies = joinPath(Work.path(), "input");
  std::string Folder = joinPath(Work.path(), "work");
  std::string Made =
      joinPath(joinPath(Work.path(), "output"), path::filename(Subject.Source));
  if (Error Failure = copyInputs(Subject, Copies))
    return {obstructed(toString(std::move(Failure)))};
  for (StringRef Empty : {StringRef(Folder), path::parent_path(Made)})
    if (std::error_code Failure = fs::create_directory(Empty))
      return {obstructed(Empty + ": " + Failure.message())};

  Command What = {{"/bin/sh", "-c", Template.Script, "sh"},
                  Folder,
                  Wanted.TimeLimit,
                  {{"APB_INPUT", joinPath(Copies, Subject.Source)},
                   {"APB_OUTPUT", Made},
                   {"APB_TARGET", Wanted.Target},
                   {"APB_START", absolutePath("")}}};
  append_range(What.Words, flagsForCopyOf(Subject));
  ProcessResult Run = runProcess(What);
  // This is how the shell passes on a signal.
  constexpr int Signaled = 128;
  if (Run.How == Ending::Exited && Run.Code > Signaled &&
      Run.Code <= Signaled + SIGSYS) {
    Run.How = Ending::Signaled;
    Run.Code -= Signaled;
  }
  if (!Run.succeeded()) {
    Step Failure = failureOf("the tool", Run);
    hideFolder(Failure, Copies);
    return {Failure};
  }

  std::string Text = std::move(Run.Out);
  if (Template.NamesOutput) {
    fs::file_status State;
    if (fs::status(Made, State) || !fs::is_regular_file(State))
      return failed("the tool made no output file");
    if (State.getSize() > CaptureLimit)
      return failed("the tool's output is larger than " +
                    Twine(CaptureLimit >> 20) + " MiB");
    if (Error Failure = readFile(Made).moveInto(Text))
      return failed(toString(std::move(Failure)));
  }
  if (uint64_t Size = 0;
      Text.empty() && !fs::file_size(Subject.Source, Size) && Size > 0)
    return failed("the tool's output is empty");
  return {passed(), std::move(Text)};
}

} // namespace apb::eval
