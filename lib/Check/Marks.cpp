#include "Marks.h"
#include "Syntax.h"
#include "clang/AST/ASTConsumer.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/Attr.h"
#include "clang/AST/DeclOpenMP.h"
#include "clang/AST/DynamicRecursiveASTVisitor.h"
#include "clang/AST/ExprCXX.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/MapVector.h"

using namespace clang;

namespace apb::check {

/// A use of \p Wanted that means whatever copy \p S itself works on; or null.
static DeclRefExpr *findUse(Stmt *S, const VarDecl &Wanted) {
  if (!S || isa<UnaryExprOrTypeTraitExpr>(S))
    return nullptr;
  if (auto *Name = dyn_cast<DeclRefExpr>(S))
    return rootOf(Name) == &Wanted && Name->isNonOdrUse() == NOUR_None
               ? Name
               : nullptr;
  const auto *Lambda = dyn_cast<LambdaExpr>(S);
  for (Stmt *Part : S->children())
    if (DeclRefExpr *Found = Lambda && Part == Lambda->getBody()
                                 ? nullptr
                                 : findUse(Part, Wanted))
      return Found;
  return nullptr;
}

/// Clang stands a reference in for a member that a clause names.
static bool isUsers(const VarDecl &V) {
  return !V.isImplicit() ||
         (isa<OMPCapturedExprDecl>(V) && V.getType()->isReferenceType());
}

template <typename Clause>
static std::vector<const VarDecl *> listedIn(const OMPExecutableDirective &D) {
  std::vector<const VarDecl *> Found;
  for (const Clause *Next : D.getClausesOfKind<Clause>())
    for (const Expr *Item : Next->varlist())
      if (const VarDecl *Named = rootOf(Item); Named && isUsers(*Named))
        Found.push_back(Named);
  return Found;
}

/// Whether a task only assigns its copy of \p V, and has that copy by default
/// or makes a call whose result it could hold.
static bool isMistakenCopy(const OMPExecutableDirective &D, const VarDecl &V) {
  auto Names = [&](const OMPFirstprivateClause *Clause) {
    return Clause->isImplicit() &&
           any_of(Clause->varlist(),
                  [&](const Expr *Item) { return rootOf(Item) == &V; });
  };
  if (!isa<OMPTaskDirective>(D) || !onlyAssigns(D.getAssociatedStmt(), V))
    return false;
  bool Calls = false;
  walk(D.getAssociatedStmt(), [&](const Stmt &S) {
    const auto *Call = dyn_cast<CallExpr>(&S);
    Calls |= Call && !Call->getType()->isVoidType();
  });
  return Calls || any_of(D.getClausesOfKind<OMPFirstprivateClause>(), Names);
}

/// Where the body of the first loop of \p D, or of its first section, or else
/// its block, is stored. Null if a transformation makes its loops.
static Stmt **bodyOf(OMPExecutableDirective &D) {
  CapturedStmt *Region = D.getInnermostCapturedStmt();
  if (isa<OMPSectionsDirective, OMPParallelSectionsDirective>(D)) {
    auto *Sections = cast<CompoundStmt>(Region->getCapturedStmt());
    return Sections->body_empty() ? nullptr : Sections->body_begin();
  }
  // A region keeps its statement right after its captures.
  if (!isa<OMPLoopDirective>(D))
    return &*Region->children().end();
  Stmt *Loop = Region->getCapturedStmt()->IgnoreContainers();
  if (!isa<ForStmt, CXXForRangeStmt>(Loop))
    return nullptr;
  Stmt **Last = nullptr;
  for (Stmt *&Part : Loop->children())
    Last = &Part;
  return Last;
}

namespace {
class Marker : public ASTConsumer, DynamicRecursiveASTVisitor {
public:
  explicit Marker(Model &Known) : Known(Known) {
    ShouldVisitImplicitCode = true;
  }

  void Initialize(ASTContext &Given) override { Context = &Given; }

