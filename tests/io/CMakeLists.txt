chaosmap_test(io
  SOURCES npy_reader_test.cpp npy_test.cpp output_file_test.cpp output_folder_test.cpp
          scratch_file_test.cpp
  LIBRARIES chaosmap_base)
