// The tests that a selection names.

#ifndef APB_LIB_MIXTEST_SUITE_H
#define APB_LIB_MIXTEST_SUITE_H

#include "Litmus.h"
#include "apb/MixTest/MixTest.h"

namespace apb::mixtest {

struct SuiteEntry {
  /// The file's path, or the name of a shipped test.
  std::string Name;
  std::string Text;
  /// Empty if the test is not modelled; then Obstacle says why.
  std::optional<Test> Parsed;
  std::string Obstacle;
};

/// Fails on a malformed test, and if none is chosen.
llvm::Expected<std::vector<SuiteEntry>> loadSuite(const Selection &Wanted);

} // namespace apb::mixtest

#endif
