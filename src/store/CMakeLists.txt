include(Isal)

chaosmap_library(store codec.cpp folder.cpp lock.cpp metadata.cpp open.cpp store.cpp)
target_link_libraries(chaosmap_store
  PUBLIC chaosmap_support
  PRIVATE isal::isal nlohmann_json::nlohmann_json)
