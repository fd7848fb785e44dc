#include "apb/Launcher/Launcher.h"
#include "ParallelSource.h"
#include "Record.h"
#include "Runtime.h"
#include "StandIn.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/MapVector.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/Signals.h"
#include "llvm/Support/WithColor.h"

using namespace llvm;

namespace apb::launcher {

using Action = CompilerCommand::Action;
using Argument = CompilerCommand::Argument;

/// What in the command rules out parallel loops, if anything does.
static StringRef flagAgainst(const CompilerCommand &Command) {
  Regex Against(
      // There is no runtime.
      "^(-ffreestanding|-nostdinc$|"
      // Threads would confuse counters and these tools.
      "--?coverage|-fprofile-arcs|-f(cs-)?profile-(instr-)?generate|-pg$|"
      "-finstrument-functions|-fsplit-stack|"
      "-fsanitize=.*(fuzzer|memory|thread)|"
      // The analysis does not know what the source means under these.
      "-fnon-call-exceptions|-fplan9-extensions|-fsingle-precision-constant|"
      "-fsso-struct|-f(un|no-)signed-bitfields|-fwide-exec-charset|"
      "-traditional|"
      // Another run would misplace these files.
      "--?save-temps)");
  for (const Argument &Next : Command.Arguments)
    if (StringRef Word = Next.Text.front();
        Against.match(Word) ||
        (Word.starts_with("-gsplit-dwarf") && Command.Does == Action::Links))
      return Word;
  // GCC would add each run's files to the list that this names.
  return sys::Process::GetEnv("DEPENDENCIES_OUTPUT") ? "DEPENDENCIES_OUTPUT"
                                                     : "";
}

/// Whether it can be read or written twice, unlike a pipe.
static bool isPlainFile(StringRef Path) {
  return Path != "-" && !Path.starts_with("/dev/std") &&
         !Path.starts_with("/dev/fd/") &&
         (sys::fs::is_regular_file(Path) || !sys::fs::exists(Path));
}

namespace {
class Launcher {
public:
  Launcher(CompilerCommand Command, const Settings &Chosen)
      : Command(std::move(Command)), Chosen(Chosen) {}

  Expected<int> run() {
    if (Command.Does == Action::Other || Command.isProbe())
      return runAloud(Command.Given);
    if (Command.Does == Action::Links && Chosen.Wanted.For != Target::SIMD &&
        !Command.enables(featureOf(Chosen.Wanted.For)))
      if (Error Failure = prepareLink())
        return Failure;

    InterruptScope Interrupts;
    Expected<int> Status = build();
    if (!wasInterrupted())
      return Status;
    consumeError(Status.takeError());
    for (const Argument *Source : Parallel.keys())
      std::ignore = sys::fs::remove(Command.outputOf(*Source));
    return 128 + SIGINT;
  }

private:
  Expected<int> build() {
    for (const Argument *Source : Command.sources())
      consider(*Source);
    if (wasInterrupted())
      return 0;
    if (canStartWithCopy())
      if (std::optional<Expected<int>> Status = startWithCopy())
        return std::move(*Status);

    Words Whole = Command.Given;
    append_range(Whole, Command.sources().empty() ? LinkFlags : LibraryFlags);
    Expected<int> Status = runAloud(Whole);
    if (Status && *Status != 0 && !WithoutRuntime.empty())
      WithColor::note(errs(), "apb")
          << "parallel loops cannot be linked: " << WithoutRuntime << '\n';
    if (!Status || *Status != 0)
      return Status;

    for (const auto &[Source, Cause] : Refused)
      warn(*Source, Cause);
    for (const auto &[Source, Verdicts] : Sequential)
      report(*Source, Verdicts);
    if (Parallel.empty())
      return 0;
    // If even the sources as they are fail now, the compiler must say why.
    if (errorToBool(Command.Does == Action::Links ? relink() : recompile()) &&
        !wasInterrupted())
      return runAloud(Whole);
    return 0;
  }

