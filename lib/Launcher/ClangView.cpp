#include "View.h"
#include "clang/Frontend/CompilerInstance.h"
#include "clang/Frontend/FrontendAction.h"
#include "clang/Lex/Preprocessor.h"

using namespace clang;

namespace apb::launcher {

static bool isFromBuiltinMacro(const Token &Next, const Preprocessor &PP) {
  const SourceManager &Sources = PP.getSourceManager();
  SourceLocation At = Next.getLocation();
  if (!Next.isLiteral() || At.isFileID() ||
      !Sources.isWrittenInScratchSpace(Sources.getSpellingLoc(At)))
    return false;
  while (Sources.isMacroArgExpansion(At))
    At = Sources.getImmediateSpellingLoc(At);
  SmallString<32> Buffer;
  return llvm::is_contained(
      {"__FILE__", "__LINE__", "__TIME__"},
      PP.getSpelling(Sources.getSpellingLoc(
                         Sources.getImmediateExpansionRange(At).getBegin()),
                     Buffer));
}

static void add(const Token &Next, const Preprocessor &PP, View &Result) {
  const SourceManager &Sources = PP.getSourceManager();
  SourceLocation At = Sources.getExpansionLoc(Next.getLocation());
  const SrcMgr::SLocEntry &File = Sources.getSLocEntry(Sources.getFileID(At));
  if (Next.isAnnotation() ||
      SrcMgr::isSystem(File.getFile().getFileCharacteristic()))
    return;
  PresumedLoc Where = Sources.getPresumedLoc(At);
  Result.add(PP.getSpelling(Next), Where.getFilename(), Where.getLine(),
             isFromBuiltinMacro(Next, PP));
}

namespace {

/// `#pragma pack` changes layouts, so it counts as program text.
struct PackHandler : PragmaHandler {
  explicit PackHandler(View &Result) : PragmaHandler("pack"), Result(Result) {}

  void HandlePragma(Preprocessor &PP, PragmaIntroducer, Token &Next) override {
    for (; Next.isNot(tok::eod); PP.LexUnexpandedToken(Next))
      add(Next, PP, Result);
  }

  View &Result;
};

struct ViewAction : PreprocessorFrontendAction {
  void ExecuteAction() override {
    Preprocessor &PP = getCompilerInstance().getPreprocessor();
    PP.AddPragmaHandler(new PackHandler(Result));
    PP.EnterMainSourceFile();
    for (Token Next; PP.Lex(Next), Next.isNot(tok::eof);)
      add(Next, PP, Result);

    for (const auto &[Name, State] : PP.macros())
      if (const MacroInfo *Macro = PP.getMacroInfo(Name)) {
        std::string &Text = Result.Macros[Name->getName()];
        for (const Token &Next : Macro->tokens())
          Text += PP.getSpelling(Next);
      }

    const SourceManager &Sources = PP.getSourceManager();
    FileID Main = Sources.getMainFileID();
    unsigned Lines = Sources.getLineNumber(Main, Sources.getFileIDSize(Main));
    for (unsigned Line = 1; Line <= Lines; ++Line)
      Result.LineNumbers.push_back(Sources.getPresumedLineNumber(
          Sources.translateLineCol(Main, Line, 1)));
  }

  ClangView Result;
};

} // namespace

llvm::Expected<ClangView> viewOf(const SourceInput &Input) {
  ViewAction Action;
  if (llvm::Error Failure =
          runFrontend(Input, [](CompilerInvocation &) {}, Action))
    return Failure;
  return std::move(Action.Result);
}

} // namespace apb::launcher
