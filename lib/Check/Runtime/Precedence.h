// The order that conflicting events put on the units of a trace. The run equals
// a sequential one if that has no cycle.

#ifndef APB_LIB_CHECK_RUNTIME_PRECEDENCE_H
#define APB_LIB_CHECK_RUNTIME_PRECEDENCE_H

#include "Relevance.h"

namespace apb::check {

/// Between two units with the same parent.
struct Edge {
  uint32_t From = 0, To = 0;
  /// The events that conflict; 0 if the program itself gives the order.
  uint32_t Earlier = 0, Later = 0;
};

class Precedence {
public:
  /// \p Counts says which events to consider.
  Precedence(const Relevance &Matters, const std::vector<bool> &Counts);

  const std::vector<Edge> &edges() const { return Edges; }
  /// The units in a sequential order. It lacks some if there is a cycle.
  const std::vector<uint32_t> &order() const { return Order; }
  /// A short one, or nothing.
  std::vector<Edge> cycle() const;

private:
  void addConflicts(const std::vector<bool> &Counts, const Relevance &Matters);
  void link(uint32_t Earlier, uint32_t Later);
  void sort();
  std::vector<Edge> shortestCycle(uint32_t Through) const;

  /// For each choice: a unit of its own, or 0.
  std::vector<uint32_t> Helps;
  std::vector<Edge> Edges;
  /// For each unit: its edges, by position.
  std::vector<std::vector<uint32_t>> Leaving;
  std::vector<uint32_t> Order;
  std::vector<bool> IsPlaced;
};

} // namespace apb::check

#endif
