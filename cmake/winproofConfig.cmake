# find_package(winproof) gives two static libraries: winproof::winproof, the certificate checker,
# and winproof::solve, which solves, proves and validates, and needs Z3 and CaDiCaL too.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(OpenSSL COMPONENTS Crypto)
find_dependency(ICU COMPONENTS uc data)

# A library that is not found is linked by name, so only a program that needs it fails.
function(winproof_libraries target)
  if(TARGET ${target})
    return()
  endif()
  add_library(${target} INTERFACE IMPORTED)
  foreach(name ${ARGN})
    if(NOT TARGET ${name})
      find_library(winproof_${name}_LIBRARY ${name})
      if(winproof_${name}_LIBRARY)
        set(name ${winproof_${name}_LIBRARY})
      endif()
    endif()
    target_link_libraries(${target} INTERFACE ${name})
  endforeach()
endfunction()

winproof_libraries(winproof::checker_libraries fmt::fmt OpenSSL::Crypto ICU::uc ICU::data
                   Threads::Threads csv z bz2 lzma zstd)
winproof_libraries(winproof::solver_libraries z3 cadical ${CMAKE_DL_LIBS})

include(${CMAKE_CURRENT_LIST_DIR}/winproofTargets.cmake)
