flambeau_part(program SOURCES xform.cpp USES flambeau_variations)
