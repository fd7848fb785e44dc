#include "SourceMarks.h"
#include "llvm/Support/Regex.h"

using namespace clang;
using namespace llvm;

namespace apb {

class SourceMarks::Watcher : public PPCallbacks, public CommentHandler {
public:
  Watcher(SourceMarks &Marks, Preprocessor &PP)
      : Marks(Marks), PP(PP), Sources(PP.getSourceManager()) {}

  void PragmaDirective(SourceLocation At, PragmaIntroducerKind How) override {
    Marks.PragmaPending = true;
    if (How == PIK___pragma)
      return;
    // The current lexer stands after `#pragma`, or at the text of a `_Pragma`.
    const auto &Outer = static_cast<const Lexer &>(*PP.getCurrentLexer());
    StringRef Buffer = Outer.getBuffer();
    const char *Text = Outer.getBufferLocation();
    // The text of a `_Pragma` ends with a newline and a null.
    Lexer Raw(SourceLocation(), PP.getLangOpts(), Text, Text,
              How == PIK_HashPragma ? Buffer.end() : Text + strlen(Text));
    Raw.setParsingPreprocessorDirective(true);
    SmallVector<StringRef> Words;
    for (Token T; Raw.LexFromRawLexer(T), !T.isOneOf(tok::eod, tok::eof);)
      if (T.is(tok::raw_identifier))
        Words.push_back(T.getRawIdentifier());
    Words.append(2, "");
    classify(Words, Sources.getExpansionLoc(At));
  }

  void SourceRangeSkipped(SourceRange Range, SourceLocation) override {
    // Another configuration of the program may turn a pragma on.
    if (Sources.isInSystemHeader(Range.getBegin()))
      return;
    StringRef Text = Lexer::getSourceText(CharSourceRange::getCharRange(Range),
                                          Sources, PP.getLangOpts());
    Marks.Skipped.push_back(Range.getBegin());
    Marks.DirectivePending |= DirectiveText.match(Text);
    Marks.LoopPragmaPending |= Text.contains_insensitive("pragma");
  }

  void FileChanged(SourceLocation, FileChangeReason, SrcMgr::CharacteristicKind,
                   FileID) override {
    Marks.HasDeviceState |= InRegion;
  }

  void MacroDefined(const Token &Name, const MacroDirective *Macro) override {
    auto [Entry, IsNew] =
        Marks.Macros.try_emplace(Name.getIdentifierInfo()->getName(), true);
    Entry->second &= Macro->getMacroInfo()->isFunctionLike();
  }

  void MacroExpands(const Token &Name, const MacroDefinition &Macro,
                    SourceRange, const MacroArgs *) override {
    StringRef Spelling = Name.getIdentifierInfo()->getName();
    // In another configuration, an empty macro may be a pragma.
    Marks.LoopPragmaPending |= Macro.getMacroInfo()->tokens_empty() &&
                               !Macro.getMacroInfo()->isBuiltinMacro();
    if (Spelling == "__LINE__" || Spelling == "__COUNTER__")
      Marks.PlaceMacros.emplace_back(
          Sources.getExpansionLoc(Name.getLocation()), Spelling);
  }

  bool HandleComment(Preprocessor &, SourceRange Range) override {
    StringRef Text(Sources.getCharacterData(Range.getBegin()),
                   Range.getEnd().getRawEncoding() -
                       Range.getBegin().getRawEncoding());
    Text = Text.ltrim("/*! \t\r\n");
    if (Text.consume_front("apb:") && Text.ltrim().starts_with("skip"))
      Marks.SkipComments.push_back({Range.getBegin(), {}});
    return false;
  }

private:
  void classify(ArrayRef<StringRef> Words, SourceLocation At) {
    if (Words[0] != "omp" && Words[0] != "acc") {
      StringRef Kind = Words[Words[0] == "GCC" || Words[0] == "clang"];
      Marks.LoopPragmaPending |=
          is_contained({"ivdep", "loop", "loop_count", "nounroll",
                        "nounroll_and_jam", "novector", "parallel", "simd",
                        "unroll", "unroll_and_jam", "vector"},
                       Kind);
      return;
    }
    if (Sources.isInSystemHeader(At))
      return;
    if (Words[1] == "threadprivate") {
      Marks.ThreadPrivate.insert_range(Words.drop_front(2));
      return;
    }
    // A region with only functions in it, and no other file, keeps no data.
    bool OpensRegion =
        Words[1] == "declare" && Words[2] == "target" && Words[3].empty();
    bool EndsRegion = Words[1] == "end" && Words[2] == "declare" &&
                      !Marks.DeviceRegions.empty();
    if (OpensRegion)
      Marks.DeviceRegions.emplace_back(At);
    if (EndsRegion)
      Marks.DeviceRegions.back().setEnd(At);
    if (OpensRegion || EndsRegion) {
      Marks.HasDeviceState |= InRegion == OpensRegion;
      InRegion = OpensRegion;
      return;
    }
    Marks.HasDeviceState |=
        is_contained(Words.take_front(3), "enter") || Words[1] == "requires" ||
        (is_contained(Words.take_front(3), "declare") &&
         (Words[0] == "acc" || is_contained(Words.take_front(4), "target")));
    Marks.HasDataRegion |= Words[0] == "acc" || Words[1] == "target";
    Marks.Directives.push_back(At);
    // These stand alone, so what follows is not theirs.
    Marks.DirectivePending |= !is_contained({"end", "requires"}, Words[1]) &&
                              !(Words[1] == "declare" && Words[2] != "simd");
  }

  SourceMarks &Marks;
  Preprocessor &PP;
  SourceManager &Sources;
  bool InRegion = false;
  Regex DirectiveText{"[Pp]ragma[ \t(\"]+(omp|acc)[ \t]"};
};

void SourceMarks::watch(Preprocessor &PP) {
  auto Callbacks = std::make_unique<Watcher>(*this, PP);
  PP.addCommentHandler(Callbacks.get());
  PP.addPPCallbacks(std::move(Callbacks));
  PP.setTokenWatcher([this, &Sources = PP.getSourceManager()](const Token &T) {
    if (T.isAnnotation())
      return;
    if (std::exchange(DirectivePending, false))
      AfterDirective.insert(T.getLocation());
    // An attribute that Clang ignores leaves no trace in the AST.
    LoopPragmaPending |= AfterAttribute && T.is(tok::kw_for);
    if (T.is(tok::kw___attribute) || (AfterBracket && T.is(tok::l_square)))
      AfterAttribute = true;
    else if (T.isOneOf(tok::semi, tok::l_brace, tok::r_brace))
      AfterAttribute = false;
    AfterBracket = T.is(tok::l_square);
    if (std::exchange(PragmaPending, false))
      AfterAnyPragma.push_back(Sources.getExpansionLoc(T.getLocation()));
    if (std::exchange(LoopPragmaPending, false))
      AfterLoopPragma.insert(T.getLocation());
    for (; FirstPendingComment < SkipComments.size(); ++FirstPendingComment)
      SkipComments[FirstPendingComment].Next =
          Sources.getExpansionLoc(T.getLocation());
  });
}

} // namespace apb
