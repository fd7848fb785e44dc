// Reading JSON documents, with errors that name the place.

#ifndef APB_SUPPORT_FIELD_H
#define APB_SUPPORT_FIELD_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <simdjson.h>

namespace apb {

/// A place in a document, which may hold no value. Asking for the wrong type
/// gives a default, and the first such failure is kept with its place. A field
/// must not outlive the one that it was taken from.
class Field {
public:
  Field(simdjson::dom::element Document, std::string &Failure)
      : Value(Document), Failure(Failure) {}

  bool exists() const { return Value.has_value(); }
  bool isObject() const { return exists() && Value->is_object(); }

  /// The first failure in the document; empty if there is none.
  const std::string &failure() const { return Failure; }
  void fail(const llvm::Twine &Cause) const;

  /// The members of an absent object are absent.
  Field operator[](llvm::StringRef Member) const;

  /// Visits the members of an object, in their order.
  void forEachMember(
      llvm::function_ref<void(llvm::StringRef, const Field &)> Visit) const;

  /// Visits the items of a list. An absent list is empty.
  void forEach(llvm::function_ref<void(const Field &)> Visit) const;

  /// What \p Read makes of each item.
  template <typename Reader> auto list(Reader Read) const {
    std::vector<std::invoke_result_t<Reader, const Field &>> Items;
    forEach([&](const Field &Item) { Items.push_back(Read(Item)); });
    return Items;
  }

  std::string text() const;
  bool flag() const;
  unsigned positive() const;
  double number() const;

  // These give an empty value for an absent field.
  std::string optionalText() const { return exists() ? text() : ""; }
  std::vector<std::string> texts() const;
  unsigned count() const { return exists() && number() != 0 ? positive() : 0; }
  bool optionalFlag() const { return exists() && flag(); }
  std::optional<unsigned> optionalPositive() const {
    return exists() ? std::optional(positive()) : std::nullopt;
  }

  template <typename Enum>
  Enum oneOf(llvm::ArrayRef<llvm::StringLiteral> Names) const {
    return static_cast<Enum>(indexIn(Names));
  }
  template <typename Enum>
  std::optional<Enum>
  optionalOneOf(llvm::ArrayRef<llvm::StringLiteral> Names) const {
    return exists() ? std::optional(oneOf<Enum>(Names)) : std::nullopt;
  }

private:
  Field(std::optional<simdjson::dom::element> Value, const Field &Parent,
        llvm::StringRef Key, size_t Position)
      : Value(Value), Parent(&Parent), Key(Key), Position(Position),
        Failure(Parent.Failure) {}

  std::string place() const;
  bool expect(bool Holds, llvm::StringRef Type) const;
  size_t indexIn(llvm::ArrayRef<llvm::StringLiteral> Names) const;

  std::optional<simdjson::dom::element> Value;
  const Field *Parent = nullptr;
  /// Empty for an item of a list.
  llvm::StringRef Key;
  size_t Position = 0;
  std::string &Failure;
};

/// Passes the file's root to \p Read, and returns what that does. Fails on a
/// syntax error, and on nesting that no format of ours has.
llvm::Error readJSON(llvm::StringRef Path,
                     llvm::function_ref<llvm::Error(const Field &)> Read);

} // namespace apb

#endif
