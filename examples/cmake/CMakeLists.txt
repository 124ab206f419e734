# Writes metal/NAME.metal and metal/NAME.json in the build folder for each shader.
cmake_minimum_required(VERSION 3.16)
project(shaders NONE)

find_program(SPV2METAL spv2metal REQUIRED)
file(GLOB shaders CONFIGURE_DEPENDS "${CMAKE_CURRENT_SOURCE_DIR}/../shaders/*.spv")

# spv2metal leaves an unchanged file's time stamp alone, so a stamp file records that the step has run.
add_custom_command(
  OUTPUT shaders.stamp
  COMMAND "${SPV2METAL}" ${shaders} -o metal/ --with-reflection
  COMMAND "${CMAKE_COMMAND}" -E touch shaders.stamp
  DEPENDS ${shaders}
  COMMENT "Translating shaders to Metal"
  VERBATIM)
add_custom_target(shaders ALL DEPENDS shaders.stamp)
