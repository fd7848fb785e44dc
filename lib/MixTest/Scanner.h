// The words of a litmus file, and the types and locations that they name.

#ifndef APB_LIB_MIXTEST_SCANNER_H
#define APB_LIB_MIXTEST_SCANNER_H

#include "Litmus.h"

namespace apb::mixtest {

struct Type {
  /// Of the integer at the end of the pointers.
  unsigned Size = 4;
  bool IsSigned = true;
  unsigned Pointers = 0;

  /// A pointer is held in 64 bits, on every target.
  unsigned size() const { return Pointers ? 8 : Size; }
  bool isSigned() const { return IsSigned && !Pointers; }
  Type pointee() const { return {Size, IsSigned, Pointers - 1}; }
};

/// It keeps the first failure, and after that is at the end of the text.
class Scanner {
public:
  /// \p Text has no comments.
  Scanner(llvm::StringRef Path, llvm::StringRef Text)
      : Path(Path), Whole(Text), Rest(Text) {}

  /// Empty at the end.
  llvm::StringRef peek();
  llvm::StringRef take();
  bool accept(llvm::StringRef Word);
  void expect(llvm::StringRef Word);
  bool atEnd() { return peek().empty(); }
  bool atName();
  bool atNumber();
  llvm::StringRef name();
  Value number();
  /// Takes a type, if one is next.
  std::optional<Type> type();

  /// The text from the next word on.
  llvm::StringRef rest();
  void skip(size_t Count) { Rest = Rest.substr(Count); }

  void fail(const llvm::Twine &Cause);
  /// Says that \p Wanted should have come next.
  void failExpecting(const llvm::Twine &Wanted);
  void failAsNotModelled(const llvm::Twine &What);
  bool hasFailed() const { return !Failure.empty(); }
  llvm::Error takeError() const;

  /// Bounds the depth of a recursive parser while it exists.
  class Nested {
  public:
    explicit Nested(Scanner &In);
    ~Nested() { --In.Depth; }

  private:
    Scanner &In;
  };

private:
  llvm::StringRef Path, Whole, Rest;
  std::string Failure;
  bool IsNotModelled = false;
  unsigned Depth = 0;
};

/// The index of that location, which is added if it is new.
unsigned findLocation(Scanner &In, Test &Into, llvm::StringRef Name);
inline uint64_t addressOf(unsigned Location) {
  return (Location + 1) * LocationStride;
}

/// Reads "(PARAMETERS) { BODY }" as the test's next thread.
void parseCThread(Scanner &In, Test &Into);

} // namespace apb::mixtest

#endif
