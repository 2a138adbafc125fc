find_package(fmt REQUIRED)
find_package(ZLIB REQUIRED)
