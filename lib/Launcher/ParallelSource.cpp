#include "ParallelSource.h"
#include "LineMarks.h"
#include "Runtime.h"
#include "StandIn.h"
#include "View.h"
#include "apb/Driver/Explanation.h"
#include "clang/Basic/Stack.h"
#include "clang/Frontend/CompilerInvocation.h"
#include "llvm/Support/CrashRecoveryContext.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/Regex.h"

using namespace llvm;

namespace apb::launcher {

using Argument = CompilerCommand::Argument;

StringRef featureOf(Target For) {
  return For == Target::SIMD  ? "openmp-simd"
         : For == Target::ACC ? "openacc"
                              : "openmp";
}

static Error cannotParse(Error Cause) {
  return createStringError("APB cannot parse it (" +
                           firstError(toString(std::move(Cause))) + ")");
}

/// A fault in APB must not stop the user's build.
static Expected<Annotation> annotateSafely(const SourceInput &Input,
                                           const Options &Wanted) {
  std::optional<Expected<Annotation>> Result;
  CrashRecoveryContext::Enable();
  CrashRecoveryContext().RunSafelyOnThread(
      [&] { Result.emplace(annotate(Input, Wanted)); },
      clang::DesiredStackSize);
  CrashRecoveryContext::Disable();
  if (!Result)
    return createStringError("APB crashed; please report that, with this file");
  if (!*Result)
    return cannotParse(Result->takeError());
  return std::move(*Result);
}

static bool isOn(const CompilerCommand &Command, Target For) {
  return Command.enables(featureOf(For)) ||
         (For == Target::SIMD && Command.enables("openmp"));
}

/// The flag for APB's directives would wake the program's own. And GCC's loops
/// would call a function that only stands in for the runtime's.
static Error checkSleepingCode(const CompilerView &Seen,
                               const CompilerCommand &Command, Target For) {
  if (isOn(Command, For))
    return Error::success();
  std::string Family = For == Target::ACC ? "acc" : "omp";
  bool Found = any_of(Seen.Pragmas.keys(), [&](StringRef Pragma) {
    return Pragma.starts_with(Family + " ") &&
           !(Command.enables("openmp-simd") && Pragma == "omp simd");
  });
  for (auto [Token, Next] : zip(Seen.Tokens, drop_begin(Seen.Tokens)))
    Found |= Token.Text.starts_with(Family + "_get_") ||
             Token.Text == Family + "_set_num_threads" ||
             (StringRef(Token.Text).trim('_') == Family &&
              Next.Text.starts_with(':'));
  if (!Found)
    return Error::success();
  return createStringError(
      formatv("it has {0} code that is turned off; add -f{1} to run that too",
              For == Target::ACC ? "OpenACC" : "OpenMP", featureOf(For)));
}

/// Whether the compiler fuses a multiplication with any addition that its
/// optimizer finds. Then the bits depend on the order of statements.
static bool contractsFreely(const CompilerView &Seen,
                            const CompilerCommand &Command) {
  if (Seen.Macros.contains("__FAST_MATH__"))
    return false;
  StringRef Mode = Command.last({"-ffp-contract="}).split('=').second;
  if (Seen.isClang())
    return Mode.starts_with("fast");
  return Seen.Macros.contains("__FP_FAST_FMA") && Mode != "off";
}

/// GCC's pragmas and attributes can change what the source means. Clang ignores
/// those.
static Error checkDialect(const CompilerView &Seen) {
  Regex Changes("scalar_storage_order|optimize.*(wrapv|no-strict-aliasing|"
                "no-strict-overflow|pack-struct|short-enums|rounding-math)");
  Words Texts(Seen.Pragmas.keys().begin(), Seen.Pragmas.keys().end());
  for (auto At = Seen.Tokens.begin(); At != Seen.Tokens.end(); ++At)
    if (is_contained({"optimize", "scalar_storage_order"},
                     StringRef(At->Text).trim('_'))) {
      std::string &Text = Texts.emplace_back();
      for (auto Next = At; Next != Seen.Tokens.end() && Next->Text != ")";
           ++Next)
        Text += Next->Text;
    }
  for (const std::string &Text : Texts)
    if (SmallVector<StringRef> Found; Changes.match(Text, &Found))
      return createStringError("APB does not follow '" +
                               (Found[1].empty() ? Found[0] : Found[1]) +
                               "' in a pragma or an attribute");
  return Error::success();
}

/// GCC and Clang give a bit-field different types. Any name before a colon may
/// be one.
static Error checkSelections(const CompilerView &Seen) {
  const auto &Tokens = Seen.Tokens;
  StringSet<> Fields;
  for (size_t At = 1; At < Tokens.size(); ++At)
    if (Tokens[At].Text == ":")
      Fields.insert(Tokens[At - 1].Text);
  for (size_t Start = 0; Start < Tokens.size(); ++Start) {
    if (Tokens[Start].Text != "_Generic")
      continue;
    int Depth = 0;
    for (size_t At = Start + 2;
         At < Tokens.size() && (Depth > 0 || Tokens[At].Text != ","); ++At) {
      Depth += is_contained({"(", "[", "{"}, StringRef(Tokens[At].Text))   ? 1
               : is_contained({")", "]", "}"}, StringRef(Tokens[At].Text)) ? -1
                                                                           : 0;
      if (is_contained({".", "->"}, StringRef(Tokens[At - 1].Text)) &&
          Fields.contains(Tokens[At].Text))
        return createStringError(
            "GCC and Clang may differ on '_Generic' of the member '" +
            Tokens[At].Text + "'");
    }
  }
  return Error::success();
}

static Error checkCompiler(const CompilerView &Seen, const ClangView &Parsed,
                           const CompilerCommand &Command, Target For) {
  if (!Seen.Macros.contains("__GNUC__"))
    return createStringError(Command.Name + " is neither Clang nor GCC");
  if (For == Target::ACC && Seen.isClang())
    return createStringError("Clang does not compile OpenACC; use GCC");
  if (Seen.Macros.lookup("__FLT_EVAL_METHOD__") == "2" ||
      (Seen.Macros.contains("__i386__") &&
       !Seen.Macros.contains("__SSE2_MATH__")))
    return createStringError("x87 arithmetic rounds as registers allow; add "
                             "-msse2 -mfpmath=sse");
  if (std::optional<std::string> Where = findDifference(Parsed, Seen))
    return createStringError(Command.Name + " and APB's Clang differ on " +
                             *Where);
  if (!Seen.isClang())
    for (auto *Check : {checkDialect, checkSelections})
      if (Error Failure = Check(Seen))
        return Failure;
  return checkSleepingCode(Seen, Command, For);
}

/// GCC looks beside the source for every file's includes, not just the
/// source's. That must not find another header.
static Error checkCopy(const CompilerView &Seen, const ClangView &Parsed,
                       const CompilerCommand &Command, const Argument &Source,
                       const SourceInput &Input) {
  const clang::LangOptions &Language = Input.Invocation->getLangOpts();
  ScratchFolder Scratch;
  Expected<Words> Line = standIn(
      Command, Source,
      markLines(Input.Path, Input.Text, {}, Parsed.LineNumbers, Language),
      /*IsClang=*/false, Scratch);
  if (!Line)
    return Line.takeError();
  Expected<CompilerView> Moved = viewOf(Command, *Line, Language);
  if (!Moved)
    return Moved.takeError();
  if (std::optional<std::string> Where = findEffectOfMoving(Seen, *Moved))
    return createStringError("a copy in another folder would differ on " +
                             *Where);
  return Error::success();
}

static Words directiveFlags(const CompilerView &Seen,
                            const CompilerCommand &Command, Target For) {
  if (isOn(Command, For))
    return {};
  Words Flags = {("-f" + featureOf(For)).str()};
  for (StringRef Macro : {"_OPENMP", "_OPENACC", "_REENTRANT"})
    if (!Seen.Macros.contains(Macro))
      Flags.push_back(("-U" + Macro).str());
  return Flags;
}

static bool wantsLoader(const CompilerCommand &Command,
                        const Settings &Chosen) {
  if (Chosen.Wanted.For != Target::CPU || Command.enables("openmp"))
    return false;
  return Chosen.Runtime == RuntimeMode::Load ||
         (Chosen.Runtime == RuntimeMode::Auto &&
          Regex("(^|/)CMakeFiles/[^/]+\\.dir/").match(Command.Output));
}

static Error provideRuntime(ParallelSource &Result, const CompilerView &Seen,
                            const CompilerCommand &Command,
                            const Settings &Chosen) {
  if (Chosen.Wanted.For == Target::SIMD || isOn(Command, Chosen.Wanted.For))
    return Error::success();
  Expected<Runtime> Library = Runtime::find(Command);
  if (!Library)
    return Library.takeError();
  if (Chosen.Wanted.For == Target::CPU)
    Result.Text += Library->forkHandler();
  if (!wantsLoader(Command, Chosen))
    return Error::success();
  if (!Seen.Macros.contains("__x86_64__") ||
      !Seen.Macros.contains("__LP64__") || Command.linksStatically())
    return createStringError(
        "only a dynamic x86-64 program can load OpenMP by itself; use "
        "apb_parallelize in CMake, or --runtime=link");
  Result.HasLoader = true;
  Result.Text += Library->loader();
  // Link-time optimization would part the loops from the loader.
  Result.Flags.emplace_back("-fno-lto");
  return Error::success();
}

Expected<ParallelSource> parallelize(const CompilerCommand &Command,
                                     const Argument &Source,
                                     const Settings &Chosen) {
  Expected<SourceInput> Input =
      loadSource(Source.Text.front(), Command.forClang(Source), "");
  if (!Input)
    return cannotParse(Input.takeError());
  Options Wanted = Chosen.Wanted;
  Annotation File;
  if (Error Failure = annotateSafely(*Input, Wanted).moveInto(File))
    return Failure;
  if (File.Edits.empty())
    return ParallelSource{.Summary = summarize(File),
                          .Remarks = remarksOf(File)};

  const clang::LangOptions &Language = Input->Invocation->getLangOpts();
  Words Line = Command.flags();
  append_values(Line, "-x", Source.Language, Source.Text.front());
  ClangView Parsed;
  CompilerView Seen;
  if (Error Failure = viewOf(*Input).moveInto(Parsed))
    return cannotParse(std::move(Failure));
  if (Error Failure = viewOf(Command, Line, Language).moveInto(Seen))
    return Failure;
  if (Error Failure = checkCompiler(Seen, Parsed, Command, Wanted.For))
    return Failure;
  if (!Seen.isClang())
    if (Error Failure = checkCopy(Seen, Parsed, Command, Source, *Input))
      return Failure;

  std::string Note;
  if (contractsFreely(Seen, Command) &&
      any_of(File.Loops, [](const LoopVerdict &Loop) {
        return Loop.Plan.isRestructured();
      })) {
    Wanted.Restructure = false;
    Note = "; restructuring needs -ffp-contract=off";
    if (Error Failure = annotateSafely(*Input, Wanted).moveInto(File))
      return Failure;
  }
  ParallelSource Result{.Flags = directiveFlags(Seen, Command, Wanted.For),
                        .IsForClang = Seen.isClang(),
                        .Summary = summarize(File) + Note,
                        .Remarks = remarksOf(File)};
  if (File.Edits.empty())
    return Result;
  Result.Text = markLines(Input->Path, Input->Text, File.Edits,
                          Parsed.LineNumbers, Language);
  if (Error Failure = provideRuntime(Result, Seen, Command, Chosen))
    return Failure;
  return Result;
}

} // namespace apb::launcher
