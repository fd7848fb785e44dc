// Filters the tests by name, feature and version.

#include "apb/Validate/Suite.h"
#include "llvm/ADT/STLExtras.h"
#include "llvm/Support/GlobPattern.h"

using namespace llvm;

namespace apb::validate {

Expected<std::vector<Test>> selectTests(std::vector<Test> All,
                                        const Selection &Wanted) {
  std::vector<GlobPattern> Globs;
  for (const std::string &Text : Wanted.Globs) {
    Expected<GlobPattern> Glob = GlobPattern::create(Text);
    if (!Glob)
      return createStringError("--only=" + Text + ": " +
                               toString(Glob.takeError()));
    if (none_of(All, [&](const Test &T) { return Glob->match(T.Name); }))
      return createStringError("no test's name fits '" + Text +
                               "'; --list shows the names");
    Globs.push_back(std::move(*Glob));
  }
  for (const std::string &Feature : Wanted.Features)
    if (none_of(All, [&](const Test &T) { return T.Features.count(Feature); }))
      return createStringError("no test has the feature '" + Feature +
                               "'; name a folder, directive, clause or "
                               "routine, such as 'taskloop'");

  erase_if(All, [&](const Test &T) {
    auto Fits = [&](const GlobPattern &Glob) { return Glob.match(T.Name); };
    auto Has = [&](const std::string &Name) { return T.Features.count(Name); };
    return (!Globs.empty() && none_of(Globs, Fits)) ||
           (!Wanted.Features.empty() && none_of(Wanted.Features, Has)) ||
           (!Wanted.Version.empty() &&
            (T.IsOpenACC || T.Version > Wanted.Version));
  });
  if (All.empty())
    return createStringError(
        "--only, --feature and --openmp leave no test; loosen one of them");
  return All;
}

} // namespace apb::validate
