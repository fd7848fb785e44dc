// A thread of a C litmus test.

#include "Scanner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;

namespace apb::mixtest {

static unsigned tagsOf(Order Ordering, bool Reads, bool Writes) {
  bool Acquires = Ordering != Order::Relaxed && Ordering != Order::Release;
  bool Releases = Ordering >= Order::Release;
  return Atomic | (Reads && Acquires ? Acquire : 0) |
         (Writes && Releases ? Release : 0) |
         (Ordering == Order::SeqCst ? SeqCst : 0);
}

/// 0 for what is not a binary operator.
static unsigned precedence(StringRef Word) {
  static const StringMap<unsigned> Levels = {
      {"||", 1}, {"&&", 2}, {"|", 3}, {"^", 4},  {"&", 5},  {"==", 6},
      {"!=", 6}, {"<", 7},  {">", 7}, {"<=", 7}, {">=", 7}, {"<<", 8},
      {">>", 8}, {"+", 9},  {"-", 9}, {"*", 10}, {"/", 10}, {"%", 10}};
  return Levels.lookup(Word);
}

namespace {

struct Expression {
  /// Where the value is; for Memory, its address.
  enum class Place : uint8_t { Temporary, Variable, Memory, Nowhere };
  Operand Holds;
  Type Of;
  Place Is = Place::Temporary;
  /// The atomic operation whose result this is.
  int Origin = -1;
};

class ThreadParser {
public:
  ThreadParser(Scanner &In, Test &Into)
      : In(In), Into(Into), Thread(Into.Threads.size()) {}

  void parse() {
    In.expect("(");
    if (!In.accept("void") && In.peek() != ")")
      do
        parameter();
      while (In.accept(","));
    In.expect(")");
    if (In.peek() != "{")
      In.failExpecting("'{'");
    statement();
    Into.Threads.push_back(std::move(Out));
  }

private:
  void parameter() {
    std::optional<Type> Declared = In.type();
    if (!Declared && In.atName())
      return In.failAsNotModelled("the type '" + In.peek() + "'");
    if (!Declared || !Declared->Pointers)
      return In.failExpecting("a pointer parameter, as in 'atomic_int *x'");
    StringRef Name = In.name();
    unsigned Index = findLocation(In, Into, Name);
    Location &Place = Into.Locations[Index];
    Type Element = Declared->pointee();
    if (Place.Size != 0 && Place.Size != Element.size())
      In.fail("'" + Name + "' has " + Twine(Element.size()) +
              " bytes here, but " + Twine(Place.Size) + " before");
    Place.Size = Element.size();
    Place.IsSigned = Element.isSigned();
    Names[Name] = {addressOf(Index), *Declared};
  }

  void statement() {
    Scanner::Nested Level(In);
    if (In.accept(";"))
      return;
    if (In.accept("{")) {
      while (!In.atEnd() && In.peek() != "}")
        statement();
      return In.expect("}");
    }
    if (In.accept("if"))
      return conditional();
    if (is_contained({"while", "for", "do", "goto", "switch", "return"},
                     In.peek()))
      return In.failAsNotModelled("'" + In.peek() + "'");
    if (std::optional<Type> Declared = In.type()) {
      do {
        while (In.accept("*"))
          ++Declared->Pointers;
        Expression Variable = declare(In.name(), *Declared);
        if (In.accept("="))
          assign(Variable, read(expression()));
        // A star belongs to one name only.
        Declared->Pointers = 0;
      } while (In.accept(","));
      return In.expect(";");
    }
    // As in herd, a variable needs no declaration.
    if (StringRef Next = In.rest().substr(In.peek().size()).ltrim();
        In.atName() && !Names.contains(In.peek()) && Next.starts_with("="))
      declare(In.peek(), Type());
    Expression Left = expression();
    if (In.accept("="))
      assign(Left, read(expression()));
    else if (Left.Origin >= 0)
      Into.Operations[Left.Origin].What.IsUsed = false;
    else
      read(Left);
    In.expect(";");
  }

  void conditional() {
    int Else = Out.newLabel(), End = Out.newLabel();
    In.expect("(");
    Out.branch(Out.isZero(read(expression())), Else);
    In.expect(")");
    statement();
    Out.branch(1, End);
    Out.place(Else);
    if (In.accept("else"))
      statement();
    Out.place(End);
  }

