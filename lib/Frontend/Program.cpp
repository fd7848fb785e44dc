#include "apb/Frontend/Program.h"
#include "apb/Frontend/LoopReader.h"
#include "apb/Support/Files.h"
#include "llvm/Demangle/Demangle.h"

using namespace llvm;

namespace apb {

Program::Program(ArrayRef<std::string> Paths, Loader Load, bool DefineOpenMP)
    : Load(std::move(Load)), DefineOpenMP(DefineOpenMP) {
  for (const std::string &Path : Paths)
    Files.emplace_back().Path = Path;
}

/// The word that a definition of \p Symbol has in it.
static std::string identifierOf(StringRef Symbol) {
  ItaniumPartialDemangler Parser;
  std::string Mangled = Symbol.str();
  if (Parser.partialDemangle(Mangled.c_str()))
    return Mangled;
  std::unique_ptr<char, decltype(&std::free)> Name(
      Parser.getFunctionBaseName(nullptr, nullptr), std::free);
  StringRef Base = Name ? Name.get() : "";
  return Base.starts_with("operator") ? "operator" : Base.ltrim('~').str();
}

const ExportedFile *Program::findDefinition(StringRef Symbol) {
  std::string Word = identifierOf(Symbol);
  const ExportedFile *Found = nullptr;
  for (File &Next : Files) {
    std::call_once(Next.ReadOnce, [&] {
      Next.Text = expectedToOptional(readFile(Next.Path)).value_or("");
    });
    if (!StringRef(Next.Text).contains(Word))
      continue;
    std::call_once(Next.CompileOnce, [&] {
      for (const SourceInput &Input :
           expectedToOptional(Load(Next.Path))
               .value_or(std::vector<SourceInput>())) {
        std::optional<ExportedFile> One =
            expectedToOptional(exportFunctions(Input, DefineOpenMP));
        if (!One)
          return Next.Compiled.clear();
        Next.Compiled.push_back(std::move(*One));
      }
    });
    // A file that cannot be read may have another definition.
    if (Next.Compiled.empty())
      return nullptr;
    for (const ExportedFile &Version : Next.Compiled) {
      if (!Version.Functions.contains(Symbol))
        continue;
      if (Found && Found->Bitcode != Version.Bitcode)
        return nullptr;
      Found = Found ? Found : &Version;
    }
  }
  return Found;
}

} // namespace apb
