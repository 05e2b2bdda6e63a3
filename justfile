# Run the tests
test:
    cargo test --workspace

# Check formatting, lints and types, in every language
lint:
    .ci/lint

# Draw the showcase
demo file="target/demo.png":
    cargo run --release --package nitrogx-cli -- demo --out {{ quote(file) }}

# Score every build on the corpus, which is not part of the repository
conform folder="../shared":
    .ci/conform {{ quote(folder) }}

# Run every check that CI runs
ci:
    .ci/run

# Make the C header again
header:
    .ci/header --write

# Rebuild the test ROMs (needs clang)
roms:
    test-roms/build.sh
