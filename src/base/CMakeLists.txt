flambeau_part(base SOURCES memory.cpp parallel.cpp USES Threads::Threads)
