// Reading JSON documents with errors that name the place, and writing them.

#ifndef APB_SUPPORT_JSON_H
#define APB_SUPPORT_JSON_H

#include "llvm/ADT/ArrayRef.h"
#include "llvm/ADT/Twine.h"
#include "llvm/Support/Error.h"
#include <nlohmann/json.hpp>

namespace apb {

/// Fails on a syntax error, and on nesting that no format of ours has.
llvm::Expected<nlohmann::json> readJSON(llvm::StringRef Path);

/// Indented, with a final line end. Bytes that are not UTF-8 become U+FFFD.
std::string printJSON(const nlohmann::ordered_json &Document);

/// Leaves out false, 0, and empty strings, lists and objects.
void setUnlessEmpty(nlohmann::ordered_json &Object, const char *Key,
                    nlohmann::ordered_json Value);

/// A place in a document, which may hold no value. Asking for the wrong type
/// gives a default, and the first such failure is kept with its place. A field
/// must not outlive the one that it was taken from.
class Field {
public:
  Field(const nlohmann::json &Document, std::string &Failure)
      : Value(&Document), Failure(Failure) {}

  bool exists() const { return Value != nullptr; }
  void fail(const llvm::Twine &Cause) const;

  /// The members of an absent object are absent.
  Field operator[](llvm::StringRef Member) const;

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
  Field(const nlohmann::json *Value, const Field &Parent, llvm::StringRef Key,
        size_t Position)
      : Value(Value), Parent(&Parent), Key(Key), Position(Position),
        Failure(Parent.Failure) {}

  std::string place() const;
  bool expect(bool Holds, llvm::StringRef Type) const;
  size_t indexIn(llvm::ArrayRef<llvm::StringLiteral> Names) const;

  const nlohmann::json *Value;
  const Field *Parent = nullptr;
  /// Empty for an item of a list.
  llvm::StringRef Key;
  size_t Position = 0;
  std::string &Failure;
};

} // namespace apb

#endif
