// The members of standard containers that loops depend on, under the names that
// a program has for them. It knows the layouts of libstdc++ and libc++.

#ifndef APB_LIB_FRONTEND_LIBRARYTYPES_H
#define APB_LIB_FRONTEND_LIBRARYTYPES_H

#include "apb/Analysis/SourceModel.h"
#include "clang/AST/DeclCXX.h"

namespace apb {

struct LibraryField {
  /// Such as `data()`.
  llvm::StringRef Accessor;
  int64_t Offset = 0;
  clang::QualType Type;
  SourceType::Field::Role Is = SourceType::Field::Role::Plain;
};

/// Empty for any other class.
std::vector<LibraryField> libraryFields(const clang::CXXRecordDecl &Class);

} // namespace apb

#endif
