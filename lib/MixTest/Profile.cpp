#include "Profile.h"
#include "apb/Support/Error.h"
#include "apb/Support/Files.h"
#include "apb/Support/Process.h"
#include "llvm/Support/CommandLine.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Program.h"
#include "llvm/Support/Regex.h"
#include "llvm/Support/StringSaver.h"
#include <map>

using namespace llvm;

namespace apb::mixtest {

static constexpr StringLiteral LayoutSource =
#include "Layout.c.inc"
    ;

static Error missingCompiler(StringRef Name) {
  // aarch64-linux-gnu-gcc-12 is in gcc-12-aarch64-linux-gnu.
  std::string Package =
      Regex("^(.*-linux-[a-z0-9]*)-(gcc|g\\+\\+)(.*)").sub("\\2\\3-\\1", Name);
  Package = Regex("^clang\\+\\+").sub("clang", Package);
  replace(Package, '_', '-');
  return createStringError(
      "cannot find the compiler '" + Name + "'; " +
      (Regex("^(clang|gcc|g\\+\\+)(-[-a-z0-9]*)?$").match(Package)
           ? "on Debian, install the package " + Package
           : "a profile is a compiler and its flags, as in 'clang-22 -O2'"));
}

Expected<std::string> Profile::run(ArrayRef<std::string> Arguments,
                                   const ScratchFolder &Scratch) const {
  Command Call = {Words, ".", /*TimeLimit=*/300, {{"TMPDIR", Scratch.path()}}};
  append_range(Call.Words, Arguments);
  ProcessResult Result = runProcess(Call);
  if (!Result.succeeded())
    return createStringError("the profile '" + Text + "' " + Result.describe() +
                             "; check its flags\n" +
                             StringRef(Result.Err).take_front(1500).rtrim());
  return std::move(Result.Out);
}

Expected<Object> Profile::compile(StringRef Source, StringRef Stem,
                                  const ScratchFolder &Scratch) const {
  std::string Input = Scratch / (Stem + ".c"), Output = Scratch / (Stem + ".o");
  if (Error Failure = writeFile(Input, Source))
    return Failure;
  sys::fs::remove(Output).clear();
  if (Error Failure = run({"-w", "-fno-lto", "-ffunction-sections", "-c", "-x",
                           "c", Input, "-o", Output},
                          Scratch)
                          .takeError())
    return Failure;
  Expected<Object> Result = readObject(Output);
  if (!Result)
    return createStringError(
        "cannot read the object of the profile '" + Text +
        "': " + toString(Result.takeError()) +
        "; name a C compiler for an ELF target, without -S "
        "or -E");
  return Result;
}

Expected<Profile> Profile::probe(StringRef Text, const ScratchFolder &Scratch) {
  BumpPtrAllocator Memory;
  StringSaver Saver(Memory);
  SmallVector<const char *> Split;
  cl::TokenizeGNUCommandLine(Text, Saver, Split);
  StringRef Name = Split.empty() ? "" : Split.front();
  ErrorOr<std::string> Path = sys::findProgramByName(Name.empty() ? "/" : Name);
  if (!Path || !sys::fs::can_execute(*Path))
    return missingCompiler(Name);
  Profile Result = {Text.str(), {Split.begin(), Split.end()}};
  Result.Words.front() = *Path;

  Expected<Object> Made = Result.compile(LayoutSource, "layout", Scratch);
  if (!Made)
    return Made.takeError();
  Result.Architecture = Made->Architecture;
  Result.In = Made->In;
  Result.NeedsTSO = Made->NeedsTSO;
  std::map<uint8_t, std::pair<std::string, Layout>> ByLine;
  for (const auto &[Symbol, Bytes] : Made->Constants)
    if (Symbol.starts_with("apb_layout_") && Bytes.size() > 4)
      ByLine[Bytes[0]] = {Bytes.c_str() + 4,
                          {static_cast<uint8_t>(Bytes[1]),
                           static_cast<uint8_t>(Bytes[2]), Bytes[3] != 0}};
  append_range(Result.Layouts, make_second_range(ByLine));
  if (Result.Layouts.empty())
    return createStringError("the object of the profile '" + Text +
                             "' lacks the source's symbols; check its flags");

  // No macro or attribute tells of LSE2, and GCC's inline code never needs it.
  if (Result.In == Language::AArch64 &&
      Made->Constants.contains("apb_is_clang")) {
    if (Error Failure = writeFile(Scratch / "empty.c", "void f(void) {}\n"))
      return Failure;
    Expected<std::string> IR = Result.run(
        {"-w", "-S", "-emit-llvm", "-x", "c", Scratch / "empty.c", "-o", "-"},
        Scratch);
    if (!IR)
      return IR.takeError();
    Result.HasAtomicPairs =
        Regex("\\+(lse2|v8\\.[4-9]a|v9[.0-9]*a)").match(*IR);
  }
  return Result;
}

const Layout *Profile::layoutOf(StringRef Type) const {
  for (const auto &[Name, Found] : Layouts)
    if (Name == Type)
      return &Found;
  return nullptr;
}

bool Profile::isLockFree(unsigned Bits) const {
  return (Bits < 128 || layoutOf("_Atomic(__int128)")) &&
         any_of(make_second_range(Layouts), [&](const Layout &Each) {
           return Each.Size * 8 == Bits && Each.IsLockFree;
         });
}

void compareLayouts(ArrayRef<Profile> Profiles, Report &Into) {
  for (const std::string &Type : make_first_range(Profiles.front().Layouts)) {
    LayoutDifference Row = {Type};
    for (const Profile &Each : Profiles)
      if (const Layout *Found = Each.layoutOf(Type))
        Row.Layouts.push_back(*Found);
    if (Row.Layouts.size() < Profiles.size())
      continue;
    ++Into.Types;
    if (!all_equal(Row.Layouts))
      Into.Layouts.push_back(std::move(Row));
  }
}

} // namespace apb::mixtest
