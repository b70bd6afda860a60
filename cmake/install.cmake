# What `cmake --install` gives: the programs, the libraries, and the files to read.
include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# Makes one archive of some layers, which find_package(winproof) gives as winproof::<name>.
function(winproof_archive target name file top)
  list(TRANSFORM ARGN REPLACE "^([a-z]+)$" "$<TARGET_OBJECTS:winproof_\\1>")
  add_library(${target} STATIC ${ARGN})
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${file} EXPORT_NAME ${name} LINKER_LANGUAGE CXX)
  target_compile_features(${target} INTERFACE cxx_std_17)
  target_include_directories(${target} INTERFACE $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>)
  target_link_libraries(${target} PRIVATE $<BUILD_INTERFACE:${top}>)
  install(TARGETS ${target} EXPORT winproofTargets)
endfunction()

# The trusted layers, behind winproof/verify.hpp.
winproof_archive(winproof_verify winproof winproof winproof_check
                 src/api/verify.cpp kernel text language games check)
target_link_libraries(winproof_verify INTERFACE $<INSTALL_INTERFACE:winproof::checker_libraries>)
install(FILES src/api/include/winproof/verify.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/winproof)

set(package_folder ${CMAKE_INSTALL_LIBDIR}/cmake/winproof)
write_basic_package_version_file(winproofConfigVersion.cmake COMPATIBILITY SameMajorVersion)
install(TARGETS winproof-check)
install(EXPORT winproofTargets NAMESPACE winproof:: DESTINATION ${package_folder})
install(FILES cmake/winproofConfig.cmake ${PROJECT_BINARY_DIR}/winproofConfigVersion.cmake
        DESTINATION ${package_folder})
install(DIRECTORY encodings proofs examples DESTINATION ${CMAKE_INSTALL_DATADIR}/winproof)
install(DIRECTORY docs TYPE DOC)
install(FILES README.md TYPE DOC)
install(FILES LICENSE TYPE DOC RENAME copyright)

if(NOT WINPROOF_CHECKER_ONLY)
  install(TARGETS winproof)
  # The rest, behind winproof/solve.hpp.
  winproof_archive(winproof_solving solve winproof-solve winproof_api
                   api describe emit sat prove search solve play validate report)
  target_link_libraries(winproof_solving INTERFACE winproof_verify
                        $<INSTALL_INTERFACE:winproof::solver_libraries>)
  install(FILES src/api/include/winproof/solve.hpp DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/winproof)
  add_dependencies(winproof winproof_solving)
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
