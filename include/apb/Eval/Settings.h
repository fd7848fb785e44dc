// What an evaluation does, and with which programs.

#ifndef APB_EVAL_SETTINGS_H
#define APB_EVAL_SETTINGS_H

#include "apb/Judge/Compare.h"

namespace apb::eval {

enum class Timing : uint8_t {
  Off,
  /// Only the programs that have a timing input.
  TimingInput,
  /// The others too, on their small input.
  AnyInput
};

struct Settings {
  /// "cpu", "simd" or "gpu".
  std::string Target;
  judge::RuleSet Rules = judge::RuleSet::APB;
  bool Runs = true;
  Timing Times = Timing::TimingInput;
  /// How many timed runs a median is taken of.
  unsigned Repeats = 0;
  unsigned Threads = 0;
  /// Relative.
  double Tolerance = 0;
  /// In seconds, for a tool or a program.
  double TimeLimit = 0;
  /// In seconds, for a compiler or for reading a snapshot.
  double BuildTimeLimit = 0;

  std::string APBPath;
  /// The installation's share/apb.
  std::string DataFolder;
  /// Names or paths. An empty Clang is the one that APB was built against.
  std::string Clang;
  std::string GCC;

  // These have no effect on a job's result.
  std::string ResultsFolder;
  /// 0 for one per core.
  unsigned Workers = 0;
  /// From 0.
  unsigned Shard = 0;
  unsigned Shards = 1;
};

} // namespace apb::eval

#endif