  /// A thread has one variable of each name, whatever the block.
  Expression declare(StringRef Name, Type Of) {
    auto [Entry, IsNew] = Names.try_emplace(
        Name, Expression{Out.newRegister(), Of, Expression::Place::Variable});
    const Expression &Variable = Entry->second;
    if (IsNew)
      Into.Observables.push_back({.Name = utostr(Thread) + ":" + Name.str(),
                                  .Thread = static_cast<int>(Thread),
                                  .Register = Variable.Holds.Register,
                                  .Size = Of.size(),
                                  .IsSigned = Of.isSigned()});
    else if (Variable.Is != Expression::Place::Variable ||
             Variable.Of.size() != Of.size() ||
             Variable.Of.isSigned() != Of.isSigned() ||
             Variable.Of.Pointers != Of.Pointers)
      In.fail("'" + Name + "' is declared twice; rename one");
    return Variable;
  }

  Operand convert(Operand From, Type To) {
    return To.isSigned() ? Out.extend(From, To.size() * 8)
                         : Out.truncate(From, To.size() * 8);
  }

  Operand read(const Expression &From) {
    if (From.Is == Expression::Place::Nowhere)
      In.fail("a store or a fence has no value");
    if (From.Is != Expression::Place::Memory)
      return From.Holds;
    return convert(Out.load(From.Holds, From.Of.size()), From.Of);
  }

  void assign(const Expression &To, Operand From) {
    if (To.Is == Expression::Place::Memory)
      Out.store(To.Holds, From, To.Of.size());
    else if (To.Is == Expression::Place::Variable)
      Out.assign(To.Holds, convert(From, To.Of));
    else
      In.fail("only a variable or '*pointer' can be assigned to");
  }

  Expression dereference(const Expression &Pointer) {
    if (Pointer.Of.Pointers)
      return {read(Pointer), Pointer.Of.pointee(), Expression::Place::Memory};
    In.fail("this needs a pointer, such as a parameter of the thread");
    return {};
  }

  Expression expression(unsigned Least = 1) {
    Expression Left = unary();
    while (precedence(In.peek()) >= Least) {
      StringRef Word = In.take();
      Left = {read(Left), Left.Of};
      if (Word == "&&" || Word == "||") {
        Left = shortCircuit(Word, Left.Holds);
      } else {
        Expression Right = expression(precedence(Word) + 1);
        Left = binary(Word, Left, {read(Right), Right.Of});
      }
    }
    return Left;
  }

  Expression shortCircuit(StringRef Word, Operand Left) {
    Operand Result = Out.newRegister();
    int End = Out.newLabel();
    Out.assign(Result, Out.isSet(Left));
    Out.branch(Word == "||" ? Result : Out.isZero(Result), End);
    Out.assign(Result, Out.isSet(read(expression(precedence(Word) + 1))));
    Out.place(End);
    return {Result};
  }

  Expression binary(StringRef Word, const Expression &Left,
                    const Expression &Right) {
    if (Word == "+" && Right.Of.Pointers && !Left.Of.Pointers)
      return binary(Word, Right, Left);
    if (Left.Of.Pointers && !Right.Of.Pointers && (Word == "+" || Word == "-"))
      return {Out.compute(Word == "+" ? Operator::Add : Operator::Sub,
                          Left.Holds,
                          Out.compute(Operator::Mul, Right.Holds,
                                      Left.Of.pointee().size())),
              Left.Of};
    // The usual arithmetic conversions.
    bool IsShift = Word == "<<" || Word == ">>";
    Type Common;
    for (Type Side : {Left.Of, IsShift ? Left.Of : Right.Of})
      if (Side.size() > Common.Size ||
          (Side.size() == Common.Size && !Side.isSigned()))
        Common = {Side.size(), Side.isSigned()};
    Operand A = convert(Left.Holds, Common), B = convert(Right.Holds, Common);
    Operator Less = Common.IsSigned ? Operator::Less : Operator::Below;
    if (Word == ">" || Word == "<=")
      std::swap(A, B);
    if (precedence(Word) == precedence("<") || Word == "==" || Word == "!=") {
      Operand Holds = Out.compute(
          Word == "==" || Word == "!=" ? Operator::Equal : Less, A, B);
      return {Word.size() == 2 && Word != "==" ? Out.isZero(Holds) : Holds};
    }
    static const StringMap<Operator> Arithmetic = {
        {"+", Operator::Add},        {"-", Operator::Sub},
        {"*", Operator::Mul},        {"&", Operator::And},
        {"|", Operator::Or},         {"^", Operator::Xor},
        {"<<", Operator::ShiftLeft}, {">>", Operator::ShiftRight}};
    if (!Arithmetic.contains(Word) || Right.Of.Pointers || Left.Of.Pointers)
      In.failAsNotModelled("this use of '" + Word + "'");
    return {convert(Out.compute(Arithmetic.lookup(Word), A, B), Common),
            Common};
  }

