# What `cmake --install` gives: the programs, the checker as a library, and the files to read.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# One archive of the trusted layers, behind src/api/include/winproof/verify.hpp.
add_library(winproof_verify STATIC src/api/verify.cpp $<TARGET_OBJECTS:winproof_kernel>
            $<TARGET_OBJECTS:winproof_text> $<TARGET_OBJECTS:winproof_language>
            $<TARGET_OBJECTS:winproof_games> $<TARGET_OBJECTS:winproof_check>)
set_target_properties(winproof_verify PROPERTIES OUTPUT_NAME winproof EXPORT_NAME winproof)
target_compile_features(winproof_verify INTERFACE cxx_std_17)
target_include_directories(winproof_verify INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
target_link_libraries(winproof_verify
                      PRIVATE $<BUILD_INTERFACE:winproof_check> fmt::fmt OpenSSL::Crypto Threads::Threads
                      INTERFACE $<INSTALL_INTERFACE:winproof::zstd>)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/winproof)
write_basic_package_version_file(winproofConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS winproof-check)
install(TARGETS winproof_verify EXPORT winproofTargets)
install(EXPORT winproofTargets NAMESPACE winproof:: DESTINATION ${package_folder})
install(FILES cmake/winproofConfig.cmake ${PROJECT_BINARY_DIR}/winproofConfigVersion.cmake
        DESTINATION ${package_folder})
install(DIRECTORY src/api/include/ TYPE INCLUDE)
install(DIRECTORY encodings proofs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/winproof)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT WINPROOF_CHECKER_ONLY)
  install(TARGETS winproof)
  # The program writes these itself, from the same data as --help.
  set(manual ${PROJECT_BINARY_DIR}/manual)
  install(CODE "file(REMOVE_RECURSE \"${manual}\")
                execute_process(COMMAND \"$<TARGET_FILE:winproof>\" manual --out \"${manual}\"
                                OUTPUT_QUIET COMMAND_ERROR_IS_FATAL ANY)")
  install(DIRECTORY ${manual}/man/ TYPE MAN)
  install(DIRECTORY ${manual}/bash-completion TYPE DATA)
endif()

# So that a build of the programs alone can be installed.
add_dependencies(winproof-check winproof_verify)
