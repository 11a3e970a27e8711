flambeau_part(develop SOURCES estimator.cpp filter.cpp recipe.cpp tone.cpp USES flambeau_expr flambeau_film)
