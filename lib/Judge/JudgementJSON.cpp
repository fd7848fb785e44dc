#include "apb/Judge/JudgementJSON.h"

using namespace llvm;
using JSON = nlohmann::ordered_json;

namespace apb::judge {

static JSON write(const Position &At) {
  JSON Object = {{"file", At.File}, {"line", At.Line}, {"column", At.Column}};
  setUnlessEmpty(Object, "endLine", At.EndLine);
  return Object;
}

static JSON write(const Difference &Found) {
  JSON Object = {{"kind", nameOf(Found.Kind).str()}};
  setUnlessEmpty(Object, "variable", Found.Variable);
  Object["reason"] = Found.Reason;
  Object["effect"] = nameOf(Found.Harm).str();
  return Object;
}

JSON writeJudgement(const Judgement &Loop) {
  JSON Object = {{"function", Loop.ID.Function},
                 {"ordinal", Loop.ID.Ordinal},
                 {"verdict", nameOf(Loop.Outcome).str()}};
  setUnlessEmpty(Object, "callee", Loop.Callee);
  if (Loop.Reference)
    Object["reference"] = write(*Loop.Reference);
  if (Loop.Candidate)
    Object["candidate"] = write(*Loop.Candidate);
  for (const Difference &Each : Loop.Differences)
    Object["differences"].push_back(write(Each));
  setUnlessEmpty(Object, "guard", Loop.Guard);
  setUnlessEmpty(Object, "insideParallelLoop", Loop.IsInsideParallelLoop);
  setUnlessEmpty(Object, "fingerprint", Loop.Fingerprint);
  return Object;
}

static std::optional<Position> readPosition(const Field &At) {
  if (!At.exists())
    return std::nullopt;
  return Position{At["file"].text(), At["line"].count(), At["column"].count(),
                  At["endLine"].count()};
}

static Difference readDifference(const Field &Found) {
  return {Found["kind"].oneOf<DifferenceKind>(DifferenceKindNames),
          Found["variable"].optionalText(), Found["reason"].text(),
          Found["effect"].oneOf<Effect>(EffectNames)};
}

Judgement readJudgement(const Field &Loop) {
  return {.ID = {Loop["function"].text(), Loop["ordinal"].count()},
          .Callee = Loop["callee"].optionalText(),
          .Outcome = Loop["verdict"].oneOf<Verdict>(VerdictNames),
          .Reference = readPosition(Loop["reference"]),
          .Candidate = readPosition(Loop["candidate"]),
          .Differences = Loop["differences"].list(readDifference),
          .Guard = Loop["guard"].optionalText(),
          .IsInsideParallelLoop = Loop["insideParallelLoop"].optionalFlag(),
          .Fingerprint = Loop["fingerprint"].optionalText()};
}

} // namespace apb::judge
