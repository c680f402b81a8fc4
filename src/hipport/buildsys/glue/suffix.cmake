# Makes .cu a suffix of HIP's, which also reaches generated sources, generator expressions and try_compile().
function(hipport_claim_suffix variable access suffixes)
  if(access STREQUAL "MODIFIED_ACCESS" AND NOT "cu" IN_LIST suffixes)
    set(${variable} ${suffixes} cu PARENT_SCOPE)
  endif()
endfunction()
variable_watch(CMAKE_HIP_SOURCE_FILE_EXTENSIONS hipport_claim_suffix)
