apb_layer(Reader
  SOURCES
    Construct.cpp
    SourceReader.cpp
    Spelling.cpp
    Strip.cpp
    VariableUses.cpp
    VersionedLoop.cpp
  USES APBFrontend APBSnapshot
  PRECOMPILE
    <clang/AST/ASTContext.h>
    <clang/AST/DeclOpenMP.h>
    <clang/AST/DynamicRecursiveASTVisitor.h>
    <clang/AST/ExprCXX.h>
    <clang/AST/StmtCXX.h>
    <clang/AST/StmtOpenACC.h>
    <clang/AST/StmtOpenMP.h>
    <clang/Lex/Lexer.h>)
