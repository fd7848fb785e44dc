// The frame of a litmus file: its title, initial state, table of instructions
// and final condition.

#include "Lifter.h"
#include "Scanner.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringSwitch.h"

using namespace llvm;

namespace apb::mixtest {

static constexpr size_t MostThreads = 16;

/// The length of the comment or quotation that starts \p Text, or 0; npos if it
/// does not end. In a C function, "(*" may also be a dereference.
static size_t commentLength(StringRef Text, bool InBraces) {
  auto Through = [&](StringRef End, size_t From) {
    size_t At = Text.find(End, From);
    return At == StringRef::npos ? At : At + End.size();
  };
  if (Text.starts_with("//"))
    return std::min(Text.find('\n'), Text.size());
  if (Text.starts_with("/*"))
    return Through("*/", 2);
  if (Text.starts_with("\""))
    return Through("\"", 1);
  if (!Text.starts_with("(*") || (InBraces && Text.starts_with("(*(")))
    return 0;
  StringRef Line = Text.take_front(200).split('\n').first;
  if (InBraces && !Line.split(';').first.contains("*)") &&
      Line.count('(') <= Line.count(')') && !Line.rtrim().ends_with("*)"))
    return 0;
  unsigned Depth = 0;
  for (size_t At = 0; At + 1 < Text.size(); ++At) {
    StringRef Pair = Text.substr(At, 2);
    if (Pair == "(*" && (At == 0 || Text.substr(At + 2).starts_with(" ")))
      ++Depth, ++At;
    else if (Pair == "*)" && --Depth == 0)
      return At + 2;
  }
  return StringRef::npos;
}

/// Has plain line ends, and blanks for comments.
static Expected<std::string> cleanText(StringRef Path, StringRef Text) {
  if (Text.contains('\0'))
    return createStringError(
        Path + ": it is binary or UTF-16; save the test as UTF-8");
  Text.consume_front("\xEF\xBB\xBF");
  std::string Clean;
  for (auto [At, Letter] : enumerate(Text))
    if (!Text.substr(At).starts_with("\r\n"))
      Clean += Letter == '\r' ? '\n' : Letter;
  int Braces = 0;
  for (size_t At = 0; At < Clean.size(); ++At) {
    size_t Length = commentLength(StringRef(Clean).substr(At), Braces > 0);
    if (Length == StringRef::npos)
      return createStringError(
          Path + ":" + Twine(StringRef(Clean).take_front(At).count('\n') + 1) +
          ": this comment or quotation does not end");
    for (char &Letter : MutableArrayRef(&Clean[At], Length))
      Letter = Letter == '\n' ? '\n' : ' ';
    Braces += (Clean[At] == '{') - (Clean[At] == '}');
  }
  return Clean;
}

namespace {

class FrameParser {
public:
  FrameParser(StringRef Path, StringRef Text) : In(Path, Text) {}

  Expected<Test> parse() {
    title();
    initialState();
    if (Result.In == Language::C)
      functions();
    else
      table();
    for (Location &Each : Result.Locations)
      if (Each.Size == 0) {
        Each.IsSigned = Result.In == Language::C;
        Each.Size = Each.IsSigned ? 4 : 8;
      }
    if (Result.In == Language::C)
      for (unsigned Index = 0; Index < Result.Locations.size(); ++Index)
        for (unsigned At = 0; At < Result.Locations[Index].Initial.size(); ++At)
          observeElement(Index, At);
    questions();
    if (In.hasFailed())
      return In.takeError();
    for (const std::unique_ptr<Lifter> &Thread : Lifters)
      Result.Threads.push_back(std::move(Thread->Out));
    return std::move(Result);
  }

private:
  void title() {
    std::optional<Language> Known =
        StringSwitch<std::optional<Language>>(In.peek().upper())
            .Cases({"C", "C11"}, Language::C)
            .Case("X86", Language::X86)
            .Case("ARM", Language::Arm)
            .Case("AARCH64", Language::AArch64)
            .Case("RISCV", Language::RISCV64)
            .Default(std::nullopt);
    if (is_contained(
            {"PPC", "MIPS", "LISA", "X86_64", "BPF", "PTX", "OPENCL", "VULKAN"},
            In.peek().upper()))
      In.failAsNotModelled("a test in " + In.peek());
    if (!Known)
      return In.failExpecting("a title such as 'C name' (or X86, ARM, AArch64 "
                              "or RISCV for C)");
    Result.In = *Known;
    StringRef Title = In.rest().take_until(
        [](char Letter) { return Letter == '\n' || Letter == '{'; });
    Result.Name = getToken(Title.substr(In.peek().size())).first.str();
    In.skip(In.rest().find('{'));
  }

