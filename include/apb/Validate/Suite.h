// The validation suite: tests, each with a cross-check that must fail.

#ifndef APB_VALIDATE_SUITE_H
#define APB_VALIDATE_SUITE_H

#include "llvm/Support/Error.h"
#include "llvm/Support/VersionTuple.h"
#include <map>
#include <set>
#include <string>
#include <vector>

namespace apb::validate {

/// A test's code, or its cross-check's.
struct Case {
  /// As in "for/private.c"; each case has its own.
  std::string FileName;
  std::string Source;
  std::map<std::string, std::string> Environment;

  bool isCXX() const { return llvm::StringRef(FileName).ends_with(".cpp"); }
};

struct Test {
  /// The file's path in the suite without its extension, and ".VARIANT".
  std::string Name;
  /// What the specification guarantees.
  std::string Claim;
  bool IsOpenACC = false;
  /// The first version of the standard in which the test is valid.
  llvm::VersionTuple Version;
  std::string Section;
  /// Its folder, the words of its directives, and the routines that it calls.
  std::set<std::string> Features;
  /// The replacements that make the cross-check, as the file spells them.
  std::string Change;
  Case Check, CrossCheck;

  /// As in "OpenMP 4.5".
  std::string standard() const {
    return (IsOpenACC ? "OpenACC " : "OpenMP ") + Version.getAsString();
  }
};

/// The tests in the .c and .cpp files under \p Folder, sorted by name.
llvm::Expected<std::vector<Test>> loadTests(llvm::StringRef Folder);

/// An empty member leaves every test in.
struct Selection {
  std::vector<std::string> Globs;
  std::vector<std::string> Features;
  /// The newest OpenMP. It leaves OpenACC out.
  llvm::VersionTuple Version;
};

/// It is an error if a glob or feature fits no test, or if none is left.
llvm::Expected<std::vector<Test>> selectTests(std::vector<Test> All,
                                              const Selection &Wanted);

} // namespace apb::validate

#endif
