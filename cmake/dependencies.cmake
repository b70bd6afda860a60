# Outside libraries. The checker needs only the first group.

# Makes the interface target `name` from a header and a library that ship no CMake package.
function(winproof_find name header library package)
  find_path(${name}_INCLUDE_DIR ${header})
  find_library(${name}_LIBRARY ${library})
  if(NOT ${name}_INCLUDE_DIR OR NOT ${name}_LIBRARY)
    message(FATAL_ERROR "${library} was not found. On Debian or Ubuntu, install ${package}.")
  endif()
  add_library(${name} INTERFACE)
  target_include_directories(${name} SYSTEM INTERFACE ${${name}_INCLUDE_DIR})
  target_link_libraries(${name} INTERFACE ${${name}_LIBRARY})
endfunction()

if(WINPROOF_STATIC)
  set(CMAKE_FIND_LIBRARY_SUFFIXES .a)
endif()

find_package(Threads REQUIRED)
find_package(fmt REQUIRED)
# Debian has no static fmt.
set(winproof_fmt $<IF:$<BOOL:${WINPROOF_STATIC}>,fmt::fmt-header-only,fmt::fmt>)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(OpenSSL REQUIRED COMPONENTS Crypto)
find_package(ICU REQUIRED COMPONENTS uc data)
winproof_find(winproof_csv csv.h csv libcsv-dev)
winproof_find(winproof_zstd zstd.h zstd libzstd-dev)
winproof_find(winproof_zlib zlib.h z zlib1g-dev)
winproof_find(winproof_bzip2 bzlib.h bz2 libbz2-dev)
winproof_find(winproof_lzma lzma.h lzma liblzma-dev)
add_library(winproof_decompressors INTERFACE)
target_link_libraries(winproof_decompressors INTERFACE
                      winproof_zlib winproof_bzip2 winproof_lzma winproof_zstd)

if(NOT WINPROOF_CHECKER_ONLY)
  winproof_find(winproof_z3 z3.h z3 libz3-dev)
  winproof_find(winproof_cadical cadical.hpp cadical libcadical-dev)
  add_library(winproof_solvers INTERFACE)
  target_link_libraries(winproof_solvers INTERFACE winproof_z3 winproof_cadical)

endif()
