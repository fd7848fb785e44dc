apb_layer(Judge
  SOURCES
    Alignment.cpp
    Compare.cpp
    DirectiveRules.cpp
    Elements.cpp
    FilePairs.cpp
    Formulas.cpp
    GuardRules.cpp
    Judgement.cpp
    MapRules.cpp
    Matching.cpp
    Merge.cpp
    Report.cpp
    SharingRules.cpp
    Side.cpp
    SynchronizationRules.cpp
  USES APBSnapshot APBSymbolic)
