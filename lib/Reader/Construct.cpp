#include "Construct.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/StmtOpenACC.h"
#include "clang/AST/StmtOpenMP.h"
#include "llvm/Support/ScopedPrinter.h"

using namespace clang;
using apb::snapshot::BlockKind;
using apb::snapshot::Direction;

namespace apb::reader {

bool Construct::has(StringRef Word) const {
  return llvm::is_contained(Words, Word);
}

bool Construct::hasAny(ArrayRef<StringRef> Choices) const {
  return llvm::any_of(Choices, [&](StringRef Word) { return has(Word); });
}

bool Construct::offloads() const {
  return isOpenMP() ? has("target") && !hasAny({"data", "update"})
                    : hasAny({"parallel", "kernels", "serial"});
}

std::optional<BlockKind> Construct::blockKind() const {
  if (has("atomic"))
    return BlockKind::Atomic;
  if (has("critical"))
    return BlockKind::Critical;
  if (has("ordered") && Waits.empty())
    return BlockKind::Ordered;
  return std::nullopt;
}

bool Construct::lists(StringRef Base, Role Kind) const {
  return llvm::any_of(Shares, [&](const SharingItem &Item) {
    return Item.Kind == Kind && Item.Base == Base;
  });
}

namespace {

class ConstructReader {
public:
  ConstructReader(const Stmt &Code, const ASTContext &Context)
      : Context(Context), Spell(Context, Code.getBeginLoc().isMacroID()),
        Result{.InMacro = Code.getBeginLoc().isMacroID()} {}

  Construct read(const OMPExecutableDirective &Code);
  Construct read(const OpenACCConstructStmt &Code);

private:
  void setName(std::string Name);
  void readSharing(const OMPClause &Clause);
  void readData(const OMPClause &Clause);
  void readOrder(const OMPClause &Clause);
  void readClause(const OpenACCClause &Clause);

  std::string baseOf(const Expr &Item) const {
    return snapshot::parseItem(Spell.item(Item)).Base;
  }

  template <typename Range>
  void addShares(const Range &Items, SharingItem Like) {
    for (const Expr *Item : Items) {
      Like.Code = Item;
      Like.Base = baseOf(*Item);
      Result.Shares.push_back(Like);
    }
  }

  template <typename Range> void addData(const Range &Items, DataItem Like) {
    for (const Expr *Item : Items) {
      Like.Code = Item;
      Like.Base = baseOf(*Item);
      Result.Data.push_back(Like);
    }
  }

  template <typename Clause> void addReductions(const Clause &From, bool Scan) {
    DeclarationName Name = From.getNameInfo().getName();
    OverloadedOperatorKind Operator = Name.getCXXOverloadedOperator();
    addShares(From.varlist(),
              {.Kind = Role::Reduction,
               .Operator = Operator == OO_None ? Name.getAsString()
                                               : getOperatorSpelling(Operator),
               .Combiner = combinerOf(*From.reduction_ops().begin()),
               .HasModifier = Scan});
  }

  std::string combinerOf(const Expr *Operation) const;

  template <typename Range> void addWaits(StringRef Kind, const Range &Items);

  /// \p Otherwise if \p Count is absent or not a constant.
  unsigned constant(const Expr *Count, unsigned Otherwise) const;