  bool HandleTopLevelDecl(DeclGroupRef Group) override {
    for (Decl *Next : Group)
      if (!Context->getDiagnostics().hasErrorOccurred())
        TraverseDecl(Next);
    return true;
  }

  void HandleCXXStaticMemberVarInstantiation(VarDecl *Member) override {
    HandleTopLevelDecl(DeclGroupRef(Member));
  }

private:
  bool TraverseDecl(Decl *D) override {
    if (!D || D->isTemplated())
      return true;
    if (Context->getSourceManager().isInSystemHeader(D->getLocation()))
      return true;
    if (isa<FunctionDecl, VarDecl>(D))
      Known.Files.insert(placeOf(D->getLocation(), *Context).File);
    return DynamicRecursiveASTVisitor::TraverseDecl(D);
  }

  bool VisitVarDecl(VarDecl *V) override {
    if (!V->isImplicit() && V->getIdentifier() && Annotated.insert(V).second)
      annotate(*V, VariableNote, numberOf(*V));
    return true;
  }

  bool VisitMemberExpr(MemberExpr *E) override {
    if (const IdentifierInfo *Name = E->getMemberDecl()->getIdentifier())
      Known.Members.insert(Name->getName());
    return true;
  }

  bool VisitOMPRequiresDecl(OMPRequiresDecl *D) override {
    if (any_of(D->clauselists(), llvm::IsaPred<OMPUnifiedSharedMemoryClause>))
      Known.Mode |= SharesMemory;
    return true;
  }

  void HandleTranslationUnit(ASTContext &) override {
    // The directive may follow the declaration.
    for (auto [V, Number] : Numbers)
      if (auto How =
              V->hasGlobalStorage()
                  ? OMPDeclareTargetDeclAttr::isDeclareTargetDeclaration(V)
                  : std::nullopt)
        Known.Variables[Number].IsDeclareTarget |=
            *How != OMPDeclareTargetDeclAttr::MT_Link;
  }

  bool VisitOMPExecutableDirective(OMPExecutableDirective *D) override {
    if (Marked.insert(D).second)
      mark(*D);
    return true;
  }

  void annotate(VarDecl &V, StringRef Kind, uint32_t Number) const {
    V.addAttr(AnnotateAttr::CreateImplicit(
        *Context, (Kind + Twine(Number)).str(), nullptr, 0));
  }

  uint32_t numberOf(const VarDecl &V) {
    uint32_t &Number = Numbers[V.getCanonicalDecl()];
    uint32_t &Shared = V.hasExternalFormalLinkage()
                           ? Known.Externals[V.getQualifiedNameAsString()]
                           : Number;
    if (Shared == 0) {
      Shared = Known.Variables.size();
      Known.Variables.push_back(
          {V.getNameAsString(), placeOf(V.getLocation(), *Context),
           V.isStaticLocal()      ? Variable::Storage::StaticLocal
           : V.hasGlobalStorage() ? Variable::Storage::Global
                                  : Variable::Storage::Automatic,
           V.getType().getNonReferenceType()->isScalarType()});
    }
    return Number = Shared;
  }

  Expr *converted(Expr *E, QualType To, CastKind How) const {
    return ImplicitCastExpr::Create(*Context, To, How, E, nullptr, VK_PRValue,
                                    {});
  }

  Expr *nameOf(ValueDecl &D, bool IsCaptured, SourceLocation At) const {
    return DeclRefExpr::Create(*Context, {}, {}, &D, IsCaptured, At,
                               D.getType().getNonReferenceType(), VK_LValue);
  }

