#include "Runtime.h"
#include "LineMarks.h"
#include "llvm/Object/Archive.h"
#include "llvm/Object/ObjectFile.h"
#include "llvm/Support/FileSystem.h"
#include "llvm/Support/Path.h"
#include "llvm/Support/Regex.h"

using namespace llvm;
using namespace llvm::object;

namespace apb::launcher {

static constexpr StringLiteral LoaderSource =
#include "Loader.s.inc"
    ;

static constexpr StringLiteral ForkHandlerSource =
#include "ForkHandler.c.inc"
    ;

/// Clang names a library of the host's for any target.
static bool suitsTarget(StringRef Library, StringRef Version) {
  auto File = expectedToOptional(ObjectFile::createObjectFile(Library));
  Triple Target(Version.split("Target: ").second.split('\n').first);
  return !File || File->getBinary()->getArch() == Target.getArch();
}

Expected<Runtime> Runtime::find(const CompilerCommand &Command) {
  Runtime Result;
  Result.IsStatic = Command.linksStatically();
  auto Ask = [&](const std::string &Library) {
    Words Line = Command.flags();
    append_values(Line, "-v",
                  "-print-file-name=" + Library +
                      (Result.IsStatic ? ".a" : ".so"));
    return Command.runQuietly(Line);
  };
  ProcessResult Answer = Ask("libomp");
  SmallVector<StringRef> Version;
  Result.IsClang = Regex("clang version ([0-9]+)").match(Answer.Err, &Version);
  std::string Package = Result.IsClang ? "libomp-" + Version[1].str() + "-dev"
                                       : "that compiler's libgcc-dev package";
  if (!Result.IsClang)
    Answer = Ask("libgomp");
  StringRef Named = StringRef(Answer.Out).rtrim('\n');
  SmallString<256> Real;
  if (!sys::path::is_absolute(Named) || sys::fs::real_path(Named, Real) ||
      (Result.IsClang && !suitsTarget(Real, Answer.Err)))
    return createStringError(
        Command.Name + (Result.IsStatic
                            ? " has no OpenMP runtime for a static link"
                            : " has no OpenMP runtime for this target; on "
                              "Debian, install " +
                                  Package));
  Result.Path = Real.str();
  return Result;
}

bool Runtime::isInSystem() const {
  return Path.starts_with("/usr/lib") || Path.starts_with("/lib");
}

Words Runtime::linkFlags() const {
  Words Flags = {"-Wl,--push-state,--as-needed,--no-whole-archive", "-Xlinker",
                 Path, "-Wl,--pop-state"};
  if (!IsStatic && !isInSystem())
    append_values(Flags, "-Xlinker", "-rpath", "-Xlinker",
                  sys::path::parent_path(Path).str());
  return Flags;
}

std::string Runtime::loader() const {
  std::string Library = !isInSystem() ? Path
                        : IsClang     ? sys::path::filename(Path).str()
                                      : "libgomp.so.1";
  return "\n\n__asm__(" +
         quoted(".pushsection .rodata\n.Lapb_library: .asciz " +
                quoted(Library) + "\n.popsection\n" + LoaderSource.str()) +
         ");\n";
}

std::string Runtime::forkHandler() const {
  return IsClang ? "" : "\n\n#line 1 \"<apb>\"\n" + ForkHandlerSource.str();
}

using SymbolVisitor = function_ref<void(StringRef Name, bool IsDefined)>;

static void visitGlobals(const Binary &File, SymbolVisitor Visit) {
  if (const auto *Object = dyn_cast<ObjectFile>(&File))
    for (const SymbolRef &Symbol : Object->symbols())
      if (uint32_t Flags = expectedToOptional(Symbol.getFlags()).value_or(0);
          Flags & SymbolRef::SF_Global)
        Visit(expectedToOptional(Symbol.getName()).value_or(""),
              !(Flags & SymbolRef::SF_Undefined));
  if (const auto *Library = dyn_cast<Archive>(&File)) {
    Error Damage = Error::success();
    for (const Archive::Child &Member : Library->children(Damage))
      if (auto Inner = expectedToOptional(Member.getAsBinary()))
        visitGlobals(**Inner, Visit);
    consumeError(std::move(Damage));
  }
}

/// A file that is no object or archive has none.
static void visitGlobals(StringRef Path, SymbolVisitor Visit) {
  if (auto File = expectedToOptional(createBinary(Path)))
    visitGlobals(*File->getBinary(), Visit);
}

Error checkLoader(StringRef Object) {
  std::string Needed;
  visitGlobals(Object, [&](StringRef Name, bool IsDefined) {
    if (!IsDefined && (Name.starts_with("GOMP_") || Name.starts_with("omp_") ||
                       Name.starts_with("__kmpc_")))
      Needed = Name;
  });
  if (Needed.empty())
    return Error::success();
  return createStringError("its loops need '" + Needed +
                           "' at link time; use apb_parallelize in CMake");
}

Error checkForStubs(ArrayRef<std::string> Inputs) {
  std::string Stub;
  bool HasLoops = false;
  for (const std::string &Input : Inputs)
    visitGlobals(Input, [&](StringRef Name, bool IsDefined) {
      HasLoops |= !IsDefined && Name == "GOMP_parallel";
      if (IsDefined &&
          (Name == "omp_get_thread_num" || Name == "omp_get_num_threads"))
        Stub = Input + " defines '" + Name.str() + "'";
    });
  if (Stub.empty() || !HasLoops)
    return Error::success();
  return createStringError(Stub +
                           ", which would break the parallel loops; "
                           "build all again with 'apb cc --runtime=load'");
}

} // namespace apb::launcher
