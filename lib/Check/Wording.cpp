#include "Wording.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/FormatVariadic.h"
#include <cmath>

using namespace llvm;

namespace apb::check {

std::string inQuotes(StringRef Name) {
  return Name.contains(' ') ? Name.str() : ("'" + Name + "'").str();
}

std::string nameOfMemory(const Site &Named, uint32_t Variable,
                         uint32_t Allocation, const Model &Known) {
  const struct Variable &Holder = Known.Variables[Variable];
  if (Holder.IsScalar || (Variable != 0 && Named.Name.empty()))
    return Holder.Name;
  if (!Named.Name.empty())
    return Named.Name;
  return Allocation != 0 ? formatv("the memory allocated on line {0}",
                                   Known.Sites[Allocation].Where.Line)
                               .str()
                         : "some memory";
}

namespace {
struct Thread {
  Role Is = Role::Program;
  uint32_t Site = 0;
  int64_t Number = 0;
  std::vector<double> Index;

  explicit Thread(const Field &Own)
      : Is(static_cast<Role>(Own["role"].count())), Site(Own["site"].count()),
        Number(std::llround(Own["number"].number())),
        Index(Own["index"].list(
            [](const Field &Next) { return Next.number(); })) {}

  bool operator==(const Thread &) const = default;
  bool isIteration() const { return Is == Role::Iteration || Is == Role::Lane; }

  /// As in "i = 3", or "number 3" where the index is not known.
  std::string position(const Model &Known) const {
    const Directive *Loop = Known.directiveAt(Known.Sites[Site].Where);
    std::vector<std::string> Parts;
    for (auto [Name, Value] :
         zip(Loop ? ArrayRef(Loop->Indices) : ArrayRef<std::string>(), Index))
      Parts.push_back(formatv("{0} = {1}", Name, std::llround(Value)));
    return Parts.empty() ? formatv("number {0}", Number).str()
                         : join(Parts, ", ");
  }

  std::string describe(const Model &Known) const {
    unsigned Line = Known.Sites[Site].Where.Line;
    switch (Is) {
    case Role::Program:
      return "the initial thread";
    case Role::Thread:
      return formatv("thread {0}", Number);
    case Role::Team:
      return formatv("team {0}", Number);
    case Role::Iteration:
    case Role::Lane:
      return "iteration " + position(Known);
    case Role::Section:
      return formatv("section {0}", Number + 1);
    case Role::Single:
      return formatv("the 'single' on line {0}", Line);
    case Role::Task:
      return formatv("task {0}, from line {1}", Number, Line);
    case Role::Target:
      return formatv("the target region on line {0}", Line);
    }
    llvm_unreachable("all roles are covered");
  }
};

struct Party {
  Tag Access = 0;
  std::vector<Thread> Path;
  /// The position in Path that tells it from the other party.
  size_t Shown = 0;

  bool writes() const { return (Access & WriteBit) != 0; }
  const Thread *thread() const { return Path.empty() ? nullptr : &Path[Shown]; }
  bool is(Role Wanted) const { return thread() && thread()->Is == Wanted; }
  bool has(Role Wanted) const {
    return any_of(Path, [&](const Thread &Next) { return Next.Is == Wanted; });
  }
};

class Describer {
public:
  Describer(const Field &Found, const Model &Known)
      : Found(Found), Known(Known), Traits(Found["traits"].count()),
        Holder(Known.Variables[Found["variable"].count()]) {
    Parties = Found["parties"].list([](const Field &Next) {
      Party Own{
          Next["access"].count(),
          Next["path"].list([](const Field &Step) { return Thread(Step); })};
      Own.Shown = Own.Path.empty() ? 0 : Own.Path.size() - 1;
      return Own;
    });
    const Site *Named = &siteOf(Parties.back());
    for (const Party &Next : Parties)
      Named = Named->Name.empty() ? &siteOf(Next) : Named;
    Result.Variable = nameOfMemory(*Named, Found["variable"].count(),
                                   Found["allocation"].count(), Known);
    Result.Where = siteOf(Parties.back()).Where;
    Name = inQuotes(Result.Variable);
  }