  Stmt *call(Mark Kind, uint32_t Number, ArrayRef<Expr *> Operands,
             SourceLocation At) {
    if (!Function) {
      FunctionProtoType::ExtProtoInfo Form;
      Form.Variadic = true;
      Function = FunctionDecl::Create(
          *Context, Context->getTranslationUnitDecl(), {}, {},
          &Context->Idents.get(MarkFunction),
          Context->getFunctionType(Context->VoidTy, {}, Form), nullptr,
          SC_Extern);
      Function->addAttr(AsmLabelAttr::CreateImplicit(*Context, MarkFunction));
      Function->addAttr(NoThrowAttr::CreateImplicit(*Context));
    }
    SmallVector<Expr *> Arguments;
    for (uint32_t Value : {static_cast<uint32_t>(Kind), Number})
      Arguments.push_back(IntegerLiteral::Create(
          *Context, llvm::APInt(32, Value), Context->IntTy, At));
    append_range(Arguments, Operands);
    return CallExpr::Create(
        *Context,
        converted(nameOf(*Function, false, At),
                  Context->getPointerType(Function->getType()),
                  CK_FunctionToPointerDecay),
        Arguments, Context->VoidTy, VK_PRValue, At, {});
  }

  Stmt *block(ArrayRef<Stmt *> Parts, const Stmt &Around) const {
    return CompoundStmt::Create(*Context, Parts, {}, Around.getBeginLoc(),
                                Around.getEndLoc());
  }

  Stmt *markLoop(OMPLoopDirective &D, uint32_t Number, const Stmt *Body) {
    Directive &Own = Known.Directives[Number];
    OpenMPDirectiveKind Kind = D.getDirectiveKind();
    Own.IsComposite =
        isOpenMPLoopBoundSharingDirective(Kind) ||
        isa<OMPTeamsGenericLoopDirective, OMPTargetTeamsGenericLoopDirective>(
            D);
    if (const auto *Clause = D.getSingleClause<OMPSafelenClause>())
      Own.SafeLength =
          Clause->getSafelen()->EvaluateKnownConstInt(*Context).getZExtValue();
    Own.StartsEarly =
        !Body || any_of(D.getClausesOfKind<OMPReductionClause>(),
                        [](const OMPReductionClause *Clause) {
                          return Clause->getModifier() == OMPC_REDUCTION_inscan;
                        });
    if (Own.StartsEarly)
      Own.Flags |= KeepsBlocks;
    if (auto *Counter = dyn_cast_or_null<DeclRefExpr>(D.getIterationVariable()))
      annotate(*cast<VarDecl>(Counter->getDecl()), CounterNote, Number);

    std::vector<const VarDecl *> Kept = listedIn<OMPLastprivateClause>(D);
    llvm::append_range(Kept, listedIn<OMPLinearClause>(D));
    SmallVector<Expr *, 2> Values;
    for (Expr *Counter : D.counters()) {
      auto *Index = const_cast<VarDecl *>(Counter ? rootOf(Counter) : nullptr);
      if (!Index || Index->isImplicit() || !Index->getType()->isScalarType()) {
        Own.StartsEarly = true;
        continue;
      }
      if (!isOpenMPSimdDirective(Kind) && !isOpenMPGenericLoopDirective(Kind) &&
          !llvm::is_contained(Kept, Index) &&
          Context->getSourceManager().isBeforeInTranslationUnit(
              Index->getLocation(), D.getBeginLoc())) {
        Own.LostIndices.push_back(numberOf(*Index));
        Known.Variables[numberOf(*Index)].MayLose = true;
      }
      if (Index->getType()->isIntegerType() && Values.size() < 2) {
        Own.Indices.push_back(Index->getNameAsString());
        Values.push_back(converted(
            converted(nameOf(*Index, true, D.getBeginLoc()),
                      Index->getType().getUnqualifiedType(), CK_LValueToRValue),
            Context->LongLongTy, CK_IntegralCast));
      }
    }
    return call(Mark::Iteration, Number,
                Own.StartsEarly ? ArrayRef<Expr *>() : Values, D.getBeginLoc());
  }

