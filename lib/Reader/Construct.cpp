#include "Construct.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/StmtOpenACC.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace clang;
using apb::snapshot::Direction;

namespace apb::reader {
namespace {

class ConstructReader {
public:
  ConstructReader(const Stmt &Code, const Clauses &Enclosing,
                  const ASTContext &Context)
      : Context(Context), Spell(Context, Code.getBeginLoc().isMacroID()),
        Enclosing(Enclosing), InForce(Enclosing) {}

  Construct read(const OMPExecutableDirective &Code);
  Construct read(const OpenACCConstructStmt &Code);

private:
  void readClause(const OMPClause &Clause);
  void readClause(const OpenACCClause &Clause);
  Construct finish(bool IsOnLoop, bool OnlyMovesData);

  template <typename Range>
  void addItems(std::vector<std::string> &List, const Range &Items) {
    for (const Expr *Item : Items)
      List.push_back(Spell.item(*Item));
  }

  template <typename Range>
  void addReductions(const std::string &Operator, const Range &Items) {
    for (const Expr *Item : Items)
      InForce.Shares.Reductions.push_back(
          {snapshot::parseItem(Spell.item(*Item)), Operator});
  }

  template <typename Range>
  void addMaps(Direction Transfer, const Range &Items) {
    for (const Expr *Item : Items)
      addMap(Transfer, *Item);
  }

  void addMap(Direction Transfer, const Expr &Item);
  void setCollapse(const Expr &Count);

