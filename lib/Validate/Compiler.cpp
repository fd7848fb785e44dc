#include "Compiler.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace apb::validate {

constexpr double CompileSeconds = 300;

static bool isErrorLine(StringRef Line) {
  return Line.contains("error") || Line.contains("undefined reference") ||
         Line.contains("Error: ") || Line.contains("fatal") ||
         Line.contains("sorry, unimplemented");
}

static bool hasBroken(const ProcessResult &Done) {
  StringRef Text = Done.Err;
  // A shell gives 128 plus the signal that ended its child.
  return Done.How != Ending::Exited || Done.Code > 128 || Text.trim().empty() ||
         Text.contains("internal compiler error") ||
         Text.contains("signal terminated program") ||
         Text.contains("Assembler messages:") ||
         Text.contains("PLEASE submit a bug report");
}

static std::string withoutColors(StringRef Text) {
  std::string Plain;
  while (!Text.empty()) {
    auto [Before, Sequence] = Text.split("\x1B[");
    Plain += Before;
    Text = Sequence.ltrim("0123456789;").substr(1);
  }
  return Plain;
}

/// Whether the compiler succeeded and, as it should, left a program.
static bool hasBuilt(const ProcessResult &Done, StringRef Program) {
  uint64_t Size = 0;
  return Done.succeeded() && sys::fs::can_execute(Program) &&
         !sys::fs::file_size(Program, Size) && Size > 0;
}

/// The line that best says what went wrong, without any temporary path.
static std::string problemOf(const ProcessResult &Done, StringRef Scratch) {
  if (Done.succeeded())
    return "it reported success, but wrote no program";
  for (StringRef Line : split(Done.Err, '\n')) {
    if (size_t At = Line.find("undefined reference"); At != StringRef::npos)
      return Line.drop_front(At).str();
    if (!isErrorLine(Line))
      continue;
    if (Line.contains(Scratch) && Line.contains(": "))
      Line = Line.split(": ").second;
    return Line.trim().str();
  }
  StringRef First = StringRef(Done.Err).ltrim().split('\n').first;
  return "it " + Done.describe() + (First.empty() ? "" : ": " + First.str());
}

/// The newest specification that is no later than \p Date, which is YYYYMM.
static VersionTuple versionOf(StringRef Date) {
  static const std::map<StringRef, VersionTuple> Releases = {
      {"", VersionTuple()},           {"200203", VersionTuple(2, 0)},
      {"200505", VersionTuple(2, 5)}, {"200805", VersionTuple(3, 0)},
      {"201107", VersionTuple(3, 1)}, {"201307", VersionTuple(4, 0)},
      {"201511", VersionTuple(4, 5)}, {"201811", VersionTuple(5, 0)},
      {"202011", VersionTuple(5, 1)}, {"202111", VersionTuple(5, 2)},
      {"202411", VersionTuple(6, 0)}};
  return std::prev(Releases.upper_bound(Date))->second;
}

std::vector<std::string> Compiler::commandFor(StringRef Source,
                                              StringRef Program) const {
  // Libraries among the flags must follow the source; a launcher's compiler
  // must not.
  std::vector<std::string> All = Words;
  auto Libraries = std::find_if(All.begin() + 1, All.end(), [](StringRef Word) {
    return Word.starts_with("-l");
  });
  All.insert(Libraries, {Source.str(), "-o", Program.str()});
  // Clang's code for `scan` calls log2.
  All.emplace_back("-lm");
  if (Source.ends_with(".cpp"))
    All.emplace_back("-lstdc++");
  return All;
}

ProcessResult Compiler::compile(StringRef Text, bool IsCXX,
                                std::string &Program) {
  Program = Scratch / ("tests" + utostr(Programs++));
  std::string Source = Program + (IsCXX ? ".cpp" : ".c");
  if (Error Failure = writeFile(Source, Text))
    return {Ending::Exited, 1, "", toString(std::move(Failure))};
  Command What = {commandFor(Source, Program),
                  WorkingFolder,
                  CompileSeconds,
                  {{"TMPDIR", Scratch.path()}, {"LC_ALL", "C"}}};
  What.Words.front() = Path;
  ProcessResult Done = runProcess(What);
  // A wrapper may send the diagnostics to either stream.
  Done.Err = withoutColors(Done.Err + '\n' + Done.Out);
  return Done;
}