  Problem run() {
    switch (static_cast<Fault>(Found["fault"].count())) {
    case Fault::Race:
      race();
      break;
    case Fault::UnsetCopy:
      say("uninitialized-private",
          "the private copy of {0} is read before it is written",
          {"made private here", "read here"});
      mend("firstprivate",
           "use {1} to start each copy with the original's value");
      break;
    case Fault::CarriedCopy:
      tellApart(Parties[0], Parties[1]);
      say("uninitialized-private",
          "the private copy of {0} is read before this iteration writes it",
          {"written here", "read here"});
      Result.Hint = "another thread would not have that value; write it in "
                    "each iteration, or keep the loop sequential";
      break;
    case Fault::CarriedResult:
      say("not-serializable",
          "a result depends on what earlier iterations left in the private "
          "copy of {0}",
          {"the result is written here", "the copy is read here"});
      Result.Hint =
          "compute the value from the index, or use 'linear' or a scan";
      break;
    case Fault::LostValue:
      lostValue();
      break;
    case Fault::Unmapped:
      say("unmapped", "the device uses {0} outside the mapped sections",
          {"the target region starts here", "used here"});
      Result.Hint = formatv("map all that the region uses of {0}", Name);
      break;
    case Fault::HostPointer:
      say("unmapped",
          "the device follows {0}, which points to the host's memory",
          {"the target region starts here", "followed here"});
      Result.Hint = formatv("map a section of {0}, as in map({1}[0:n])", Name,
                            Result.Variable);
      break;
    case Fault::StaleDevice:
      stale("device", "to");
      break;
    case Fault::StaleHost:
      stale("host", "from");
      break;
    case Fault::PastBuffer:
      badMap("the map of {0}, {1} bytes, reaches outside its buffer",
             "correct the section's start and length");
      break;
    case Fault::ExtendsMap:
      badMap("the section {0}, {1} bytes, overlaps a mapped one and does not "
             "lie within it",
             "map a section that covers both, before either");
      break;
    case Fault::OutsideSection:
      say("wrong-reduction",
          "an element outside the reduction's section is used", {"used here"});
      Result.Hint = "make the reduction's section cover all that the loop uses";
      break;
    case Fault::LostUpdate:
      tellApart(Parties[0], Parties[1]);
      Parties[2].Shown = std::min(Parties[0].Shown, Parties[2].Shown);
      say("lost-update", "an update of {0} is lost between two atomic blocks",
          {"read here", "then written here", "then overwritten here"});
      Result.Hint =
          "read and write it in one critical section, or in one atomic update";
      break;
    case Fault::Deadlock:
      Result.Variable.clear();
      say("deadlock", "deadlock: every thread waits for another",
          std::vector<StringRef>(Parties.size(), "waits here"));
      break;
    case Fault::Cycle:
      cycle();
      break;
    case Fault::OutOfOrder:
      tellApart(Parties[0], Parties[1]);
      say("out-of-order",
          "the run equals no run in the source's order, because of {0}",
          {verb(Parties[0]), verb(Parties[1], true)});
      Result.Clause = "ordered";
      Result.Hint = "put these accesses in an 'ordered' region";
      break;
    case Fault::SkippedEffect:
      tellApart(Parties[0], Parties[1]);
      Parties[2].Shown = std::min(Parties[0].Shown, Parties[2].Shown);
      say("optional-effect",
          "work that an 'if (APB_ND)' can skip changes the focus {0}",
          {"the test reads a value here", "which is then overwritten here",
           "and the focus is changed here"});
      Result.Hint = "the result depends on whether the test was in time; take "
                    "this effect out of the work, or out of the focus";
      break;
    }
    return std::move(Result);
  }

private:
  const Site &siteOf(const Party &Own) const {
    return Known.Sites[check::siteOf(Own.Access)];
  }
  bool hasTrait(Trait Wanted) const { return (Traits & Wanted) != 0; }

  StringRef verb(const Party &Own, bool IsLater = false) const {
    if ((siteOf(Own).Facts.Flags & SiteFacts::Ends) != 0)
      return "going out of scope here";
    return Own.writes() ? (IsLater ? "then written here" : "written here")
                        : (IsLater ? "then read here" : "read here");
  }

  /// Shows each by the outermost thread that differs; and if that is only a
  /// member of a team, by the work that it had.
  static void tellApart(Party &A, Party &B) {
    size_t Common = std::ranges::mismatch(A.Path, B.Path).in1 - A.Path.begin();
    for (Party *Own : {&A, &B}) {
      Own->Shown = std::min(Common, Own->Path.size() - 1);
      while (Own->Shown + 1 < Own->Path.size() &&
             (Own->is(Role::Thread) || Own->is(Role::Team) ||
              Own->is(Role::Single) || Own->is(Role::Task)) &&
             (Own->Path[Own->Shown + 1].Is != Role::Thread ||
              Own->is(Role::Team)) &&
             Own->Path[Own->Shown + 1].Is != Role::Lane &&
             Own->Path[Own->Shown + 1].Is != Role::Target)
        ++Own->Shown;
    }
  }

  void say(StringRef Kind, const char *Message, ArrayRef<StringRef> Steps) {
    Result.Kind = Kind;
    Result.Message = formatv(false, Message, Name);
    for (auto [Own, Step] : zip(Parties, Steps))
      Result.Notes.push_back({siteOf(Own).Where, Step.str(),
                              Own.thread() && !Own.is(Role::Program)
                                  ? Own.thread()->describe(Known)
                                  : ""});
  }

