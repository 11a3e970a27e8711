flambeau_part(flame SOURCES color.cpp resize.cpp symmetry.cpp validate.cpp USES fmt::fmt)
