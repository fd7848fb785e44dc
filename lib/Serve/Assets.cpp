#include "Assets.h"
#include "llvm/ADT/STLExtras.h"

using namespace llvm;

namespace apb::serve {

constexpr StringLiteral HTML = "text/html; charset=utf-8";
constexpr StringLiteral CSS = "text/css; charset=utf-8";
constexpr StringLiteral Script = "text/javascript; charset=utf-8";
constexpr StringLiteral Source = "text/plain; charset=utf-8";

const Asset *findAsset(StringRef Path) {
  static constexpr Asset Assets[] = {
      {
          "/",
          HTML,
#include "index.html.inc"
      },
      {
          "/page.css",
          CSS,
#include "page.css.inc"
      },
      {
          "/dom.js",
          Script,
#include "dom.js.inc"
      },
      {
          "/editor.js",
          Script,
#include "editor.js.inc"
      },
      {
          "/listing.js",
          Script,
#include "listing.js.inc"
      },
      {
          "/page.js",
          Script,
#include "page.js.inc"
      },
      {
          "/verdicts.js",
          Script,
#include "verdicts.js.inc"
      },
      {
          "/examples/dependences.c",
          Source,
#include "dependences.c.inc"
      },
      {
          "/examples/histogram.c",
          Source,
#include "histogram.c.inc"
      },
      {
          "/examples/jacobi.c",
          Source,
#include "jacobi.c.inc"
      },
      {
          "/examples/matmul.c",
          Source,
#include "matmul.c.inc"
      },
      {
          "/examples/reductions.c",
          Source,
#include "reductions.c.inc"
      },
      {
          "/examples/saxpy.c",
          Source,
#include "saxpy.c.inc"
      },
      {
          "/examples/vectors.cpp",
          Source,
#include "vectors.cpp.inc"
      },
  };
  const Asset *Found =
      find_if(Assets, [&](const Asset &Next) { return Next.Path == Path; });
  return Found == std::end(Assets) ? nullptr : Found;
}

} // namespace apb::serve
