// What a sequential program prints and how long it takes, found once for all
// tools.

#ifndef APB_LIB_EVAL_BASELINE_H
#define APB_LIB_EVAL_BASELINE_H

#include "Paths.h"
#include "Steps.h"
#include "Toolchain.h"

namespace apb::eval {

struct Expectation {
  /// Set if there is nothing to compare with.
  std::optional<Step> Skip;
  std::string Out;
  /// Empty if it is not compared.
  std::string Err;
  /// The median.
  double Seconds = 0;
};

/// Safe to use from several threads.
class Baselines {
public:
  Baselines(const Settings &Wanted, Toolchain &Tools, std::string Scratch)
      : Wanted(Wanted), Tools(Tools), Scratch(std::move(Scratch)) {}

  /// What versions of \p Subject that are built as \p Kind are compared with.
  const Expectation &of(const Program &Subject, Build Kind, Input Size);

  /// How a run of \p Source, which gave \p Actual, compares.
  Step judge(const Program &Subject, llvm::StringRef Source,
             const ProcessResult &Actual, const Expectation &Known) const;

private:
  struct Executable {
    std::unique_ptr<ScratchFolder> Folder;
    std::optional<Step> Skip;
  };

  Executable build(const Program &Subject, Build Kind);
  Expectation observe(const Program &Subject, Build Kind, Input Size);

  const Settings &Wanted;
  Toolchain &Tools;
  std::string Scratch;
  Once<std::pair<const Program *, Build>, Executable> Executables;
  Once<std::tuple<const Program *, Build, Input>, Expectation> Expectations;
};

double medianOf(std::vector<double> Values);

} // namespace apb::eval

#endif
