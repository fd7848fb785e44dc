apb_layer(Launcher
  SOURCES
    Agreement.cpp
    ClangView.cpp
    CompilerCommand.cpp
    CompilerView.cpp
    Launcher.cpp
    LineMarks.cpp
    ParallelSource.cpp
    Record.cpp
    Runtime.cpp
    StandIn.cpp
  USES APBDriver)
apb_embed(Launcher ForkHandler.c)
apb_embed(Launcher Loader.s)
