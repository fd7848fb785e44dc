#include "Program.h"
#include "Compile.h"
#include "Passes.h"
#include "apb/Support/Error.h"
#include "apb/Support/Process.h"
#include "llvm/Bitcode/BitcodeWriter.h"
#include "llvm/IR/DebugInfo.h"
#include "llvm/IR/Verifier.h"
#include "llvm/Object/Archive.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb::check {

/// In seconds: for the build; and for a run beyond its own alarm.
static constexpr double BuildTime = 600, Grace = 10;

static Expected<StringSet<>> symbolsOf(StringRef Path) {
  Expected<object::OwningBinary<object::Binary>> File =
      object::createBinary(Path);
  if (!File)
    return fileError(Path, "APB's installation lacks it: " +
                               toString(File.takeError()));
  StringSet<> Names;
  if (const auto *Library = dyn_cast<object::Archive>(File->getBinary()))
    for (const object::Archive::Symbol &Next : Library->symbols())
      Names.insert(Next.getName());
  return Names;
}

Error Program::build(ArrayRef<SourceInput> Sources, bool ForOracle) {
  Expected<StringSet<>> Defined = symbolsOf(runtime());
  if (!Defined)
    return Defined.takeError();
  LLVMContext Context;
  Expected<std::unique_ptr<Module>> Compiled = compileSources(
      Sources, Wanted, /*WithOpenMP=*/!ForOracle, Context, Known);
  if (!Compiled)
    return Compiled.takeError();
  Module &M = **Compiled;
  if (M.getFunction("__apb_focus"))
    Known.Mode |= TracesOrder | HasFocus;
  if (!ForOracle &&
      (Wanted.NDSeq || Wanted.InOrder || M.getFunction("__apb_choose")))
    Known.Mode |= TracesOrder | (Wanted.InOrder ? SourceOrder : 0);

  lowerMarks(M, Known, /*All=*/ForOracle || (Known.Mode & TracesOrder) != 0);
  lowerChoices(M, Known);
  draftSites(M, Known);
  if (ForOracle)
    markSourceLoops(M, Known);
  simplify(M, Known);
  instrument(M, Known, ForOracle);
  filterAccesses(M);
  connect(M, Known, *Defined);
  StripDebugInfo(M);

  std::string Cause;
  if (raw_string_ostream Out(Cause); !Known.Obstacle && verifyModule(M, &Out))
    Known.Obstacle = {{}, "APB could not instrument the program: " + Cause};
  if (Known.Obstacle)
    return Error::success();
  if (Error Failure = writeToOutput(Work / "program.bc", [&](raw_ostream &Out) {
        WriteBitcodeToFile(M, Out);
        return Error::success();
      }))
    return Failure;
  return link(Sources.front().Path);
}

static std::string workingFolder() {
  SmallString<256> Path;
  std::ignore = sys::fs::current_path(Path);
  return Path.str().str();
}

Error Program::link(StringRef FirstSource) const {
  // The runtime comes first, so that its objects are built first.
  std::vector<std::string> Words = {APB_CLANG,
                                    "-O1",
                                    "-w",
                                    "-fuse-ld=lld",
                                    "-Wl,--whole-archive",
                                    runtime(),
                                    "-Wl,--no-whole-archive",
                                    Work / "program.bc",
                                    "-o",
                                    Work / "program"};
  StringRef Previous;
  for (StringRef Flag : Wanted.Flags) {
    auto IsOption = [&](StringRef Option) {
      return Flag.starts_with(Option) || Previous == Option;
    };
    bool IsFile = !Flag.starts_with("-") &&
                  (Flag.ends_with(".o") || Flag.ends_with(".a") ||
                   Flag.ends_with(".so")) &&
                  Previous != "-o";
    if (IsFile ||
        any_of(ArrayRef<StringRef>{"-l", "-L", "-Wl,", "-Xlinker", "-mcmodel="},
               IsOption))
      if (Flag != "-lomp" && Flag != "-lgomp")
        Words.push_back(Flag.str());
    Previous = Flag;
  }
  Words.insert(Words.end(), {"-lstdc++", "-lm"});
  ProcessResult Built = runProcess(
      {Words, workingFolder(), BuildTime, {{"TMPDIR", Work.path()}}});
  if (Built.succeeded())
    return Error::success();
  return fileError(FirstSource,
                   "the program does not link; give all its sources, and its "
                   "libraries after '--'. " APB_CLANG " " +
                       Built.describe() + "\n" + StringRef(Built.Err).rtrim());
}

static std::string lastWords(StringRef Output) {
  constexpr size_t Limit = 400;
  Output = Output.rtrim().take_back(Limit);
  return Output.empty() ? ""
                        : ("; its last message was: " +
                           Output.substr(Output.rfind('\n') + 1))
                              .str();
}

RunEnd Program::run(unsigned Seed,
                    function_ref<void(const Field &)> Read) const {
  Command What = {
      {Work / "program"},
      workingFolder(),
      Wanted.Seconds + Grace,
      {{"TMPDIR", Work.path()},
       {"APB_CHECK_LOG", Work / "log.json"},
       {"APB_CHECK_INPUT", Wanted.Input},
       // Huge pages spare the shadow memory most of its page faults.
       {"GLIBC_TUNABLES", "glibc.malloc.hugetlb=1"},
       {"APB_CHECK_SEED", std::to_string(Seed)},
       {"APB_CHECK_SECONDS", std::to_string(Wanted.Seconds)},
       {"APB_CHECK_MEGABYTES", std::to_string(Wanted.Megabytes)}},
      /*HasUnlimitedStack=*/true};
  append_range(What.Words, Wanted.Arguments);
  std::ignore = sys::fs::remove(Work / "log.json");
  ProcessResult Ran = runProcess(What);
  std::optional<Stop> Why;
  Note Last;
  consumeError(readJSON(Work / "log.json", [&](const Field &Log) {
    Why = static_cast<Stop>(Log["stop"].count());
    if (unsigned Site = Log["site"].count(); Site < Known.Sites.size())
      Last = {Known.Sites[Site].Where, Log["detail"].text()};
    Read(Log);
    return Error::success();
  }));
  auto Blocked = [&](std::string Text, Place Where = {}) {
    return RunEnd{{}, Note{std::move(Where), std::move(Text)}, Ran.Seconds};
  };
  if (Why == Stop::TimeLimit || Ran.How == Ending::TimedOut)
    return Blocked(formatv("the program ran for more than {0} s; give it a "
                           "smaller input, or raise --timeout",
                           Wanted.Seconds));
  if (Why == Stop::MemoryLimit)
    return Blocked(formatv("the run needs more than {0} MB; give it a smaller "
                           "input, or raise --memory",
                           Wanted.Megabytes));
  if (Why == Stop::Unsupported)
    return Blocked(Last.Text + " is not modelled", Last.Where);
  if (Ran.How == Ending::Signaled)
    return {Problem{.Kind = "crash",
                    .Message = "the program crashed: it " + Ran.describe() +
                               lastWords(Ran.Err),
                    .Seed = Seed},
            {},
            Ran.Seconds};
  if (!Ran.succeeded())
    return Blocked("the program " + Ran.describe() + lastWords(Ran.Err));
  return Why ? RunEnd{.Seconds = Ran.Seconds}
             : Blocked("the program ended without calling 'exit', so the run "
                       "left no record");
}

} // namespace apb::check