  /// "0:" or "P0:", before a register.
  std::optional<unsigned> threadPrefix() {
    StringRef Word = In.peek();
    unsigned Thread = 0;
    if (!In.rest().substr(Word.size()).ltrim().starts_with(":") ||
        Word.ltrim('P').getAsInteger(10, Thread))
      return std::nullopt;
    In.take();
    In.take();
    return Thread;
  }

  /// A number, or the address of a location.
  Value constant() {
    In.accept("&");
    return In.atName() ? addressOf(findLocation(In, Result, In.name()))
                       : In.number();
  }

  void initialState() {
    if (!In.accept("{"))
      In.failExpecting("the initial state, as in '{ x=0; }' or '{}'");
    while (!In.atEnd() && In.peek() != "}") {
      if (In.accept(";") || In.accept(","))
        continue;
      std::optional<Type> Declared = In.type();
      if (std::optional<unsigned> Thread = threadPrefix()) {
        if (Result.In == Language::C)
          In.failAsNotModelled("a C variable in the initial state");
        StringRef Name = In.name();
        Presets.push_back({*Thread, Name, In.accept("=") ? constant() : 0});
      } else {
        initialLocation(Declared);
      }
    }
    In.expect("}");
    In.accept(";");
  }

  void initialLocation(std::optional<Type> Declared) {
    bool InBrackets = In.accept("[");
    unsigned Index = findLocation(In, Result, In.name());
    if (InBrackets)
      In.expect("]");
    if (In.atName() && !Declared)
      In.failAsNotModelled("the type '" + Result.Locations[Index].Name + "'");
    std::vector<Value> Initial(1);
    if (In.accept("[")) {
      Value Count = In.number();
      if (Count == 0 || Count > 2048)
        return In.failAsNotModelled("an array of 0 or over 2,048 elements");
      Initial.resize(Count);
      In.expect("]");
    }
    if (In.accept("=")) {
      bool IsList = In.accept("{");
      bool IsWrapped = In.accept("ATOMIC_VAR_INIT") && In.accept("(");
      for (Value &Element : Initial) {
        Element = constant();
        if (!IsList || !In.accept(",") || In.peek() == "}")
          break;
      }
      if (IsList || IsWrapped)
        In.expect(IsList ? "}" : ")");
    }
    Location &Place = Result.Locations[Index];
    Place.Initial = Initial;
    if (Declared) {
      Place.Size = Declared->size();
      Place.IsSigned = Declared->isSigned();
    }
  }

  bool atQuestion() {
    return In.atEnd() || is_contained({"exists", "forall", "~", "not", "filter",
                                       "locations", "final"},
                                      In.peek());
  }

  void threadName(size_t Number) {
    if (Number == MostThreads)
      In.fail("a test may have up to " + Twine(MostThreads) + " threads");
    In.expect("P" + utostr(Number));
  }

  void functions() {
    do {
      In.accept("void");
      threadName(Result.Threads.size());
      parseCThread(In, Result);
      In.accept(";");
    } while (!atQuestion());
  }

  void table() {
    auto Symbol = [this](StringRef Name) {
      return addressOf(findLocation(In, Result, Name));
    };
    do {
      threadName(Lifters.size());
      Lifters.push_back(
          makeLifter(Result.In, {.IsLitmus = true, .Symbol = Symbol}));
    } while (In.accept("|"));
    In.expect(";");
    for (const auto &[Thread, Name, Number] : Presets)
      if (Thread >= Lifters.size() || !Lifters[Thread]->preset(Name, Number))
        In.fail("the initial state sets " + Twine(Thread) + ":" + Name +
                ", but there is no such register");
    while (!atQuestion()) {
      StringRef Row = In.rest().split(';').first;
      SmallVector<StringRef> Cells;
      Row.split(Cells, '|');
      if (Cells.size() != Lifters.size())
        return In.fail("this row needs " + Twine(Lifters.size()) +
                       " columns between '|', and a ';' at its end");
      for (auto [Cell, Thread] : zip(Cells, Lifters))
        if (!Thread->lift(Cell))
          return In.failAsNotModelled("the instruction '" + Cell.trim() + "'");
      In.skip(Row.size() + 1);
    }
    for (const std::unique_ptr<Lifter> &Thread : Lifters)
      if (std::optional<std::string> Missing = Thread->finish())
        In.fail("a branch goes to '" + *Missing +
                "', but no such label is set");
  }

  unsigned observe(const Observable &Item) {
    for (auto [Index, Known] : enumerate(Result.Observables))
      if (Known.Name == Item.Name)
        return Index;
    Result.Observables.push_back(Item);
    return Result.Observables.size() - 1;
  }

