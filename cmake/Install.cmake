# What is installed beside the program: its manual page, the shells' completions, and the notices.

# chaosmap_install_output(FILE ARGUMENTS...): installs what the program prints, as FILE. That is run
# at the installation, so building the program is enough.
function(chaosmap_install_output file)
  list(JOIN ARGN " " arguments)
  list(JOIN CMAKE_CROSSCOMPILING_EMULATOR " " emulator)
  string(CONFIGURE [[
    get_filename_component(prefix "${CMAKE_INSTALL_PREFIX}" ABSOLUTE)
    cmake_path(APPEND prefix "@file@" OUTPUT_VARIABLE file)
    message(STATUS "Installing: $ENV{DESTDIR}${file}")
    execute_process(COMMAND @emulator@ "$<TARGET_FILE:chaosmap>" @arguments@
                    OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
    file(WRITE "$ENV{DESTDIR}${file}" "${text}")
    file(CHMOD "$ENV{DESTDIR}${file}" PERMISSIONS OWNER_READ OWNER_WRITE GROUP_READ WORLD_READ)
    list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${file}")
  ]] code @ONLY)
  install(CODE "${code}" COMPONENT runtime)
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  set(share "${CMAKE_INSTALL_DATADIR}")
  chaosmap_install_output("${CMAKE_INSTALL_MANDIR}/man1/chaosmap.1" manual)
  chaosmap_install_output("${share}/bash-completion/completions/chaosmap" completion bash)
  chaosmap_install_output("${share}/zsh/site-functions/_chaosmap" completion zsh)
  chaosmap_install_output("${share}/fish/vendor_completions.d/chaosmap.fish" completion fish)
endif()

install(FILES NOTICE.md DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT runtime)
install(DIRECTORY licenses DESTINATION "${CMAKE_INSTALL_DOCDIR}" COMPONENT runtime)