  void mend(const Twine &Clause, const char *Hint, StringRef Prefix = "") {
    Result.Clause = (Clause + "(" + Prefix + Result.Variable + ")").str();
    Result.Hint = formatv(false, Hint, Name, Result.Clause);
  }

  void lostValue() {
    const Directive *By = Known.directiveAt(siteOf(Parties[0]).Where);
    StringRef Construct = By ? StringRef(By->Name) : "";
    say("lost-value", "{0} is read after its value was left in a private copy",
        {"made private here", "read here"});
    if (Construct.starts_with("target") && Holder.IsScalar)
      mend("map",
           "use {1} to bring the value back, with a reduction or lastprivate "
           "if a loop sets it",
           "tofrom: ");
    else if (Construct == "task")
      mend("shared", "the task must assign the original; use {1}");
    else
      mend("lastprivate", "use {1}, and assign it in the last iteration; or a "
                          "reduction, if it accumulates");
  }

  void stale(StringRef Side, StringRef Way) {
    say(("stale-" + Side).str(),
        ("the " + Side + "'s copy of {0} is read, but is not current")
            .str()
            .c_str(),
        {"it became stale here", "read here"});
    mend(
        "map",
        ("copy it with {1}, or with 'target update " + Way + "'").str().c_str(),
        (Way + ": ").str());
  }

  void badMap(const char *Message, StringRef Hint) {
    Result.Kind = "bad-map";
    if (std::string Item = Found["item"].text(); !Item.empty())
      Result.Variable = Item;
    Result.Message = formatv(Message, "'" + Result.Variable + "'",
                             std::llround(Found["amount"].number()));
    Result.Hint = Hint;
  }

  void cycle() {
    Result.Kind = "not-serializable";
    Result.Message =
        "the run equals no sequential one: its conflicts form a cycle";
    for (size_t Next = 0; Next < Parties.size(); Next += 2) {
      Party &Earlier = Parties[Next], &Later = Parties[Next + 1];
      tellApart(Earlier, Later);
      StringRef Own = siteOf(Earlier).Name.empty() ? siteOf(Later).Name
                                                   : siteOf(Earlier).Name;
      for (const Party *Side : {&Earlier, &Later})
        Result.Notes.push_back(
            {siteOf(*Side).Where,
             formatv("{0} is {1}", inQuotes(Own.empty() ? "some memory" : Own),
                     siteOf(*Side).Facts.Op == Update::None
                         ? verb(*Side, Side == &Later)
                     : Side == &Later ? "then updated here"
                                      : "updated here"),
             Side->thread()->describe(Known)});
    }
    Result.Hint = "make each thread's accesses one atomic block, or take what "
                  "does not matter out of the focus";
    std::vector<std::string> Lines =
        Found["optional"].list([&](const Field &Next) {
          const Place &Where = Known.Sites[Next.count()].Where;
          return formatv("{0}:{1}", Where.File, Where.Line).str();
        });
    if (!Lines.empty())
      Result.Hint = "an 'if (APB_ND)' around the read at " +
                    join(Lines, " and ") +
                    " and the test of it would remove this warning";
  }

  /// Whether a clause of the directive of \p Side could name the memory.
  bool takesClause(const Party &Side) const {
    const Place &Construct = Known.Sites[Side.thread()->Site].Where;
    // A clause that is there already has not reached a called function.
    const Directive *Own = Known.directiveAt(Construct);
    if (Own && is_contained(Own->Copied, Found["variable"].count()))
      return false;
    return !Holder.Name.empty() && Holder.Name == Result.Variable &&
           Holder.Lives != Variable::Storage::StaticLocal &&
           (Holder.Where.File != Construct.File ||
            Holder.Where.Line < Construct.Line);
  }

  void mendLoop() {
    const SiteFacts &Write =
        siteOf(Parties[0].writes() ? Parties[0] : Parties[1]).Facts;
    bool IsLast = hasTrait(ReadAfterwards);
    if (takesClause(Parties[1]) && Holder.IsScalar &&
        (Write.Flags & SiteFacts::Steps) != 0 && hasTrait(NotOnlyUpdates)) {
      mend("linear",
           "if every iteration steps it, use {1}; else use 'atomic capture'");
    } else if (!hasTrait(Flows) && IsLast && Holder.IsScalar &&
               (Write.Flags & SiteFacts::StoresConstant) != 0) {
      Result.Clause = "atomic";
      Result.Hint = "put '#pragma omp atomic write' before the assignment, or "
                    "make a flag a reduction with '||'";
    } else if (!hasTrait(Flows) && hasTrait(Overwrites) &&
               takesClause(Parties[1])) {
      mend(IsLast ? "lastprivate" : "private", "use {1}");
    } else if (int64_t Distance = std::llround(Found["amount"].number());
               hasTrait(BetweenLanes) && Distance > 1) {
      Result.Clause = formatv("safelen({0})", Distance);
      Result.Hint =
          "if the iterations are never closer than on this input, use " +
          Result.Clause;
    } else {
      Result.Clause = "ordered";
      Result.Hint = "one iteration depends on another; keep the loop "
                    "sequential, or put the accesses in an 'ordered' region";
    }
  }

