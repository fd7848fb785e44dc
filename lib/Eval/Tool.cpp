#include "apb/Eval/Tool.h"
#include "CommandTemplate.h"
#include "Paths.h"

using namespace llvm;

namespace apb::eval {

static Expected<Tool> builtinTool(StringRef Name, const Collection &Programs,
                                  StringRef APBPath) {
  std::string Annotate = quoteForShell(APBPath) + " annotate --target={target}";
  std::string Files = " {input} -o {output} -- {flags}";
  if (Name == "apb")
    return Tool{"apb", ToolKind::Command,
                Annotate + " --all --fp-reassociate" + Files};
  if (Name == "apb-default")
    return Tool{"apb-default", ToolKind::Command, Annotate + Files,
                /*IsClassified=*/false};
  if (Name == "apb-restructure")
    return Tool{"apb-restructure", ToolKind::Command,
                Annotate + " --restructure" + Files, /*IsClassified=*/false};
  if (Name == "polly")
    return Tool{"polly", ToolKind::Polly, "", /*IsClassified=*/false};
  if (Name == "gcc")
    return Tool{"gcc", ToolKind::GCC, "", /*IsClassified=*/false};
  if (Name != "reference")
    return createStringError(
        "--tool: '" + Name +
        "' is not NAME=COMMAND, nor one of apb, "
        "apb-default, apb-restructure, reference, polly, gcc");
  if (Programs.ReferenceFolder.empty())
    return createStringError("--tool=reference needs --reference");
  return Tool{"reference", ToolKind::Folder, Programs.ReferenceFolder};
}

Expected<Tool> parseTool(StringRef Text, const Collection &Programs,
                         StringRef APBPath) {
  if (!Text.contains('='))
    return builtinTool(Text, Programs, APBPath);
  auto [Name, Template] = Text.split('=');
  if (Name.empty() || Template.trim().empty())
    return createStringError("--tool: '" + Text + "' is not NAME=COMMAND");
  if (Error Failure = parseTemplate(Template).takeError())
    return createStringError("--tool=" + Name + ": " +
                             toString(std::move(Failure)));
  return Tool{Name.str(), ToolKind::Command, Template.str()};
}

Expected<Tool> parseOutputs(StringRef Text) {
  auto [Name, Folder] = Text.split('=');
  if (Name.empty() || Folder.empty())
    return createStringError("--outputs: '" + Text + "' is not NAME=FOLDER");
  Expected<std::string> Path = existingFolder(Folder);
  if (!Path)
    return Path.takeError();
  return Tool{Name.str(), ToolKind::Folder, std::move(*Path)};
}

} // namespace apb::eval
