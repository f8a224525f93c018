# Cross-compiles for arm64 Linux, against what fetch-system unpacked. bin/rutile is then a launcher for this machine.
set(CMAKE_SYSTEM_NAME Linux)
set(CMAKE_SYSTEM_PROCESSOR aarch64)
set(CMAKE_C_COMPILER aarch64-linux-gnu-gcc)
get_filename_component(fetched ${CMAKE_CURRENT_LIST_DIR}/../../build/arm64 ABSOLUTE)
set(CMAKE_SYSROOT ${fetched}/root)
set(CMAKE_FIND_ROOT_PATH_MODE_PROGRAM NEVER)
set(CMAKE_SKIP_RPATH ON)
set(PKG_CONFIG_EXECUTABLE ${CMAKE_CURRENT_LIST_DIR}/bin/pkg-config)
set(RUTILE_LAUNCHER ${CMAKE_CURRENT_LIST_DIR}/launcher.cmake)

# qemu keeps a record for every page that is reserved, which for the usual heap would take seconds and gigabytes.
set(CMAKE_CROSSCOMPILING_EMULATOR ${fetched}/qemu-aarch64 -L ${CMAKE_SYSROOT} -R 8G)