  /// Stops at an operator of C that would be misread as others, or as a typo.
  void refuseOperators() {
    for (StringRef Word : {"++", "--", "+=", "-=", "*=", "/=", "%=", "&=", "|=",
                           "^=", "<<=", ">>=", "?"})
      if (In.rest().starts_with(Word))
        In.failAsNotModelled("the operator '" + Word + "'");
  }

  Expression unary() {
    Scanner::Nested Level(In);
    refuseOperators();
    if (In.peek() == "&")
      In.failAsNotModelled("this use of '&'");
    if (In.accept("+")) {
      Expression Inner = unary();
      return binary("+", {0}, {read(Inner), Inner.Of});
    }
    if (In.accept("*"))
      return dereference(unary());
    if (In.accept("!"))
      return {Out.isZero(read(unary()))};
    if (In.peek() == "-" || In.peek() == "~") {
      bool Negates = In.take() == "-";
      Expression Inner = unary();
      return binary("-", {Negates ? 0 : ~Value{0}}, {read(Inner), Inner.Of});
    }
    Expression Result = primary();
    while (In.accept("[")) {
      Expression Index = expression();
      Result = dereference(
          binary("+", {read(Result), Result.Of}, {read(Index), Index.Of}));
      In.expect("]");
    }
    refuseOperators();
    return Result;
  }

  Expression primary() {
    if (In.accept("("))
      return parenthesis();
    if (In.atNumber()) {
      bool IsUnsigned = In.peek().contains_insensitive('u');
      unsigned Size = In.peek().contains_insensitive('l') ? 8 : 4;
      // Only a decimal number stays signed whatever its value.
      bool MayBeUnsigned = IsUnsigned || In.peek().starts_with("0");
      Value Number = In.number();
      while (Size < 16 && Number > lowBits(Size * 8 - !MayBeUnsigned))
        Size *= 2;
      IsUnsigned |= MayBeUnsigned && Number > lowBits(Size * 8 - 1);
      return {Number, {Size, !IsUnsigned}};
    }
    if (!In.atName())
      In.failExpecting("an expression");
    const char *Start = In.rest().data();
    StringRef Name = In.take();
    if (In.accept("("))
      return call(Name, Start);
    if (!Names.contains(Name) && In.atName())
      In.failAsNotModelled("the type '" + Name + "'");
    if (!Names.contains(Name))
      In.fail("'" + Name + "' is neither a parameter nor a variable of P" +
              Twine(Thread));
    return Names.lookup(Name);
  }

  Expression parenthesis() {
    bool IsVoid = In.accept("void");
    std::optional<Type> Cast = In.type();
    if (!IsVoid && !Cast) {
      Expression Inner = expression();
      In.expect(")");
      return Inner;
    }
    In.expect(")");
    Expression Inner = unary();
    return Cast ? Expression{convert(read(Inner), *Cast), *Cast} : Inner;
  }

  Order order(bool MayAcquire, bool MayRelease) {
    StringRef Word = In.peek();
    const auto *Found = Word.consume_front("memory_order_")
                            ? find(OrderNames, Word)
                            : std::end(OrderNames);
    if (Found == std::end(OrderNames)) {
      In.failExpecting("a memory order, such as memory_order_seq_cst");
      return Order::SeqCst;
    }
    auto Result = static_cast<Order>(Found - OrderNames);
    unsigned Tags = tagsOf(Result, true, true);
    if (Result != Order::SeqCst && (((Tags & Acquire) && !MayAcquire) ||
                                    ((Tags & Release) && !MayRelease)))
      In.fail("C does not allow " + In.peek() + " here");
    In.take();
    return Result;
  }

