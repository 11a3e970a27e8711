flambeau_part(flame SOURCES color.cpp curve.cpp resize.cpp symmetry.cpp validate.cpp USES fmt::fmt)