  unsigned observeElement(unsigned Index, unsigned Element) {
    const Location &Place = Result.Locations[Index];
    return observe(
        {.Name = Place.Initial.size() == 1
                     ? Place.Name
                     : Place.Name + "[" + utostr(Element) + "]",
         .Address = addressOf(Index) + uint64_t{Element} * Place.Size,
         .Size = Place.Size,
         .IsSigned = Place.IsSigned});
  }

  std::optional<unsigned> observeRegister(unsigned Thread) {
    std::string Name = utostr(Thread) + ":" + In.peek().str();
    for (auto [Index, Known] : enumerate(Result.Observables))
      if (Known.Name == Name && !In.take().empty())
        return Index;
    if (Thread < Lifters.size())
      if (auto Found = Lifters[Thread]->observe(In.take()))
        return observe({.Name = Name,
                        .Thread = static_cast<int>(Thread),
                        .Register = Found->first.Register,
                        .Size = Found->second / 8});
    In.fail("there is no register or variable " + Name);
    return std::nullopt;
  }

  std::optional<unsigned> observable() {
    if (std::optional<unsigned> Thread = threadPrefix())
      return observeRegister(*Thread);
    bool InBrackets = In.accept("[");
    StringRef Name = In.name();
    unsigned Index = findLocation(In, Result, Name);
    Value Element = 0;
    bool IsIndexed = In.accept("[");
    if (IsIndexed)
      Element = In.number();
    for (int Open = InBrackets + IsIndexed; Open > 0; --Open)
      In.expect("]");
    if (Result.Locations[Index].Size == 0 ||
        Element >= Result.Locations[Index].Initial.size())
      In.fail("the test has no such location or element of '" + Name + "'");
    if (In.hasFailed())
      return std::nullopt;
    return observeElement(Index, Element);
  }

  static Condition negate(Condition Part) {
    return {Condition::Form::Not, {std::move(Part)}};
  }

  Condition atom() {
    Scanner::Nested Level(In);
    if (In.accept("~") || In.accept("not"))
      return negate(atom());
    if (In.accept("true"))
      return {};
    if (In.accept("false"))
      return negate({});
    if (In.accept("(")) {
      Condition Inner = implication();
      In.expect(")");
      return Inner;
    }
    std::optional<unsigned> Item = observable();
    if (!Item)
      return {};
    bool Differs = In.accept("!=");
    if (!Differs && !In.accept("=="))
      In.expect("=");
    if (threadPrefix())
      In.failAsNotModelled("a comparison of two registers");
    size_t Known = Result.Locations.size();
    Value Wanted = constant() & lowBits(Result.Observables[*Item].Size * 8);
    if (Result.Locations.size() > Known)
      In.fail("the test has no location '" + Result.Locations.back().Name +
              "'");
    Condition Equal = {Condition::Form::Equals, {}, *Item, Wanted};
    return Differs ? negate(Equal) : Equal;
  }

  Condition implication() {
    Scanner::Nested Level(In);
    Condition Any = {Condition::Form::Any};
    do {
      Condition &All = Any.Parts.emplace_back();
      do
        All.Parts.push_back(atom());
      while (In.accept("/\\") || In.accept("&&"));
    } while (In.accept("\\/") || In.accept("||"));
    if (!In.accept("=>"))
      return Any;
    return {Condition::Form::Any, {negate(Any), implication()}};
  }

  void questions() {
    if (In.accept("locations")) {
      In.expect("[");
      while (!In.atEnd() && In.peek() != "]")
        if (!In.accept(";") && !In.accept("*"))
          observable();
      In.expect("]");
    }
    if (In.accept("filter"))
      Result.Filter = implication();
    if (In.atEnd())
      return;
    if (In.accept("forall")) {
      Result.Asks = Quantifier::ForAll;
    } else if (!In.accept("final")) {
      if (In.accept("~") || In.accept("not"))
        Result.Asks = Quantifier::NotExists;
      In.expect("exists");
    }
    Result.Question = implication();
    In.accept(";");
    // What may follow is for other tools: expected verdicts, and pictures.
    if (!In.atEnd() && In.peek() != "with" && In.peek() != "<<")
      In.failExpecting("the end of the test");
  }

  Scanner In;
  Test Result;
  std::vector<std::tuple<unsigned, StringRef, Value>> Presets;
  std::vector<std::unique_ptr<Lifter>> Lifters;
};

} // namespace

Expected<Test> parseLitmus(StringRef Path, StringRef Text) {
  Expected<std::string> Clean = cleanText(Path, Text);
  if (!Clean)
    return Clean.takeError();
  return FrameParser(Path, *Clean).parse();
}

} // namespace apb::mixtest
