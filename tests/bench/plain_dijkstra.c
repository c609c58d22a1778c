/* The baseline for weights: Dijkstra's search with a binary heap, in plain C.
 *
 * The file is a rectangle of digits with a border of 0, which is wall. It prints the least cost
 * from the top left to the bottom right, inside the border, or -1. */
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* An entry has its cost in the high 32 bits, and its offset in the text in the low 32 bits. */
static uint64_t *entries;
static size_t entry_count;

static void insert(uint64_t entry) {
    size_t hole = ++entry_count;
    for (; hole > 1 && entry < entries[hole / 2]; hole /= 2)
        entries[hole] = entries[hole / 2];
    entries[hole] = entry;
}

static uint64_t remove_least(void) {
    const uint64_t least = entries[1], moved = entries[entry_count--];
    size_t hole = 1;
    while (2 * hole <= entry_count) {
        const size_t child =
            2 * hole + (2 * hole < entry_count && entries[2 * hole + 1] < entries[2 * hole]);
        if (moved <= entries[child]) break;
        entries[hole] = entries[child];
        hole = child;
    }
    entries[hole] = moved;
    return least;
}

static int64_t search(char *text, uint32_t size) {
    const uint32_t pitch = (uint32_t)strcspn(text, "\n") + 1;
    insert(pitch + 1);
    text[pitch + 1] = '0';
    while (entry_count) {
        const uint64_t entry = remove_least();
        const uint32_t at = (uint32_t)entry, around[] = {at - pitch, at + pitch, at - 1, at + 1};
        if (at == size - pitch - 3) return (int64_t)(entry >> 32);
        for (int i = 0; i < 4; i++) {
            const uint64_t weight = (uint64_t)(text[around[i]] - '0');
            if (!weight) continue;
            insert(((entry >> 32) + weight) << 32 | around[i]);
            text[around[i]] = '0'; /* mark as visited: no later path has a lower cost */
        }
    }
    return -1;
}

int main(int argc, char **argv) {
    FILE *file = argc == 2 ? fopen(argv[1], "rb") : NULL;
    if (!file || fseek(file, 0, SEEK_END) != 0) return 2;
    const size_t size = (size_t)ftell(file);
    rewind(file);
    char *text = calloc(size + 1, 1);
    entries = malloc((size + 1) * sizeof *entries);
    const int is_read = text && entries && fread(text, 1, size, file) == size;
    if (is_read) printf("%lld\n", (long long)search(text, (uint32_t)size));
    free(text);
    return is_read ? 0 : 2;
}
