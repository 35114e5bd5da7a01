cmake_minimum_required(VERSION 3.21)
project(badugi LANGUAGES C)

option(BADUGI_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

set(core "${CMAKE_CURRENT_SOURCE_DIR}/src/badugi/_core")
set(generated "${CMAKE_CURRENT_BINARY_DIR}/_core.c")

# -M lists the files that module.pyx includes, so a change to any of them rebuilds it.
add_custom_command(
  OUTPUT "${generated}"
  COMMAND Python::Interpreter -m cython -M --module-name badugi._core
          "${core}/module.pyx" --output-file "${generated}"
  DEPENDS "${core}/module.pyx"
  DEPFILE "${generated}.dep"
  VERBATIM)

# No vector flags here: each vector function carries its own target attribute.
python_add_library(_core MODULE WITH_SOABI "${generated}" "${core}/avx2.c")
target_include_directories(_core PRIVATE "${core}")
set_target_properties(_core PROPERTIES C_STANDARD 11 C_VISIBILITY_PRESET hidden)

if(NOT MSVC)
  # A fused multiply-add rounds differently, and a seed must give one answer on every machine.
  target_compile_options(_core PRIVATE -ffp-contract=off)
  # Newer compilers refuse these, so older ones must not let them through.
  target_compile_options(_core PRIVATE -Werror=incompatible-pointer-types -Werror=int-conversion
                                       -Werror=implicit-function-declaration)
endif()

if(BADUGI_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  target_compile_options(_core PRIVATE ${sanitizers} -O1 -g -fno-omit-frame-pointer)
  target_link_options(_core PRIVATE ${sanitizers})
endif()

install(TARGETS _core DESTINATION badugi)
