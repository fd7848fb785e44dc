apb_layer(Judge
  SOURCES
    AutoParBenchRules.cpp
    Compare.cpp
    FilePairs.cpp
    GuardRules.cpp
    Judgement.cpp
    JudgementJSON.cpp
    MapRules.cpp
    Report.cpp
    Rules.cpp
    SharingRules.cpp
  USES APBFormats APBSnapshot)
