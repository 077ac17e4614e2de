add_library(chaosmap_table INTERFACE)
