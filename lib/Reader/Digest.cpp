#include "Digest.h"
#include "Binding.h"
#include "Construct.h"
#include "clang/AST/ExprCXX.h"
#include "clang/AST/StmtCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/Support/Endian.h"
#include "llvm/Support/FormatVariadic.h"
#include "llvm/Support/xxhash.h"
#include <mutex>

using namespace clang;

namespace apb::reader {

bool isLoop(const Stmt &Code) {
  return isa<ForStmt, WhileStmt, DoStmt, CXXForRangeStmt>(Code);
}

bool isAddedName(StringRef Name) {
  return Name.consume_front("apb") && Name.ltrim("0123456789").starts_with("_");
}

bool isAddedLoop(const Stmt &Code) {
  std::string Index = indexOf(Code);
  return isAddedName(Index) && !StringRef(Index).ends_with("_i");
}

/// Whether \p Code is a step of a guard that needs statements.
static bool isAddedStep(const Stmt &Code) {
  const Stmt *First = &Code;
  if (const auto *Choice = dyn_cast<IfStmt>(&Code);
      Choice && !Choice->getElse())
    First = Choice->getCond();
  while (isa_and_nonnull<BinaryOperator, ImplicitCastExpr>(First))
    First = *First->child_begin();
  const auto *Name = dyn_cast_or_null<DeclRefExpr>(First);
  return Name && Name->getDecl()->getIdentifier() &&
         isAddedName(Name->getDecl()->getName()) &&
         Name->getDecl()->getName().ends_with("_parallel");
}

Digests::Digests(const SourceManager &Sources) : Sources(Sources) {
  // Clang fills its table of class names at the first use, without a lock.
  static std::once_flag Filled;
  std::call_once(Filled, [] {
    std::ignore = NullStmt(SourceLocation()).getStmtClassName();
  });
}

Digests::Digest Digests::join(StringRef Tag, ArrayRef<Digest> Parts) {
  Digest Result;
  for (auto Hash : {&Digest::Statements, &Digest::Whole, &Digest::Shape}) {
    SmallString<64> Bytes(Tag);
    for (const Digest &Part : Parts) {
      Bytes.resize(Bytes.size() + sizeof(uint64_t));
      llvm::support::endian::write64le(Bytes.end() - sizeof(uint64_t),
                                       Part.*Hash);
      Result.HasDirective |= Part.HasDirective;
    }
    Result.*Hash = llvm::xxh3_64bits(Bytes.str());
  }
  return Result;
}

Digests::Digest Digests::ofName(StringRef Name) {
  Digest Result = join(Name, {});
  Result.Shape = 1;
  return Result;
}

Digests::Digest Digests::ofExpression(const Expr &Code) {
  const Expr *Bare =
      asWritten(Code).IgnoreUnlessSpelledInSource()->IgnoreParenCasts();
  if (Bare != &Code)
    return ofExpression(*Bare);
  if (std::string Name = variableName(Code); !Name.empty())
    return ofName(Name);
  // `__LINE__` and `__FILE__` differ between copies of one loop.
  if (isa<IntegerLiteral, StringLiteral>(Code) &&
      Sources.isWrittenInScratchSpace(
          Sources.getSpellingLoc(Code.getBeginLoc())))
    return join("", {});
  if (const auto *Text = dyn_cast<StringLiteral>(&Code))
    return join(Text->getBytes(), {});
  if (const auto *Character = dyn_cast<CharacterLiteral>(&Code))
    return join(std::to_string(Character->getValue()), {});
  if (const auto *Truth = dyn_cast<CXXBoolLiteralExpr>(&Code))
    return join(Truth->getValue() ? "1" : "0", {});
  if (const auto *Number = dyn_cast<IntegerLiteral>(&Code))
    return join(llvm::toString(Number->getValue(), 10, false), {});
  if (const auto *Number = dyn_cast<FloatingLiteral>(&Code))
    return join(
        llvm::formatv("{0:e6}", Number->getValueAsApproximateDouble()).str(),
        {});

  // `i++`, `i += 1` and `i = i + 1` are one.
  if (const auto *Step = dyn_cast<UnaryOperator>(&Code);
      Step && Step->isIncrementDecrementOp()) {
    Digest Target = of(Step->getSubExpr());
    return join("=", {Target, join(Step->isIncrementOp() ? "+" : "-",
                                   {Target, join("1", {})})});
  }
  if (const auto *Update = dyn_cast<CompoundAssignOperator>(&Code)) {
    Digest Target = of(Update->getLHS());
    return join("=", {Target, join(Update->getOpcodeStr().drop_back(),
                                   {Target, of(Update->getRHS())})});
  }

  // Class numbers may change between versions of Clang, but names do not.
  std::string Tag = Code.getStmtClassName();
  if (const auto *Binary = dyn_cast<BinaryOperator>(&Code))
    Tag = Binary->getOpcodeStr();
  else if (const auto *Unary = dyn_cast<UnaryOperator>(&Code))
    Tag = UnaryOperator::getOpcodeStr(Unary->getOpcode());
  else if (const auto *Reference = dyn_cast<DeclRefExpr>(&Code))
    Tag = Reference->getNameInfo().getAsString();
  else if (const auto *Member = dyn_cast<MemberExpr>(&Code))
    Tag = Member->getMemberNameInfo().getAsString();
  SmallVector<Digest, 4> Parts;
  for (const Stmt *Child : Code.children())
    Parts.push_back(of(Child));
  return join(Tag, Parts);
}

static bool mentions(const Stmt *Code, const Decl &Variable) {
  if (!Code)
    return false;
  if (isDirective(*Code))
    return mentions(associatedStatement(*Code), Variable);
  if (const auto *Reference = dyn_cast<DeclRefExpr>(Code))
    return Reference->getDecl() == &Variable;
  return llvm::any_of(Code->children(), [&](const Stmt *Child) {
    return mentions(Child, Variable);
  });
}

Digests::Digest Digests::ofBlock(const Stmt &Block) {
  SmallVector<Digest> Parts;
  auto Declare = [&](const DeclStmt &List) {
    for (const Decl *Each : List.decls()) {
      const auto *Variable = dyn_cast<VarDecl>(Each);
      // A constant may be there only for a directive's clauses.
      if (Variable && Variable->hasInit() &&
          !isAddedName(Variable->getName()) &&
          (&List == &Block || !Variable->getType().isConstQualified() ||
           mentions(&Block, *Variable)))
        Parts.push_back(
            join("=", {ofName(Variable->getName()), of(Variable->getInit())}));
    }
  };
  if (const auto *List = dyn_cast<DeclStmt>(&Block))
    Declare(*List);
  else
    for (const Stmt *Child : Block.children()) {
      if (const auto *Inner = dyn_cast<DeclStmt>(Child))
        Declare(*Inner);
      else if (!isAddedStep(*Child))
        Parts.push_back(of(Child));
    }
  bool HasDirective =
      llvm::any_of(Parts, [](const Digest &Part) { return Part.HasDirective; });
  llvm::erase_if(Parts, [](const Digest &Part) { return Part.Whole == 0; });
  Digest Result;
  if (!Parts.empty())
    Result = Parts.size() == 1 ? Parts.front() : join("{", Parts);
  Result.HasDirective = HasDirective;
  return Result;
}

/// Whether \p Code is a loop, perhaps with directives and declarations.
static bool isOneLoop(const Stmt *Code) {
  if (const auto *Block = dyn_cast_or_null<CompoundStmt>(Code))
    return !Block->body_empty() && isOneLoop(Block->body_back()) &&
           llvm::all_of(llvm::drop_end(Block->body()), llvm::IsaPred<DeclStmt>);
  return Code && (isLoop(*Code) || isOneLoop(associatedStatement(*Code)));
}

Digests::Digest Digests::ofStatement(const Stmt &Code) {
  if (isa<NullStmt, CompoundStmt, DeclStmt>(Code))
    return ofBlock(Code);
  if (isDirective(Code)) {
    Digest Inner = of(associatedStatement(Code));
    Inner.HasDirective = true;
    return Inner;
  }
  if (const auto *Hinted = dyn_cast<AttributedStmt>(&Code))
    return of(Hinted->getSubStmt());
  if (const auto *Choice = dyn_cast<IfStmt>(&Code)) {
    if (const Stmt *Annotated = annotatedVersion(*Choice)) {
      Digest Result =
          of(Annotated == Choice->getThen() ? Choice->getElse() : Annotated);
      Result.HasDirective = true;
      return Result;
    }
    // A tool may add a test that skips a loop without iterations.
    if (!Choice->getElse() && isOneLoop(Choice->getThen()))
      return of(Choice->getThen());
  }
  auto WithHeader = [&](const Stmt *Body, ArrayRef<Digest> Header) {
    Digest Result = of(Body);
    Result.Whole = join("for", {join("", Header), Result}).Whole;
    return Result;
  };
  if (const auto *For = dyn_cast<ForStmt>(&Code))
    return WithHeader(For->getBody(), {of(For->getInit()), of(For->getCond()),
                                       of(For->getInc())});
  if (const auto *For = dyn_cast<CXXForRangeStmt>(&Code))
    return WithHeader(For->getBody(), {of(For->getRangeInit())});
  SmallVector<Digest, 4> Parts;
  for (const Stmt *Child : Code.children())
    Parts.push_back(of(Child));
  return join(Code.getStmtClassName(), Parts);
}

Digests::Digest Digests::of(const Stmt *Code) {
  if (!Code)
    return {};
  if (const auto *Value = dyn_cast<Expr>(Code))
    return ofExpression(*Value);
  if (auto Found = Known.find(Code); Found != Known.end())
    return Found->second;
  Digest Result = ofStatement(*Code);
  Known[Code] = Result;
  return Result;
}

std::string Digests::ofLoop(const Stmt &Loop) {
  return llvm::utohexstr(of(&originalOf(Loop)).Statements, /*LowerCase=*/true,
                         16);
}

std::string Digests::shapeOf(const Stmt &Loop) {
  return llvm::utohexstr(of(&originalOf(Loop)).Shape, /*LowerCase=*/true, 16);
}

bool Digests::haveSameHeader(const Stmt &Left, const Stmt &Right) {
  // The body is the fifth child.
  return isa<ForStmt>(Left) && isa<ForStmt>(Right) &&
         std::equal(Left.child_begin(), std::next(Left.child_begin(), 4),
                    Right.child_begin(),
                    [&](const Stmt *One, const Stmt *Other) {
                      return of(One).Whole == of(Other).Whole;
                    });
}

bool Digests::areSame(const Stmt &Left, const Stmt &Right) {
  return of(&Left).Whole == of(&Right).Whole;
}

bool Digests::isMarkedOriginal(const IfStmt &Choice) const {
  auto [File, Offset] = Sources.getDecomposedLoc(Choice.getElseLoc());
  return Choice.getElseLoc().isFileID() &&
         (isLoop(*Choice.getElse()) || isa<CompoundStmt>(Choice.getElse())) &&
         Sources.getBufferData(File).substr(Offset).starts_with(
             "else /* apb: skip */");
}

void Digests::collectLoops(const Stmt *Code, std::vector<const Stmt *> &Loops) {
  if (!Code || isa<Expr>(Code) || isAddedLoop(*Code))
    return;
  const auto *Choice = dyn_cast<IfStmt>(Code);
  if (const Stmt *Annotated = Choice ? annotatedVersion(*Choice) : nullptr)
    return collectLoops(Annotated, Loops);
  if (isDirective(*Code))
    return collectLoops(associatedStatement(*Code), Loops);
  if (isLoop(*Code))
    Loops.push_back(Code);
  for (const Stmt *Child : Code->children())
    collectLoops(Child, Loops);
}

const Stmt *Digests::annotatedVersion(const IfStmt &Choice) {
  if (!Choice.getElse() || !Choice.getCond() || Choice.getInit() ||
      Choice.getConditionVariable())
    return nullptr;
  Digest Then = of(Choice.getThen());
  Digest Else = of(Choice.getElse());
  if (Then.Whole != Else.Whole && Then.HasDirective && !Else.HasDirective &&
      isMarkedOriginal(Choice)) {
    std::vector<const Stmt *> Copies;
    std::vector<const Stmt *> Written;
    collectLoops(Choice.getThen(), Copies);
    collectLoops(Choice.getElse(), Written);
    if (Copies.size() != Written.size())
      return nullptr;
    for (auto [Copy, Original] : llvm::zip(Copies, Written))
      Originals[Copy] = Original;
    return Choice.getThen();
  }
  if (Then.Whole == 0 || Then.Whole != Else.Whole ||
      Then.HasDirective == Else.HasDirective)
    return nullptr;
  return Then.HasDirective ? Choice.getThen() : Choice.getElse();
}

} // namespace apb::reader
