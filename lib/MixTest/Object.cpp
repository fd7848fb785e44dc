#include "Object.h"
#include "llvm/ADT/StringExtras.h"
#include "llvm/MC/MCAsmInfo.h"
#include "llvm/MC/MCContext.h"
#include "llvm/MC/MCDisassembler/MCDisassembler.h"
#include "llvm/MC/MCInstPrinter.h"
#include "llvm/MC/MCInstrAnalysis.h"
#include "llvm/MC/MCInstrInfo.h"
#include "llvm/MC/MCRegisterInfo.h"
#include "llvm/MC/MCSubtargetInfo.h"
#include "llvm/MC/MCTargetOptions.h"
#include "llvm/MC/TargetRegistry.h"
#include "llvm/Object/ELFObjectFile.h"
#include "llvm/Support/TargetSelect.h"
#include <map>

using namespace llvm;
using namespace llvm::object;

namespace apb::mixtest {
namespace {

/// What the relocation at some offset refers to.
struct Reference {
  std::string Name;
  /// The offset, if that is in the same section.
  std::optional<uint64_t> Target;
};
using References = std::map<uint64_t, Reference>;

class Disassembler {
public:
  Disassembler(StringRef Name, StringRef Features) : Machine(Name) {
    static const bool IsReady =
        (InitializeAllTargetInfos(), InitializeAllTargetMCs(),
         InitializeAllDisassemblers(), true);
    std::string Failure;
    const Target *Found = TargetRegistry::lookupTarget(Machine, Failure);
    if (!IsReady || !Found)
      report_fatal_error(Twine(Failure));
    Registers.reset(Found->createMCRegInfo(Machine));
    Syntax.reset(
        Found->createMCAsmInfo(*Registers, Machine, MCTargetOptions()));
    Subtarget.reset(Found->createMCSubtargetInfo(Machine, "", Features));
    Instructions.reset(Found->createMCInstrInfo());
    Context = std::make_unique<MCContext>(Machine, Syntax.get(),
                                          Registers.get(), Subtarget.get());
    Decoder.reset(Found->createMCDisassembler(*Subtarget, *Context));
    Analysis.reset(Found->createMCInstrAnalysis(Instructions.get()));
    Printer.reset(Found->createMCInstPrinter(Machine, Machine.isX86(), *Syntax,
                                             *Instructions, *Registers));
  }

  /// \p Bytes start at offset \p Start of their section.
  Function decode(ArrayRef<uint8_t> Bytes, uint64_t Start,
                  const References &Relocated) const {
    Function Result;
    std::map<uint64_t, std::string> Lines, Labels;
    for (uint64_t At = Start, Size = 0; At < Start + Bytes.size(); At += Size) {
      MCInst Instruction;
      if (Decoder->getInstruction(Instruction, Size, Bytes.slice(At - Start),
                                  At, nulls()) != MCDisassembler::Success) {
        Lines[At] = ".byte 0x" + toHex(Bytes.slice(At - Start).take_front(4));
        break;
      }
      std::string &Line = Lines[At] = print(Instruction, At);
      uint64_t Target = 0;
      bool Branches = Analysis->isBranch(Instruction) &&
                      Analysis->evaluateBranch(Instruction, At, Size, Target);
      for (auto Each = Relocated.lower_bound(At);
           Each != Relocated.end() && Each->first < At + Size; ++Each) {
        const auto &[Name, Local] = Each->second;
        // RISC-V leaves even a function's own branches to the linker.
        if (Branches && Local && Machine.isRISCV()) {
          Target = *Local;
        } else {
          Result.Imports.push_back(Name);
          Branches = false;
        }
      }
      if (Branches) {
        std::string &Label = Labels[Target];
        if (Label.empty())
          Label = "L" + utostr(Labels.size());
        Line.replace(Line.rfind(' ') + 1, std::string::npos, Label);
      }
    }
    for (const auto &[At, Line] : Lines) {
      if (Labels.contains(At))
        Result.Lines.push_back(Labels[At] + ":");
      Result.Lines.push_back(Line);
    }
    return Result;
  }

private:
  std::string print(const MCInst &Instruction, uint64_t At) const {
    std::string Text;
    raw_string_ostream Out(Text);
    Printer->printInst(&Instruction, At, "", *Subtarget, Out);
    SmallVector<StringRef> Words;
    SplitString(Text, Words);
    return join(Words, " ");
  }

