#include "Fingerprints.h"
#include "llvm/ADT/DenseMap.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/Support/xxhash.h"

using namespace llvm;
using namespace apb::snapshot;

namespace apb::judge {

/// All that a verdict on the loop depends on, but for its place.
static std::string describe(const Node *Loop) {
  if (!Loop)
    return "";
  std::string Text =
      Loop->Self.ID.Function + " " + Loop->Self.Index + " " + Loop->Self.Digest;
  if (!Loop->Head)
    return Text;
  const snapshot::Loop &Clauses = Loop->clauses();
  Text += Loop->directive().Name + Clauses.Guard.value();
  const Sharing &Shares = Clauses.Shares;
  for (const auto &List :
       {Shares.Private, Shares.FirstPrivate, Shares.LastPrivate})
    Text += ";" + join(List, ",");
  for (const Linear &Each : Shares.Linears)
    Text += ";" + Each.Variable + ":" + Each.Step.value();
  for (const Reduction &Each : Shares.Reductions)
    Text += ";" + Each.Operator + itemText(Each.Target);
  for (const Map &Each : Clauses.Maps)
    Text += ";" + nameOf(Each.effect()).str() + itemText(Each.Target);
  for (const Protection &Each : Clauses.Protections)
    Text += ";" + Each.Variable + utostr(Each.BareUses);
  std::erase(Text, ' ');
  return Text;
}

static std::string describe(const Call *Subject) {
  if (!Subject)
    return "";
  std::string Text = Subject->Function + ":" + Subject->ID.Callee + "(" +
                     join(Subject->Arguments, ",") + ")";
  if (const std::optional<Task> &Own = Subject->Deferred) {
    Text += Own->Guard.value();
    for (const auto &List : {Own->Shared, Own->FirstPrivate, Own->Private})
      Text += ";" + join(List, ",");
    for (const Dependence &Each : Own->Dependences)
      Text += ";" + Each.Kind + Each.Address;
    for (const Conflict &Each : Own->Conflicts)
      Text += ";" + Each.Variable + (Each.With ? Each.With->Callee : Each.Code);
  }
  std::erase(Text, ' ');
  return Text;
}

void Fingerprints::add(const std::string &Subjects, Judgement &Result) {
  uint64_t Hash = xxh3_64bits(Subjects + "|" + nameOf(Result.Outcome).str());
  Result.Fingerprint = utohexstr(Hash, /*LowerCase=*/true, 16);
  // Two loops of one function may be the same in all else.
  if (unsigned Count = Seen[Hash]++)
    Result.Fingerprint += "-" + utostr(Count);
}

void Fingerprints::add(const Node *Wanted, const Node *Got, Judgement &Result) {
  if (isFinding(Result.Outcome))
    add(describe(Wanted) + "|" + describe(Got), Result);
}

void Fingerprints::add(const Call *Wanted, const Call *Got, Judgement &Result) {
  if (isFinding(Result.Outcome))
    add(describe(Wanted) + "|" + describe(Got), Result);
}

namespace {

class LoopsByPlace {
public:
  explicit LoopsByPlace(const Side &Subject) {
    for (const Node &Each : Subject.loops())
      Loops.try_emplace({Each.Self.Line, Each.Self.Column}, &Each);
  }

  const Node *find(const std::optional<Position> &Place) const {
    return Place ? Loops.lookup({Place->Line, Place->Column}) : nullptr;
  }

private:
  DenseMap<std::pair<uint64_t, uint64_t>, const Node *> Loops;
};

} // namespace

void addFingerprints(const Side &Reference, const Side &Candidate,
                     MutableArrayRef<Judgement> Loops) {
  LoopsByPlace Wanted(Reference);
  LoopsByPlace Got(Candidate);
  Fingerprints Prints;
  for (Judgement &Each : Loops)
    Prints.add(Wanted.find(Each.Reference), Got.find(Each.Candidate), Each);
}

} // namespace apb::judge
