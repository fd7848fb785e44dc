apb_layer(Emit
  SOURCES
    Dialect.cpp
    Edits.cpp
  USES APBPlan)
