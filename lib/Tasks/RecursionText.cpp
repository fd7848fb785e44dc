#include "RecursionText.h"
#include "apb/Frontend/LoopSyntax.h"
#include "apb/Frontend/Statements.h"
#include "clang/AST/TypeLoc.h"
#include "clang/Lex/Token.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace apb::tasks {

using Why = Reason::Kind;

static SourceLocation calleeName(const CallExpr &Call) {
  const auto *Name =
      dyn_cast<DeclRefExpr>(Call.getCallee()->IgnoreParenImpCasts());
  return Name ? Name->getLocation() : SourceLocation();
}

static bool isWrittenOut(SourceLocation At) {
  return At.isValid() && At.isFileID();
}

std::optional<Reason> textObstacle(Unit &Code, const Definition &Own) {
  const FunctionDecl &Function = *Own.Function;
  const std::vector<const CallExpr *> &Calls = Code.outline(Function).OwnCalls;
  for (const CallExpr *Call : Calls)
    if (!isWrittenOut(calleeName(*Call)) || !isWrittenOut(Call->getRParenLoc()))
      return Code.reasonAt(
          {Why::UnsupportedCode, "a recursive call in a macro"}, *Call);
  FunctionTypeLoc Header = Function.getFunctionTypeLoc();
  QualType Result = Function.getReturnType();
  bool IsPlain =
      Own.Copyable && Header && isWrittenOut(Header.getRParenLoc()) &&
      isa<CompoundStmt>(Function.getBody()) &&
      isWrittenOut(Function.getBody()->getBeginLoc()) &&
      !Function.param_empty() &&
      !Function.getDeclaredReturnType()->getContainedDeducedType() &&
      (Result->isVoidType() || Code.declare(Result, "x", Function)) &&
      llvm::all_of(Function.parameters(), [&](const ParmVarDecl *Next) {
        return Next->getIdentifier() &&
               !Next->getType()->isRValueReferenceType() &&
               (Next->getType()->isReferenceType() ||
                Next->getType().isTriviallyCopyableType(Code.Context));
      });
  if (!IsPlain)
    return Reason{Why::UnsupportedContext,
                  "a function that cannot be copied under another name"};
  // The cut-off goes before the first statement.
  const Stmt *First = cast<CompoundStmt>(Function.getBody())->body_front();
  if (isa<AttributedStmt>(First) ||
      Code.offsetOf(
          tokenAt(Function.getBody()->getBeginLoc().getLocWithOffset(1),
                  Code.Context)
              .getLocation()) != Code.offsetOf(First->getBeginLoc()))
    return Code.reasonAt({Why::UnsupportedCode, "a pragma at its start"},
                         *First);
  // Its own name is not declared in the copies, where a type might use it.
  if (Function.isFirstDecl() &&
      anyStatement(Function.getBody(), [&](const Stmt &S) {
        const auto *List = dyn_cast<DeclStmt>(&S);
        return List && llvm::any_of(List->decls(), [](const Decl *D) {
                 QualType Type = cast<VarDecl>(D)->getType();
                 return Type->getAs<TypeOfExprType>() ||
                        Type->getAs<DecltypeType>();
               });
      }))
    return Reason{Why::UnsupportedCode, "the type of an expression"};
  return std::nullopt;
}

namespace {
class Writer {
public:
  Writer(const Walker &Code, TextRange Whole, const RecursionShape &Shape)
      : Code(Code), Source(Code.Code), Function(Code.Function), Whole(Whole),
        Shape(Shape), Text(Source, Function), Lines(Text.layoutOf(Whole)),
        Serial(Source.name(Function.getName() + "_serial")),
        Tasks(Source.name(Function.getName() + "_tasks")),
        Depth(Source.name("depth")),
        Brace(Source.offsetOf(Function.getBody()->getBeginLoc())) {
    for (const ParmVarDecl *Next : Function.parameters())
      Arguments += (Arguments.empty() ? "" : ", ") + Next->getNameAsString();
    std::vector<std::string> Tests = Shape.Tests;
    if (Shape.Probe)
      Tests.push_back(Shape.Probe->Test);
    Guard = llvm::join(Tests, " && ");
  }

