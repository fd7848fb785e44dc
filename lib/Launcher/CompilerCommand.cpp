#include "CompilerCommand.h"
#include "apb/Support/Files.h"
#include "apb/Support/Scratch.h"
#include "clang/Driver/ToolChain.h"
#include "clang/Driver/Types.h"
#include "clang/Options/Options.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Option/ArgList.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include <cmath>

using namespace llvm;
using namespace clang::options;
namespace types = clang::driver::types;

namespace apb::launcher {

using Role = CompilerCommand::Argument::Role;

static bool startsWithAny(StringRef Text, ArrayRef<StringRef> Prefixes) {
  return any_of(Prefixes, [&](StringRef P) { return Text.starts_with(P); });
}

static types::ID typeOf(StringRef Path, const std::string &Language) {
  return Language == "none"
             ? types::lookupTypeForExtension(
                   sys::path::extension(Path).substr(1))
             : types::lookupTypeForTypeSpecifier(Language.c_str());
}

static Role roleOf(const opt::Arg &Flag, StringRef Spelling) {
  const opt::Option &Is = Flag.getOption();
  if (Is.matches(OPT_o) || Is.matches(OPT_c) || Is.matches(OPT_S) ||
      Is.matches(OPT_x))
    return Role::Control;
  if (Is.matches(OPT_M_Group) || Is.matches(OPT__serialize_diags) ||
      Is.matches(OPT_P) || Spelling.starts_with("-Wp,-M"))
    return Role::SideOutput;
  if (Is.hasFlag(LinkerInput))
    return Role::OtherInput;
  if (Is.matches(OPT_UNKNOWN) || Is.hasFlag(Unsupported) ||
      Is.matches(OPT_W_Group) || Is.matches(OPT_g_Group) ||
      Is.matches(OPT_g_flags_Group) || Is.matches(OPT_v) ||
      startsWithAny(Spelling,
                    {"--offload", "-Wa,", "-fdiagnostics", "-flto", "-foffload",
                     "-fopenacc", "-fopenmp", "-fplugin", "-fprofile",
                     "-fsanitize", "-fuse-ld", "-mtune"}))
    return Role::ForeignFlag;
  return Role::Flag;
}

/// What `-Wl,` and `-Xlinker` hand to the linker, without leading dashes.
static std::vector<StringRef> linkerFlags(const Words &Argument) {
  SmallVector<StringRef> Given;
  if (StringRef List = Argument.front(); List.consume_front("-Wl,"))
    List.split(Given, ',');
  else if (List == "-Xlinker")
    Given.push_back(Argument.back());
  std::vector<StringRef> Flags;
  for (StringRef Word : Given)
    if (Word.starts_with('-'))
      Flags.push_back(Word.ltrim('-'));
  return Flags;
}

/// Whether it has the linker make another object, which takes no runtime.
static bool asksForPartialLink(const CompilerCommand::Argument &Flag) {
  return any_of(linkerFlags(Flag.Text), [](StringRef Name) {
    return is_contained({"Ur", "i", "r", "relocatable"}, Name);
  });
}

static opt::InputArgList parseFlags(ArrayRef<const char *> Line,
                                    unsigned &Missing) {
  unsigned MissingAt = 0;
  return clang::getDriverOptTable().ParseArgs(Line, MissingAt, Missing,
                                              opt::Visibility(ClangOption));
}

/// Gives flags their usual spelling. GCC reads `--name` as `-fname` if it has
/// no other meaning.
static void respell(MutableArrayRef<const char *> Line, StringSaver Strings) {
  unsigned Missing = 0;
  for (const opt::Arg *Flag : parseFlags(Line, Missing)) {
    const char *&Word = Line[Flag->getIndex()];
    StringRef Name = Word;
    if (!Name.consume_front("--"))
      continue;
    if (Name == "static" || Name == "static-pie") {
      ++Word;
    } else if (Flag->getOption().matches(OPT_UNKNOWN)) {
      const char *Usual = Strings.save("-f" + Name).data();
      if (!parseFlags(Usual, Missing).hasArg(OPT_UNKNOWN) && Missing == 0)
        Word = Usual;
    }
  }
}

static bool stopsEarly(const opt::InputArgList &Parsed) {
  return Parsed.hasArg(OPT_E, OPT_M, OPT_MM, OPT_fsyntax_only, OPT_help,
                       OPT__HASH_HASH_HASH, OPT__version, OPT__analyze,
                       OPT_emit_ast, OPT__precompile, OPT_r) ||
         any_of(Parsed, [](const opt::Arg *Flag) {
           return startsWithAny(Flag->getSpelling().ltrim('-'),
                                {"print-", "dumpm", "dumps", "dumpv"});
         });
}

static Expected<Words> findProgram(ArrayRef<std::string> All) {
  ErrorOr<std::string> Path = sys::findProgramByName(All.front());
  if (!Path || !sys::fs::can_execute(*Path)) {
    // Debian names these packages after their programs.
    std::string Package = Regex("^clang\\+\\+").sub("clang", All.front());
    Package = Regex("^(.*-linux-[a-z]*)-(gcc|g\\+\\+)(.*)")
                  .sub("\\2\\3-\\1", Package);
    return createStringError(
        "cannot find the compiler '" + All.front() + "'; " +
        (Regex("^(clang|gcc|g\\+\\+)(-[-a-z0-9_]*)?$").match(Package)
             ? "on Debian, install the package " + Package
             : "name one first, as in 'apb cc clang-22 -c foo.c'"));
  }
  if (All.size() > 1 && !All[1].starts_with('-') &&
      is_contained({"ccache", "distcc", "icecc", "sccache"},
                   sys::path::filename(*Path)))
    return Words{*Path, All[1]};
  return Words{*Path};
}

Expected<CompilerCommand> CompilerCommand::parse(ArrayRef<std::string> All) {
  CompilerCommand Result;
  if (Error Failure = findProgram(All).moveInto(Result.Program))
    return Failure;
  Result.Name = All[Result.Program.size() - 1];
  Result.Given = All.drop_front(Result.Program.size());

  BumpPtrAllocator Strings;
  SmallVector<const char *> Line;
  for (const std::string &Word : Result.Given)
    Line.push_back(Word.c_str());
  // What is wrong with a command is for the compiler to say.
  if (errorToBool(cl::ExpansionContext(Strings, cl::TokenizeGNUCommandLine)
                      .expandResponseFiles(Line)))
    return Result;
  respell(Line, Strings);
  unsigned Missing = 0;
  opt::InputArgList Parsed = parseFlags(Line, Missing);
  if (Missing > 0 || stopsEarly(Parsed) || Parsed.hasArg(OPT__DASH_DASH))
    return Result;

  std::string Language = "none";
  bool HasInput = false;
  SmallVector<const opt::Arg *> InOrder(Parsed.begin(), Parsed.end());
  for (auto [Number, Next] : enumerate(InOrder)) {
    size_t End = Number + 1 < InOrder.size() ? InOrder[Number + 1]->getIndex()
                                             : Line.size();
    Argument &Added = Result.Arguments.emplace_back();
    Added.Text.assign(Line.begin() + Next->getIndex(), Line.begin() + End);
    if (Next->getOption().matches(OPT_x))
      Language = Next->getValue();
    Added.Language = Language;
    if (!Next->getOption().matches(OPT_INPUT)) {
      Added.Is = roleOf(*Next, Added.Text.front());
      HasInput |= Added.isInput() && Parsed.hasArg(OPT_o);
      continue;
    }
    types::ID Type = typeOf(Added.Text.front(), Language);
    Added.Is = Type == types::TY_C || Type == types::TY_CXX ? Role::Source
                                                            : Role::OtherInput;
    HasInput |= Type == types::TY_INVALID || !types::onlyPrecompileType(Type);
  }
  Result.Output = Parsed.getLastArgValue(OPT_o);
  if (HasInput && none_of(Result.Arguments, asksForPartialLink))
    Result.Does = Parsed.hasArg(OPT_S)   ? Action::Compiles
                  : Parsed.hasArg(OPT_c) ? Action::Assembles
                                         : Action::Links;
  return Result;
}

std::vector<const CompilerCommand::Argument *>
CompilerCommand::sources() const {
  std::vector<const Argument *> Found;
  for (const Argument &Next : Arguments)
    if (Next.Is == Role::Source)
      Found.push_back(&Next);
  return Found;
}

StringRef CompilerCommand::last(ArrayRef<StringRef> Prefixes) const {
  for (const Argument &Next : reverse(Arguments))
    if (startsWithAny(Next.Text.front(), Prefixes))
      return Next.Text.front();
  return "";
}

bool CompilerCommand::has(StringRef Flag) const {
  return any_of(Arguments, [&](const Argument &Next) {
    return Next.Text.front() == Flag;
  });
}

bool CompilerCommand::enables(StringRef Feature) const {
  for (const Argument &Next : reverse(Arguments)) {
    StringRef Flag = StringRef(Next.Text.front()).split('=').first;
    if (Flag == ("-f" + Feature).str() || Flag == ("-fno-" + Feature).str())
      return !Flag.starts_with("-fno-");
  }
  return false;
}

bool CompilerCommand::linksStatically() const {
  SmallVector<bool> States = {false};
  for (const Argument &Next : Arguments)
    for (StringRef Flag : linkerFlags(Next.Text))
      if (is_contained({"Bstatic", "dn", "non_shared", "static"}, Flag))
        States.back() = true;
      else if (is_contained({"Bdynamic", "call_shared", "dy"}, Flag))
        States.back() = false;
      else if (Flag == "push-state")
        States.push_back(States.back());
      else if (Flag == "pop-state" && States.size() > 1)
        States.pop_back();
  return States.back() || has("-static") || has("-static-pie");
}

std::string CompilerCommand::outputOf(const Argument &Source) const {
  if (!Output.empty())
    return Output;
  if (Does == Action::Links)
    return "a.out";
  bool IsText = Does == Action::Compiles;
  return sys::path::stem(Source.Text.front()).str() +
         (has("-emit-llvm") ? (IsText ? ".ll" : ".bc")
                            : (IsText ? ".s" : ".o"));
}

bool CompilerCommand::isProbe() const {
  Regex Probe("(^|/)(conftest(\\.[a-z]+)?$|meson-private/|CMakeFiles/"
              "(CMakeTmp|CMakeScratch|[0-9.]+/CompilerId))");
  SmallString<256> Folder;
  std::ignore = sys::fs::current_path(Folder);
  return Probe.match(Folder) || Probe.match(Output) ||
         any_of(sources(), [&](const Argument *Source) {
           return Probe.match(Source->Text.front());
         });
}

/// CMake names a precompiled header's source too. That fits any flags, while
/// the header fits only those that it was made with.
static void dropPrecompiledHeader(Words &Flags) {
  auto At = find(Flags, "-include-pch");
  if (At != Flags.begin() && Flags.end() - At > 4 && At[-1] == "-Xclang" &&
      At[4] == "-include")
    Flags.erase(At - 1, At + 3);
}

Words CompilerCommand::flags() const {
  Words Flags;
  for (const Argument &Next : Arguments)
    if (Next.Is == Role::Flag || Next.Is == Role::ForeignFlag)
      append_range(Flags, Next.Text);
  dropPrecompiledHeader(Flags);
  return Flags;
}

Words CompilerCommand::forClang(const Argument &Source) const {
  clang::driver::ParsedClangName Parts =
      clang::driver::ToolChain::getTargetAndModeFromProgramName(Name);
  Words Line = {"clang"};
  if (Parts.DriverMode)
    Line.emplace_back(Parts.DriverMode);
  if (Triple(Parts.TargetPrefix).getArch() != Triple::UnknownArch)
    Line.push_back("--target=" + Parts.TargetPrefix);
  for (const Argument &Next : Arguments)
    if (Next.Is == Role::Flag)
      append_range(Line, Next.Text);
  dropPrecompiledHeader(Line);
  // The source must not see OpenMP unless the user's own command has it. The
  // version is the one that the analysis takes.
  Line.emplace_back("-U_OPENMP");
  if (enables("openmp"))
    Line.emplace_back("-D_OPENMP=201511");
  // Some of Clang's errors are only warnings in GCC.
  append_values(Line, "-Wno-everything", "-x", Source.Language,
                Source.Text.front());
  return Line;
}

ProcessResult CompilerCommand::runQuietly(ArrayRef<std::string> Line) const {
  ScratchFolder Scratch;
  Command What{.Words = Program,
               .Folder = ".",
               .TimeLimit = INFINITY,
               .Environment = {{"TMPDIR", Scratch.path()}, {"LC_ALL", "C"}}};
  if (sys::commandLineFitsWithinSystemLimits(Program.front(),
                                             to_vector_of<StringRef>(Line))) {
    append_range(What.Words, Line);
    return runProcess(What);
  }
  std::string Text;
  raw_string_ostream Out(Text);
  for (const std::string &Word : Line) {
    sys::printArg(Out, Word, /*Quote=*/true);
    Out << '\n';
  }
  if (Error Failure = writeFile(Scratch / "arguments", Text))
    return {.Err = "error: " + toString(std::move(Failure))};
  What.Words.push_back("@" + Scratch / "arguments");
  return runProcess(What);
}

std::string firstError(StringRef Diagnostics) {
  for (StringRef Line : split(Diagnostics, '\n'))
    if (size_t At = Line.find_insensitive("error: "); At != StringRef::npos) {
      // Without that word, no tool takes APB's warning for an error.
      StringRef Place = Line.take_front(At);
      Place.consume_back("fatal ");
      return (Place + Line.substr(At).split(' ').second).str();
    }
  return Diagnostics.split('\n').first.str();
}

Error failureOf(const ProcessResult &Run, const Twine &What) {
  if (Run.succeeded())
    return Error::success();
  return createStringError(
      What + " (" + (Run.Err.empty() ? Run.describe() : firstError(Run.Err)) +
      ")");
}

} // namespace apb::launcher
