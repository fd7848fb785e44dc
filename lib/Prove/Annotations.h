// Reads ACSL annotations. Only what is read here reaches the provers, so an
// axiom or an `admit` cannot slip into a proof.

#ifndef APB_LIB_PROVE_ANNOTATIONS_H
#define APB_LIB_PROVE_ANNOTATIONS_H

#include "Program.h"
#include "Tokens.h"

namespace apb::prove {

/// What the C program's names mean where an annotation stands. Each function
/// gives null, or nothing, for a name that it does not know.
class Surroundings {
public:
  /// A number, or the address that an array or a pointer stands for.
  virtual Term valueNamed(llvm::StringRef Name) = 0;
  virtual std::optional<Type> typeNamed(llvm::StringRef Name) = 0;
  /// The Label of the Mark for `Pre`, `LoopEntry` or a C label.
  virtual std::optional<std::string> labelNamed(llvm::StringRef Name) = 0;
  /// What a C function without side effects returns.
  virtual Term apply(llvm::StringRef Name, const std::vector<Term> &Values) = 0;
  /// The type of the program's messages, if they all are of one kind.
  virtual std::optional<Type> messageType() = 0;

protected:
  ~Surroundings() = default;
};

enum class Keyword : uint8_t {
  Requires,
  Ensures,
  Assigns,
  Assert,
  LoopInvariant,
  LoopAssigns,
  LoopVariant
};

struct Clause {
  Keyword Is;
  /// Without its keyword and its semicolon.
  Tokens Text;
  Location Where;
};

class AnnotationReader {
public:
  AnnotationReader(Program &Whole, Surroundings &Names)
      : Whole(Whole), Names(Names) {}

  /// Whether it starts with a definition, a lemma or a global invariant.
  static bool isGlobal(const Tokens &Annotation);
  static bool startsClause(const Tokens &Annotation);
  /// Adds the definitions, lemmas and global invariants to the program.
  void readGlobals(const Tokens &Annotation);
  /// Divides a contract or a statement's annotation. A clause is read apart,
  /// because the names may mean something else for each.
  std::vector<Clause> split(const Tokens &Annotation);

  // After a failure these give a stand-in.
  Term readPredicate(const Clause &Source);
  Term readInteger(const Clause &Source);
  /// Addresses, whose indices may be ranges.
  std::vector<Term> readLocations(const Clause &Source);

  /// The first annotation that is wrong. One that is valid ACSL but is not
  /// modelled becomes an obstacle of the program.
  std::optional<Remark> Mistake;
  /// How many annotations were either.
  unsigned Failures = 0;

private:
  void begin(const Tokens &Source, const Location &Fallback);
  const Token &peek(size_t Ahead = 0) const;
  bool accept(llvm::StringRef Word);
  void expect(llvm::StringRef Word);
  std::string expectName();
  Term fail(const llvm::Twine &Cause);
  Term refuse(const llvm::Twine &What);
  Term finish(const Term &Whole);

  void readGlobal();
  void readDefinition(bool IsPredicate);
  void requireTermination(const Definition &Function);
  std::optional<Type> readType();
  const Variable *bind(Type Of);

  Term readTerm();
  Term readBinary(unsigned Level);
  Term readComparisons();
  Term readUnary();
  Term readPostfix();
  Term readPrimary();
  Term readRange();
  Term readNumber();
  Term readName();
  Term readBinder(const std::string &Word);
  Term readBuiltin(const std::string &Word);
  Term readChannelTerm(const std::string &Word);
  Term readMemoryPredicate(const std::string &Word);
  std::vector<Term> readArguments();
  Term dereference(const Term &Pointer);
  Term combine(Term Left, llvm::StringRef Operator, Term Right);
  Term coerce(const Term &Value, Type To);
  Type unify(Term &Left, Term &Right);

  Program &Whole;
  Surroundings &Names;
  Tokens Text;
  Token Last;
  size_t Next = 0;
  unsigned Depth = 0;
  unsigned OpenLets = 0;
  bool HasFailed = false;
  /// Parameters, quantified variables and `\let`s, innermost last.
  std::vector<std::pair<std::string, Term>> Bindings;
  /// Each definition's index in the program, by its name in the source.
  llvm::StringMap<size_t> Defined;
};

} // namespace apb::prove

#endif