  Triple Machine;
  std::unique_ptr<MCRegisterInfo> Registers;
  std::unique_ptr<MCAsmInfo> Syntax;
  std::unique_ptr<MCSubtargetInfo> Subtarget;
  std::unique_ptr<MCInstrInfo> Instructions;
  std::unique_ptr<MCContext> Context;
  std::unique_ptr<MCDisassembler> Decoder;
  std::unique_ptr<MCInstrAnalysis> Analysis;
  std::unique_ptr<MCInstPrinter> Printer;
};

} // namespace

/// Each decodes every extension that has atomics.
static Disassembler disassemblerFor(Language In, bool IsThumb) {
  switch (In) {
  case Language::X86:
    return {"x86_64", ""};
  case Language::Arm:
    return {IsThumb ? "thumbv8a" : "armv8a", ""};
  case Language::AArch64:
    return {"aarch64", "+all"};
  default:
    return {In == Language::RISCV32 ? "riscv32" : "riscv64",
            "+m,+a,+f,+d,+c,+zba,+zbb,+zbs,+zcb,+zabha,+zacas,+zalasr"};
  }
}

static Object describe(const ELFObjectFileBase &File) {
  Object Result = {Triple::getArchTypeName(File.getArch()).str()};
  unsigned Flags = File.getPlatformFlags();
  bool IsWide = File.getBytesInAddress() == 8;
  if (File.getArch() == Triple::x86_64 || File.getArch() == Triple::aarch64) {
    if (IsWide)
      Result.In =
          File.getArch() == Triple::x86_64 ? Language::X86 : Language::AArch64;
    else
      Result.Architecture += " with 32-bit pointers";
  } else if (File.getArch() == Triple::arm && File.isLittleEndian()) {
    Result.In = Language::Arm;
  } else if (File.getEMachine() == ELF::EM_RISCV && File.isLittleEndian()) {
    static constexpr StringLiteral FloatABIs[] = {
        " (soft float)", " (single float)", "", " (quad float)"};
    Result.In = IsWide ? Language::RISCV64 : Language::RISCV32;
    Result.NeedsTSO = Flags & ELF::EF_RISCV_TSO;
    Result.Architecture += FloatABIs[(Flags & ELF::EF_RISCV_FLOAT_ABI) >> 1];
  } else if (!File.isLittleEndian()) {
    Result.Architecture += " (big-endian)";
  }
  return Result;
}

/// By the index of the section that they change.
static std::map<uint64_t, References>
findReferences(const ELFObjectFileBase &File) {
  std::map<uint64_t, References> Result;
  for (const SectionRef &Section : File.sections()) {
    section_iterator Changed = expectedToOptional(Section.getRelocatedSection())
                                   .value_or(File.section_end());
    if (Changed == File.section_end())
      continue;
    for (ELFRelocationRef Each : Section.relocations()) {
      symbol_iterator Symbol = Each.getSymbol();
      if (Symbol == File.symbol_end())
        continue;
      Reference &To = Result[Changed->getIndex()][Each.getOffset()];
      To.Name = expectedToOptional(Symbol->getName()).value_or("");
      if (Changed->containsSymbol(*Symbol))
        To.Target = expectedToOptional(Symbol->getValue()).value_or(0) +
                    expectedToOptional(Each.getAddend()).value_or(0);
    }
  }
  return Result;
}

Expected<Object> readObject(StringRef Path) {
  Expected<OwningBinary<ObjectFile>> Owner = ObjectFile::createObjectFile(Path);
  if (!Owner)
    return Owner.takeError();
  const auto *File = dyn_cast<ELFObjectFileBase>(Owner->getBinary());
  if (!File)
    return createStringError("it is not an ELF file");
  Object Result = describe(*File);
  std::map<uint64_t, References> Relocated = findReferences(*File);
  std::optional<Disassembler> Decoders[2];
  for (ELFSymbolRef Symbol : File->symbols()) {
    bool IsFunction = Symbol.getELFType() == ELF::STT_FUNC;
    std::optional<section_iterator> Section =
        expectedToOptional(Symbol.getSection());
    if ((!IsFunction && Symbol.getELFType() != ELF::STT_OBJECT) || !Section ||
        *Section == File->section_end())
      continue;
    StringRef Name, Contents;
    uint64_t Start = 0;
    uint32_t Flags = 0;
    if (Error Failure =
            joinErrors(joinErrors(Symbol.getName().moveInto(Name),
                                  (*Section)->getContents().moveInto(Contents)),
                       joinErrors(Symbol.getValue().moveInto(Start),
                                  Symbol.getFlags().moveInto(Flags))))
      return Failure;
    Contents = Contents.substr(Start, Symbol.getSize());
    if (!IsFunction) {
      Result.Constants[Name] = Contents;
    } else if (Result.In) {
      bool IsThumb = Flags & SymbolRef::SF_Thumb;
      if (!Decoders[IsThumb])
        Decoders[IsThumb] = disassemblerFor(*Result.In, IsThumb);
      Result.Functions[Name] =
          Decoders[IsThumb]->decode(arrayRefFromStringRef(Contents), Start,
                                    Relocated[(*Section)->getIndex()]);
    }
  }
  return Result;
}

} // namespace apb::mixtest
