// One OpenMP or OpenACC directive and its written clauses, in terms that are
// the same for both languages.

#ifndef APB_LIB_READER_CONSTRUCT_H
#define APB_LIB_READER_CONSTRUCT_H

#include "Spelling.h"
#include "apb/Snapshot/Clauses.h"
#include "llvm/ADT/ArrayRef.h"

namespace apb::reader {

enum class Role : uint8_t {
  Shared,
  Private,
  FirstPrivate,
  LastPrivate,
  Linear,
  Reduction,
  CopyIn
};

struct SharingItem {
  Role Kind;
  const clang::Expr *Code;
  /// As Speller::item gives it, without sections.
  std::string Base;
  std::string Operator;
  std::string Combiner;
  /// Null for 1.
  const clang::Expr *Step = nullptr;
  /// `conditional` on a `lastprivate`, or `inscan` on a reduction.
  bool HasModifier = false;
};

struct DataItem {
  snapshot::Direction Transfer;
  const clang::Expr *Code;
  std::string Base;
  /// It copies even if the data is on the device already.
  bool Always = false;
  /// It only claims that the data is on the device.
  bool Present = false;
};

struct DependItem {
  /// As in snapshot::Dependence.
  std::string Kind;
  const clang::Expr *Code;
};

struct Construct {
  snapshot::Language Lang = snapshot::Language::OpenMP;
  /// The words of its name.
  std::vector<std::string> Words;
  /// Its clauses have no place in a file, as those of a `_Pragma`.
  bool InMacro = false;
  bool IsOnLoop = false;
  /// It keeps iterations in order: `tile`, `seq`, `num_threads(1)`, ...
  bool IsSequential = false;

  std::vector<SharingItem> Shares;
  /// From `default`.
  std::optional<Role> Default;
  std::vector<DataItem> Data;
  /// From `defaultmap`.
  std::optional<snapshot::Direction> ScalarMap;
  std::optional<snapshot::Direction> AggregateMap;
  /// The `if` clauses.
  std::vector<const clang::Expr *> Conditions;
  /// The `final` clause.
  const clang::Expr *Final = nullptr;
  /// It has `if(0)`.
  bool IsUndeferred = false;

  unsigned Collapse = 1;
  /// The number in `ordered`.
  unsigned OrderedDepth = 0;
  unsigned SafeLength = 0;
  std::string Schedule;
  bool Ordered = false;
  bool NoWait = false;
  bool Independent = false;
  bool Automatic = false;
  /// It is an `atomic write`.
  bool OnlyStores = false;
  std::vector<std::string> Waits;
  /// Those of Waits that name memory.
  std::vector<DependItem> Depends;
  /// The name of a `critical`, or the kind of a `scan`.
  std::string Label;

  bool has(llvm::StringRef Word) const;
  bool hasAny(llvm::ArrayRef<llvm::StringRef> Choices) const;
  bool isOpenMP() const { return Lang == snapshot::Language::OpenMP; }
  /// Whether its statement runs on a device.
  bool offloads() const;
  /// Whether it starts OpenMP threads or teams that all run its statement.
  bool startsTeam() const {
    return isOpenMP() && hasAny({"parallel", "teams"});
  }
  /// Its kind, if iterations run its statement one at a time.
  std::optional<snapshot::BlockKind> blockKind() const;
  bool lists(llvm::StringRef Base, Role Kind) const;
};

bool isDirective(const clang::Stmt &Code);

/// The statement that \p Code applies to, if it is a directive that has one.
const clang::Stmt *associatedStatement(const clang::Stmt &Code);

Construct readConstruct(const clang::Stmt &Code,
                        const clang::ASTContext &Context);

} // namespace apb::reader

#endif
