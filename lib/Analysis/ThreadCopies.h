// Settles a conflict by giving each thread a copy of the array: of a work
// array, or of one that the loop only adds to.

#ifndef APB_LIB_ANALYSIS_THREADCOPIES_H
#define APB_LIB_ANALYSIS_THREADCOPIES_H

#include "Inspector.h"

namespace apb {

struct CopyMaker {
  Nest &Model;
  Accesses &All;
  const Dependences &Shapes;
  Inspector &Inspect;

  // Each adds to LoopFacts::Copies, or fails. Where only a detail stands in the
  // way, it makes that the conflict's reason.
  bool copyScratch(Conflict &Found);
  bool copyReduced(Conflict &Found, bool FPReassociate);

private:
  bool mayReadLastRun(const SourceVariable &Variable, const ObjectUse &Use);
};

} // namespace apb

#endif
