#include "Toolchain.h"
#include "Outputs.h"
#include "Paths.h"
#include "Printout.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Config/llvm-config.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"

using namespace llvm;
namespace fs = llvm::sys::fs;

namespace apb::eval {

static constexpr const char *Archer = APB_LLVM_LIB "/libarcher.so";
static constexpr const char *Symbolizer = APB_LLVM_BIN "/llvm-symbolizer";

/// What each Build is for people, in the same order.
static constexpr std::array<StringLiteral, 8> BuildNames = {
    "Clang",
    "Clang with OpenMP",
    "Clang with ThreadSanitizer",
    "Clang with the host offload device",
    "Clang with Polly",
    "GCC",
    "GCC with OpenACC",
    "GCC with its parallelizer"};

Build sequentialFor(Build Kind) {
  return Kind < Build::GCCSequential ? Build::Sequential : Build::GCCSequential;
}

static std::string findCompiler(const std::string &Name) {
  ErrorOr<std::string> Found = sys::findProgramByName(Name);
  return Found ? absolutePath(*Found) : Name;
}

Toolchain::Toolchain(const Settings &Wanted, std::string Scratch)
    : Wanted(Wanted), Scratch(std::move(Scratch)),
      Clang(findCompiler(Wanted.Clang.empty() ? APB_LLVM_BIN "/clang"
                                              : Wanted.Clang)),
      GCC(findCompiler(Wanted.GCC)) {}

/// The object of scheduler.c. If it cannot be built, neither can the probe.
const std::string &Toolchain::scheduler() const {
  return Libraries.get("scheduler", [&] {
    std::string Object = joinPath(Scratch, "scheduler.o");
    runProcess({{Clang, "-c", "-fPIC",
                 joinPath(Wanted.DataFolder, "scheduler.c"), "-o", Object},
                Scratch,
                Wanted.BuildTimeLimit});
    return Object;
  });
}

Words Toolchain::flagsFor(Build Kind) const {
  auto WithLibOMP = [](Words Flags) {
    Flags.insert(Flags.end(), {"-fopenmp", "-Wl,-rpath," APB_LLVM_LIB});
    return Flags;
  };
  switch (Kind) {
  case Build::Sequential:
  case Build::GCCSequential:
    return {"-O3", "-fno-openmp"};
  case Build::OpenMP:
    return WithLibOMP({"-O3"});
  case Build::Sanitizer:
    return WithLibOMP({"-O1", "-g1", "-fsanitize=thread", scheduler(),
                       "-Wl,--wrap=__kmpc_dispatch_init_4,"
                       "--wrap=__kmpc_dispatch_init_4u,"
                       "--wrap=__kmpc_dispatch_init_8,"
                       "--wrap=__kmpc_dispatch_init_8u,"
                       "--wrap=__kmpc_push_num_teams"});
  case Build::Device:
    return WithLibOMP({"-O1", "-fopenmp-targets=" LLVM_HOST_TRIPLE});
  case Build::Polly:
    return WithLibOMP({"-O3", "-mllvm", "-polly", "-mllvm", "-polly-parallel",
                       "-mllvm", "-polly-omp-backend=LLVM", "-mllvm",
                       "-polly-vectorizer=stripmine"});
  case Build::OpenACC:
    return {"-O3", "-fopenacc", "-fopenmp", "-foffload=disable"};
  case Build::GCCParallelizer:
    return {"-O3", "-ftree-parallelize-loops=" + utostr(Wanted.Threads),
            "-floop-parallelize-all"};
  }
  llvm_unreachable("every build is handled");
}

ProcessResult Toolchain::build(Build Kind, const Program &Subject,
                               StringRef Source, StringRef Folder) const {
  Words Line = {sequentialFor(Kind) == Build::Sequential ? Clang : GCC,
                Source.str()};
  append_range(Line, flagsForCopyOf(Subject));
  append_range(Line, Subject.Linked);
  append_range(Line, flagsFor(Kind));
  // Without contraction, all builds round alike. The map keeps __FILE__ the
  // same in all versions.
  Line.insert(Line.end(), {"-w", "-ffp-contract=off", "-lm", "-o", "program"});
  if (StringRef Above = sys::path::parent_path(Source); !Above.contains('='))
    Line.push_back(("-fmacro-prefix-map=" + Above + "/=").str());
  if (isCXXSource(Source) || any_of(Subject.Linked, isCXXSource))
    Line.emplace_back("-lstdc++");
  Command What = {Line, Folder.str(), Wanted.BuildTimeLimit, {{"LC_ALL", "C"}}};
  ProcessResult Result = runProcess(What);
  if (Result.succeeded() || Kind != sequentialFor(Kind) ||
      !StringRef(Result.Err).contains("omp_"))
    return Result;
  // A program without directives may still call omp_get_wtime and its kin.
  append_range(What.Words, Kind == Build::Sequential
                               ? Words{"-L" APB_LLVM_LIB, "-lomp",
                                       "-Wl,-rpath," APB_LLVM_LIB}
                               : Words{"-lgomp"});
  return runProcess(What);
}

/// GCC's, which can be preloaded; empty if there is none.
const std::string &Toolchain::addressSanitizer() const {
  return Libraries.get("asan", [&] {
    ProcessResult Answer =
        runProcess({{GCC, "-print-file-name=libasan.so"}, Scratch});
    StringRef Path = StringRef(Answer.Out).trim();
    return Path.starts_with("/") && fs::exists(Path) ? Path.str() : "";
  });
}

std::map<std::string, std::string>
Toolchain::environmentFor(Build Kind, const RunOptions &Options) const {
  if (Options.Size == Input::Timing)
    return {{"OMP_NUM_THREADS", utostr(Wanted.Threads)}};
  // Several threads and teams, however few cores there are. Waiting threads
  // sleep, because other jobs share the cores.
  unsigned Threads = std::max(Wanted.Threads, 4U);
  std::map<std::string, std::string> Values = {
      {"OMP_NUM_THREADS", utostr(Threads)},
      {"OMP_THREAD_LIMIT", utostr(uint64_t{4} * Threads)},
      {"OMP_DYNAMIC", "false"},
      {"OMP_WAIT_POLICY", "passive"},
      {"OMP_NUM_TEAMS", "2"},
      {"KMP_TEAMS_THREAD_LIMIT", utostr(uint64_t{4} * Threads)}};
  if (Kind == Build::Sanitizer) {
    std::string Outer;
    for (unsigned Level = 0; Level < Options.Depth; ++Level)
      Outer += "1,";
    Values["OMP_NUM_THREADS"] = Outer + "4,1";
    // Archer misses the wait for other teams, and would report false races.
    Values["OMP_NUM_TEAMS"] = "1";
    // Archer tells ThreadSanitizer about OpenMP's synchronization.
    Values["OMP_TOOL"] = "enabled";
    Values["OMP_TOOL_LIBRARIES"] = Archer;
    Values["TSAN_OPTIONS"] =
        "ignore_noninstrumented_modules=1:atexit_sleep_ms=0:"
        "report_thread_leaks=0";
    if (fs::exists(Symbolizer))
      Values["TSAN_SYMBOLIZER_PATH"] = Symbolizer;
  }
  if (Kind == Build::Device) {
    Values["OMP_TARGET_OFFLOAD"] = "mandatory";
    // Reused device memory could still hold what a map fails to copy.
    Values["LIBOMPTARGET_MEMORY_MANAGER_THRESHOLD"] = "0";
    // Offloading does not link with -fsanitize=address. Preloaded, it still
    // checks the runtime's copies, and fills fresh memory.
    Values["LD_PRELOAD"] = addressSanitizer();
    Values["ASAN_OPTIONS"] = "detect_leaks=0:max_malloc_fill_size=10000000";
  }
  return Values;
}

ProcessResult Toolchain::run(Build Kind, const Program &Subject,
                             StringRef Folder,
                             const RunOptions &Options) const {
  ScratchFolder Work(Folder);
  // The relative name gives all versions the same argv[0].
  Command What = {{"../program"},
                  Work.path(),
                  Wanted.TimeLimit + Options.Grace,
                  environmentFor(Kind, Options),
                  Subject.NeedsUnlimitedStack};
  What.Environment["OMP_STACKSIZE"] =
      Subject.NeedsUnlimitedStack ? "512M" : "16M";
  append_range(What.Words,
               Options.Size == Input::Timing
                   ? Subject.TimingInput.value_or(Subject.SmallInput)
                   : Subject.SmallInput);
  return runProcess(What);
}

std::string Toolchain::probe(Build Kind) const {
  std::string Name = BuildNames[static_cast<size_t>(Kind)].str();
  if (Kind == Build::Sanitizer && !fs::exists(Archer))
    return Name + " needs " + Archer;
  const std::string &Compiler =
      sequentialFor(Kind) == Build::Sequential ? Clang : GCC;
  if (!fs::can_execute(Compiler))
    return "there is no compiler '" + Compiler +
           "'; install it, or name another";
  Program Probe;
  Probe.Source = joinPath(Wanted.DataFolder, "probe.c");
  ScratchFolder Work(Scratch);
  ProcessResult Result = build(Kind, Probe, Probe.Source, Work.path());
  if (!Result.succeeded())
    return Name + " cannot build a correct program: it " + Result.describe() +
           "\n" + excerptOf(Result.Err);
  Result = run(Kind, Probe, Work.path(), {.Grace = Wanted.BuildTimeLimit});
  if (!Result.succeeded())
    return Name + " cannot run a correct program: it " + Result.describe() +
           "\n" + excerptOf(Result.Err);
  return "";
}

const std::string &Toolchain::defectOf(Build Kind) {
  return Defects.get(Kind, [&] { return probe(Kind); });
}

} // namespace apb::eval
