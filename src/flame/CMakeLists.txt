flambeau_part(flame SOURCES color.cpp curve.cpp flam3_variations.cpp resize.cpp symmetry.cpp validate.cpp
  USES flambeau_formula fmt::fmt)