  /// The CopyFlags for each variable that \p D makes a copy of.
  llvm::MapVector<const VarDecl *, unsigned>
  copiesOf(const OMPExecutableDirective &D) const {
    OpenMPDirectiveKind Kind = D.getDirectiveKind();
    bool IsLoop = isa<OMPLoopDirective, OMPSectionsDirective,
                      OMPParallelSectionsDirective>(D);
    unsigned Losing = IsLoop || isOpenMPTargetExecutionDirective(Kind) ? Loses
                      : isOpenMPParallelDirective(Kind) ? Loses | OnlyInLoops
                                                        : 0;
    llvm::MapVector<const VarDecl *, unsigned> Found;
    // A variable that each thread fills for itself can say what else it has
    // set.
    bool IsStrictLoop =
        IsLoop && (isOpenMPParallelDirective(Kind) || isa<OMPSimdDirective>(D));
    for (const VarDecl *V : listedIn<OMPFirstprivateClause>(D))
      if (assigns(D.getAssociatedStmt(), *V)) {
        IsStrictLoop = false;
        if ((Losing & OnlyInLoops) == 0)
          Found[V] =
              D.hasClausesOfKind<OMPMergeableClause>() || isMistakenCopy(D, *V)
                  ? Loses
                  : Losing;
      }
    unsigned Fresh = StartsUnset | (IsStrictLoop ? IsStrict : 0);
    for (const VarDecl *V : listedIn<OMPPrivateClause>(D))
      Found[V] = Fresh | (isMistakenCopy(D, *V)        ? Loses
                          : isa<OMPTargetDirective>(D) ? 0
                                                       : Losing);
    // The runtime follows a last value only where one level of copies has it.
    bool Follows =
        !isOpenMPDistributeDirective(Kind) &&
        !isOpenMPTaskLoopDirective(Kind) &&
        !isOpenMPGenericLoopDirective(Kind) &&
        !isOpenMPTargetExecutionDirective(Kind) &&
        all_of(D.getClausesOfKind<OMPLastprivateClause>(),
               [](const OMPLastprivateClause *Clause) {
                 return Clause->getKind() != OMPC_LASTPRIVATE_conditional;
               });
    for (const VarDecl *V : listedIn<OMPLastprivateClause>(D))
      Found[V] =
          (llvm::is_contained(listedIn<OMPFirstprivateClause>(D), V) ? 0
                                                                     : Fresh) |
          (Follows ? Loses | IsLast : 0);
    for (const VarDecl *V : listedIn<OMPLinearClause>(D))
      Found[V] = 0;
    for (const VarDecl *V : listedIn<OMPReductionClause>(D))
      Found[V] = 0;
    if (const auto *Loop = dyn_cast<OMPLoopDirective>(&D))
      for (const Expr *Counter : Loop->counters())
        if (const VarDecl *Index = Counter ? rootOf(Counter) : nullptr)
          Found[Index] = 0;
    return Found;
  }

  void markCopies(OMPExecutableDirective &D, uint32_t Number,
                  SmallVectorImpl<Stmt *> &Marks) {
    Stmt *Body = D.getInnermostCapturedStmt()->getCapturedStmt();
    for (auto [V, Flags] : copiesOf(D)) {
      DeclRefExpr *Use = findUse(Body, *V);
      QualType Type = V->getType().getNonReferenceType();
      Known.Directives[Number].Copied.push_back(numberOf(*V));
      // Which variable a reference is bound to is not known here.
      if (V->getType()->isReferenceType())
        Flags &= StartsUnset;
      if (!Use || !isUsers(*V) || Type->isIncompleteType() ||
          (V->getType()->isReferenceType() && Flags == 0))
        continue;
      if (!Type.isTrivialType(*Context))
        Flags = 0;
      Known.Variables[numberOf(*V)].MayLose |= (Flags & Loses) != 0;
      Known.Copies.push_back(
          {Number, numberOf(*V), Flags,
           (Flags & (Loses | StartsUnset)) == Loses,
           Type->isConstantSizeType()
               ? static_cast<uint64_t>(
                     Context->getTypeSizeInChars(Type).getQuantity())
               : 0});
      Expr *Name =
          nameOf(*Use->getDecl(),
                 /*IsCaptured=*/Use->refersToEnclosingVariableOrCapture(),
                 D.getBeginLoc());
      Marks.push_back(
          call(Mark::Copy, Known.Copies.size() - 1,
               UnaryOperator::Create(*Context, Name, UO_AddrOf,
                                     Context->getPointerType(Type), VK_PRValue,
                                     OK_Ordinary, D.getBeginLoc(), false, {}),
               D.getBeginLoc()));
    }
  }

