option(MAREVO_WERROR "Treat warnings as errors" OFF)
option(MAREVO_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(MAREVO_SANITIZE_THREADS "Build with ThreadSanitizer" OFF)
option(MAREVO_LTO "Optimise across files in Release builds, where the toolchain can" ON)

# A fused multiply-add rounds once where the game rounds twice.
add_compile_options(-ffp-contract=off)
# This changes no value, and lets a square root be one instruction.
add_compile_options(-fno-math-errno)
add_compile_definitions(_XOPEN_SOURCE=700)
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wstrict-prototypes -Wvla
                    -Wno-missing-field-initializers)
if(MAREVO_WERROR)
  add_compile_options(-Werror)
endif()

if(MAREVO_SANITIZE)
  set(sanitizers -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all)
  add_compile_options(${sanitizers} -fno-omit-frame-pointer)
  add_link_options(${sanitizers})
elseif(MAREVO_LTO AND NOT MAREVO_SANITIZE_THREADS AND CMAKE_BUILD_TYPE STREQUAL Release)
  # Agents see the game through function calls, which only the linker can inline.
  include(CheckIPOSupported)
  check_ipo_supported(RESULT CMAKE_INTERPROCEDURAL_OPTIMIZATION)
endif()

if(MAREVO_SANITIZE_THREADS)
  add_compile_options(-fsanitize=thread)
  add_link_options(-fsanitize=thread)
endif()

# The program and the shared libraries are linked from the same objects.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition -g)