  /// It must make one object, and no other file that the two runs would share.
  bool canStartWithCopy() const {
    return Command.Does != Action::Links && Command.Program.size() == 1 &&
           Parallel.size() == 1 &&
           count_if(Command.Arguments, std::mem_fn(&Argument::isInput)) == 1 &&
           Command
               .last({"--offload", "-MJ", "-Wa,", "-fcallgraph-info", "-fdump-",
                      "-fno-integrated-as", "-fopenmp-targets", "-fopt-info",
                      "-foptimization-record", "-fsave-optimization-record",
                      "-fstack-usage", "-ftime-trace", "-no-integrated-as"})
               .empty();
  }

  /// Saves most of a compilation. The copy holds all of the source, so if it
  /// draws no warning, the user's command can stop after parsing. Gives nothing
  /// if the copy does not compile.
  std::optional<Expected<int>> startWithCopy() const {
    const auto &[Source, Text] = Parallel.front();
    std::string Output = Command.outputOf(*Source), Warnings, Object;
    if (errorToBool(compileParallel(*Source, Text, Output, "-Wno-error")
                        .moveInto(Warnings)) ||
        errorToBool(readFile(Output).moveInto(Object)))
      return std::nullopt;
    Words Line = Command.Given;
    if (Warnings.empty() && Text.IsForClang)
      Line.emplace_back("-Xclang");
    Line.emplace_back(Warnings.empty() ? "-fsyntax-only" : "-g0");
    Expected<int> Status = runAloud(Line);
    if (!Status || *Status != 0) {
      std::ignore = sys::fs::remove(Output);
      return Status;
    }
    // This also leaves it newer than its dependency file.
    if (Error Failure = writeFile(Output, Object))
      return std::move(Failure);
    report(*Source, Text);
    return 0;
  }

  /// Runs the compiler with the user's own streams.
  Expected<int> runAloud(ArrayRef<std::string> Line) const {
    auto All = to_vector_of<StringRef>(Command.Program);
    // Compilers put this name in their messages.
    if (All.size() == 1)
      All.front() = Command.Name;
    append_range(All, Line);
    std::string Cause;
    int Status = sys::ExecuteAndWait(Command.Program.front(), All, std::nullopt,
                                     {}, 0, 0, &Cause);
    if (Status < 0)
      return createStringError(Command.Name + ": " + Cause);
    return Status;
  }

  /// The objects and archives that the command names, and then \p More.
  Words linkedFiles(Words More = {}) const {
    for (const Argument &Next : Command.Arguments)
      if (Next.Is == Argument::Role::OtherInput &&
          sys::fs::is_regular_file(Next.Text.front()))
        More.push_back(Next.Text.front());
    return More;
  }

  Error prepareLink() {
    Expected<Runtime> Library = Runtime::find(Command);
    if (!Library) {
      WithoutRuntime = toString(Library.takeError());
      return Error::success();
    }
    LinkFlags = LibraryFlags = Library->linkFlags();
    // A device's code needs more of the link than a library.
    if (Chosen.Wanted.For != Target::CPU)
      LinkFlags = {("-f" + featureOf(Chosen.Wanted.For)).str()};
    return checkForStubs(linkedFiles());
  }

  void tell(const Argument &Source, const Twine &What) const {
    if (Chosen.Verbose)
      WithColor::note(errs(), "apb")
          << Source.Text.front() << ": " << What << '\n';
  }

  static void warn(const Argument &Source, const Twine &Cause) {
    WithColor::warning(errs(), "apb")
        << Source.Text.front() << " is compiled as it is: " << Cause << '\n';
  }

  void report(const Argument &Source, const ParallelSource &Done) const {
    tell(Source, Done.Summary);
    if (Error Failure = addToRecord(Command, Source, Done.Remarks))
      WithColor::warning(errs(), "apb") << toString(std::move(Failure)) << '\n';
  }

  /// The warning waits, since the compiler may refuse the source too.
  void refuse(const Argument &Source, std::string Cause) {
    Refused[&Source] = std::move(Cause);
  }

  void consider(const Argument &Source) {
    if (StringRef Flag = flagAgainst(Command); !Flag.empty())
      return tell(Source, "compiled as it is, because of " + Flag);
    if (!isPlainFile(Source.Text.front()) ||
        !isPlainFile(Command.outputOf(Source)))
      return tell(Source, "compiled as it is, because of a pipe or a device");
    if (ScratchFolder().path().empty())
      return refuse(Source, "no temporary folder can be made; check TMPDIR");
    Expected<ParallelSource> Result = parallelize(Command, Source, Chosen);
    if (!Result)
      return refuse(Source, toString(Result.takeError()));
    (Result->Text.empty() ? Sequential : Parallel)[&Source] =
        std::move(*Result);
  }

