apb_layer(Prove
  SOURCES
    AnnotationTerms.cpp
    Annotations.cpp
    Counting.cpp
    Counts.cpp
    Evaluator.cpp
    FramaC.cpp
    LowerCalls.cpp
    LowerExpressions.cpp
    LowerStatements.cpp
    Lowering.cpp
    Pattern.cpp
    Print.cpp
    Program.cpp
    ProjectProcess.cpp
    Projection.cpp
    Prove.cpp
    ReadProgram.cpp
    Run.cpp
    Search.cpp
    Spelling.cpp
    Term.cpp
    Tokens.cpp
  USES APBFrontend APBSupport)
apb_embed(Prove ModelHeader.c Projection.c Provers.conf Provers.drv)
