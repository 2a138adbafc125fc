add_library(vklife_census STATIC
  apgcodes.cpp
  census.cpp
  clusters.cpp
  cpu_kernel.cpp
  cycle.cpp
  description.cpp
  growth.cpp
  joined_edges.cpp
  names.cpp
  object_finder.cpp
  scratch_plane.cpp
  shape.cpp
  sorter.cpp
  splitting.cpp)
target_link_libraries(vklife_census PUBLIC vklife_engines PRIVATE Boost::headers)
