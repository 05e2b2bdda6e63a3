// Replays an uncompressed dump through the C interface's player.
//
// It exits with 0, with 1 if a read did not match, or with 2 after any other fault.

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#ifdef _WIN32
#include <fcntl.h>
#include <io.h>
#endif

#include "nitrogx.h"

static const char usage[] = "nitrogx-replay DUMP.gxd (--raw - | --bench SECONDS) [--scale N] [--threads N]\n"
                            "  --raw -          writes raw frames to standard output\n"
                            "  --bench SECONDS  prints the best pass's microseconds a frame: geometry, drawing, total\n"
                            "NITROGX_SIMD caps the vector level.";

typedef struct {
    const char *path;
    bool is_raw;
    double seconds;
    NitrogxSettings settings;
} Options;

typedef struct {
    size_t frames, mismatches;
    double rendering, total;
} Pass;

static _Noreturn void fail(const char *subject, const char *cause) {
    fprintf(stderr, "%s: %s\n", subject, cause);
    exit(2);
}

static _Noreturn void fail_with_errno(const char *subject) {
    perror(subject);
    exit(2);
}

static void print_log(void *path, NitrogxLogLevel level, const char *message) {
    fprintf(stderr, "%s: %s: %s\n", (char *)path, level == NITROGX_LOG_LEVEL_ERROR ? "error" : "warning", message);
}

static double now(void) {
    struct timespec time;
    timespec_get(&time, TIME_UTC);
    static time_t epoch; // Without it a double would resolve only a quarter of a microsecond.
    epoch = epoch ? epoch : time.tv_sec;
    return (double)(time.tv_sec - epoch) + (double)time.tv_nsec * 1e-9;
}

static double positive(const char *option, const char *text) {
    char *end;
    double value = strtod(text, &end);
    if (*end || !(value > 0 && value < 1e9)) {
        fail(option, "needs a positive number");
    }
    return value;
}

static Options parse(char **arguments) {
    const char *level = getenv("NITROGX_SIMD");
    Options options = {.settings = {.scale = 1, .vector_level = level && *level ? level : NULL}};
    for (const char *name; (name = *++arguments);) {
        const char *value = strncmp(name, "--", 2) == 0 ? *++arguments : NULL;
        if (name[0] != '-' && !options.path) {
            options.path = name;
        } else if (value && strcmp(name, "--raw") == 0 && strcmp(value, "-") == 0) {
            options.is_raw = true;
        } else if (value && strcmp(name, "--bench") == 0) {
            options.seconds = positive(name, value);
        } else if (value && strcmp(name, "--scale") == 0) {
            options.settings.scale = (uint32_t)positive(name, value);
        } else if (value && strcmp(name, "--threads") == 0) {
            options.settings.threads = (uint32_t)positive(name, value);
        } else {
            fail("usage", usage);
        }
    }
    if (!options.path || options.is_raw == (options.seconds > 0) || options.settings.scale == 0) {
        fail("usage", usage);
    }
    options.settings.always_draw = !options.is_raw;
    return options;
}

static NitrogxPlayer *open_dump(const Options *options) {
    FILE *file = fopen(options->path, "rb");
    uint8_t *dump = NULL;
    size_t size = 0;
    for (size_t room = 1 << 20; !file || !feof(file); room *= 2) {
        if (!file || ferror(file) || !(dump = realloc(dump, room))) {
            fail_with_errno(options->path);
        }
        size += fread(dump + size, 1, room - size, file);
    }
    fclose(file);
    NitrogxPlayer *player = nitrogx_player_new(&options->settings, dump, size);
    free(dump);
    if (!player) {
        exit(2); // The log has said why.
    }
    return player;
}

// One pass from power-on. The first also reports mismatches.
static Pass play(NitrogxPlayer *player, const Options *options, bool is_first) {
    size_t pixels = (size_t)NITROGX_WIDTH * NITROGX_HEIGHT * options->settings.scale * options->settings.scale;
    Pass pass = {0};
    nitrogx_player_rewind(player);
    double start = now();
    for (NitrogxEvent event; (event = nitrogx_player_next(player)) != NITROGX_EVENT_END;) {
        if (event == NITROGX_EVENT_ERROR) {
            fail(options->path, nitrogx_player_message(player));
        } else if (event == NITROGX_EVENT_FRAME) {
            double drawing = now();
            const NitrogxPixel *picture = nitrogx_player_picture(player);
            pass.rendering += now() - drawing;
            pass.frames++;
            if (options->is_raw && fwrite(picture, sizeof *picture, pixels, stdout) != pixels) {
                fail_with_errno("standard output");
            }
        } else if (is_first) {
            fprintf(stderr, "%s: %s\n", options->path, nitrogx_player_message(player));
            pass.mismatches++;
        }
    }
    pass.total = now() - start;
    return pass;
}

static void bench(NitrogxPlayer *player, const Options *options, Pass best) {
    if (best.frames == 0) {
        fail(options->path, "the dump has no frame to time");
    }
    nitrogx_set_log(NULL, NULL);
    for (double start = now(); now() - start < options->seconds;) {
        Pass pass = play(player, options, false);
        best = pass.total < best.total ? pass : best;
    }
    double unit = 1e6 / (double)best.frames;
    printf("%.1f %.1f %.1f\n", (best.total - best.rendering) * unit, best.rendering * unit, best.total * unit);
}

int main(int argc, char **argv) {
    (void)argc;
#ifdef _WIN32
    _setmode(_fileno(stdout), _O_BINARY);
#endif
    Options options = parse(argv);
    nitrogx_set_log(print_log, (void *)options.path);
    NitrogxPlayer *player = open_dump(&options);
    Pass first = play(player, &options, true);
    if (!options.is_raw) {
        bench(player, &options, first);
    }
    nitrogx_player_free(player);
    if (fflush(stdout) != 0) {
        fail_with_errno("standard output");
    }
    return first.mismatches > 0;
}