  void write(TaskPlan &Plan) {
    rename(Serial, "");
    Plan.Edits = Text.takeEdits(Whole);
    std::string Gap = Lines.Newline.str(), Added;
    if (Shape.Probe)
      Added += Gap + Lines.lines(Shape.Probe->Definition, 0);
    Added += Gap + Lines.nextLine() + withTasks();
    Added += Gap + Lines.nextLine() + Source.textOf({Whole.Begin, Brace + 1}) +
             Lines.lines(entry(), 1) + Lines.nextLine() + "}";
    Plan.Edits.push_back({Whole.End, 0, Added});
    Plan.Guard = Guard;
    Plan.Pragmas = Text.Pragmas;
    Plan.Obstacle = findMacroClash(
        Guard + " static int if while return omp parallel single " +
            llvm::join(Plan.Pragmas, " "),
        Source.Table.Macros);
  }

private:
  void insert(unsigned Offset, const std::string &New) {
    Text.replace({Offset, Offset}, New);
  }

  /// Makes the function and its calls those of \p Name.
  void rename(const std::string &Name, const std::string &LastArgument) {
    auto Rename = [&](SourceLocation At) {
      Text.replace(textRange(At, Source.Context).value_or(TextRange()), Name);
    };
    if (Function.getStorageClass() != SC_Static)
      insert(Whole.Begin, "static ");
    Rename(Function.getLocation());
    for (const CallExpr *Call : Code.Code.outline(Function).OwnCalls) {
      Rename(calleeName(*Call));
      if (!LastArgument.empty())
        insert(Source.offsetOf(Call->getRParenLoc()), ", " + LastArgument);
    }
  }

  apb::Code returnFromSerial(const std::string &Tab) const {
    std::string Call = Serial + "(" + Arguments + ");";
    return {Tab + (Function.getReturnType()->isVoidType() ? "" : "return ") +
            Call};
  }

  std::string withTasks() {
    rename(Tasks, Depth + " - 1");
    insert(Source.offsetOf(Function.getFunctionTypeLoc().getRParenLoc()),
           ", int " + Depth);
    writeGroups(Code, Shape.Groups, Text);
    // A tree is probed once: the length of a path says little about a small
    // one.
    std::string Test =
        Shape.Tests.empty()
            ? Depth + " == 0"
            : "!(" + Depth + " > 0 && " + llvm::join(Shape.Tests, " && ") + ")";
    bool IsVoid = Function.getReturnType()->isVoidType();
    apb::Code Start = {"if (" + Test + (IsVoid ? ") {" : ")")};
    llvm::append_range(Start, returnFromSerial("\t"));
    if (IsVoid)
      Start.insert(Start.end(), {"\treturn;", "}"});
    unsigned First = Source.offsetOf(
        cast<CompoundStmt>(Function.getBody())->body_front()->getBeginLoc());
    if (unsigned End = Source.Text.take_front(Whole.End - 1).rtrim().size();
        !Source.mixesDeclarations())
      Text.enclose({First, End});
    Text.before({First, First}, Start);
    return Text.take(Whole);
  }

  apb::Code entry() const {
    std::string Result = Source.name("result"), Tab = Guard.empty() ? "" : "\t";
    std::optional<std::string> Declaration =
        Source.declare(Function.getReturnType(), Result, Function);
    apb::Code Body;
    if (!Guard.empty())
      Body.push_back("if (" + Guard + ") {");
    if (Declaration)
      Body.push_back(Tab + *Declaration + ";");
    Body.insert(Body.end(),
                {Tab + "#pragma omp parallel", Tab + "#pragma omp single",
                 Tab + (Declaration ? Result + " = " : "") + Tasks + "(" +
                     Arguments + ", " + std::to_string(Shape.Levels) + ");"});
    if (Declaration || !Guard.empty())
      Body.push_back(Tab +
                     (Declaration ? "return " + Result + ";" : "return;"));
    if (!Guard.empty()) {
      Body.push_back("}");
      llvm::append_range(Body, returnFromSerial(""));
    }
    return Body;
  }

  const Walker &Code;
  const Unit &Source;
  const FunctionDecl &Function;
  TextRange Whole;
  const RecursionShape &Shape;
  Rewrite Text;
  Layout Lines;
  std::string Serial, Tasks, Depth, Arguments, Guard;
  unsigned Brace;
};
} // namespace

void writeRecursion(const Walker &Code, TextRange Text,
                    const RecursionShape &Shape, TaskPlan &Plan) {
  Writer(Code, Text, Shape).write(Plan);
}

} // namespace apb::tasks
