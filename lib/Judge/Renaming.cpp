#include "Renaming.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/ADT/StringMap.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {
namespace {

class Renamer {
public:
  /// Learns the names in which two loops of one shape differ.
  void learn(const Loop &Old, const Loop &New);
  bool empty() const { return Names.empty(); }
  void apply(Loop &Subject) const;

private:
  void apply(std::string &Text) const;
  void apply(Expression &Subject) const { all(Subject.Text, Subject.Value); }
  void apply(Section &Subject) const { all(Subject.Lower, Subject.Length); }
  void apply(Item &Subject) const {
    all(Subject.Base, Subject.Sections, Subject.Extents);
  }
  void apply(Linear &Subject) const { all(Subject.Variable, Subject.Step); }
  void apply(Reduction &Subject) const { all(Subject.Target); }
  void apply(Argument &Subject) const { all(Subject.Parameter); }
  void apply(Map &Subject) const {
    all(Subject.Target, Subject.Condition, Subject.Arguments);
  }
  void apply(Protection &Subject) const { all(Subject.Variable); }
  void apply(IndexRange &Subject) const {
    all(Subject.Index, Subject.Least, Subject.Most);
  }
  void apply(Access &Subject) const {
    all(Subject.Base, Subject.Subscripts, Subject.Ranges);
  }
  template <typename T> void apply(std::vector<T> &List) const {
    for (T &Each : List)
      apply(Each);
  }
  template <typename... Parts> void all(Parts &...Each) const {
    (apply(Each), ...);
  }

  StringMap<std::string> Names;
};

} // namespace

void Renamer::learn(const Loop &Old, const Loop &New) {
  if (Old.Shape.empty() || Old.Shape != New.Shape ||
      Old.Names.size() != New.Names.size())
    return;
  // Names that both loops have are taken to mean the same. A loop that gathers
  // a thread's part of a sum has the sum's name in its reduction alone.
  auto Has = [](const Loop &Subject, StringRef Name) {
    return is_contained(Subject.Names, Name) ||
           any_of(Subject.Shares.Reductions, [&](const Reduction &Each) {
             return Each.Target.Base == Name;
           });
  };
  for (auto [From, To] : zip(Old.Names, New.Names))
    if (!Has(New, From) && !Has(Old, To))
      Names.try_emplace(From, To);
}

void Renamer::apply(std::string &Text) const {
  std::string Result;
  for (StringRef Rest = Text; !Rest.empty();) {
    StringRef Word = Rest.take_while(
        [](char Character) { return isAlnum(Character) || Character == '_'; });
    if (Word.empty())
      Word = Rest.take_front();
    auto Found = Names.find(Word);
    bool IsMember = Result.ends_with(".") || Result.ends_with("->") ||
                    Result.ends_with("::");
    Result += Found == Names.end() || IsMember ? Word.str() : Found->second;
    Rest = Rest.drop_front(Word.size());
  }
  Text = std::move(Result);
}

void Renamer::apply(Loop &Subject) const {
  Sharing &Shares = Subject.Shares;
  all(Shares.Private, Shares.FirstPrivate, Shares.LastPrivate, Shares.Linears,
      Shares.Reductions, Shares.Shared, Shares.Conditional, Shares.Implicit);
  all(Subject.Index, Subject.Maps, Subject.Guard, Subject.Protections,
      Subject.Replicated, Subject.Races, Subject.Accesses);
  if (auto &Annotation = Subject.Annotation)
    all(Annotation->Waits, Annotation->Overlaps);
  if (auto &Used = Subject.Variables)
    all(Used->ReadOnly, Used->Written, Used->StoredThrough, Used->SetFirst,
        Used->DeadAfter, Used->Allocated, Used->Limits);
  canonicalize(Subject);
}

std::optional<std::vector<Loop>> renamedLoops(const Side &Reference,
                                              const Matching &Pairs) {
  // One nest has one set of names, and its outermost loop decides first.
  std::vector<Renamer> ByNest(Reference.loops().size());
  auto RenamerOf = [&](const Node *Each) -> Renamer & {
    while (Each->Parent)
      Each = Each->Parent;
    return ByNest[Reference.positionOf(*Each)];
  };
  for (const auto &[Each, Partners] :
       zip_equal(Reference.loops(), Pairs.Partners))
    if (!Partners.empty())
      RenamerOf(&Each).learn(Each.Self, Partners.front()->Self);
  if (all_of(ByNest, std::mem_fn(&Renamer::empty)))
    return std::nullopt;
  std::vector<Loop> Loops;
  for (const Node &Each : Reference.loops()) {
    Loops.push_back(Each.Self);
    if (const Renamer &Names = RenamerOf(&Each); !Names.empty())
      Names.apply(Loops.back());
  }
  return Loops;
}

} // namespace apb::judge
