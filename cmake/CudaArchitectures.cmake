# chaosmap_cuda_architectures(RESULT NVCC): one for each kind of GPU in this machine, or with no GPU
# the oldest that nvcc knows. Each comes with PTX, for later ones. CMake's own "native" fails where
# there is no GPU.
#
# Every GPU counts, since CUDA_VISIBLE_DEVICES may differ from one run of the program to the next.
function(chaosmap_cuda_architectures result nvcc)
  execute_process(COMMAND "${nvcc}" --list-gpu-arch OUTPUT_VARIABLE known)
  string(REGEX MATCHALL "[0-9]+" known "${known}")
  list(SORT known COMPARE NATURAL)
  list(GET known 0 oldest)

  execute_process(COMMAND nvidia-smi --query-gpu=compute_cap --format=csv,noheader
                  RESULT_VARIABLE failure OUTPUT_VARIABLE present ERROR_QUIET)
  set(capabilities "")
  if(NOT failure)
    string(REGEX MATCHALL "[0-9]+\\.[0-9]" capabilities "${present}")
    list(REMOVE_DUPLICATES capabilities)
  endif()

  set(chosen "")
  foreach(capability IN LISTS capabilities)
    string(REPLACE . "" gpu ${capability})
    if(gpu LESS oldest)
      message(WARNING "This machine has a GPU of compute capability ${capability}, which is too old "
        "for ${nvcc}: its oldest architecture is ${oldest}. To use that GPU, build in a new folder "
        "with an older CUDA toolkit, named by -DCMAKE_CUDA_COMPILER=PATH.")
      continue()
    endif()
    foreach(candidate IN LISTS known)
      if(candidate LESS_EQUAL gpu)
        set(nearest ${candidate})
      endif()
    endforeach()
    list(APPEND chosen ${nearest})
  endforeach()

  if(NOT chosen)
    set(chosen ${oldest})
  endif()
  list(REMOVE_DUPLICATES chosen)
  list(SORT chosen COMPARE NATURAL)
  set(${result} "${chosen}" PARENT_SCOPE)
endfunction()
