// Addresses in a nest, and the values in memory that do not change within it.

#include "Library.h"
#include "Nest.h"
#include "Spelling.h"
#include "llvm/Analysis/ValueTracking.h"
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
  bool IsClosure =
      Type && (IsVariable || !Type->Element ? Type : Type->Element)->IsClosure;
  // A reference's own storage has no name, nor has a lambda within itself.
  if (IsVariable ? IsReference : IsClosure && Name == "this")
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
  Result.IsConstant = IsClosure;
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
  Result.IsConstant |= Global && Global->isConstant();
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

/// An unsigned subscript that reaches memory is far below 2^63.
Expr Nest::subscriptOf(Value &Index) {
  auto IsUnknown = [&](const Symbol &S) { return isOpaque(S) && !loadOf(S); };
  Expr Signed = valueOf(Index, true);
  if (!Index.getType()->isIntegerTy(64) || !Signed.mentions(IsUnknown) ||
      !isa<LoadInst, PHINode>(Index))
    return Signed;
  Expr Unsigned = valueOf(Index, false);
  return Unsigned.mentions(IsUnknown) ? Signed : Unsigned;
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
    S.Index = subscriptOf(*Index.getOperand());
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
  if (const Input *In = isa<GlobalVariable>(Pointer)
                            ? Code.inputStoredIn(Pointer)
                            : Code.inputFor(Pointer);
      In && !In->Place)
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
    const StableLoad *Stable = stableLoad(*Load);
    return Stable ? std::optional(Stable->To) : std::nullopt;
  }

  auto *Phi = dyn_cast<PHINode>(&Pointer);
  if (!Phi)
    return std::nullopt;
  const Loop *L = Code.Loops.getLoopFor(Phi->getParent());
  std::optional<Address> Result;
  auto Moved = [&](Value &Start, const Expr &Gain) -> std::optional<Address> {
    std::optional<Address> From = addressOf(Start);
    if (!From)
      return std::nullopt;
    return Address{From->Within, {{1, From->offset() + Gain}}};
  };
  if (L && L->getHeader() == Phi->getParent()) {
    std::optional<Expr> Gain = gainOf(*Phi);
    return Gain ? Moved(*Phi->getIncomingValueForBlock(L->getLoopPreheader()),
                        *Gain)
                : std::nullopt;
  }
  if (std::optional<Recurrence> Whole = acrossLoop(*Phi))
    return Moved(*Whole->Start, Whole->Step);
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

const StableLoad *Nest::stableLoad(LoadInst &Load) {
  if (!Load.isSimple() || Options.Unstable.contains(&Load))
    return nullptr;
  std::optional<Address> From = addressOf(*Load.getPointerOperand());
  if (!From)
    return nullptr;
  if ((From->offset().varies() || From->Within->isRow()) &&
      (!Options.Indexed || Sealed || !Code.Top->contains(&Load) ||
       StoredThrough.contains(getUnderlyingObject(Load.getPointerOperand()))))
    return nullptr;
  return &loadFrom(*From, Load);
}

const StableLoad &Nest::loadFrom(const Address &From, LoadInst &Load) {
  using Role = SourceType::Field::Role;
  const Object &Holder = *From.Within;
  Expr Offset = From.offset();
  for (StableLoad &Known : Loads)
    if (Known.From.Within == &Holder && Known.Type == Load.getType() &&
        Known.From.offset() == Offset) {
      if (!is_contained(Known.Sites, &Load))
        Known.Sites.push_back(&Load);
      return Known;
    }

  bool IsPointer = Load.getType()->isPointerTy();
  auto Size = static_cast<int64_t>(
      Code.F->getDataLayout().getTypeStoreSize(Load.getType()));
  Printer Subscripts(Unassuming, {});
  Spelling Name = spell(From, Size, IsPointer, Subscripts, Around.Source)
                      .value_or(Spelling());
  StableLoad Result{From, Load.getType(), nullptr, {}, {&Load}};
  if (Name.Is == Role::ElementsEnd) {
    Address Start = From;
    Start.Steps.push_back({1, -Size});
    Result.Value = &Facts.Symbols->parameter(
        Name.Text, {.Bits = 64, .Signed = false, .IsSize = true});
    Result.To = {loadFrom(Start, Load).To.Within,
                 {{Name.Type->Element->Size, *Result.Value}}};
  } else if (IsPointer) {
    Object &Pointee = newObject(nullptr, Name.Text, Name.Type, false);
    Pointee.Holder = &Holder;
    Pointee.HeldAt = Offset;
    Pointee.InUnion = Name.InUnion;
    Pointee.IsOwned = Name.Is == Role::Elements;
    Pointee.Description =
        Offset.varies() || Holder.isRow()
            ? Holder.label() + "[...]"
            : (Pointee.IsOwned ? "a vector in " : "a pointer in ") +
                  Holder.label();
    // A pointer that was left in memory may still be one to a local object.
    if (Holder.From && Holder.IsVariable &&
        !Around.isExposed(*Holder.From->Storage))
      Pointee.Origin = Surroundings::originsOfPointer(
          Around.entryValue(Source, *Holder.From->Storage));
    Result.Value = Pointee.Base;
    Result.To = {&Pointee};
  } else {
    Result.Value = &Facts.Symbols->parameter(
        Name.Text, {Load.getType()->getIntegerBitWidth(),
                    !Name.Type || Name.Type->Signed});
  }

  Symbol &Value = *Result.Value;
  Value.Hidden = Name.Hidden;
  Value.Requires = Cond::never();
  Expr Where = *Holder.Base + Offset;
  if (Where.varies()) {
    Value.Varies = true;
    Unknowns[&Value] = {
        {{}, false, true}, Code.Loops.getLoopFor(Load.getParent()), true};
    narrowScope(Value, ge(Where, 0));
  } else {
    // A variable is named without taking its address.
    Value.Lhs = Holder.IsVariable || Name.Is == Role::Capture ? Offset : Where;
  }
  return *(Loaded[&Value] = &Loads.emplace_back(std::move(Result)));
}

} // namespace apb
