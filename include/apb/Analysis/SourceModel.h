// What the analysis is told about the source behind a function's IR: which
// variables can be named before each loop, and their types. The front end takes
// this from the AST; for bare IR it is inferred.

#ifndef APB_ANALYSIS_SOURCEMODEL_H
#define APB_ANALYSIS_SOURCEMODEL_H

#include "llvm/ADT/DenseSet.h"
#include "llvm/ADT/StringRef.h"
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
    /// Empty for an anonymous struct or union.
    std::string Name;
    int64_t Offset = 0;
    const SourceType *Type = nullptr;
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
  /// What a pointer or reference refers to, or an array holds.
  const SourceType *Element = nullptr;
  /// A variable-length array has `*LengthStorage + LengthAddend` elements, if
  /// LengthStorage is set. Any other array has LengthAddend.
  llvm::Value *LengthStorage = nullptr;
  int64_t LengthAddend = 0;
  /// The members that can be named.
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
};

struct SourceLoop {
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
};

/// A function whose variables all still live in memory, as Clang emits it.
struct SourceFunction {
  llvm::Function *IR = nullptr;
  /// The storage of its variables. Other allocas are compiler temporaries.
  llvm::DenseSet<const llvm::Value *> Declared;
  std::vector<SourceLoop> Loops;
};

} // namespace apb

#endif
