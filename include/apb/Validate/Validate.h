// Runs tests and their cross-checks, and gives the compiler-by-test matrix.

#ifndef APB_VALIDATE_VALIDATE_H
#define APB_VALIDATE_VALIDATE_H

#include "apb/Validate/Suite.h"
#include <array>
#include <cmath>
#include <cstdint>
#include <optional>

namespace apb::validate {

struct Settings {
  /// Holds validate.h, main.c and probe.c.
  std::string HarnessFolder;
  /// Each is a compiler and its flags, quoted as for a shell.
  std::vector<std::string> Compilers;
  std::vector<unsigned> Threads = {4};
  unsigned Repeats = 10;
  /// The limit for one repetition.
  unsigned Seconds = 10;
  /// 0 is one for each core.
  unsigned Jobs = 0;
};

/// From best to worst.
enum class Verdict : uint8_t { Verified, Unsupported, Unverified, Failed };
inline constexpr std::array AllVerdicts = {Verdict::Verified,
                                           Verdict::Unverified, Verdict::Failed,
                                           Verdict::Unsupported};
llvm::StringRef nameOf(Verdict Which);

/// A failed test as one file that needs nothing of APB.
struct Reproducer {
  std::string FileName;
  std::string Source;
  /// For a shell, in the folder that holds the file.
  std::string Command;
  /// Whether it failed too, when it was built and run.
  bool IsConfirmed = false;
};

struct Result {
  Verdict Outcome = Verdict::Unsupported;
  /// One line that says why, unless the test is verified.
  std::string Reason;
  unsigned CrossChecks = 0;
  unsigned FailedCrossChecks = 0;
  std::optional<Reproducer> Proof;

  /// The chance that a compiler without the construct would have been caught.
  double certainty() const {
    if (CrossChecks == 0)
      return 0;
    double Share = static_cast<double>(FailedCrossChecks) / CrossChecks;
    return 1 - std::pow(1 - Share, CrossChecks);
  }
};

/// One compiler at one thread count.
struct Column {
  std::string Compiler;
  unsigned Threads = 0;
  /// One for each test.
  std::vector<Result> Results;

  size_t count(Verdict Which) const;
  /// As in "gcc -fopenmp, 4 threads".
  std::string title() const;
};

struct Matrix {
  std::vector<Test> Tests;
  std::vector<Column> Columns;
};

llvm::Expected<Matrix> runTests(std::vector<Test> Tests, const Settings &How);

} // namespace apb::validate

#endif