  static std::optional<Operation> operationNamed(StringRef Name) {
    if (!Name.consume_front("atomic_"))
      return std::nullopt;
    if (Name == "load" || Name == "store" || Name == "thread_fence")
      return Operation{Name == "load"    ? Action::Load
                       : Name == "store" ? Action::Store
                                         : Action::Fence};
    if (Name == "compare_exchange_strong" || Name == "compare_exchange_weak")
      return Operation{.Does = Action::CompareAndSwap,
                       .IsWeak = Name.ends_with("weak")};
    for (auto [Known, Op] : Updates)
      if (Name == Known)
        return Operation{Action::Update, Op};
    return std::nullopt;
  }

  Expression call(StringRef Name, const char *Start) {
    StringRef Stem = Name;
    bool IsExplicit = Stem.consume_back("_explicit");
    std::optional<Operation> What = operationNamed(Stem);
    if (!What) {
      In.failAsNotModelled("the call of '" + Name + "'");
      return {};
    }
    bool IsFence = What->Does == Action::Fence;
    bool IsSwap = What->Does == Action::CompareAndSwap;
    Expression Object, Expected;
    Step Made = {.Does = What->Does, .Op = What->Op};
    if (!IsFence) {
      Object = dereference(expression());
      Made.Left = Object.Holds;
      Made.Size = What->Size = Object.Of.size();
    }
    if (IsSwap) {
      In.expect(",");
      Expected = In.accept("&") ? unary() : dereference(expression());
    }
    if (!IsFence && What->Does != Action::Load) {
      In.expect(",");
      Made.Right = Out.truncate(read(expression()), Made.Size * 8);
      What->HasZero = Made.Right.isConstant() && Made.Right.Constant == 0;
      if (Object.Of.Pointers && What->Op != Operator::Replace)
        In.failAsNotModelled("arithmetic on an atomic pointer");
    }
    if (IsExplicit && !IsFence)
      In.expect(",");
    if (IsExplicit || IsFence)
      What->Success =
          order(What->Does != Action::Store, What->Does != Action::Load);
    if (IsExplicit && IsSwap) {
      In.expect(",");
      What->Failure = order(true, false);
    }
    StringRef Text(Start, In.rest().data() + In.peek().size() - Start);
    In.expect(")");

    Made.ReadTags = tagsOf(What->Success, true, false);
    Made.WriteTags = tagsOf(What->Success, IsFence, true);
    Made.FailureTags = tagsOf(What->Failure, true, false);
    Made.MayFailSpuriously = What->IsWeak;
    Made.Origin = static_cast<int>(Into.Operations.size());
    SmallVector<StringRef> Words;
    SplitString(Text, Words);
    Into.Operations.push_back({*What, Thread, join(Words, " ")});
    if (IsSwap)
      return compareAndSwap(Made, Expected);
    return {convert(Out.access(Made), Object.Of), Object.Of,
            IsFence || What->Does == Action::Store
                ? Expression::Place::Nowhere
                : Expression::Place::Temporary,
            Made.Origin};
  }

  Expression compareAndSwap(Step Made, const Expression &Expected) {
    Operand Swapped = Out.newRegister();
    Made.Status = Swapped.Register;
    Made.Expected = Out.truncate(read(Expected), Made.Size * 8);
    Operand Old = Out.access(Made);
    if (Expected.Is == Expression::Place::Variable) {
      // After a success, this is the value that the variable has already.
      assign(Expected, Old);
      return {Swapped};
    }
    int End = Out.newLabel();
    Out.branch(Swapped, End);
    assign(Expected, Old);
    Out.place(End);
    return {Swapped};
  }

  Scanner &In;
  Test &Into;
  unsigned Thread;
  Code Out;
  StringMap<Expression> Names;
};

} // namespace

void parseCThread(Scanner &In, Test &Into) { ThreadParser(In, Into).parse(); }

} // namespace apb::mixtest
