// The statements of a loop's body, for code that runs them in another order.
// Variables go by their names.

#ifndef APB_ANALYSIS_SOURCEBODY_H
#define APB_ANALYSIS_SOURCEBODY_H

#include "apb/Analysis/SourceModel.h"
#include "llvm/ADT/StringExtras.h"
#include <algorithm>

namespace apb {

/// A built-in integer or floating type; Name is empty for any other.
struct NumberType {
  std::string Name;
  int64_t Size = 0;
  bool IsFloating = false;
};

/// What a statement does with a local variable that no block in it declares.
struct VariableUse {
  std::string Name;
  NumberType Type;
  bool Writes = false;
  /// Whether it may read the value from before it, and whether it is sure to
  /// leave another.
  bool ReadsOld = false, Assigns = false;
  /// Whether other text could not stand in for the name everywhere.
  bool IsFixed = false;
  /// Whether a macro's definition names it.
  bool IsHidden = false;
  std::vector<TextRange> Places;
};

struct Declarator {
  std::string Name;
  NumberType Type;
  std::optional<TextRange> Value;
};

/// A number in memory that an expression reads.
struct ElementUse {
  TextRange Text;
  NumberType Type;
  /// The variables that its text names.
  std::vector<std::string> Names;
};

/// An assignment of plain arithmetic that reads what it assigns, such as
/// `c[i][j] += a[i][k] * b[k][j]`.
struct Update {
  ElementUse Target;
  bool TargetIsVariable = false;
  /// Where the right side names the target again.
  std::vector<TextRange> Repeats;
  unsigned Reads = 0;
  std::vector<ElementUse> Operands;
};

struct BodyStatement {
  TextRange Text;
  llvm::BasicBlock *Start = nullptr;
  /// Set if it is a loop that has a model.
  const SourceLoop *Loop = nullptr;
  std::vector<VariableUse> Uses;
  /// The variables that it declares.
  std::vector<Declarator> Declares;
  /// Whether those all get a value that nothing changes.
  bool DeclaresConstants = false;
  /// Whether later statements must stay with it, as with an array.
  bool BindsRest = false;
  /// Whether it may leave the loop.
  bool Breaks = false;
  std::optional<Update> Arithmetic;

  const VariableUse *useOf(llvm::StringRef Name) const {
    auto Found = std::ranges::find(Uses, Name, &VariableUse::Name);
    return Found == Uses.end() ? nullptr : &*Found;
  }
};

struct SourceBody {
  enum class Ending : uint8_t {
    /// A `for` loop whose header does nothing but count.
    Counted,
    /// Likewise, with statements of the form `if (...) break;`.
    Break,
    /// A `while` or `do` loop, which may have those too. It has no index.
    While
  };
  Ending Ends = Ending::Counted;
  /// For While: the test before the first iteration, if there is one.
  std::string Test;
  std::string Index;
  NumberType IndexType;
  bool DeclaresIndex = false;
  std::vector<BodyStatement> Statements;
};

inline bool isCounted(const SourceLoop &Loop) {
  return Loop.Statements &&
         Loop.Statements->Ends == SourceBody::Ending::Counted;
}

/// How often \p Text has the identifier \p Name, also in a comment or literal.
inline size_t countWord(llvm::StringRef Text, llvm::StringRef Name) {
  auto IsPart = [&](size_t At) {
    return At < Text.size() && (llvm::isAlnum(Text[At]) || Text[At] == '_');
  };
  size_t Count = 0;
  for (size_t At = 0; (At = Text.find(Name, At)) != llvm::StringRef::npos; ++At)
    Count += !IsPart(At - 1) && !IsPart(At + Name.size());
  return Count;
}

} // namespace apb

#endif
