#include "LibraryTypes.h"
#include "clang/AST/ASTContext.h"
#include "clang/AST/DeclTemplate.h"
#include "clang/AST/RecordLayout.h"

using namespace clang;

namespace apb {

using Role = SourceType::Field::Role;

namespace {
struct Known {
  llvm::StringLiteral Class, Member, Accessor;
  Role Is = Role::Plain;
};
} // namespace

static constexpr Known Table[] = {
    {"vector", "_M_start", "data()", Role::Elements},
    {"vector", "_M_finish", "size()", Role::ElementsEnd},
    {"vector", "__begin_", "data()", Role::Elements},
    {"vector", "__end_", "size()", Role::ElementsEnd},
    {"array", "_M_elems", "data()"},
    {"array", "__elems_", "data()"},
    {"span", "_M_ptr", "data()"},
    {"span", "_M_extent_value", "size()"},
    {"span", "__data_", "data()"},
    {"span", "__size_", "size()"},
    {"basic_string", "_M_p", "data()"},
    {"basic_string", "_M_string_length", "size()"},
    {"basic_string_view", "_M_str", "data()"},
    {"basic_string_view", "_M_len", "size()"},
    {"unique_ptr", "_M_head_impl", "get()"},
    {"shared_ptr", "_M_ptr", "get()"},
};

/// Searches \p Part, which is \p Start bytes into the class \p Name.
static void collect(StringRef Name, const CXXRecordDecl &Part, int64_t Start,
                    std::vector<LibraryField> &Found) {
  const ASTContext &Context = Part.getASTContext();
  const ASTRecordLayout &Layout = Context.getASTRecordLayout(&Part);
  for (const CXXBaseSpecifier &Specifier : Part.bases())
    if (const CXXRecordDecl *Base = Specifier.getType()->getAsCXXRecordDecl();
        Base && !Specifier.isVirtual())
      collect(Name, *Base,
              Start + Layout.getBaseClassOffset(Base).getQuantity(), Found);
  for (const FieldDecl *Member : Part.fields()) {
    int64_t Offset =
        Start + Context
                    .toCharUnitsFromBits(static_cast<int64_t>(
                        Layout.getFieldOffset(Member->getFieldIndex())))
                    .getQuantity();
    const auto *Entry = llvm::find_if(Table, [&](const Known &K) {
      return K.Class == Name && K.Member == Member->getName();
    });
    if (const CXXRecordDecl *Inner = Member->getType()->getAsCXXRecordDecl())
      collect(Name, *Inner, Offset, Found);
    else if (Entry != std::end(Table))
      Found.push_back({Entry->Accessor, Offset, Member->getType(), Entry->Is});
  }
}

static bool isStandard(const CXXRecordDecl *Class, StringRef Name) {
  return Class && Class->isInStdNamespace() && Class->getIdentifier() &&
         Class->getName() == Name;
}

std::vector<LibraryField> libraryFields(const CXXRecordDecl &Class) {
  const auto *Instance = dyn_cast<ClassTemplateSpecializationDecl>(&Class);
  if (!Instance || llvm::none_of(Table, [&](const Known &K) {
        return isStandard(&Class, K.Class);
      }))
    return {};
  // Another allocator or deleter may have members of any name.
  for (const TemplateArgument &Argument :
       Instance->getTemplateArgs().asArray().drop_front())
    if (Argument.getKind() == TemplateArgument::Type)
      if (const CXXRecordDecl *Policy =
              Argument.getAsType()->getAsCXXRecordDecl();
          !Policy || !Policy->isInStdNamespace())
        return {};
  std::vector<LibraryField> Found;
  collect(Class.getName(), Class, 0, Found);
  if (!isStandard(&Class, "vector"))
    return Found;
  const ASTContext &Context = Class.getASTContext();
  bool IsUsual = Found.size() == 2 && Found[0].Type->isPointerType() &&
                 !Found[0].Type->getPointeeType()->isIncompleteType() &&
                 Found[1].Offset - Found[0].Offset ==
                     Context.getTypeSizeInChars(Found[0].Type).getQuantity();
  return IsUsual ? Found : std::vector<LibraryField>();
}

} // namespace apb
