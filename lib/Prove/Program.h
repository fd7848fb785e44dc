// An MPI program as one structured body of statements, with every call inlined
// and every pointer resolved to a variable. Both the proof and the search for
// counterexamples start from it.

#ifndef APB_LIB_PROVE_PROGRAM_H
#define APB_LIB_PROVE_PROGRAM_H

#include "Term.h"
#include "apb/Prove/Prove.h"
#include "llvm/ADT/StringSet.h"
#include <deque>

namespace apb::prove {

/// Something to be proved.
struct Claim {
  Term Condition;
  Location Where;
  /// As in "the index is within the array".
  std::string Text;
  Property Part = Property::Correctness;
  /// False if a program that breaks it may only be beyond the model.
  bool Refutes = true;
  /// Frama-C makes this goal by itself.
  bool IsRunTimeError = false;
};

enum class Step : uint8_t {
  /// `*Target = Value`.
  Assign,
  /// Sets Count elements from Target at once, or the whole variable if there
  /// is no Count. Value may read Program::Element, the last index. Without a
  /// Value the elements become unknown.
  Fill,
  /// Claims has one entry.
  Check,
  /// `if (Value) Body else Otherwise`.
  If,
  /// `while (Value) Body`, with the invariants in Claims. Label marks its
  /// start.
  Loop,
  /// Body, which a Leave with the same Label ends early.
  Scope,
  Leave,
  /// Where Form::At with this Label reads.
  Mark,
  /// Puts Count elements from Target into the channel to Peer with Tag.
  Post,
  /// Waits until that message is received or buffered.
  Complete,
  /// Waits for the next message from Peer with Tag, and stores it at Target.
  Receive,
  /// Nothing is known of what happens from here.
  Unmodelled
};

struct Statement;
using Block = std::vector<Statement>;

struct Statement {
  Step Is;
  Location Where;
  /// An address.
  Term Target;
  Term Value;
  Term Count;
  Term Peer;
  Term Tag;
  /// The number of MPI_INT or the like in mpi.h.
  int Datatype = 0;
  /// For Complete: no buffer may take the message.
  bool IsSynchronous = false;
  /// For communication, the name of the MPI function.
  std::string Label;
  Block Body;
  Block Otherwise;
  std::vector<Claim> Claims;
  /// For a loop, the user's clauses. The frame's entries are addresses.
  std::optional<Claim> Variant;
  std::optional<std::vector<Term>> Frame;
};

/// A logic function or a predicate.
struct Definition {
  std::string Name;
  Location Where;
  Type Result;
  std::vector<const Variable *> Parameters;
  /// Null for a function that is only declared.
  Term Body;
};

// The logic functions that annotations spell with a backslash. Each takes the
// sender, the receiver and the tag; the last three also a message's number, and
// the last two an element's.
inline constexpr llvm::StringLiteral SentName = "apb_sent";
inline constexpr llvm::StringLiteral ReceivedName = "apb_received";
inline constexpr llvm::StringLiteral LengthName = "apb_length";
inline constexpr llvm::StringLiteral IntegerMessageName = "apb_integer_message";
inline constexpr llvm::StringLiteral FloatingMessageName =
    "apb_floating_message";

/// How deep the loops around a communication may nest.
inline constexpr unsigned MostRounds = 3;
/// The last `argv` entry that may be read.
inline constexpr unsigned MostArguments = 16;
/// The Length of an array whose pointer is null, has no value yet, or is freed.
inline constexpr int Unallocated = -1;
inline constexpr int Unset = -2;
inline constexpr int Freed = -3;

class Program {
  std::deque<Variable> Variables;
  llvm::StringSet<> Names;

public:
  Program();
  Program(const Program &) = delete;
  Program &operator=(const Program &) = delete;

  /// \p Wanted, or if that is taken or reserved a name like it.
  std::string uniqueName(llvm::StringRef Wanted);
  Variable *addVariable(llvm::StringRef Wanted, Type Of);
  /// The number in `argv[Index]`.
  const Variable *argument(unsigned Index, bool IsFloating);
  const Definition *findDefinition(llvm::StringRef Name) const;
  /// Whether it is constant, and the same in all processes.
  bool isInput(const Variable *Var) const;
  /// Adds the definitions that \p Root uses, and those that they use.
  void addDefinitions(const Term &Root,
                      llvm::SetVector<const Definition *> &Used) const;
  /// Adds what \p Root reads, also through definitions.
  void addDeepReads(const Term &Root, VariableSet &Reads) const;
  /// The labels that annotations read at, and what they read there.
  llvm::StringMap<VariableSet> readsAtLabels() const;

  const Variable *Rank;
  const Variable *Size;
  const Variable *ArgumentCount;
  /// MPI_PROC_NULL, which is some negative number.
  const Variable *NullRank;
  std::map<std::pair<unsigned, bool>, const Variable *> Arguments;
  /// How many iterations the communicating loop at each depth has completed.
  std::vector<const Variable *> Rounds;
  /// Bound variables of generated formulas.
  const Variable *Element;
  const Variable *Self;
  const Variable *Other;
  const Variable *AnyTag;
  const Variable *Ordinal;

  /// The variables of a process, apart from the above.
  std::vector<const Variable *> Memory;
  Block Body;
  Location Start;
  Location End;
  std::vector<Definition> Definitions;
  std::vector<Claim> Lemmas;
  std::vector<Claim> Invariants;
  /// The preconditions of `main`, with their source as Text.
  std::vector<Claim> Assumptions;
  bool Allocates = false;
  std::vector<Remark> Obstacles;
  /// False if it is not known which runs the user means.
  bool CanRun = true;

private:
  const Variable *addReserved(llvm::StringRef Name, Type Of);
};

/// The type of the elements of MPI_INT or the like, by its number in mpi.h.
std::optional<Type> elementType(Wide Datatype);

/// Calls \p Visit on each statement, parents first.
void walk(const Block &Body, llvm::function_ref<void(const Statement &)> Visit);
/// Calls \p Visit on the statement's own terms.
void forEachTerm(const Statement &One,
                 llvm::function_ref<void(const Term &)> Visit);
/// The variable that the statement itself changes, or null.
const Variable *written(const Statement &One);
VariableSet writes(const Block &Body);
bool communicates(const Block &Body);

} // namespace apb::prove

#endif
