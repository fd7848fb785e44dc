#include "Side.h"
#include "Formulas.h"
#include "llvm/ADT/DenseMap.h"

using namespace llvm;

namespace apb::judge {

bool Node::isParallel() const {
  return Head && directive().Parallel &&
         (clauses().Guard.empty() ||
          !is_contained(conjunctsOf(clauses().Guard.value()), "0"));
}

bool Node::isInside(const Node &Outer) const {
  const Node *Around = Parent;
  while (Around && Around != &Outer)
    Around = Around->Parent;
  return Around;
}

const Node *Node::offloader() const {
  const Node *Around = this;
  while (Around &&
         !(Around->Self.Annotation && Around->Self.Annotation->Offloads))
    Around = Around->Parent;
  return Around;
}

Side::Side(const Snapshot &Subject) : Subject(Subject) {
  Nodes.reserve(Subject.Loops.size());
  DenseMap<std::pair<StringRef, uint64_t>, Node *> ByID;
  for (const snapshot::Loop &Each : Subject.Loops) {
    Node &Next = Nodes.emplace_back(Each, Each.From.value_or(Subject.From));
    auto Find = [&](std::optional<unsigned> Ordinal) {
      return Ordinal ? ByID.lookup({Each.ID.Function, *Ordinal}) : nullptr;
    };
    Node *Parent = Find(Each.Parent);
    Next.Parent = Parent;
    Next.Depth = Parent ? Parent->Depth + 1 : 0;
    Next.Head = Each.Annotation ? &Next : Find(Each.CollapsedInto);
    for (Node *Around = &Next; Around && Next.Head && Around->Head == Next.Head;
         Around = Find(Around->Self.Parent))
      Around->Indices.push_back(Each.Index);
    ByID[{Each.ID.Function, Each.ID.Ordinal}] = &Next;
  }
  for (const snapshot::Copies &Each : Subject.Copied)
    for (unsigned Ordinal = 1;; ++Ordinal) {
      Node *Original = ByID.lookup({Each.Function, Ordinal});
      Node *Copy = ByID.lookup({Each.Sequential, Ordinal});
      if (!Original || !Copy || Original == Copy || Original->Original ||
          Copy->Copy)
        break;
      Original->Copy = Copy;
      Copy->Original = Original;
    }
}

} // namespace apb::judge
