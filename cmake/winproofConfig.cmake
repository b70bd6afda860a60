# find_package(winproof) gives winproof::winproof, the certificate checker as a static library.
include(CMakeFindDependencyMacro)
find_dependency(Threads)
find_dependency(fmt)
find_dependency(OpenSSL COMPONENTS Crypto)

find_library(winproof_ZSTD_LIBRARY zstd)
if(NOT winproof_ZSTD_LIBRARY)
  set(winproof_FOUND FALSE)
  set(winproof_NOT_FOUND_MESSAGE "zstd was not found. On Debian or Ubuntu, install libzstd-dev.")
  return()
endif()
if(NOT TARGET winproof::zstd)
  add_library(winproof::zstd UNKNOWN IMPORTED)
  set_target_properties(winproof::zstd PROPERTIES IMPORTED_LOCATION ${winproof_ZSTD_LIBRARY})
endif()

include(${CMAKE_CURRENT_LIST_DIR}/winproofTargets.cmake)
