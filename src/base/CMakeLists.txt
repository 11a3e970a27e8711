flambeau_part(base SOURCES parallel.cpp USES Threads::Threads)
