file(GLOB sources CONFIGURE_DEPENDS *.cpp)
flambeau_part(render SOURCES ${sources}
  USES flambeau_checkpoint flambeau_cpu flambeau_cuda flambeau_opencl flambeau_flame flambeau_format fmt::fmt)
