option(MAREVO_WERROR "Treat warnings as errors" OFF)
option(MAREVO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MAREVO_LTO "Optimise across files in Release builds, where the toolchain can" ON)

# A fused multiply-add rounds once where the game rounds twice.
add_compile_options(-ffp-contract=off)
add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
                    -Wno-missing-field-initializers)
if(MAREVO_WERROR)
  add_compile_options(-Werror)
endif()

if(MAREVO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer -g)
  add_link_options(${sanitizers})
elseif(MAREVO_LTO AND CMAKE_BUILD_TYPE STREQUAL Release)
  # Agents see the game through function calls, which only the linker can inline.
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

set(MAREVO_V3_WITHOUT NOTHING CACHE STRING "For bench/ablation: an improvement that v3 is to lack")
mark_as_advanced(MAREVO_V3_WITHOUT)
file(GLOB v3_sources src/agent/v3/*.c)
set_source_files_properties(${v3_sources} PROPERTIES
                            COMPILE_DEFINITIONS MV_V3_WITHOUT=MV_V3_${MAREVO_V3_WITHOUT})
