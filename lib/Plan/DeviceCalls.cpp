#include "DeviceCalls.h"
#include "llvm/IR/InstIterator.h"
#include "llvm/IR/InstrTypes.h"

using namespace llvm;

namespace apb {

std::string DeviceCalls::newName(const DeviceFunction &Callee) const {
  return Table.Wide.Prefix + Callee.Name + "_on_device";
}

bool DeviceCalls::hasKernels(const Function &Callee,
                             std::vector<unsigned> &Kernels) {
  const DeviceFunction &Text = Table.DeviceFunctions.at(&Callee);
  if (!Seen.insert(&Callee).second || !Text.Definition || !Text.Renamable)
    return Copies.contains(&Callee);
  size_t Before = Kernels.size();
  for (auto [Number, Loop] : enumerate(Table.Loops))
    if (!Loop.Parent && Loop.File == 0U &&
        Loop.Begin > Text.Definition->Begin && Loop.End <= Text.Definition->End)
      findKernels(Table, AsKernels(Number), Number, Kernels);
  Directive::Callee Copy{
      *Text.Definition, Text.IsStatic, {{*Text.Renamable, newName(Text)}}};
  follow(Callee, *Text.Definition, Kernels, Copy.Renamed);
  if (Kernels.size() == Before && Copy.Renamed.size() == 1)
    return false;
  Copies[&Callee] = std::move(Copy);
  return true;
}

void DeviceCalls::follow(const Function &Caller, TextRange Within,
                         std::vector<unsigned> &Kernels,
                         std::vector<Directive::Change> &Renamed) {
  MapVector<const Function *, size_t> Counts;
  for (const Instruction &I : instructions(Caller))
    if (const auto *Call = dyn_cast<CallBase>(&I);
        Call && Table.DeviceFunctions.contains(Call->getCalledFunction()))
      ++Counts[Call->getCalledFunction()];
  for (auto [Callee, Count] : Counts) {
    const DeviceFunction &Text = Table.DeviceFunctions.at(Callee);
    std::vector<Directive::Change> Calls;
    size_t Named = 0;
    bool ArePlain = true;
    for (const DeviceFunction::Call &Call :
         Table.DeviceFunctions.at(&Caller).Calls) {
      if (Call.Callee != Text.Identity)
        continue;
      ++Named;
      ArePlain &= Call.Name.has_value();
      TextRange Name = Call.Name.value_or(TextRange());
      if (Name.Begin >= Within.Begin && Name.End <= Within.End &&
          none_of(Kernels, [&](unsigned Kernel) {
            return Table.Loops[Kernel].Begin <= Name.Begin &&
                   Name.End <= Table.Loops[Kernel].End;
          }))
        Calls.push_back({Name, newName(Text)});
    }
    // The copy must be declared before its calls, and none may miss it.
    if (ArePlain && Named >= Count && Text.Definition &&
        Text.Definition->End <= Within.Begin && !Callee->isInterposable() &&
        (Callee->isDSOLocal() || !Callee->hasExternalLinkage())) {
      if (!Calls.empty() && hasKernels(*Callee, Kernels))
        append_range(Renamed, Calls);
    } else {
      Missed.insert(Callee);
    }
  }
}

void DeviceCalls::follow(const LoopEntry &First, unsigned End,
                         std::vector<unsigned> &Kernels,
                         std::vector<Directive::Change> &Renamed) {
  if (First.File != 0U || First.InInstantiation ||
      !Table.DeviceFunctions.contains(First.Owner->IR))
    return;
  size_t Direct = Kernels.size();
  follow(*First.Owner->IR, {First.Begin, End}, Kernels, Renamed);
  if (any_of(Missed, [&](const Function *F) { return Copies.contains(F); })) {
    Kernels.resize(Direct);
    Renamed.clear();
    Copies.clear();
  }
}

std::vector<const Function *> DeviceCalls::functions() const {
  return {Copies.keys().begin(), Copies.keys().end()};
}

std::vector<Directive::Callee>
DeviceCalls::copies(ArrayRef<unsigned> Loops,
                    ArrayRef<Directive> Kernels) const {
  std::vector<Directive::Callee> Result;
  for (const auto &[Callee, Text] : Copies) {
    Directive::Callee &Copy = Result.emplace_back(Text);
    for (auto [Number, Kernel] : zip(Loops, Kernels))
      if (Table.Loops[Number].Owner->IR == Callee) {
        Copy.Loops.push_back(Number);
        Copy.Kernels.push_back(Kernel);
      }
  }
  return Result;
}

} // namespace apb
