flambeau_part(render SOURCES devices.cpp job.cpp renderer.cpp USES flambeau_cpu flambeau_cuda flambeau_opencl flambeau_flame fmt::fmt)
