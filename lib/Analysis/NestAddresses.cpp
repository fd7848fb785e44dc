// Addresses in a nest, and the values in memory that do not change within it.

#include "Nest.h"
#include "Spelling.h"
#include "llvm/IR/GetElementPtrTypeIterator.h"
#include "llvm/Support/SaveAndRestore.h"

using namespace llvm;

namespace apb {

static constexpr unsigned DepthLimit = 200;

Expr Address::offset() const {
  Expr Sum;
  for (const Step &S : Steps)
    Sum = Sum + S.Index * S.Stride;
  return Sum;
}

Object &Nest::newObject(const Value *Key, std::string Name,
                        const SourceType *Type, bool IsVariable) {
  bool IsReference = Type && Type->Is == SourceType::Kind::Reference;
  bool Decays = Type && Type->Is == SourceType::Kind::Array;
  // A reference's own storage has no name.
  if (IsVariable && IsReference)
    Name.clear();
  std::string Spelled = Name;
  if (!Name.empty() && (IsVariable ? !Decays : IsReference))
    Spelled = Type && (IsReference ? Type->Element : Type)->Overloadable
                  ? "__builtin_addressof(" + Name + ")"
                  : "&" + Name;
  Object &Result = Objects.emplace_back();
  Result.Base =
      &Facts.Symbols->parameter(Spelled, {64, false, /*IsAddress=*/true});
  Result.Name = std::move(Name);
  Result.Type = Type;
  Result.IsVariable = IsVariable;
  if (Key)
    ObjectsByValue[Key] = &Result;
  return Result;
}

const Object &Nest::objectOf(const Input &In) {
  if (const Object *Known = ObjectsByValue.lookup(In.Address))
    return *Known;
  Object &Result = newObject(In.Address, In.Variable ? In.Variable->Name : "",
                             In.Variable ? In.Variable->Type : nullptr, true);
  const auto *Global = dyn_cast<GlobalVariable>(In.Storage);
  Result.IsConstant = Global && Global->isConstant();
  Result.From = &In;
  Result.Description = In.name();
  Result.Origin = Around.originOfObject(*In.Storage);
  return Result;
}

Expr Nest::extentOf(const Object &Within) {
  if (Within.IsVariable)
    return Within.Type ? sizeOf(*Within.Type) : Expr::invalid();
  const SourceVariable *Pointer = Within.From ? Within.From->Variable : nullptr;
  if (Pointer && Pointer->Promised && Around.isFixed(*Pointer->Storage))
    return sizeOf(*Pointer->Promised);
  auto Entry = Allocations.find(Within.Base);
  return Entry == Allocations.end() ? Expr::invalid() : Entry->second;
}

Expr Nest::sizeOf(const SourceType &Type) {
  if (Type.Size != 0)
    return Type.Size;
  if (Type.Is != SourceType::Kind::Array)
    return Expr::invalid();
  Expr Length = Type.LengthAddend;
  if (Type.LengthStorage) {
    const Input *In = Code.inputStoredIn(*Type.LengthStorage);
    if (!In || !In->Variable || !InitialValues.contains(In->Initial) ||
        !Around.isFixed(*In->Storage))
      return Expr::invalid();
    Length = Length + InitialValues.at(In->Initial);
  }
  return Length.isZero() ? Expr::invalid() : Length * sizeOf(*Type.Element);
}

std::optional<Address> Nest::addressOf(Value &Pointer) {
  if (auto [Entry, IsNew] = Addresses.try_emplace(&Pointer); !IsNew)
    return Entry->second;
  SaveAndRestore Deeper(Depth, Depth + 1);
  std::optional<Address> Result;
  if (Depth < DepthLimit && Pointer.getType()->isPointerTy())
    Result = computeAddress(Pointer);
  if (Result && !Result->offset().isValid())
    Result.reset();
  return Addresses[&Pointer] = Result;
}

bool Nest::applyIndices(GEPOperator &GEP, Address &To) {
  const DataLayout &Layout = Code.F->getDataLayout();
  // After pointer arithmetic, earlier subscripts no longer select an element.
  auto *First = dyn_cast<ConstantInt>(GEP.getOperand(GEP.getNumOperands() > 1));
  if (!First || !First->isZero())
    for (Address::Step &S : To.Steps)
      S.Length = 0;
  Type *Outer = nullptr;
  for (auto Index = gep_type_begin(GEP), End = gep_type_end(GEP); Index != End;
       Outer = Index.getIndexedType(), ++Index) {
    if (!Index.getOperand()->getType()->isIntegerTy() ||
        Index.getIndexedType()->isScalableTy())
      return false;
    if (StructType *Record = Index.getStructTypeOrNull()) {
      unsigned Member = cast<ConstantInt>(Index.getOperand())->getZExtValue();
      To.Steps.push_back(
          {1, static_cast<int64_t>(Layout.getStructLayout(Record)
                                       ->getElementOffset(Member)
                                       .getFixedValue())});
      // Padding may follow the last member.
      To.AtLastMember = Member + 2 >= Record->getNumElements();
      continue;
    }
    Address::Step S;
    S.Stride = static_cast<int64_t>(
        Index.getSequentialElementStride(Layout).getFixedValue());
    S.Index = valueOf(*Index.getOperand(), true);
    if (auto *Array = dyn_cast_or_null<ArrayType>(Outer)) {
      if (!std::exchange(To.AtLastMember, false) && Array->getNumElements() > 1)
        S.Length = static_cast<int64_t>(Array->getNumElements());
    }
    if (!S.Index.isZero())
      To.Steps.push_back(std::move(S));
  }
  return true;
}

std::optional<Address> Nest::computeAddress(Value &Pointer) {
  if (const Object *Known = ObjectsByValue.lookup(&Pointer))
    return Address{Known};
  if (const Input *In = Code.inputFor(Pointer))
    return Address{&objectOf(*In)};
  if (auto *Global = dyn_cast<GlobalVariable>(&Pointer)) {
    Object &Unnamed = newObject(Global, "", nullptr, true);
    Unnamed.Description = sourceName(*Global);
    Unnamed.IsConstant = Global->isConstant();
    Unnamed.Origin = {Global};
    return Address{&Unnamed};
  }
  if (auto *GEP = dyn_cast<GEPOperator>(&Pointer)) {
    std::optional<Address> Result = addressOf(*GEP->getPointerOperand());
    return Result && applyIndices(*GEP, *Result) ? Result : std::nullopt;
  }
  if (auto *Load = dyn_cast<LoadInst>(&Pointer)) {
    const Symbol *Stable = stableLoad(*Load);
    for (const Object &Candidate : Objects)
      if (Candidate.Base == Stable)
        return Address{&Candidate};
    return std::nullopt;
  }

  auto *Phi = dyn_cast<PHINode>(&Pointer);
  if (!Phi)
    return std::nullopt;
  const Loop *L = Code.Loops.getLoopFor(Phi->getParent());
  std::optional<Address> Result;
  if (L && L->getHeader() == Phi->getParent()) {
    const LoopModel *Model = countingModel(*Phi);
    std::optional<Recurrence> Steps = Model ? recurrenceOf(*Phi) : std::nullopt;
    Result = Steps ? addressOf(*Steps->Start) : std::nullopt;
    if (!Result)
      return std::nullopt;
    return Address{Result->Within,
                   {{1, Result->offset() + Steps->Step * Model->progress()}}};
  }
  for (auto [Incoming, From] : zip(Phi->incoming_values(), Phi->blocks())) {
    std::optional<Address> Arm = addressOf(*Incoming);
    if (!Arm || Code.Loops.getLoopFor(From) != L ||
        (Result &&
         (Arm->Within != Result->Within || Arm->offset() != Result->offset())))
      return std::nullopt;
    Result = Address{Arm->Within, {{1, Arm->offset()}}};
  }
  return Result;
}

const Symbol *Nest::stableLoad(LoadInst &Load) {
  std::optional<Address> From = addressOf(*Load.getPointerOperand());
  if (!From || From->offset().varies() || !Load.isSimple())
    return nullptr;
  Expr Offset = From->offset();
  for (StableLoad &Known : Loads)
    if (Known.From.Within == From->Within && Known.From.offset() == Offset &&
        Known.Type == Load.getType())
      return Known.Value;

  bool IsPointer = Load.getType()->isPointerTy();
  auto Size = static_cast<int64_t>(
      Code.F->getDataLayout().getTypeStoreSize(Load.getType()));
  Printer Subscripts(Unassuming, {});
  std::optional<Spelling> Name = spell(*From, Size, IsPointer, Subscripts);
  Symbol *Value = nullptr;
  if (IsPointer) {
    Object &Pointee = newObject(nullptr, Name ? Name->Text : "",
                                Name ? Name->Type : nullptr, false);
    Pointee.Holder = From->Within;
    Pointee.InUnion = Name && Name->InUnion;
    Pointee.Description = "a pointer in " + From->Within->label();
    // A pointer that was left in memory may still be one to a local object.
    if (From->Within->From && From->Within->IsVariable &&
        !Around.isExposed(*From->Within->From->Storage))
      Pointee.Origin = Surroundings::originsOfPointer(
          Around.entryValue(Source, *From->Within->From->Storage));
    Value = Pointee.Base;
  } else {
    Value = &Facts.Symbols->parameter(
        Name ? Name->Text : "",
        {Load.getType()->getIntegerBitWidth(), !Name || Name->Type->Signed});
  }
  // A variable is named without taking its address.
  Value->Lhs = From->Within->IsVariable ? Offset : *From->Within->Base + Offset;
  Value->Requires = Cond::never();
  Loads.push_back({*From, Load.getType(), Value});
  return Value;
}

} // namespace apb
