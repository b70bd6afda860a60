# `cpack` makes a .deb.
set(CPACK_GENERATOR DEB)
set(CPACK_SOURCE_GENERATOR "")
set(CPACK_PACKAGE_CONTACT "The winproof authors")
set(CPACK_PACKAGE_DESCRIPTION
    "winproof solves two-player games and proves theorems about them. Each result
comes with a certificate, which the separate program winproof-check verifies.")
set(CPACK_STRIP_FILES ON)
set(CPACK_PRE_BUILD_SCRIPTS ${PROJECT_SOURCE_DIR}/cmake/compress_man_pages.cmake)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION math)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_SUGGESTS 
    "libfmt-dev, libssl-dev, libzstd-dev, libicu-dev, libcsv-dev, zlib1g-dev, libbz2-dev, liblzma-dev, libz3-dev, libcadical-dev")
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)

if(WINPROOF_NATIVE)
  configure_file(cmake/portable_package.cmake.in portable_package.cmake @ONLY)
  set(CPACK_PROJECT_CONFIG_FILE ${PROJECT_BINARY_DIR}/portable_package.cmake)
endif()
include(CPack)
