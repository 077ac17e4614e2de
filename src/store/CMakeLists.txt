include(Isal)

chaosmap_library(store codec.cpp folder.cpp lock.cpp metadata.cpp open.cpp store.cpp)
chaosmap_optimize(chaosmap_store 1)
chaosmap_optimize(chaosmap_store 3 store.cpp)  # It has the loops over pixels.
target_link_libraries(chaosmap_store
  PUBLIC chaosmap_base
  PRIVATE isal::isal nlohmann_json::nlohmann_json)