  ProcessResult finish(Words Line, StringRef Output, StringRef Quiet) const {
    append_values(Line, Quiet.str(),
                  Command.Does == Action::Compiles ? "-S" : "-c", "-o",
                  Output.str());
    return Command.runQuietly(Line);
  }

  Error compileOriginal(const Argument &Source, StringRef Output) const {
    Words Line = Command.flags();
    append_values(Line, "-x", Source.Language, Source.Text.front());
    return failureOf(finish(Line, Output, "-w"),
                     Source.Text.front() + " does not compile");
  }

  /// Gives what the compiler printed under the flag \p Quiet.
  Expected<std::string> compileParallel(const Argument &Source,
                                        const ParallelSource &Text,
                                        StringRef Output,
                                        StringRef Quiet) const {
    ScratchFolder Scratch;
    Expected<Words> Line =
        standIn(Command, Source, Text.Text, Text.IsForClang, Scratch);
    if (!Line)
      return Line.takeError();
    append_range(*Line, Text.Flags);
    ProcessResult Run = finish(*Line, Output, Quiet);
    if (Error Failure = failureOf(Run, "its parallel form does not compile"))
      return Failure;
    if (Text.HasLoader)
      if (Error Failure = checkLoader(Output))
        return Failure;
    return Run.Out + Run.Err;
  }

  Error compile(const Argument &Source, StringRef Output) const {
    const auto *Found = Parallel.find(&Source);
    if (Found == Parallel.end())
      return compileOriginal(Source, Output);
    Error Failure =
        compileParallel(Source, Found->second, Output, "-w").takeError();
    if (!Failure)
      report(Source, Found->second);
    if (!Failure || wasInterrupted())
      return Failure;
    std::string Cause = toString(std::move(Failure));
    if (Error Again = compileOriginal(Source, Output))
      return Again;
    warn(Source, Cause);
    return Error::success();
  }

  Error recompile() const {
    for (const Argument *Source : Parallel.keys())
      if (Error Failure = compile(*Source, Command.outputOf(*Source)))
        return Failure;
    return Error::success();
  }

  /// Each source gets flags of its own, so each is compiled by itself.
  Error linkParallel() const {
    ScratchFolder Scratch;
    Words Line, Objects;
    for (const Argument &Next : Command.Arguments)
      if (Next.Is == Argument::Role::Source) {
        Objects.push_back(Scratch / (Twine(Objects.size()) + ".o"));
        if (Error Failure = compile(Next, Objects.back()))
          return Failure;
        append_values(Line, "-x", "none", Objects.back(), "-x", Next.Language);
      } else if (Next.Is != Argument::Role::SideOutput) {
        append_range(Line, Next.Text);
      }
    if (Error Failure = checkForStubs(linkedFiles(Objects)))
      return Failure;
    append_range(Line, LinkFlags);
    Line.emplace_back("-w");
    return failureOf(Command.runQuietly(Line),
                     "its parallel form does not link");
  }

  Error relink() const {
    Error Failure = linkParallel();
    if (!Failure || wasInterrupted())
      return Failure;
    warn(*Parallel.front().first, toString(std::move(Failure)));
    Words Line = Command.Given;
    append_range(Line, LibraryFlags);
    return failureOf(Command.runQuietly(Line), "the program no longer links");
  }

  CompilerCommand Command;
  const Settings &Chosen;
  /// What the link of parallel objects needs, and the part of that which leaves
  /// the command's own sources alone.
  Words LinkFlags, LibraryFlags;
  /// Why there are none, if the link may need some.
  std::string WithoutRuntime;
  MapVector<const Argument *, ParallelSource> Parallel, Sequential;
  MapVector<const Argument *, std::string> Refused;
};
} // namespace

Expected<int> launch(ArrayRef<std::string> Words, const Settings &Chosen) {
  // A signal that the build ignores, as under nohup, must stay ignored.
  sys::unregisterHandlers();
  Expected<CompilerCommand> Command = CompilerCommand::parse(Words);
  if (!Command)
    return Command.takeError();
  return Launcher(std::move(*Command), Chosen).run();
}

} // namespace apb::launcher
