#include "Spelling.h"

using namespace llvm;

namespace apb {

namespace {
/// Walks down a type, using up the steps of an address.
struct Descent {
  int64_t Size;
  bool IsPointer;
  Printer &Subscripts;
  const SourceFunction &In;
  bool HasName;
  std::string Hidden;
  SourceType::Field::Role Role = SourceType::Field::Role::Plain;
  int64_t Constant = 0;
  SmallVector<Address::Step> Symbolic;

  /// Takes the subscript for elements of \p Stride bytes.
  Expr takeSubscript(int64_t Stride) {
    Expr Index = divideFloorSigned(Constant, Stride);
    Constant = mod(Constant, Stride);
    erase_if(Symbolic, [&](const Address::Step &S) {
      bool Whole = S.Stride % Stride == 0;
      if (Whole)
        Index = Index + S.Index * (S.Stride / Stride);
      return Whole;
    });
    return Index;
  }

  /// \p Text names a value of \p Type; \p Access selects its members.
  std::optional<Spelling> into(const std::string &Text, const SourceType &Type,
                               StringRef Access = ".") {
    if (Type.Is == SourceType::Kind::Array)
      return element(Text, *Type.Element, /*ViaPointer=*/false);
    if (Type.Is != SourceType::Kind::Record) {
      bool Matches = Type.Size == Size && Constant == 0 && Symbolic.empty() &&
                     (IsPointer ? Type.isIndirect() : Type.isInteger());
      if (!Matches)
        return std::nullopt;
      return Spelling{HasName ? Text : "", &Type, false, Hidden, Role};
    }
    for (const SourceType::Field &Member : Type.Fields) {
      Descent Inner = *this;
      Inner.Constant -= Member.Offset;
      if (Inner.Constant < 0 || Inner.Constant >= Member.Type->Size)
        continue;
      if (std::optional<Spelling> Found = Inner.member(Text, Member, Access)) {
        Found->InUnion |= Type.IsUnion;
        return Found;
      }
    }
    return std::nullopt;
  }

  std::optional<Spelling> member(const std::string &Text,
                                 const SourceType::Field &Member,
                                 StringRef Access) {
    Role = Member.Is;
    if (Role == SourceType::Field::Role::Capture) {
      HasName = !Member.Name.empty();
      return into(Member.Name, *Member.Type);
    }
    bool IsPrivate = Member.PrivateTo && !In.Privy.contains(Member.PrivateTo);
    if (IsPrivate && Member.Getter.empty() && std::exchange(HasName, false))
      Hidden = Member.Name;
    if (Member.Name.empty())
      return into(Text, *Member.Type, Access);
    return into(Text + Access.str() + (IsPrivate ? Member.Getter : Member.Name),
                *Member.Type);
  }

  std::optional<Spelling> element(const std::string &Text,
                                  const SourceType &Element, bool ViaPointer) {
    if (Element.Size == 0)
      return std::nullopt;
    Expr Index = takeSubscript(Element.Size);
    HasName &= !Index.mentions(
        [](const Symbol &S) { return S.Varies && S.Name.empty(); });
    if (ViaPointer && Index.isZero() && Element.Is == SourceType::Kind::Record)
      return into(Text, Element, "->");
    return into(Text + "[" + Subscripts.print(Index) + "]", Element);
  }
};
} // namespace

std::optional<Spelling> spell(const Address &At, int64_t Size, bool IsPointer,
                              Printer &Subscripts, const SourceFunction &In) {
  const Object &Within = *At.Within;
  if (!Within.Type)
    return std::nullopt;
  Descent Walk{Size,
               IsPointer,
               Subscripts,
               In,
               !Within.Name.empty(),
               Within.Base->Hidden};
  for (const Address::Step &S : At.Steps) {
    if (std::optional<int64_t> Bytes = (S.Index * S.Stride).asConstant())
      Walk.Constant += *Bytes;
    else if (S.Stride != 1)
      Walk.Symbolic.push_back(S);
    else {
      // A pointer that walks counts bytes.
      int64_t Unit = S.Index.content();
      Walk.Constant += S.Index.constantTerm();
      Walk.Symbolic.push_back(
          {Unit, (S.Index - S.Index.constantTerm()).floorCoefficients(Unit)});
    }
  }
  const SourceType &Type = *Within.Type;
  if (Within.IsVariable)
    return Walk.into(Within.Name, Type);
  if (Type.Is == SourceType::Kind::Reference)
    return Walk.into(Within.Name, *Type.Element);
  if (Type.Is == SourceType::Kind::Pointer)
    return Walk.element(Within.Name, *Type.Element, /*ViaPointer=*/true);
  return std::nullopt;
}

} // namespace apb
