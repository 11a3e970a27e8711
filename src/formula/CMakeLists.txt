flambeau_part(formula SOURCES definition.cpp functions.cpp parser.cpp record.cpp tokens.cpp weight.cpp
  USES flambeau_variations fmt::fmt)
# A formula is parsed once and runs only to be recorded, so more optimising would only slow the build.
target_compile_options(flambeau_formula PRIVATE -O1)
