# Serves a project that builds against PyTorch, whose GPU headers and libraries have other names on ROCm.

# PyTorch's package file goes by this variable alone.
function(hipport_tell_torch_architectures)
  if(NOT DEFINED ENV{PYTORCH_ROCM_ARCH})
    set(ENV{PYTORCH_ROCM_ARCH} "${CMAKE_HIP_ARCHITECTURES}")
  endif()
endfunction()

# Sets `out` to the include folder of the ROCm build of PyTorch that a target can see, or to nothing.
function(hipport_find_torch out target directory)
  get_property(folders TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
  get_directory_property(package DIRECTORY "${directory}" DEFINITION Torch_DIR)
  set(${out} "" PARENT_SCOPE)
  foreach(folder IN LISTS folders ITEMS "${package}/../../../include")
    if(EXISTS "${folder}/c10/hip/HIPStream.h")
      get_filename_component(folder "${folder}" ABSOLUTE)
      set(${out} "${folder}" PARENT_SCOPE)
      return()
    endif()
  endforeach()
  if(EXISTS "${package}/TorchConfig.cmake")
    hipport_say_once(WARNING "${package} belongs to a PyTorch that was not built for ROCm")
  endif()
endfunction()

# Writes ATen/cuda/CUDAContext.h, which includes ATen/hip/HIPContext.h, and so on for each such header.
function(hipport_forward_torch_headers from to)
  file(READ "${from}/c10/hip/HIPStream.h" stream)
  if(NOT stream MATCHES "class [A-Z0-9_ ]*CUDAStream")
    message(WARNING "hipport: this PyTorch renames at::cuda and c10::cuda on ROCm, so code that uses them will not "
      "compile. Use a newer one, or build the extension with CUDAExtension in a setup.py.")
  endif()
  file(GLOB_RECURSE headers RELATIVE "${from}" "${from}/ATen/*h" "${from}/c10/*h" "${from}/THH/*h")
  list(FILTER headers INCLUDE REGEX "/hip/|^THH/")
  foreach(header IN LISTS headers)
    string(REPLACE hip cuda name "${header}")
    string(REPLACE HIP CUDA name "${name}")
    string(REPLACE THH THC name "${name}")
    file(CONFIGURE OUTPUT "${to}/${name}" CONTENT "#include <@header@>\n" @ONLY)
  endforeach()
endfunction()

function(hipport_add_torch target directory)
  hipport_find_torch(torch ${target} "${directory}")
  if(NOT torch)
    return()
  endif()
  set(forwarding "${CMAKE_BINARY_DIR}/hipport/torch")
  get_property(is_written GLOBAL PROPERTY "hipport forwards torch")
  if(NOT is_written)
    set_property(GLOBAL PROPERTY "hipport forwards torch" TRUE)
    hipport_forward_torch_headers("${torch}" "${forwarding}")
  endif()
  get_property(folders TARGET ${target} PROPERTY INCLUDE_DIRECTORIES)
  set_property(TARGET ${target} PROPERTY INCLUDE_DIRECTORIES "${forwarding};${folders}")
  # C++ files take CUDA's names from PyTorch's headers, and must agree with the kernels on the warp's size.
  string(JSON header GET "${HIPPORT_RECORD}" header)
  set(folders "$<FILTER:$<TARGET_PROPERTY:INCLUDE_DIRECTORIES>,INCLUDE,torch.*/include>")
  set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS
    "$<$<AND:$<COMPILE_LANGUAGE:CXX>,$<BOOL:${folders}>>:SHELL:-include ${header}>")
  # On CUDA, PyTorch's headers include these. On ROCm they go straight to HIP's, past the port's.
  foreach(header cuda_fp16.h cuda_bf16.h)
    if(EXISTS "${HIPPORT_DIR}/${header}")
      set_property(TARGET ${target} APPEND PROPERTY COMPILE_OPTIONS
        "$<$<AND:$<COMPILE_LANGUAGE:HIP>,$<BOOL:${folders}>>:SHELL:-include ${header}>")
    endif()
  endforeach()
endfunction()
