# Rebuild the test ROMs (needs clang)
roms:
    test-roms/build.sh
