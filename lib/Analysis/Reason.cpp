#include "apb/Analysis/Reason.h"
#include "llvm/Support/FormatVariadic.h"

using namespace llvm;

namespace apb {

namespace {
struct Wording {
  const char *Name;
  const char *Sentence;
  const char *Hint;
};
} // namespace

static const Wording &wording(Reason::Kind Why) {
  static constexpr Wording Table[] = {
#define REASON(Kind, Name, Sentence, Hint) {Name, Sentence, Hint},
#include "apb/Analysis/Reasons.def"
  };
  return Table[static_cast<size_t>(Why)];
}

StringRef Reason::name() const { return wording(Why).Name; }

std::string Reason::sentence() const {
  return formatv(/*Validate=*/false, wording(Why).Sentence, Subject, Detail);
}

std::string Reason::hint() const {
  return formatv(/*Validate=*/false, wording(Why).Hint, Subject, Detail);
}

std::vector<Reason> allReasons() {
  return {
#define REASON(Name, StableName, Sentence, Hint) {Reason::Kind::Name, "X", "Y"},
#include "apb/Analysis/Reasons.def"
  };
}

} // namespace apb
