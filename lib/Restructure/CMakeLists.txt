apb_layer(Restructure
  SOURCES
    Bands.cpp
    Expressions.cpp
    Groups.cpp
    Isl.cpp
    Kernel.cpp
    LoopWriter.cpp
    Relations.cpp
    Restructure.cpp
    Schedule.cpp
    Shapes.cpp
    StatementText.cpp
    Wavefronts.cpp
  USES APBAnalysis)
