apb_layer(Symbolic
  SOURCES
    Bounds.cpp
    Cond.cpp
    Expr.cpp
    Guard.cpp
    IntegerSystem.cpp
    Print.cpp
    Solver.cpp
    Symbol.cpp
  USES isl)
