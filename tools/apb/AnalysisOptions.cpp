#include "AnalysisOptions.h"

using namespace llvm;

namespace apb {

static cl::SubCommandGroup Analyzing = {&AnnotateCommand, &ExplainCommand,
                                        &CCCommand};

static cl::opt<Target> TargetOption(
    "target", cl::desc("What to parallelize for"), cl::init(Target::CPU),
    cl::values(clEnumValN(Target::CPU, "cpu", "OpenMP threads (the default)"),
               clEnumValN(Target::SIMD, "simd", "OpenMP SIMD lanes"),
               clEnumValN(Target::GPU, "gpu", "OpenMP offloading"),
               clEnumValN(Target::ACC, "acc", "OpenACC")),
    cl::sub(Analyzing), cl::cat(Category));
static cl::opt<bool>
    All("all", cl::desc("Annotate every parallel loop, whatever it costs"),
        cl::sub(Analyzing), cl::cat(Category));
static cl::opt<bool>
    FPReassociate("fp-reassociate",
                  cl::desc("Allow floating-point reductions to be reordered"),
                  cl::sub(Analyzing), cl::cat(Category));
static cl::list<unsigned> Caches(
    "cache-sizes",
    cl::desc("A core's first two caches, in bytes (default: 32768,524288)"),
    cl::value_desc("L1,L2"), cl::CommaSeparated, cl::sub(Analyzing),
    cl::cat(Category));
static cl::list<std::string> Functions("function",
                                       cl::desc("Work on these functions only"),
                                       cl::value_desc("name,..."),
                                       cl::CommaSeparated, cl::sub(Analyzing),
                                       cl::cat(Category));

Expected<Options> chosenOptions() {
  Options Wanted{TargetOption, All, FPReassociate, Functions};
  // A tile's panels and temporaries are on the stack.
  constexpr unsigned LargestFirst = 256 << 10;
  if (Caches.size() == 2 && Caches[0] > 0 &&
      Caches[0] <= std::min(Caches[1], LargestFirst))
    Wanted.Caches = {Caches[0], Caches[1]};
  else if (!Caches.empty())
    return createStringError(
        "--cache-sizes takes two sizes in bytes: the first from 1 to " +
        Twine(LargestFirst) + ", and the second at least as large");
  return Wanted;
}

} // namespace apb
