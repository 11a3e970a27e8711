flambeau_part(expr SOURCES graph.cpp math.cpp value.cpp)
