#include "CCCommand.h"
#include "AnalysisOptions.h"
#include "apb/Launcher/Launcher.h"
#include "llvm/Support/Process.h"
#include "llvm/Support/StringSaver.h"

using namespace llvm;

namespace apb {

using launcher::RuntimeMode;

static Expected<ExitStatus> runCC(const CompilerFlags &Line);

Verb CCCommand("cc", "Compile with Clang or GCC, and parallelize on the way",
               runCC);

/// Only for the usage line: splitOffCompiler takes these words.
static cl::list<std::string> Compiler(cl::Positional,
                                      cl::desc("COMPILER ARGS..."),
                                      cl::sub(CCCommand), cl::cat(Category));
static cl::opt<bool>
    Restructure("restructure", cl::desc("Reorder and tile nests (the default)"),
                cl::init(true), cl::sub(CCCommand), cl::cat(Category));
static cl::opt<bool> NoRestructure("no-restructure",
                                   cl::desc("Do not reorder or tile nests"),
                                   cl::sub(CCCommand), cl::cat(Category));
static cl::opt<RuntimeMode> Runtime(
    "runtime", cl::desc("How a program gets the OpenMP runtime"),
    cl::values(clEnumValN(RuntimeMode::Auto, "auto",
                          "'load' under CMake, else 'link' (the default)"),
               clEnumValN(RuntimeMode::Link, "link",
                          "The link adds it, as one through 'apb cc' does"),
               clEnumValN(RuntimeMode::Load, "load",
                          "Objects load it, and so suit any link")),
    cl::sub(CCCommand), cl::cat(Category));
static cl::opt<bool> Verbose("verbose",
                             cl::desc("Say what became of each source"),
                             cl::sub(CCCommand), cl::cat(Category));

CompilerFlags splitOffCompiler(std::vector<std::string> &Words) {
  auto Next = Words.begin() + 2;
  while (Next != Words.end() && Next->starts_with('-') && *Next != "--") {
    const cl::Option *Own =
        CCCommand.OptionsMap.lookup(StringRef(*Next++).ltrim('-'));
    if (Own && Own->getValueExpectedFlag() == cl::ValueRequired &&
        Next != Words.end())
      ++Next;
  }
  std::vector<std::string> Rest(Next + (Next != Words.end() && *Next == "--"),
                                Words.end());
  Words.erase(Next, Words.end());

  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Preset;
  cl::TokenizeGNUCommandLine(
      sys::Process::GetEnv("APB_CC_OPTIONS").value_or(""), Saver, Preset);
  Words.insert(Words.begin() + 2, Preset.begin(), Preset.end());
  return Rest;
}

static Expected<ExitStatus> runCC(const CompilerFlags &Line) {
  if (!Compiler.empty())
    return createStringError("APB_CC_OPTIONS has '" + Compiler.front() +
                             "', which is no option; see 'apb cc --help'");
  if (!Line || Line->empty() || Line->front().empty())
    return createStringError(
        "name a compiler, as in 'apb cc clang-22 -O2 -c foo.c'");
  launcher::Settings Chosen{.Runtime = Runtime, .Verbose = Verbose};
  if (Error Failure = chosenOptions().moveInto(Chosen.Wanted))
    return Failure;
  Chosen.Wanted.Restructure =
      Restructure && NoRestructure.getPosition() <= Restructure.getPosition();
  Expected<int> Status = launcher::launch(*Line, Chosen);
  if (!Status)
    return Status.takeError();
  return static_cast<ExitStatus>(*Status);
}

} // namespace apb