  void race() {
    Party &A = Parties[0], &B = Parties[1];
    tellApart(A, B);
    say("race",
        hasTrait(BetweenLanes) ? "race on {0} between SIMD lanes"
                               : "data race on {0}",
        {verb(A), verb(B)});
    bool IsOneConstruct = A.thread()->Site == B.thread()->Site &&
                          A.thread()->Is == B.thread()->Is;
    Update Op = siteOf(B).Facts.Op;
    if (hasTrait(BothLocked) && !hasTrait(BetweenLanes)) {
      Result.Hint = A.has(Role::Team)
                        ? "a lock or 'critical' does not reach across teams; "
                          "use 'atomic' or a reduction"
                        : "the two hold different locks; use the same one";
    } else if (!hasTrait(NotOnlyUpdates) && IsOneConstruct && takesClause(B) &&
               !B.is(Role::Task)) {
      mend("reduction", "use {1}", (spell(Op) + ": ").str());
    } else if (!hasTrait(NotOnlyUpdates) && IsOneConstruct) {
      Result.Clause = "atomic";
      Result.Hint = "put '#pragma omp atomic' before each update";
    } else if (Holder.Lives == Variable::Storage::StaticLocal) {
      mend("threadprivate",
           "{0} is static; make it automatic, or declare it {1}");
    } else if (A.is(Role::Task) && B.is(Role::Task)) {
      mend("depend", "order the tasks, as siblings with {1} or by a 'taskwait'",
           "inout: ");
    } else if (A.is(Role::Task) || B.is(Role::Task)) {
      Result.Clause = "taskwait";
      Result.Hint = "wait for the task first, with 'taskwait', or with "
                    "'taskgroup' if it is not a child";
    } else if (IsOneConstruct && B.thread()->isIteration()) {
      mendLoop();
    } else if (IsOneConstruct && takesClause(B) && hasTrait(Overwrites) &&
               !hasTrait(Flows)) {
      mend("private", Holder.IsScalar
                          ? "use {1}, or let one thread write it in a 'single'"
                          : "if each thread runs a whole loop, share it out "
                            "with 'omp for'; for scratch space, use {1}");
    } else if (IsOneConstruct && hasTrait(Overwrites)) {
      Result.Clause = "critical";
      Result.Hint = "put both accesses in a 'critical' section, or give each "
                    "thread its own copy";
    } else {
      Result.Clause = "barrier";
      Result.Hint =
          "put a barrier between the two accesses, or remove a 'nowait'";
    }
  }

  const Field &Found;
  const Model &Known;
  unsigned Traits;
  const Variable &Holder;
  std::vector<Party> Parties;
  /// The variable, ready for a sentence.
  std::string Name;
  Problem Result;
};
} // namespace

Problem describeFinding(const Field &Found, const Model &Known) {
  return Describer(Found, Known).run();
}

Problem describe(const WrongOperator &Wrong, const Directive &In) {
  std::string Clause = Wrong.Used == "=" ? "lastprivate(" + Wrong.Variable + ")"
                                         : "reduction(" + Wrong.Used + ": " +
                                               Wrong.Variable + ")";
  return {
      "wrong-reduction",
      Wrong.Variable,
      In.Begin,
      formatv(
          "the copies of '{0}' are combined with '{1}', but updated with '{2}'",
          Wrong.Variable, Wrong.Declared, Wrong.Used),
      {{Wrong.Where, "updated here"}},
      Clause,
      "use " + Clause};
}

Note describeOrder(const Field &Order, const Model &Known) {
  std::vector<Thread> First =
      Order["first"].list([](const Field &Next) { return Thread(Next); });
  auto Steps = map_range(First, [&](const Thread &Next) {
    return Next.isIteration() ? Next.position(Known) : Next.describe(Known);
  });
  size_t Left = Order["count"].count() - First.size();
  return {Known.Sites[First.front().Site].Where,
          "the run equals the sequential order " +
              join(to_vector(Steps), "; ") +
              (Left > 0 ? formatv("; and {0} more", Left).str() : "")};
}

} // namespace apb::check
