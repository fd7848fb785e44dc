#include "Instances.h"
#include "LoopScope.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/QualTypeNames.h"
#include "clang/Basic/SourceManager.h"
#include "llvm/ADT/StringExtras.h"

using namespace clang;

namespace apb {

bool isInstantiation(const FunctionDecl &Function) {
  const FunctionDecl *Pattern = Function.getTemplateInstantiationPattern();
  return Pattern && Pattern->getCanonicalDecl() != Function.getCanonicalDecl();
}

namespace {
/// Says what can be named within a template.
struct Sight {
  const ASTContext &Context;
  SourceLocation Template;

  bool has(const TemplateArgument &Argument) const {
    if (Argument.getKind() == TemplateArgument::Pack)
      return llvm::all_of(Argument.pack_elements(),
                          [&](const TemplateArgument &A) { return has(A); });
    if (Argument.getKind() == TemplateArgument::Integral)
      return Argument.getIntegralType()->isBuiltinType();
    return Argument.getKind() == TemplateArgument::Type &&
           has(Argument.getAsType());
  }

  bool has(QualType Type) const {
    if (Type->isPointerType() || Type->isReferenceType())
      return has(Type->getPointeeType());
    if (const auto *Array = Context.getAsConstantArrayType(Type))
      return has(Array->getElementType());
    const TagDecl *Tag = Type->getAsTagDecl();
    return Tag ? has(*Tag) : Type->isBuiltinType() && !Type->isNullPtrType();
  }

  bool has(const TagDecl &Tag) const {
    const SourceManager &Sources = Context.getSourceManager();
    const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Tag);
    const Decl *First = Tag.getCanonicalDecl();
    if (Instance)
      First = Instance->getSpecializedTemplate()->getCanonicalDecl();
    SourceLocation At = Sources.getExpansionLoc(First->getLocation());
    // What one includer of a header has declared, another may not have.
    bool Precedes = At.isValid() &&
                    Sources.isBeforeInTranslationUnit(At, Template) &&
                    (Sources.isWrittenInMainFile(Template) ||
                     Sources.isWrittenInSameFile(At, Template));
    const auto *Outer = dyn_cast<TagDecl>(Tag.getDeclContext());
    return Precedes && Tag.getIdentifier() && !Tag.getName().starts_with("_") &&
           !Tag.getParentFunctionOrMethod() && !Tag.isInAnonymousNamespace() &&
           (!Outer ||
            (Tag.getAccess() == AS_public && !Instance &&
             !isa<ClassTemplateSpecializationDecl>(Outer) && has(*Outer))) &&
           (!Instance ||
            llvm::all_of(Instance->getTemplateArgs().asArray(),
                         [&](const TemplateArgument &A) { return has(A); }));
  }

  std::string isSame(StringRef Name, QualType Type) const {
    return ("__is_same(" + Name + ", " +
            TypeName::getFullyQualifiedName(Type.getCanonicalType(), Context,
                                            Context.getPrintingPolicy(),
                                            /*WithGlobalNsPrefix=*/true) +
            ")")
        .str();
  }
};
} // namespace

std::string instanceTest(const FunctionDecl &Function) {
  const ASTContext &Context = Function.getASTContext();
  const FunctionDecl &Pattern = *Function.getTemplateInstantiationPattern();
  Sight Visible{Context, Context.getSourceManager().getExpansionLoc(
                             Pattern.getBody()->getBeginLoc())};
  // A friend that a class template defines has no name for that class.
  if (Pattern.getFriendObjectKind())
    return "";
  std::vector<std::string> Tests;
  ScopeReader Names(Function);
  for (const DeclContext *Scope = Function.getDeclContext(); Scope;
       Scope = Scope->getParent())
    if (const auto *Class = dyn_cast<ClassTemplateSpecializationDecl>(Scope)) {
      if (!Visible.has(*Class) ||
          Names.declarations().contains(Class->getName()) ||
          Class->lookup(Class->getDeclName()).find_first<FieldDecl>())
        return "";
      Tests.push_back(
          Visible.isSame(Class->getName(), Context.getCanonicalTagType(Class)));
    }
  const TemplateArgumentList *Arguments =
      Function.getTemplateSpecializationArgs();
  const FunctionTemplateDecl *Template = Pattern.getDescribedFunctionTemplate();
  if (!Arguments || !Template)
    return Arguments ? "" : llvm::join(Tests, " && ");
  for (auto [Parameter, Argument] :
       llvm::zip(*Template->getTemplateParameters(), Arguments->asArray())) {
    if (!Parameter->getIdentifier() || Parameter->isImplicit() ||
        Parameter->isParameterPack() || !Visible.has(Argument))
      return "";
    if (Argument.getKind() == TemplateArgument::Type) {
      Tests.push_back(
          Visible.isSame(Parameter->getName(), Argument.getAsType()));
      continue;
    }
    // `template <auto N>` has instantiations with equal values.
    if (cast<NonTypeTemplateParmDecl>(Parameter)
            ->getType()
            ->isUndeducedType() ||
        Argument.getAsIntegral().getSignificantBits() > 63)
      return "";
    Tests.push_back(Parameter->getName().str() +
                    " == " + llvm::toString(Argument.getAsIntegral(), 10));
  }
  return llvm::join(Tests, " && ");
}

} // namespace apb
