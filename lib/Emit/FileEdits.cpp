#include "FileEdits.h"
#include "apb/Emit/Dialect.h"
#include "apb/Emit/Layout.h"
#include "llvm/ADT/StringExtras.h"

using namespace llvm;

namespace apb {

static constexpr StringLiteral FootprintSource =
#include "Footprint.c.inc"
    ;

static std::string replaced(StringRef Text, StringRef Old, StringRef New) {
  return join(split(Text, Old), New);
}

/// Puts \p Lines before \p Offset, on lines of their own.
static TextEdit linesBefore(StringRef Text, unsigned Offset, StringRef Lines) {
  StringRef Newline = newlineAt(Text, Offset);
  StringRef Before = Text.take_front(Offset);
  Before.consume_front("\xEF\xBB\xBF");
  StringRef Line = Before.substr(Before.find_last_of("\r\n") + 1);
  bool StartsLine = Line.ltrim(" \t").empty();
  return {Offset, 0,
          ((StartsLine ? "" : Newline) + replaced(Lines, "\n", Newline) +
           Newline + (StartsLine ? Line : ""))
              .str()};
}

TextEdit footprintFunctions(const EditableFile &File,
                            const WideSpelling &Wide) {
  return linesBefore(File.Text, File.Start,
                     replaced(replaced(FootprintSource, "long long", Wide.Type),
                              "apb_", Wide.Prefix));
}

static TextEdit copyOf(const Directive::Callee &Copy, const LoopTable &Table,
                       Target For) {
  StringRef Text = Table.Editable.front().Text;
  std::vector<TextEdit> Edits;
  addChanges(Copy.Renamed, Edits);
  for (auto [Number, Kernel] : zip(Copy.Loops, Copy.Kernels)) {
    const LoopEntry &Loop = Table.Loops[Number];
    Layout Lines(Text, Loop.Begin, Loop.End);
    std::string Added =
        Lines.pragmas(spellDirective(Kernel, For), 0) + Lines.nextLine();
    Edits.push_back(
        {Loop.Begin, 0,
         Added.substr(Lines.GapBefore ? 0 : Lines.nextLine().size())});
    addChanges(Kernel.Interchanged, Edits);
  }
  auto [Begin, End] = Copy.Definition;
  StringRef Newline = newlineAt(Text, End);
  return {End, 0,
          (Newline + Newline + (Copy.IsStatic ? "" : "static ") +
           editedPart(Text, Begin, End, Edits))
              .str()};
}

std::vector<TextEdit> editsElsewhere(const Directive &D, const LoopEntry &Loop,
                                     const LoopTable &Table, Target For) {
  const EditableFile &File = Table.Editable[Loop.File.value_or(0)];
  std::vector<TextEdit> Edits;
  if (D.UsesFootprint)
    Edits.push_back(footprintFunctions(File, Table.Wide));
  for (const Directive::Callee &Copy : D.CopiedCallees)
    Edits.push_back(copyOf(Copy, Table, For));
  for (const Function *Callee :
       Loop.File == 0U ? ArrayRef(D.Callees) : ArrayRef<const Function *>()) {
    const DeviceFunction &Found = Table.DeviceFunctions.at(Callee);
    if (Found.IsDeclared)
      continue;
    if (For == Target::ACC && Found.FirstDeclaration)
      Edits.push_back(linesBefore(File.Text, *Found.FirstDeclaration,
                                  "#pragma acc routine seq"));
    if (For != Target::GPU || !Found.Definition)
      continue;
    Edits.push_back(linesBefore(File.Text, Found.Definition->Begin,
                                "#pragma omp declare target"));
    unsigned End = Found.Definition->End;
    StringRef Newline = newlineAt(File.Text, End);
    bool EndsLine = StringRef(File.Text).substr(End).starts_with(Newline);
    Edits.push_back({End, 0,
                     (Newline + "#pragma omp end declare target" +
                      (EndsLine ? "" : Newline))
                         .str()});
  }
  return Edits;
}

} // namespace apb
