file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(flame SOURCES ${sources} USES fmt::fmt)
# The schema is many small functions that run once.
target_compile_options(flambeau_flame PRIVATE -O1)
