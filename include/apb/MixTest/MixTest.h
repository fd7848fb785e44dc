// Mix testing: compiles each atomic operation of a litmus test with each
// compiler profile, and asks the machine's memory model whether some mix of the
// pieces has an outcome that C forbids.

#ifndef APB_MIXTEST_MIXTEST_H
#define APB_MIXTEST_MIXTEST_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/Support/Error.h"
#include <optional>
#include <string>
#include <vector>

namespace apb::mixtest {

inline constexpr unsigned AllWidths[] = {32, 64, 128, 16, 8};

struct Selection {
  /// Litmus files, or folders of them; without any, the shipped set.
  std::vector<std::string> Paths;
  /// Globs for the names of tests.
  std::vector<std::string> Only;
  /// For the shipped set, in bits.
  std::vector<unsigned> Widths;
};

struct Settings {
  /// Each is a compiler and its flags, quoted as for a shell.
  std::vector<std::string> Profiles;
  Selection Tests;
  bool ChecksMappings = true;
  bool ChecksLayout = true;
  /// How often to execute each mix on this machine, if at all.
  unsigned Iterations = 0;
};

struct Graph {
  struct Node {
    unsigned Thread;
    std::string Label;
  };
  struct Edge {
    unsigned From, To;
    std::string Relation;
  };
  std::vector<Node> Nodes;
  std::vector<Edge> Edges;
};

/// One atomic operation in a mix.
struct Listing {
  std::string Source;
  /// All that give these instructions.
  std::vector<unsigned> Profiles;
  std::vector<std::string> Instructions;
};

struct Bug {
  enum class Kind : uint8_t {
    Mixing,
    /// A profile shows it alone.
    Single,
    /// Some profile could not be checked alone.
    Unclassified,
    /// It happened on this machine, though the model forbids it.
    Observed
  };
  Kind Is = Kind::Mixing;
  std::string Test;
  /// The test as it is written.
  std::string Source;
  /// The rest is about the first of these.
  std::vector<std::string> Outcomes;
  /// The profiles that show it alone.
  std::vector<unsigned> Alone;
  std::vector<std::vector<Listing>> Threads;
  Graph Execution;
  /// How often the mix was executed, and how often that had the outcome.
  uint64_t Runs = 0, Seen = 0;
};

struct Layout {
  unsigned Size = 0, Alignment = 0;
  bool IsLockFree = false;

  bool operator==(const Layout &) const = default;
};

struct LayoutDifference {
  std::string Type;
  /// One for each profile.
  std::vector<Layout> Layouts;
};

/// Something that was not checked, and the tests that it affects.
struct Gap {
  std::string Cause;
  std::vector<std::string> Tests;
};

struct Report {
  std::vector<std::string> Profiles;
  std::string Architecture, Model;
  std::vector<unsigned> Widths;
  uint64_t Tests = 0, Mixes = 0, MixesRun = 0, Types = 0;
  std::vector<Bug> Bugs;
  /// The tests that fail with two profiles but with neither alone; on the
  /// diagonal, those that fail with one.
  std::vector<std::vector<unsigned>> Matrix;
  std::vector<LayoutDifference> Layouts;
  std::vector<Gap> Gaps;
};

/// An error means bad input.
llvm::Expected<Report> mixTest(const Settings &Wanted);

/// Gives the first \p Shown bugs in full, and names the rest.
std::string printText(const Report &Found, unsigned Shown);
std::string printJSON(const Report &Found);
/// One Graphviz graph for each of the first \p Shown bugs.
std::string printGraphs(const Report &Found, unsigned Shown);

/// What a test's own memory model says about its condition.
struct Verdict {
  std::string Path, Test, Model;
  /// Empty if there is no verdict; then Cause says why.
  std::optional<bool> Holds;
  std::string Cause;
  bool HasRace = false;
  /// All that the model allows.
  std::vector<std::string> Outcomes;
};

llvm::Expected<std::vector<Verdict>> decideTests(const Selection &Wanted);
std::string printText(llvm::ArrayRef<Verdict> Verdicts);
std::string printJSON(llvm::ArrayRef<Verdict> Verdicts);

/// Writes the chosen part of the shipped set as litmus files.
llvm::Error writeTests(const Selection &Wanted, llvm::StringRef Folder);

} // namespace apb::mixtest

#endif
