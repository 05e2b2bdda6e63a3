# Builds the libraries with cargo. A host adds this folder with add_subdirectory or FetchContent, and links
# nitrogx::static or nitrogx::shared.
cmake_minimum_required(VERSION 3.21)
project(nitrogx LANGUAGES C)

find_program(NITROGX_CARGO cargo REQUIRED)
set(NITROGX_RUST_TARGET "" CACHE STRING "Rust's name for the target, when cross-compiling")
set(NITROGX_TARGET_DIR "${CMAKE_CURRENT_BINARY_DIR}/cargo" CACHE PATH "Where cargo builds")

cmake_path(APPEND NITROGX_TARGET_DIR ${NITROGX_RUST_TARGET} release OUTPUT_VARIABLE built)
set(static "${built}/${CMAKE_STATIC_LIBRARY_PREFIX}nitrogx_capi${CMAKE_STATIC_LIBRARY_SUFFIX}")
if(WIN32)
    set(shared "${built}/nitrogx_capi.dll")
    set(import "${built}/${CMAKE_IMPORT_LIBRARY_PREFIX}nitrogx_capi.dll${CMAKE_STATIC_LIBRARY_SUFFIX}")
    set(system_libraries ntdll userenv ws2_32)
else()
    set(shared "${built}/${CMAKE_SHARED_LIBRARY_PREFIX}nitrogx_capi${CMAKE_SHARED_LIBRARY_SUFFIX}")
    set(import "")
    find_package(Threads REQUIRED)
    set(system_libraries Threads::Threads ${CMAKE_DL_LIBS} m)
endif()

add_custom_target(nitrogx_cargo
    COMMAND "${NITROGX_CARGO}" build --release --package nitrogx-capi --target-dir "${NITROGX_TARGET_DIR}"
            "$<$<BOOL:${NITROGX_RUST_TARGET}>:--target=${NITROGX_RUST_TARGET}>"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    BYPRODUCTS "${static}" "${shared}" ${import}
    COMMAND_EXPAND_LISTS USES_TERMINAL VERBATIM)

foreach(kind static shared)
    string(TOUPPER ${kind} type)
    add_library(nitrogx::${kind} ${type} IMPORTED GLOBAL)
    add_dependencies(nitrogx::${kind} nitrogx_cargo)
    set_target_properties(nitrogx::${kind} PROPERTIES IMPORTED_LOCATION "${${kind}}")
    target_include_directories(nitrogx::${kind} INTERFACE "${CMAKE_CURRENT_SOURCE_DIR}/include")
endforeach()
target_link_libraries(nitrogx::static INTERFACE ${system_libraries})
set_target_properties(nitrogx::shared PROPERTIES IMPORTED_IMPLIB "${import}" IMPORTED_NO_SONAME TRUE)

if(PROJECT_IS_TOP_LEVEL)
    set(CMAKE_C_STANDARD 11)
    set(CMAKE_RUNTIME_OUTPUT_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}")
    add_executable(nitrogx-host c/host.c)
    target_link_libraries(nitrogx-host PRIVATE nitrogx::shared)
    add_executable(nitrogx-replay c/replay.c)
    target_link_libraries(nitrogx-replay PRIVATE nitrogx::static)
endif()
