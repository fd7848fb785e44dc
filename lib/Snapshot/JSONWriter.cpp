#include "apb/Snapshot/JSON.h"
#include <nlohmann/json.hpp>

using namespace apb::snapshot;
using JSON = nlohmann::ordered_json;

namespace apb {

/// Empty strings, lists and objects are left out.
static void setUnlessEmpty(JSON &Object, const char *Key, JSON Value) {
  if (!Value.empty() && Value != "")
    Object[Key] = std::move(Value);
}

static JSON write(const Directive &Annotation) {
  JSON Object = {{"language", nameOf(Annotation.Lang).str()},
                 {"name", Annotation.Name},
                 {"parallel", Annotation.Parallel},
                 {"offloads", Annotation.Offloads},
                 {"collapse", Annotation.Collapse}};
  setUnlessEmpty(Object, "schedule", Annotation.Schedule);
  return Object;
}

static JSON write(const Sharing &Shares) {
  JSON Object;
  setUnlessEmpty(Object, "private", Shares.Private);
  setUnlessEmpty(Object, "firstprivate", Shares.FirstPrivate);
  setUnlessEmpty(Object, "lastprivate", Shares.LastPrivate);
  for (const Linear &Item : Shares.Linears)
    Object["linear"].push_back(
        {{"variable", Item.Variable}, {"step", Item.Step}});
  for (const Reduction &Item : Shares.Reductions)
    Object["reduction"].push_back(
        {{"variable", Item.Variable}, {"operator", Item.Operator}});
  return Object;
}

static JSON write(const Map &Item) {
  JSON Object = {{"direction", nameOf(Item.Transfer).str()},
                 {"base", Item.Base}};
  for (const Section &Part : Item.Sections) {
    JSON Bounds = {{"lower", Part.Lower}};
    setUnlessEmpty(Bounds, "length", Part.Length);
    Object["sections"].push_back(std::move(Bounds));
  }
  return Object;
}

static JSON write(const Uses &Variables) {
  JSON Object;
  setUnlessEmpty(Object, "readOnly", Variables.ReadOnly);
  setUnlessEmpty(Object, "written", Variables.Written);
  return Object;
}

static JSON write(const Loop &Subject) {
  JSON Object = {{"function", Subject.ID.Function},
                 {"ordinal", Subject.ID.Ordinal},
                 {"line", Subject.Line},
                 {"column", Subject.Column},
                 {"kind", nameOf(Subject.Kind).str()}};
  setUnlessEmpty(Object, "index", Subject.Index);
  if (Subject.Parent)
    Object["parent"] = *Subject.Parent;
  if (Subject.CollapsedInto)
    Object["collapsedInto"] = *Subject.CollapsedInto;
  if (Subject.Annotation)
    Object["directive"] = write(*Subject.Annotation);
  setUnlessEmpty(Object, "sharing", write(Subject.Shares));
  for (const Map &Item : Subject.Maps)
    Object["maps"].push_back(write(Item));
  setUnlessEmpty(Object, "guard", Subject.Guard);
  setUnlessEmpty(Object, "uses", write(Subject.Variables));
  return Object;
}

std::string toJSON(const Snapshot &Subject) {
  JSON Root = {{"format", SnapshotFormat.str()},
               {"version", SnapshotVersion},
               {"file", Subject.File},
               {"loops", JSON::array()}};
  for (const Loop &Each : Subject.Loops)
    Root["loops"].push_back(write(Each));
  return Root.dump(2, ' ', /*ensure_ascii=*/false,
                   JSON::error_handler_t::replace) +
         '\n';
}

} // namespace apb
