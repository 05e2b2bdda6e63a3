# Run the tests
test:
    cargo test --workspace

# Check formatting, lints and types, in every language
lint:
    .ci/lint

# Draw the showcase
demo file="target/demo.png":
    cargo run --release --package nitrogx-cli -- demo --out {{ quote(file) }}

# Time whole frames, beside a rival's replayer if one is given; then the parts
bench rival="" *options:
    cargo run --release --package nitrogx-bench -- {{ if rival == "" { "" } else { quote(rival) } }} {{ options }}
    cargo bench --package nitrogx-bench

# Fuzz bus, state, gxd, gxt or ndsfd (needs cargo-fuzz)
fuzz target seconds="600":
    cargo fuzz run --sanitizer none --release --debug-assertions {{ quote(target) }} -- -max_total_time={{ seconds }} -len_control=0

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