Error Compiler::setUp(StringRef Line, unsigned Threads) {
  auto Refuse = [&](const Twine &Cause) {
    return fileError("--cc '" + Line + "'", Cause);
  };
  BumpPtrAllocator Allocator;
  StringSaver Saver(Allocator);
  SmallVector<const char *> Tokens;
  cl::TokenizeGNUCommandLine(Line, Saver, Tokens);
  Words.assign(Tokens.begin(), Tokens.end());
  if (Words.empty() || Words.front().empty())
    return Refuse("name a compiler, as in --cc 'gcc -fopenmp'");
  if (is_contained(Words, "-w"))
    return Refuse("leave out -w, which hides that a directive is unknown");
  ErrorOr<std::string> Found = sys::findProgramByName(Words.front());
  if (!Found || !sys::fs::can_execute(*Found))
    return Refuse("there is no program '" + Words.front() +
                  "'; install it, or give its path");
  Path = *Found;
  SmallString<128> Here;
  if (std::error_code Failure = sys::fs::current_path(Here))
    return fileError("the working folder", Failure.message());
  WorkingFolder = Here.str();
  // A reproducer's command is run in another folder.
  if (StringRef(Words.front()).contains('/') && Words.front()[0] != '/')
    Words.front() = WorkingFolder + '/' + Words.front();
  if (Scratch.path().empty())
    return createStringError("cannot make a temporary folder; check TMPDIR");

  std::string Program;
  ProcessResult Done = compile(Parts.probeProgram(), /*IsCXX=*/false, Program);
  if (!hasBuilt(Done, Program))
    return Refuse("it cannot build a small C program; check the flags: " +
                  problemOf(Done, Scratch.path()));
  Done = runProcess({{Program, utostr(Threads)}, Scratch.path()});
  if (!Done.succeeded())
    return Refuse("its programs do not run here; check the flags, and the "
                  "path of the runtime library: " +
                  problemOf(Done, Scratch.path()));
  StringRef Said = Done.Out;
  HasOpenMP = Said.contains("has OpenMP");
  Claimed = versionOf(Said.split("has OpenMP ").second.take_while(isDigit));
  HasOpenACC = Said.contains("has OpenACC");
  if (!HasOpenMP && !HasOpenACC)
    return Refuse("OpenMP is off; add the flag for it, such as -fopenmp");
  if (Said.contains("lacks threads"))
    return Refuse("its programs cannot get " + Twine(Threads) +
                  " threads; unset OMP_THREAD_LIMIT and "
                  "OMP_MAX_ACTIVE_LEVELS, or lower --threads");
  return Error::success();
}

static bool isBlamed(const Case &Which, StringRef Diagnostics) {
  return any_of(split(Diagnostics, '\n'), [&](StringRef Line) {
    return Line.contains(Which.FileName + ':') &&
           (isErrorLine(Line) || Line.contains("IR generation"));
  });
}

static Fault faultOf(const Case &Which, const ProcessResult &Done,
                     StringRef Program) {
  if (Done.succeeded() || hasBroken(Done))
    return Fault::Broke;
  bool IsRejected = any_of(split(Done.Err, '\n'), [&](StringRef Line) {
    // GCC puts an error in the use of a macro at the macro's definition.
    bool IsInSource = Line.starts_with(Which.FileName + ':') ||
                      Line.starts_with(Program.str() + ".c");
    bool LacksHeader =
        Line.contains("No such file") || Line.contains("file not found");
    return IsInSource && !LacksHeader && Line.contains("error: ") &&
           (!Line.contains("[-W") || Line.contains("unknown-pragmas"));
  });
  return IsRejected ? Fault::Rejected : Fault::Other;
}

std::map<const Case *, Built> Compiler::build(ArrayRef<const Case *> Cases) {
  std::map<const Case *, Built> All;
  if (Cases.empty())
    return All;
  std::string Program;
  ProcessResult Done =
      compile(Parts.programOf(Cases), Cases.front()->isCXX(), Program);
  if (hasBuilt(Done, Program)) {
    for (auto [Index, Each] : enumerate(Cases))
      All[Each] = {Program, Index};
    return All;
  }
  if (Cases.size() == 1) {
    All[Cases.front()] = {"", 0, problemOf(Done, Scratch.path()),
                          faultOf(*Cases.front(), Done, Program)};
    return All;
  }

  // Only a case's own build decides that it is at fault.
  std::vector<const Case *> Others;
  for (const Case *Each : Cases)
    if (isBlamed(*Each, Done.Err))
      All.merge(build(Each));
    else
      Others.push_back(Each);
  size_t Half = All.empty() ? Others.size() / 2 : 0;
  All.merge(build(ArrayRef(Others).take_front(Half)));
  All.merge(build(ArrayRef(Others).drop_front(Half)));
  return All;
}

} // namespace apb::validate
