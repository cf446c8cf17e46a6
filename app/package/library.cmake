include(CMakePackageConfigHelpers)
set(CMAKE_INSTALL_DEFAULT_COMPONENT_NAME library)
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/Muster)

set_target_properties(muster_sim PROPERTIES EXPORT_NAME sim)
set_target_properties(muster_net PROPERTIES EXPORT_NAME net)
install(TARGETS muster_sim muster_net EXPORT MusterTargets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/muster)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/sim ${PROJECT_SOURCE_DIR}/net DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/muster
        FILES_MATCHING PATTERN *.hpp)
install(EXPORT MusterTargets NAMESPACE muster:: DESTINATION ${config_folder})
write_basic_package_version_file(MusterConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES MusterConfig.cmake ${CMAKE_CURRENT_BINARY_DIR}/MusterConfigVersion.cmake DESTINATION ${config_folder})
