file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(render SOURCES ${sources}
  USES flambeau_film flambeau_media flambeau_cpu flambeau_cuda flambeau_opencl fmt::fmt)
