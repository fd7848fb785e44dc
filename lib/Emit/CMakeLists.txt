apb_layer(Emit
  SOURCES
    Dialect.cpp
    Edits.cpp
    FileEdits.cpp
    Layout.cpp
    StatementEdits.cpp
  USES APBPlan APBSupport)
apb_embed(Emit Footprint.c)
