// Verdicts and reasons, as text in a compiler's style, as JSON and as SARIF.

#ifndef APB_DRIVER_EXPLANATION_H
#define APB_DRIVER_EXPLANATION_H

#include "apb/Driver/Annotation.h"

namespace apb {

/// One line for each of the loop's reasons, or one that says how it runs.
std::vector<std::string> summarize(const LoopVerdict &Loop);
std::string summarize(const TaskPlan &Tasks);
/// How many loops are parallel, and how many places have tasks.
std::string summarize(const Annotation &File);

std::string explainAsText(llvm::ArrayRef<Annotation> Files);
std::string explainAsJSON(llvm::ArrayRef<Annotation> Files, Target For);
/// SARIF 2.1.0, with a rule for each reason and one for parallel loops.
std::string explainAsSARIF(llvm::ArrayRef<Annotation> Files);

/// Every kind of reason, as a page of Markdown.
std::string listReasons();

} // namespace apb

#endif