  const ASTContext &Context;
  Speller Spell;
  Construct Result;
};

} // namespace

unsigned ConstructReader::constant(const Expr *Count,
                                   unsigned Otherwise) const {
  if (!Count || Count->isValueDependent())
    return Otherwise;
  std::optional<llvm::APSInt> Value =
      asWritten(*Count).getIntegerConstantExpr(Context);
  return Value ? Value->getLimitedValue(UINT_MAX) : Otherwise;
}

/// Clang states a declared reduction as a call of the declaration.
std::string ConstructReader::combinerOf(const Expr *Operation) const {
  const auto *Call = dyn_cast_or_null<CallExpr>(Operation);
  const auto *Callee =
      Call ? dyn_cast<OpaqueValueExpr>(Call->getCallee()) : nullptr;
  const Expr *Named = Callee ? Callee->getSourceExpr() : nullptr;
  const auto *Declared = Named ? dyn_cast_or_null<OMPDeclareReductionDecl>(
                                     Named->getReferencedDeclOfCallee())
                               : nullptr;
  return Declared && Declared->getCombiner()
             ? Speller(Context, /*InMacro=*/true).text(*Declared->getCombiner())
             : "";
}

void ConstructReader::setName(std::string Name) {
  llvm::replace(Name, '_', ' ');
  for (StringRef Word : llvm::split(Name, ' '))
    Result.Words.push_back(Word.str());
}

template <typename Range>
void ConstructReader::addWaits(StringRef Kind, const Range &Items) {
  std::vector<std::string> Texts;
  for (const Expr *Item : Items) {
    Texts.push_back(Speller(Context, /*InMacro=*/true).text(*Item));
    std::erase(Texts.back(), ' ');
  }
  if (Kind == "source")
    Result.Waits.push_back(Kind.str());
  else if (Kind == "sink")
    Result.Waits.push_back("sink: " + llvm::join(Texts, ","));
  else
    for (auto [Text, Item] : llvm::zip(Texts, Items)) {
      Result.Depends.push_back({(Kind == "out" ? "inout" : Kind).str(), Item});
      Result.Waits.push_back(Result.Depends.back().Kind + ": " + Text);
    }
}

void ConstructReader::readSharing(const OMPClause &Clause) {
  if (const auto *Shared = dyn_cast<OMPSharedClause>(&Clause)) {
    addShares(Shared->varlist(), {Role::Shared});
  } else if (const auto *Private = dyn_cast<OMPPrivateClause>(&Clause)) {
    addShares(Private->varlist(), {Role::Private});
  } else if (const auto *First = dyn_cast<OMPFirstprivateClause>(&Clause)) {
    addShares(First->varlist(), {Role::FirstPrivate});
  } else if (const auto *Last = dyn_cast<OMPLastprivateClause>(&Clause)) {
    addShares(Last->varlist(),
              {.Kind = Role::LastPrivate,
               .HasModifier = Last->getKind() == OMPC_LASTPRIVATE_conditional});
  } else if (const auto *Linear = dyn_cast<OMPLinearClause>(&Clause)) {
    addShares(Linear->varlist(),
              {.Kind = Role::Linear, .Step = Linear->getStep()});
  } else if (const auto *Reduction = dyn_cast<OMPReductionClause>(&Clause)) {
    addReductions(*Reduction,
                  Reduction->getModifier() == OMPC_REDUCTION_inscan);
  } else if (const auto *Part = dyn_cast<OMPInReductionClause>(&Clause)) {
    addReductions(*Part, /*Scan=*/false);
  } else if (const auto *Copy = dyn_cast<OMPCopyinClause>(&Clause)) {
    addShares(Copy->varlist(), {Role::CopyIn});
  } else if (const auto *Default = dyn_cast<OMPDefaultClause>(&Clause)) {
    if (Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_private)
      Result.Default = Role::Private;
    else if (Default->getDefaultKind() == llvm::omp::OMP_DEFAULT_firstprivate)
      Result.Default = Role::FirstPrivate;
    else
      Result.Default = Role::Shared;
  }
}

static Direction directionOf(OpenMPMapClauseKind Kind) {
  bool Both = Kind == OMPC_MAP_tofrom || Kind == OMPC_MAP_unknown;
  return snapshot::directionOf(Both || Kind == OMPC_MAP_to,
                               Both || Kind == OMPC_MAP_from);
}

static std::optional<Direction>
directionOf(OpenMPDefaultmapClauseModifier Kind) {
  switch (Kind) {
  case OMPC_DEFAULTMAP_MODIFIER_alloc:
    return Direction::Alloc;
  case OMPC_DEFAULTMAP_MODIFIER_to:
  case OMPC_DEFAULTMAP_MODIFIER_firstprivate:
    return Direction::To;
  case OMPC_DEFAULTMAP_MODIFIER_from:
    return Direction::From;
  case OMPC_DEFAULTMAP_MODIFIER_tofrom:
    return Direction::ToFrom;
  default:
    return std::nullopt;
  }
}

void ConstructReader::readData(const OMPClause &Clause) {
  const DataItem Present{.Transfer = Direction::Alloc, .Present = true};
  if (const auto *Map = dyn_cast<OMPMapClause>(&Clause)) {
    ArrayRef<OpenMPMapModifierKind> Modifiers = Map->getMapTypeModifiers();
    addData(
        Map->varlist(),
        {.Transfer = directionOf(Map->getMapType()),
         .Always = llvm::is_contained(Modifiers, OMPC_MAP_MODIFIER_always),
         .Present = llvm::is_contained(Modifiers, OMPC_MAP_MODIFIER_present)});
  } else if (const auto *To = dyn_cast<OMPToClause>(&Clause)) {
    addData(To->varlist(), {.Transfer = Direction::To, .Always = true});
  } else if (const auto *From = dyn_cast<OMPFromClause>(&Clause)) {
    addData(From->varlist(), {.Transfer = Direction::From, .Always = true});
  } else if (const auto *Raw = dyn_cast<OMPIsDevicePtrClause>(&Clause)) {
    addData(Raw->varlist(), Present);
  } else if (const auto *Placed = dyn_cast<OMPHasDeviceAddrClause>(&Clause)) {
    addData(Placed->varlist(), Present);
  } else if (const auto *Default = dyn_cast<OMPDefaultmapClause>(&Clause)) {
    OpenMPDefaultmapClauseKind Kind = Default->getDefaultmapKind();
    bool All = Kind == OMPC_DEFAULTMAP_all || Kind == OMPC_DEFAULTMAP_unknown;
    if (All || Kind == OMPC_DEFAULTMAP_scalar)
      Result.ScalarMap = directionOf(Default->getDefaultmapModifier());
    if (All || Kind == OMPC_DEFAULTMAP_aggregate)
      Result.AggregateMap = directionOf(Default->getDefaultmapModifier());
  }
}

void ConstructReader::readOrder(const OMPClause &Clause) {
  if (const auto *If = dyn_cast<OMPIfClause>(&Clause)) {
    // These leave the threads of a combined construct as they are.
    OpenMPDirectiveKind For = If->getNameModifier();
    if (For != llvm::omp::OMPD_target &&
        (For != llvm::omp::OMPD_simd || Result.Words.size() == 1))
      Result.Conditions.push_back(If->getCondition());
    Result.IsUndeferred |= constant(If->getCondition(), 1) == 0;
  } else if (const auto *Last = dyn_cast<OMPFinalClause>(&Clause)) {
    Result.Final = Last->getCondition();
  } else if (const auto *Threads = dyn_cast<OMPNumThreadsClause>(&Clause)) {
    Result.IsSequential |= constant(Threads->getNumThreads(), 0) == 1 &&
                           !Result.hasAny({"simd", "teams"});
  } else if (const auto *Collapse = dyn_cast<OMPCollapseClause>(&Clause)) {
    Result.Collapse = constant(Collapse->getNumForLoops(), 1);
  } else if (const auto *Schedule = dyn_cast<OMPScheduleClause>(&Clause)) {
    Result.Schedule = getOpenMPSimpleClauseTypeName(
        llvm::omp::OMPC_schedule, Schedule->getScheduleKind());
    if (const Expr *Chunk = Schedule->getChunkSize())
      Result.Schedule += ", " + Spell.text(*Chunk);
  } else if (const auto *Limit = dyn_cast<OMPSafelenClause>(&Clause)) {
    Result.SafeLength = constant(Limit->getSafelen(), 0);
    Result.IsSequential |= Result.SafeLength == 1 && Result.Words.size() == 1;
  } else if (const auto *Ordered = dyn_cast<OMPOrderedClause>(&Clause)) {
    Result.Ordered = true;
    Result.OrderedDepth = constant(Ordered->getNumForLoops(), 0);
  } else if (isa<OMPNowaitClause, OMPNogroupClause>(Clause)) {
    Result.NoWait = true;
  } else if (const auto *Depend = dyn_cast<OMPDependClause>(&Clause)) {
    addWaits(getOpenMPSimpleClauseTypeName(llvm::omp::OMPC_depend,
                                           Depend->getDependencyKind()),
             Depend->varlist());
  } else if (const auto *Across = dyn_cast<OMPDoacrossClause>(&Clause)) {
    addWaits(
        StringRef(getOpenMPSimpleClauseTypeName(llvm::omp::OMPC_doacross,
                                                Across->getDependenceType()))
                .starts_with("sink")
            ? "sink"
            : "source",
        Across->varlist());
  } else if (isa<OMPInclusiveClause, OMPExclusiveClause>(Clause)) {
    Result.Label = isa<OMPInclusiveClause>(Clause) ? "inclusive" : "exclusive";
  }
  Result.OnlyStores |= isa<OMPWriteClause>(Clause);
}

Construct ConstructReader::read(const OMPExecutableDirective &Code) {
  OpenMPDirectiveKind Kind = Code.getDirectiveKind();
  setName(llvm::omp::getOpenMPDirectiveName(Kind, Context.getLangOpts().OpenMP)
              .str());
  Result.IsSequential = isOpenMPLoopTransformationDirective(Kind);
  Result.IsOnLoop = isa<OMPLoopBasedDirective>(Code);
  if (const auto *Critical = dyn_cast<OMPCriticalDirective>(&Code))
    Result.Label = Critical->getDirectiveName().getAsString();
  for (const OMPClause *Clause : Code.clauses()) {
    if (Clause->isImplicit())
      continue;
    readSharing(*Clause);
    readData(*Clause);
    readOrder(*Clause);
  }
  return std::move(Result);
}

void ConstructReader::readClause(const OpenACCClause &Clause) {
  using Kind = OpenACCClauseKind;
  const auto *List = dyn_cast<OpenACCClauseWithVarList>(&Clause);
  ArrayRef<Expr *> Items = List ? List->getVarList() : ArrayRef<Expr *>();
  Kind Which = Clause.getClauseKind();
  if (Which == Kind::Private)
    addShares(Items, {Role::Private});
  else if (Which == Kind::FirstPrivate)
    addShares(Items, {Role::FirstPrivate});
  else if (const auto *Reduction = dyn_cast<OpenACCReductionClause>(&Clause))
    addShares(Items,
              {.Kind = Role::Reduction,
               .Operator = llvm::to_string(Reduction->getReductionOp())});
  else if (isa<OpenACCCopyClause>(Clause))
    addData(Items, {Direction::ToFrom});
  else if (isa<OpenACCCopyInClause>(Clause))
    addData(Items, {Direction::To});
  else if (isa<OpenACCCopyOutClause>(Clause))
    addData(Items, {Direction::From});
  else if (isa<OpenACCCreateClause, OpenACCDeleteClause>(Clause))
    addData(Items, {Direction::Alloc});
  else if (isa<OpenACCPresentClause, OpenACCDevicePtrClause>(Clause))
    addData(Items, {.Transfer = Direction::Alloc, .Present = true});
  else if (Which == Kind::Device)
    addData(Items, {.Transfer = Direction::To, .Always = true});
  else if (Which == Kind::Host)
    addData(Items, {.Transfer = Direction::From, .Always = true});
  else if (const auto *Self = dyn_cast<OpenACCSelfClause>(&Clause);
           Self && Result.has("update"))
    addData(Self->getVarList(), {.Transfer = Direction::From, .Always = true});
  else if (const auto *If = dyn_cast<OpenACCIfClause>(&Clause))
    Result.Conditions.push_back(If->getConditionExpr());
  else if (const auto *Collapse = dyn_cast<OpenACCCollapseClause>(&Clause))
    Result.Collapse = constant(Collapse->getLoopCount(), 1);
  else if (const auto *Tile = dyn_cast<OpenACCTileClause>(&Clause))
    Result.Collapse = Tile->getSizeExprs().size();
  else if (const auto *Queue = dyn_cast<OpenACCAsyncClause>(&Clause))
    Result.Waits.push_back("async: " + (Queue->hasIntExpr()
                                            ? Spell.text(*Queue->getIntExpr())
                                            : std::string("default")));
  Result.IsSequential |= Which == Kind::Seq;
  Result.Independent |= Which == Kind::Independent;
  Result.Automatic |= Which == Kind::Auto;
  Result.NoWait |= Which == Kind::Async;
}

Construct ConstructReader::read(const OpenACCConstructStmt &Code) {
  Result.Lang = snapshot::Language::OpenACC;
  setName(llvm::to_string(Code.getDirectiveKind()));
  Result.IsOnLoop = Result.has("loop");
  Result.IsSequential = Result.has("serial");
  for (const OpenACCClause *Clause : Code.clauses())
    readClause(*Clause);
  if (const auto *Wait = dyn_cast<OpenACCWaitConstruct>(&Code))
    for (const Expr *Queue : Wait->getQueueIdExprs())
      Result.Waits.push_back("async: " + Spell.text(*Queue));
  return std::move(Result);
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

Construct readConstruct(const Stmt &Code, const ASTContext &Context) {
  ConstructReader Reader(Code, Context);
  if (const auto *OpenMP = dyn_cast<OMPExecutableDirective>(&Code))
    return Reader.read(*OpenMP);
  return Reader.read(cast<OpenACCConstructStmt>(Code));
}

} // namespace apb::reader
