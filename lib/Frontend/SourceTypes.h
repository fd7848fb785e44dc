// Describes Clang's types to the analysis, which does not use Clang.

#ifndef APB_LIB_FRONTEND_SOURCETYPES_H
#define APB_LIB_FRONTEND_SOURCETYPES_H

#include "apb/Analysis/SourceModel.h"
#include "clang/AST/ASTContext.h"
#include "llvm/ADT/STLFunctionalExtras.h"
#include <deque>

namespace apb {

/// Where each variable, by its canonical declaration, lives in the IR.
using StorageMap = llvm::DenseMap<const clang::Decl *, llvm::Value *>;

class SourceTypes {
public:
  SourceTypes(const clang::ASTContext &Context, const StorageMap &Storage,
              std::deque<SourceType> &Owner)
      : Context(Context), Storage(Storage), Owner(Owner) {}

  const SourceType &describe(clang::QualType Type);
  /// The type of `this`. In a lambda, that is the lambda itself.
  const SourceType &describeThis(const clang::CXXMethodDecl &Method);

  /// The type of a lambda, whose captures can be named if they pass \p IsNamed.
  /// That is given null for `this`.
  const SourceType &
  describeClosure(const clang::CXXRecordDecl &Closure,
                  llvm::function_ref<bool(const clang::ValueDecl *)> IsNamed);

private:
  void addFields(const clang::RecordDecl &Record, SourceType &Result);
  void addInherited(const clang::CXXRecordDecl &Class, SourceType &Result);
  bool addLibraryFields(const clang::CXXRecordDecl &Class, SourceType &Result);
  void fillArray(const clang::ArrayType &Array, SourceType &Result);
  void fillRecord(const clang::RecordDecl &Record, SourceType &Result);

  const clang::ASTContext &Context;
  const StorageMap &Storage;
  std::deque<SourceType> &Owner;
  llvm::DenseMap<clang::QualType, const SourceType *> Known;
};

/// The classes whose private members \p Function may name.
llvm::DenseSet<const void *> privyClasses(const clang::FunctionDecl &Function);

/// The declared type of a parameter such as `a[static n]`, or null.
const clang::ArrayType *promisedArray(const clang::VarDecl &Variable);

/// The variables that the lengths in a variably modified type are made of.
void collectLengthVariables(
    clang::QualType Type, const clang::ASTContext &Context,
    llvm::SmallVectorImpl<const clang::VarDecl *> &Found);

} // namespace apb

#endif
