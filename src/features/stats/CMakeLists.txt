add_library(chaosmap_stats INTERFACE)