  const ASTContext &Context;
  Speller Spell;
  const Clauses &Enclosing;
  Clauses InForce;
  snapshot::Directive Annotation;
};

} // namespace

void ConstructReader::addMap(Direction Transfer, const Expr &Item) {
  snapshot::Map Map{.Transfer = Transfer};
  const Expr *Base = Item.IgnoreParenImpCasts();
  while (true) {
    snapshot::Section Bounds;
    if (const auto *Part = dyn_cast<ArraySectionExpr>(Base)) {
      Bounds = {Part->getLowerBound() ? Spell.text(*Part->getLowerBound())
                                      : "0",
                Part->getLength() ? Spell.text(*Part->getLength()) : ""};
      Base = Part->getBase()->IgnoreParenImpCasts();
    } else if (const auto *Element = dyn_cast<ArraySubscriptExpr>(Base)) {
      Bounds = {Spell.text(*Element->getRHS()), "1"};
      Base = Element->getLHS()->IgnoreParenImpCasts();
    } else {
      break;
    }
    Map.Target.Sections.insert(Map.Target.Sections.begin(), std::move(Bounds));
  }
  Map.Target.Base = Spell.item(*Base);
  // What a region has already put on the device is not copied again.
  if (llvm::none_of(Enclosing.Maps, [&](const snapshot::Map &Present) {
        return Present.Target.Base == Map.Target.Base &&
               Present.Target.Sections == Map.Target.Sections;
      }))
    InForce.Maps.push_back(std::move(Map));
}

void ConstructReader::setCollapse(const Expr &Count) {
  if (Count.isValueDependent())
    return;
  if (std::optional<llvm::APSInt> Value = Count.getIntegerConstantExpr(Context))
    Annotation.Collapse = Value->getLimitedValue(UINT_MAX);
}

Construct ConstructReader::finish(bool IsOnLoop, bool OnlyMovesData) {
  // The `if` of a data region decides about copies, not about parallelism.
  if (OnlyMovesData)
    InForce.Guards = Enclosing.Guards;
  Annotation.Offloads = InForce.Offloads;
  return {IsOnLoop ? std::optional(Annotation) : std::nullopt, InForce};
}

static Direction directionOf(OpenMPMapClauseKind Kind) {
  switch (Kind) {
  case OMPC_MAP_to:
    return Direction::To;
  case OMPC_MAP_from:
    return Direction::From;
  case OMPC_MAP_tofrom:
  case OMPC_MAP_unknown:
    return Direction::ToFrom;
  default:
    return Direction::Alloc;
  }
}

void ConstructReader::readClause(const OMPClause &Clause) {
  snapshot::Sharing &Shares = InForce.Shares;
  if (const auto *Private = dyn_cast<OMPPrivateClause>(&Clause)) {
    addItems(Shares.Private, Private->varlist());
  } else if (const auto *First = dyn_cast<OMPFirstprivateClause>(&Clause)) {
    addItems(Shares.FirstPrivate, First->varlist());
  } else if (const auto *Last = dyn_cast<OMPLastprivateClause>(&Clause)) {
    addItems(Shares.LastPrivate, Last->varlist());
  } else if (const auto *Linear = dyn_cast<OMPLinearClause>(&Clause)) {
    std::string Step = Linear->getStep() ? Spell.text(*Linear->getStep()) : "1";
    for (const Expr *Item : Linear->varlist())
      Shares.Linears.push_back({Spell.item(*Item), {Step}});
  } else if (const auto *Reduction = dyn_cast<OMPReductionClause>(&Clause)) {
    DeclarationName Name = Reduction->getNameInfo().getName();
    OverloadedOperatorKind Operator = Name.getCXXOverloadedOperator();
    addReductions(Operator == OO_None ? Name.getAsString()
                                      : getOperatorSpelling(Operator),
                  Reduction->varlist());
  } else if (const auto *Map = dyn_cast<OMPMapClause>(&Clause)) {
    addMaps(directionOf(Map->getMapType()), Map->varlist());
  } else if (const auto *If = dyn_cast<OMPIfClause>(&Clause)) {
    InForce.Guards.push_back(Spell.condition(*If->getCondition()));
  } else if (const auto *Collapse = dyn_cast<OMPCollapseClause>(&Clause)) {
    setCollapse(*Collapse->getNumForLoops());
  } else if (const auto *Schedule = dyn_cast<OMPScheduleClause>(&Clause)) {
    Annotation.Schedule = getOpenMPSimpleClauseTypeName(
        llvm::omp::OMPC_schedule, Schedule->getScheduleKind());
    if (const Expr *Chunk = Schedule->getChunkSize())
      Annotation.Schedule += ", " + Spell.text(*Chunk);
  }
}

Construct ConstructReader::read(const OMPExecutableDirective &Code) {
  OpenMPDirectiveKind Kind = Code.getDirectiveKind();
  Annotation.Lang = snapshot::Language::OpenMP;
  Annotation.Name =
      llvm::omp::getOpenMPDirectiveName(Kind, Context.getLangOpts().OpenMP);
  Annotation.Parallel = !isOpenMPLoopTransformationDirective(Kind);
  InForce.Offloads |= isOpenMPTargetExecutionDirective(Kind);
  for (const OMPClause *Clause : Code.clauses())
    if (!Clause->isImplicit())
      readClause(*Clause);
  return finish(isa<OMPLoopBasedDirective>(Code),
                isOpenMPTargetDataManagementDirective(Kind));
}

void ConstructReader::readClause(const OpenACCClause &Clause) {
  if (const auto *Private = dyn_cast<OpenACCPrivateClause>(&Clause))
    addItems(InForce.Shares.Private, Private->getVarList());
  else if (const auto *First = dyn_cast<OpenACCFirstPrivateClause>(&Clause))
    addItems(InForce.Shares.FirstPrivate, First->getVarList());
  else if (const auto *Reduction = dyn_cast<OpenACCReductionClause>(&Clause))
    addReductions(llvm::to_string(Reduction->getReductionOp()),
                  Reduction->getVarList());
  else if (const auto *Copy = dyn_cast<OpenACCCopyClause>(&Clause))
    addMaps(Direction::ToFrom, Copy->getVarList());
  else if (const auto *In = dyn_cast<OpenACCCopyInClause>(&Clause))
    addMaps(Direction::To, In->getVarList());
  else if (const auto *Out = dyn_cast<OpenACCCopyOutClause>(&Clause))
    addMaps(Direction::From, Out->getVarList());
  else if (const auto *Create = dyn_cast<OpenACCCreateClause>(&Clause))
    addMaps(Direction::Alloc, Create->getVarList());
  else if (const auto *If = dyn_cast<OpenACCIfClause>(&Clause))
    InForce.Guards.push_back(Spell.condition(*If->getConditionExpr()));
  else if (const auto *Collapse = dyn_cast<OpenACCCollapseClause>(&Clause))
    setCollapse(*Collapse->getLoopCount());
  else if (isa<OpenACCSeqClause>(Clause))
    Annotation.Parallel = false;
}

Construct ConstructReader::read(const OpenACCConstructStmt &Code) {
  OpenACCDirectiveKind Kind = Code.getDirectiveKind();
  const auto *Loop = dyn_cast<OpenACCLoopConstruct>(&Code);
  bool IsCombined = isOpenACCCombinedDirectiveKind(Kind);
  OpenACCDirectiveKind Compute =
      Loop ? Loop->getParentComputeConstructKind() : Kind;
  Annotation.Lang = snapshot::Language::OpenACC;
  Annotation.Name = llvm::to_string(Kind);
  Annotation.Parallel = Compute != OpenACCDirectiveKind::Serial &&
                        Compute != OpenACCDirectiveKind::SerialLoop;
  InForce.Offloads |= IsCombined || isOpenACCComputeDirectiveKind(Kind);
  for (const OpenACCClause *Clause : Code.clauses())
    readClause(*Clause);
  return finish(Loop || IsCombined, isOpenACCDataDirectiveKind(Kind));
}

bool isDirective(const Stmt &Code) {
  return isa<OMPExecutableDirective, OpenACCConstructStmt>(Code);
}

const Stmt *associatedStatement(const Stmt &Code) {
  if (const auto *OpenMP = dyn_cast<OMPExecutableDirective>(&Code))
    return OpenMP->hasAssociatedStmt() ? OpenMP->getRawStmt() : nullptr;
  if (!isa<OpenACCConstructStmt>(Code) || Code.children().empty())
    return nullptr;
  return *Code.child_begin();
}

Construct readConstruct(const Stmt &Code, const Clauses &Enclosing,
                        const ASTContext &Context) {
  ConstructReader Reader(Code, Enclosing, Context);
  if (const auto *OpenMP = dyn_cast<OMPExecutableDirective>(&Code))
    return Reader.read(*OpenMP);
  return Reader.read(cast<OpenACCConstructStmt>(Code));
}

} // namespace apb::reader
