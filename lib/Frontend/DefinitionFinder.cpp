#include "DefinitionFinder.h"
#include "DeviceFunctions.h"
#include "apb/Frontend/LoopSyntax.h"

using namespace clang;

namespace apb {

using Why = Reason::Kind;

Definitions findDefinitions(const ASTContext &Context, const SourceMarks &Marks,
                            const FoundLoops &Found) {
  const SourceManager &Sources = Context.getSourceManager();
  Definitions Result;
  Result.WithDirectives.insert_range(Found.WithDirectives);
  auto Reserve = [&](SourceLocation At) {
    if (At.isValid() && Sources.isWrittenInMainFile(At))
      Result.Reserved.insert(Sources.getFileOffset(At));
  };
  llvm::for_each(Marks.AfterAnyPragma, Reserve);
  for (const SourceMarks::SkipComment &Comment : Marks.SkipComments)
    Reserve(Comment.Next);

  for (auto [Function, IsUnderDirective] : Found.Functions) {
    SourceLocation Begin = Sources.getExpansionLoc(Function->getBeginLoc());
    SourceLocation End = Sources.getExpansionLoc(Function->getEndLoc());
    if (!Sources.isWrittenInMainFile(Begin) ||
        Context.getLangOpts().IsHeaderFile || Function->isTemplated() ||
        Function->isTemplateInstantiation() || Function->isConstexpr())
      continue;
    Definition &Own = Result.All.emplace_back(Definition{Function});
    auto IsInside = [&](SourceLocation At) { return Begin <= At && At <= End; };
    auto Macro = llvm::find_if(Marks.PlaceMacros, [&](const auto &Use) {
      return IsInside(Use.first);
    });
    std::string Line =
        preprocessorLineIn(CharSourceRange::getTokenRange(Begin, End), Context);
    if (llvm::any_of(Marks.SkipComments, [&](const auto &Comment) {
          return Comment.Next == Begin || IsInside(Comment.At);
        }))
      Own.Obstacle = {Why::Skipped};
    else if (Result.WithDirectives.contains(Function))
      Own.Obstacle = {Why::HasDirective};
    else if (IsUnderDirective)
      Own.Obstacle = {Why::CalledUnderDirective,
                      Function->getQualifiedNameAsString()};
    else if (!Line.empty() || Macro != Marks.PlaceMacros.end())
      Own.Obstacle = {Why::Preprocessor,
                      Line.empty() ? Macro->second.str() : Line};
    else
      Own.Copyable = copyableText(*Function);
  }
  return Result;
}

} // namespace apb
