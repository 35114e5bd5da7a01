cmake_minimum_required(VERSION 3.21)
project(badugi LANGUAGES C)

option(BADUGI_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)

find_package(Python REQUIRED COMPONENTS Interpreter Development.Module)

set(core "${CMAKE_CURRENT_SOURCE_DIR}/src/badugi/_core")
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_VISIBILITY_PRESET hidden)
include_directories("${core}")

# No vector flags here: each vector function carries its own target attribute.
if(NOT MSVC)
  # A fused multiply-add rounds differently, and a seed must give one answer on every machine.
  add_compile_options(-ffp-contract=off)
  # Newer compilers refuse these, so older ones must not let them through.
  add_compile_options(-Werror=incompatible-pointer-types -Werror=int-conversion
                      -Werror=implicit-function-declaration)
endif()

if(BADUGI_SANITIZE)
  set(sanitizers -fsanitize=address,undefined -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
endif()

set(cython Python::Interpreter -m cython -3
    -X boundscheck=False,wraparound=False,cdivision=True,initializedcheck=False
    -X auto_pickle=False,autotestdict=False,freethreading_compatible=True)

# Cython's own helpers, such as memory views, are compiled once for all the extensions.
add_custom_command(OUTPUT _cython.c COMMAND ${cython} --generate-shared=_cython.c VERBATIM)
python_add_library(_cython MODULE WITH_SOABI _cython.c)
install(TARGETS _cython DESTINATION badugi/_core)

# extension(draws/keeps [C FILE...]) makes badugi._core.draws.keeps from _core/draws/keeps.pyx.
function(extension path)
  string(REPLACE "/" "." name "${path}")
  cmake_path(GET path PARENT_PATH folder)
  cmake_path(GET path FILENAME stem)
  set(generated "${CMAKE_CURRENT_BINARY_DIR}/${name}.c")
  # -M lists the .pxd files that it reads, so a change to any of them rebuilds it.
  add_custom_command(
    OUTPUT "${generated}"
    COMMAND ${cython} -M --shared=badugi._core._cython -I "${core}/../.."
            "${core}/${path}.pyx" --output-file "${generated}"
    DEPENDS "${core}/${path}.pyx"
    DEPFILE "${generated}.dep"
    VERBATIM)
  list(TRANSFORM ARGN PREPEND "${core}/")
  python_add_library(${name} MODULE WITH_SOABI "${generated}" ${ARGN})
  set_target_properties(${name} PROPERTIES OUTPUT_NAME ${stem} LIBRARY_OUTPUT_DIRECTORY "lib/${folder}")
  install(TARGETS ${name} DESTINATION "badugi/_core/${folder}")
endfunction()

file(GLOB kernels RELATIVE "${core}" CONFIGURE_DEPENDS "${core}/kernels/*.c")
extension(dispatch ${kernels})
extension(table)
extension(text)
extension(one_hand)
extension(arrays)
extension(arrow)
extension(random)
extension(lines)
extension(pokerkit)
extension(suits)
extension(capi)

extension(game/rules)
extension(game/tables)

extension(draws/keeps)
extension(draws/planning)
extension(draws/setup)
extension(draws/picking)
extension(draws/windows)
extension(draws/population)
extension(draws/sampling draws/sampler.c)
extension(draws/enumeration)
extension(draws/pairs)

extension(solver/sweeper solver/sweep_avx512.c solver/sweep_avx2.c solver/sweep_portable.c)
extension(solver/strategy)
extension(solver/judge)
