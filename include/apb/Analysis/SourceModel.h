// What the analysis is told about the source behind a function's IR: which
// variables can be named before each loop, and their types. The front end takes
// this from the AST; for bare IR it is inferred.

#ifndef APB_ANALYSIS_SOURCEMODEL_H
#define APB_ANALYSIS_SOURCEMODEL_H

#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
#include "llvm/ADT/StringSet.h"
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace llvm {
class BasicBlock;
class Function;
class Value;
} // namespace llvm

namespace apb {

/// A function that has parallel directives starts with a call of this one.
constexpr llvm::StringLiteral DirectiveMarker = "apb.directive";
/// The attribute of a function that a system header declares.
constexpr llvm::StringLiteral LibraryAttribute = "apb.library";
/// The attribute of another file's variable, which that file may point to or,
/// if it is a pointer, assign.
constexpr llvm::StringLiteral ExposedAttribute = "apb.exposed";
/// The metadata that gives SourcePlace::Id, on an instruction that stands for
/// one use of a place and passes its address on.
constexpr llvm::StringLiteral PlaceMetadata = "apb.place";

/// Bytes of the file that a loop is in.
struct TextRange {
  unsigned Begin = 0, End = 0;
};

struct SourceType {
  enum class Kind : uint8_t {
    Integer,
    Boolean,
    Enumeration,
    Floating,
    Pointer,
    Reference,
    Array,
    Record,
    Other
  };
  struct Field {
    enum class Role : uint8_t {
      Plain,
      /// A variable that a lambda captures, which Name alone names.
      Capture,
      /// The start of a vector's elements, which no other vector shares.
      Elements,
      /// Their end, which follows the start. Name gives their number.
      ElementsEnd
    };
    /// Empty for an anonymous struct or union.
    std::string Name;
    int64_t Offset = 0;
    const SourceType *Type = nullptr;
    Role Is = Role::Plain;
    /// The class whose members and friends may name it; null if all may.
    const void *PrivateTo = nullptr;
    /// A public way to read it, such as `rows()`; or nothing.
    std::string Getter;
  };

  Kind Is = Kind::Other;
  /// In bytes; 0 if it is unknown or set at run time.
  int64_t Size = 0;
  bool Signed = false;
  bool Restrict = false;
  bool IsUnion = false;
  /// Whether C++ code may have redefined `&` for it.
  bool Overloadable = false;
  /// Whether `sizeof` bytes are the whole value, and a copy of them is one too.
  bool Copyable = true;
  /// Whether it ends in an array that may be longer than declared.
  bool Flexible = false;
  /// Whether making, copying and assigning one runs none of the user's code,
  /// and whether one can also be made without a value.
  bool Assignable = true, Plain = true;
  /// Whether it is a `std::vector` of plain elements.
  bool IsVector = false;
  /// Whether it is a lambda's, and so constant.
  bool IsClosure = false;

  /// What a pointer or reference refers to, or an array holds.
  const SourceType *Element = nullptr;
  /// A variable-length array has `*LengthStorage + LengthAddend` elements, if
  /// LengthStorage is set. Any other array has LengthAddend.
  llvm::Value *LengthStorage = nullptr;
  int64_t LengthAddend = 0;
  /// With those of base classes.
  std::vector<Field> Fields;

  bool isInteger() const {
    return Is == Kind::Integer || Is == Kind::Boolean ||
           Is == Kind::Enumeration;
  }
  bool isIndirect() const {
    return Is == Kind::Pointer || Is == Kind::Reference;
  }
};

struct SourceVariable {
  std::string Name;
  const SourceType *Type = nullptr;
  /// An alloca, a global, or an argument that is passed in memory.
  llvm::Value *Storage = nullptr;
  /// Whether data-sharing clauses may list it.
  bool Listable = true;
  bool InRegister = false;
  bool Redeclared = false;
  /// Whether the loop's initializer, test or step names it.
  bool InHeader = false;
  /// For a parameter such as `a[static n]`: the array that it must point to.
  const SourceType *Promised = nullptr;
  /// Whether the loop's initializer declares it.
  bool FromInitializer = false;
  /// Whether the loop's step assigns it.
  bool InStep = false;
  /// Whether no code outside the loop can read what it holds or points to.
  bool OnlyInLoop = false;
  /// Whether a pointer of the same name could take its place in the body.
  bool Replaceable = false;
  /// Where the loop's statements that assign it start; not set if one is part
  /// of a larger expression, or comes from a macro.
  std::optional<std::vector<unsigned>> Assignments;
};

/// A number in memory that a loop assigns, such as `*sum` or `s->total`, and
/// that a variable could stand in for.
struct SourcePlace {
  unsigned Id = 0;
  std::string Text;
  SourceVariable Temporary;
  std::vector<TextRange> Uses;
};

struct SourceBody;

struct SourceLoop {
  enum class Form : uint8_t {
    /// Directives take it as it is.
    Canonical,
    /// Likewise, but its index is an iterator, or has no name.
    Iterator,
    /// It needs another header.
    Irregular
  };
  Form Is = Form::Canonical;
  /// Where the statement starts, before the initializer of a `for`.
  llvm::BasicBlock *Start = nullptr;
  /// Where each run of the body starts. If that is not known, it is null, and
  /// Start is the loop's preheader.
  llvm::BasicBlock *Body = nullptr;
  /// The variable that the loop's header steps; null if that is not known.
  llvm::Value *Index = nullptr;
  /// Variables that the loop uses, under names that are valid just before it.
  std::vector<SourceVariable> Visible;
  /// A variable of incomplete type that it names, even in dead code; or
  /// nothing.
  std::string Incomplete;
  /// The storage of the variables that it declares.
  llvm::DenseSet<const llvm::Value *> Inner;
  std::vector<SourcePlace> Places;
  /// What in its text a device's compiler would get wrong; or nothing.
  llvm::StringRef HostOnly;
  /// Null unless its statements may be given another order.
  std::shared_ptr<const SourceBody> Statements;
};

struct SourceUnit {
  struct Global {
    SourceVariable Variable;
    /// Functions with a higher SourceFunction::Position can name it.
    unsigned Position = 0;
  };
  llvm::DenseMap<const llvm::Value *, Global> Globals;
  /// Whether the flags leave it undefined to read a `double` as an integer.
  bool StrictAliasing = false;
};

/// A function whose variables all still live in memory, as Clang emits it.
struct SourceFunction {
  llvm::Function *IR = nullptr;
  /// The storage of its variables. Other allocas are compiler temporaries.
  llvm::DenseSet<const llvm::Value *> Declared;
  std::vector<SourceLoop> Loops;
  /// Null for bare IR.
  const SourceUnit *Unit = nullptr;
  unsigned Position = 0;
  /// The names that it declares, which hide global ones.
  llvm::StringSet<> LocalNames;
  /// The classes whose private members it may name.
  llvm::DenseSet<const void *> Privy;

  /// A global variable as all of the function can name it; or null.
  const SourceVariable *nameOf(const llvm::Value &Global) const {
    if (!Unit)
      return nullptr;
    auto Found = Unit->Globals.find(&Global);
    return Found != Unit->Globals.end() && Found->second.Position < Position &&
                   !LocalNames.contains(Found->second.Variable.Name)
               ? &Found->second.Variable
               : nullptr;
  }
};

} // namespace apb

#endif
