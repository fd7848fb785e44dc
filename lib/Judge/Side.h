// One side of a comparison: a snapshot whose loops know their nests.

#ifndef APB_LIB_JUDGE_SIDE_H
#define APB_LIB_JUDGE_SIDE_H

#include "apb/Judge/Judgement.h"
#include "llvm/ADT/ArrayRef.h"

namespace apb::judge {

struct Node {
  const snapshot::Loop &Self;
  snapshot::Origin From;
  const Node *Parent = nullptr;
  /// The loop whose directive covers this one, which may be this one.
  const Node *Head = nullptr;
  /// For a loop of a function's sequential copy, the same loop of the function
  /// with tasks; and the reverse.
  const Node *Original = nullptr;
  const Node *Copy = nullptr;
  unsigned Depth = 0;
  /// The indices of this loop and of those collapsed with it further in.
  std::vector<llvm::StringRef> Indices;

  // These two are for loops that have a Head.
  const snapshot::Loop &clauses() const { return Head->Self; }
  const snapshot::Directive &directive() const {
    return *Head->Self.Annotation;
  }

  bool isParallel() const;
  bool isCollapsed() const { return Head && Head != this; }
  bool isInside(const Node &Outer) const;
  /// The loop, this one or one around it, that moves it to a device.
  const Node *offloader() const;
  /// Whether its snapshot states what no clause does.
  bool hasImplicitFacts() const {
    return From == snapshot::Origin::Source && !Self.Digest.empty();
  }
};

class Side {
public:
  explicit Side(const Snapshot &Subject);
  Side(const Side &) = delete;
  Side &operator=(const Side &) = delete;

  const Snapshot &snapshot() const { return Subject; }
  llvm::ArrayRef<Node> loops() const { return Nodes; }
  size_t positionOf(const Node &Loop) const { return &Loop - Nodes.data(); }
  Position placeOf(const Node &Loop) const {
    return {Subject.File, Loop.Self.Line, Loop.Self.Column, Loop.Self.EndLine};
  }

private:
  const Snapshot &Subject;
  std::vector<Node> Nodes;
};

} // namespace apb::judge

#endif