  static unsigned flagsOf(const OMPExecutableDirective &D) {
    const auto *Schedule = D.getSingleClause<OMPScheduleClause>();
    bool IsGeneric = isOpenMPGenericLoopDirective(D.getDirectiveKind());
    return (isOpenMPSimdDirective(D.getDirectiveKind()) ||
                    isa<OMPGenericLoopDirective>(D)
                ? HasLanes
                : 0) |
           (Schedule && Schedule->getScheduleKind() == OMPC_SCHEDULE_static
                ? IsStatic
                : 0) |
           (isa<OMPSectionsDirective, OMPParallelSectionsDirective>(D)
                ? IsSections
                : 0) |
           (IsGeneric || D.hasClausesOfKind<OMPOrderClause>() ? IsConcurrent
                                                              : 0);
  }

  void mark(OMPExecutableDirective &D) {
    OpenMPDirectiveKind Kind = D.getDirectiveKind();
    bool IsParallel =
        isa<OMPLoopDirective, OMPSectionsDirective, OMPTaskDirective>(D) ||
        isOpenMPParallelDirective(Kind);
    uint32_t Number = Known.addDirective(
        {.Name =
             getOpenMPDirectiveName(Kind, Context->getLangOpts().OpenMP).str(),
         .Begin = placeOf(D.getBeginLoc(), *Context),
         .End = placeOf(D.getEndLoc(), *Context),
         .IsParallel = IsParallel,
         .Flags = flagsOf(D)});
    bool AreLanes =
        isa<OMPOrderedDirective>(D) && D.hasClausesOfKind<OMPSIMDClause>();
    if (!D.hasAssociatedStmt() || !isa<CapturedStmt>(D.getAssociatedStmt()) ||
        (!IsParallel && !AreLanes &&
         !isa<OMPSingleDirective, OMPTargetDirective>(D) &&
         !isOpenMPTeamsDirective(Kind)))
      return;
    Known.Directives[Number].WrongOperators = findWrongOperators(D, *Context);
    Stmt **Body = bodyOf(D);
    SmallVector<Stmt *> Parts;
    if (auto *Loop = dyn_cast<OMPLoopDirective>(&D))
      Parts.push_back(markLoop(*Loop, Number, Body ? *Body : nullptr));
    if (!Body)
      return;
    markCopies(D, Number, Parts);
    if (AreLanes)
      Parts.push_back(call(Mark::LanesInOrder, 1, {}, D.getBeginLoc()));
    if (Parts.empty())
      return;
    // Clang finds the inner loops of `collapse` only directly in the body.
    if (auto *Inner = dyn_cast<CompoundStmt>(*Body);
        Inner && isa<OMPLoopDirective>(D))
      llvm::append_range(Parts, Inner->body());
    else
      Parts.push_back(*Body);
    if (AreLanes)
      Parts.push_back(call(Mark::LanesInOrder, 0, {}, D.getBeginLoc()));
    *Body = block(Parts, **Body);
    CapturedStmt *Region = D.getInnermostCapturedStmt();
    Region->getCapturedDecl()->setBody(Region->getCapturedStmt());
  }

  Model &Known;
  ASTContext *Context = nullptr;
  FunctionDecl *Function = nullptr;
  llvm::DenseMap<const VarDecl *, uint32_t> Numbers;
  llvm::DenseSet<const VarDecl *> Annotated;
  llvm::DenseSet<const Stmt *> Marked;
};
} // namespace

std::unique_ptr<ASTConsumer> makeMarker(Model &Known) {
  return std::make_unique<Marker>(Known);
}

} // namespace apb::check
