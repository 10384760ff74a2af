# The art libraries, from the folder of their SOURCES.
file(GLOB codec_sources
  ${SOURCES}/jansson/src/*.c
  ${SOURCES}/expat/expat/lib/xml[pr]*.c ${SOURCES}/expat/expat/lib/xmltok.c
  ${SOURCES}/zlib/[aciztd]*.c
  ${SOURCES}/libzstd/lib/common/*.c ${SOURCES}/libzstd/lib/decompress/*.c
  ${SOURCES}/libdeflate/lib/*.c
  ${SOURCES}/libspng/spng/spng.c
  ${SOURCES}/giflib/dgif_lib.c ${SOURCES}/giflib/gif_err.c ${SOURCES}/giflib/gifalloc.c
  ${SOURCES}/giflib/openbsd-reallocarray.c
  ${SOURCES}/libwebp/src/dec/*.c ${SOURCES}/libwebp/src/demux/*.c ${SOURCES}/libwebp/src/utils/*.c
  ${SOURCES}/libwebp/src/dsp/*.c)
list(FILTER codec_sources EXCLUDE REGEX "_(sse2|sse41|neon|msa|mips[a-z0-9_]*)\\.c$")
list(FILTER codec_sources EXCLUDE REGEX "/libwebp/src/dsp/(cost|enc|lossless_enc|ssim)\\.c$") # Its writer.

# What the libraries' own configure scripts would write.
set(configured ${CMAKE_CURRENT_BINARY_DIR}/configured)
file(COPY ${SOURCES}/jansson/android/jansson_config.h DESTINATION ${configured})
file(CONFIGURE OUTPUT ${configured}/jansson_private_config.h CONTENT "")
file(CONFIGURE OUTPUT ${configured}/expat_config.h CONTENT
  "#define BYTEORDER 1234\n#define XML_CONTEXT_BYTES 1024\n#define XML_DTD 1\n#define XML_GE 1\n#define XML_NS 1\n#define XML_POOR_ENTROPY\n")
set(headers jansson/src expat/expat/lib zlib libzstd/lib libdeflate libspng/spng giflib libwebp/src)
list(TRANSFORM headers PREPEND ${SOURCES}/)
include_directories(SYSTEM ${configured} ${headers})

add_library(codecs STATIC ${codec_sources})
target_include_directories(codecs PRIVATE ${SOURCES}/libwebp)
target_compile_definitions(codecs PRIVATE HAVE_STDINT_H=1 SPNG_STATIC SPNG_DISABLE_OPT ZSTD_DISABLE_ASM)
target_compile_options(codecs PRIVATE -w)

# The project finds its libraries by these names.
foreach(name jansson expat zlib libzstd libdeflate spng libwebp libwebpdemux libmicrohttpd)
  file(CONFIGURE OUTPUT ${configured}/${name}.pc CONTENT "Name: ${name}\nDescription:\nVersion: 99\n")
endforeach()
set(ENV{PKG_CONFIG_LIBDIR} ${configured})
set(GIF_INCLUDE_DIR ${SOURCES}/giflib CACHE PATH "")
set(GIF_LIBRARY codecs CACHE STRING "")
add_library(GIF::GIF ALIAS codecs)
set(STB_INCLUDE_DIR ${SOURCES}/libstb CACHE PATH "")
