#include "apb/Snapshot/JSON.h"
#include "apb/Support/JSON.h"

using namespace apb::snapshot;
using JSON = nlohmann::ordered_json;

namespace apb {

template <typename T>
static void setList(JSON &Object, const char *Key, const std::vector<T> &Items,
                    JSON (*Write)(const T &)) {
  for (const T &Item : Items)
    Object[Key].push_back(Write(Item));
}

static void setExpression(JSON &Object, const std::string &Key,
                          const Expression &Subject) {
  setUnlessEmpty(Object, Key.c_str(), Subject.Text);
  setUnlessEmpty(Object, (Key + "Value").c_str(), Subject.Value);
}

static JSON write(const Directive &Annotation) {
  JSON Object = {{"language", nameOf(Annotation.Lang).str()},
                 {"name", Annotation.Name},
                 {"parallel", Annotation.Parallel},
                 {"offloads", Annotation.Offloads},
                 {"collapse", Annotation.Collapse}};
  setUnlessEmpty(Object, "schedule", Annotation.Schedule);
  setUnlessEmpty(Object, "automatic", Annotation.Automatic);
  setUnlessEmpty(Object, "orphaned", Annotation.Orphaned);
  setUnlessEmpty(Object, "ordered", Annotation.Ordered);
  setUnlessEmpty(Object, "safelen", Annotation.SafeLength);
  setUnlessEmpty(Object, "waits", Annotation.Waits);
  setUnlessEmpty(Object, "nowait", Annotation.NoWait);
  setUnlessEmpty(Object, "overlaps", Annotation.Overlaps);
  setUnlessEmpty(Object, "taskCalls", Annotation.HasTaskCalls);
  return Object;
}

static JSON write(const Section &Part) {
  JSON Object = {{"lower", Part.Lower.Text}};
  setExpression(Object, "lower", Part.Lower);
  setExpression(Object, "length", Part.Length);
  return Object;
}

static void setShape(JSON &Object, const Item &Subject) {
  setList(Object, "sections", Subject.Sections, write);
  setUnlessEmpty(Object, "extents", Subject.Extents);
}

static JSON write(const Argument &Subject) {
  return {{"parameter", Subject.Parameter}, {"value", Subject.Value}};
}

static JSON write(const Linear &Subject) {
  JSON Object = {{"variable", Subject.Variable}, {"step", Subject.Step.Text}};
  setExpression(Object, "step", Subject.Step);
  return Object;
}

static JSON write(const Reduction &Subject) {
  JSON Object = {{"variable", Subject.Target.Base}};
  setShape(Object, Subject.Target);
  setUnlessEmpty(Object, "operator", Subject.Operator);
  setUnlessEmpty(Object, "scan", Subject.Scan);
  setUnlessEmpty(Object, "combiner", Subject.Combiner);
  if (Subject.Through)
    Object["through"] = nameOf(*Subject.Through).str();
  return Object;
}

static JSON write(const Sharing &Shares) {
  JSON Object;
  setUnlessEmpty(Object, "private", Shares.Private);
  setUnlessEmpty(Object, "firstprivate", Shares.FirstPrivate);
  setUnlessEmpty(Object, "lastprivate", Shares.LastPrivate);
  setList(Object, "linear", Shares.Linears, write);
  setList(Object, "reduction", Shares.Reductions, write);
  setUnlessEmpty(Object, "shared", Shares.Shared);
  setUnlessEmpty(Object, "conditional", Shares.Conditional);
  setUnlessEmpty(Object, "implicit", Shares.Implicit);
  return Object;
}

static JSON write(const Map &Subject) {
  JSON Object = {{"direction", nameOf(Subject.Transfer).str()},
                 {"base", Subject.Target.Base}};
  setShape(Object, Subject.Target);
  if (Subject.Effect)
    Object["effect"] = nameOf(*Subject.Effect).str();
  setUnlessEmpty(Object, "hostLine", Subject.HostLine);
  setUnlessEmpty(Object, "implicit", Subject.Implicit);
  setUnlessEmpty(Object, "onlyCopies", Subject.OnlyCopies);
  setExpression(Object, "if", Subject.Condition);
  setUnlessEmpty(Object, "caller", Subject.Caller);
  setList(Object, "arguments", Subject.Arguments, write);
  return Object;
}

static JSON write(const Block &Subject) {
  return {{"kind", nameOf(Subject.Kind).str()},
          {"line", Subject.Line},
          {"column", Subject.Column}};
}

static JSON write(const Protection &Subject) {
  JSON Object = {{"variable", Subject.Variable},
                 {"kind", nameOf(Subject.Kind).str()}};
  setUnlessEmpty(Object, "bareUses", Subject.BareUses);
  Object["blocks"] = Subject.Blocks;
  return Object;
}

static JSON write(const Uses &Variables) {
  JSON Object = JSON::object();
  setUnlessEmpty(Object, "readOnly", Variables.ReadOnly);
  setUnlessEmpty(Object, "written", Variables.Written);
  setUnlessEmpty(Object, "storedThrough", Variables.StoredThrough);
  setUnlessEmpty(Object, "calls", Variables.Calls);
  setUnlessEmpty(Object, "setFirst", Variables.SetFirst);
  setUnlessEmpty(Object, "deadAfter", Variables.DeadAfter);
  setUnlessEmpty(Object, "allocated", Variables.Allocated);
  setUnlessEmpty(Object, "limits", Variables.Limits);
  return Object;
}

static JSON write(const IndexRange &Range) {
  JSON Object = {
      {"index", Range.Index}, {"least", Range.Least}, {"most", Range.Most}};
  setUnlessEmpty(Object, "dense", Range.IsDense);
  return Object;
}

static JSON write(const Access &Subject) {
  JSON Object = {{"base", Subject.Base}};
  setUnlessEmpty(Object, "subscripts", Subject.Subscripts);
  setList(Object, "ranges", Subject.Ranges, write);
  setUnlessEmpty(Object, "reads", Subject.Reads);
  setUnlessEmpty(Object, "writes", Subject.Writes);
  setUnlessEmpty(Object, "fills", Subject.Fills);
  return Object;
}

static JSON write(const Loop &Subject) {
  JSON Object = {{"function", Subject.ID.Function},
                 {"ordinal", Subject.ID.Ordinal},
                 {"line", Subject.Line},
                 {"column", Subject.Column}};
  setUnlessEmpty(Object, "endLine", Subject.EndLine);
  Object["kind"] = nameOf(Subject.Kind).str();
  setUnlessEmpty(Object, "index", Subject.Index);
  setUnlessEmpty(Object, "digest", Subject.Digest);
  setUnlessEmpty(Object, "shape", Subject.Shape);
  setUnlessEmpty(Object, "names", Subject.Names);
  setUnlessEmpty(Object, "parent", Subject.Parent.value_or(0));
  setUnlessEmpty(Object, "collapsedInto", Subject.CollapsedInto.value_or(0));
  if (Subject.From)
    Object["origin"] = nameOf(*Subject.From).str();
  if (Subject.Annotation)
    Object["directive"] = write(*Subject.Annotation);
  setUnlessEmpty(Object, "sharing", write(Subject.Shares));
  setList(Object, "maps", Subject.Maps, write);
  setExpression(Object, "guard", Subject.Guard);
  setList(Object, "blocks", Subject.Blocks, write);
  setList(Object, "protected", Subject.Protections, write);
  setUnlessEmpty(Object, "replicated", Subject.Replicated);
  setUnlessEmpty(Object, "races", Subject.Races);
  if (Subject.Variables)
    Object["uses"] = write(*Subject.Variables);
  setList(Object, "accesses", Subject.Accesses, write);
  return Object;
}

static JSON write(const Dependence &Subject) {
  JSON Object = {{"kind", Subject.Kind},
                 {"item", Subject.Item},
                 {"address", Subject.Address}};
  setUnlessEmpty(Object, "variable", Subject.Variable);
  return Object;
}

static JSON write(const Conflict &Subject) {
  JSON Object = {{"variable", Subject.Variable}};
  if (Subject.With) {
    Object["callee"] = Subject.With->Callee;
    Object["ordinal"] = Subject.With->Ordinal;
  }
  setUnlessEmpty(Object, "code", Subject.Code);
  setUnlessEmpty(Object, "line", Subject.Line);
  return Object;
}

static JSON write(const Task &Subject) {
  JSON Object = JSON::object();
  setUnlessEmpty(Object, "shared", Subject.Shared);
  setUnlessEmpty(Object, "firstprivate", Subject.FirstPrivate);
  setUnlessEmpty(Object, "private", Subject.Private);
  setUnlessEmpty(Object, "lost", Subject.Lost);
  setUnlessEmpty(Object, "unset", Subject.Unset);
  setList(Object, "depends", Subject.Dependences, write);
  setList(Object, "ranges", Subject.Ranges, write);
  setList(Object, "conflicts", Subject.Conflicts, write);
  setUnlessEmpty(Object, "waitLines", Subject.WaitLines);
  setExpression(Object, "guard", Subject.Guard);
  setUnlessEmpty(Object, "cutOff", Subject.CutOff);
  setUnlessEmpty(Object, "orphaned", Subject.Orphaned);
  setUnlessEmpty(Object, "replicated", Subject.Replicated);
  return Object;
}

static JSON write(const Call &Subject) {
  JSON Object = {{"function", Subject.Function},
                 {"callee", Subject.ID.Callee},
                 {"ordinal", Subject.ID.Ordinal},
                 {"line", Subject.Line},
                 {"column", Subject.Column}};
  setUnlessEmpty(Object, "endLine", Subject.EndLine);
  setUnlessEmpty(Object, "arguments", Subject.Arguments);
  if (Subject.Deferred)
    Object["task"] = write(*Subject.Deferred);
  setUnlessEmpty(Object, "besideTask", Subject.IsBesideTask);
  setUnlessEmpty(Object, "inParallelLoop", Subject.IsInParallelLoop);
  return Object;
}

static JSON write(const Copies &Subject) {
  JSON Object = {{"function", Subject.Function}};
  setUnlessEmpty(Object, "sequential", Subject.Sequential);
  setUnlessEmpty(Object, "entry", Subject.Entry);
  return Object;
}

std::string toJSON(const Snapshot &Subject) {
  JSON Root = {{"format", SnapshotFormat.str()},
               {"version", SnapshotVersion},
               {"file", Subject.File},
               {"origin", nameOf(Subject.From).str()},
               {"loops", JSON::array()}};
  setList(Root, "loops", Subject.Loops, write);
  if (Subject.Calls) {
    Root["calls"] = JSON::array();
    setList(Root, "calls", *Subject.Calls, write);
  }
  setList(Root, "copies", Subject.Copied, write);
  return printJSON(Root);
}

} // namespace apb
