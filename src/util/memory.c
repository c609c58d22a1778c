#include "util/memory.h"

#include "util/compiler.h"
#include <stdckdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <unistd.h>

constexpr size_t HUGE_PAGE_SIZE = 2 << 20;
/* Smaller blocks come from malloc(), which is faster than a system call. */
constexpr size_t MIN_MAPPED_SIZE = HUGE_PAGE_SIZE / 4;
/* With this limit, adding the header and rounding up cannot overflow. */
constexpr size_t MAX_BLOCK_SIZE = SIZE_MAX / 4;
/* The minimum allocation in bytes, which avoids repeated reallocation of short arrays. */
constexpr size_t MIN_ARRAY_SIZE = 256;

struct block_header {
    size_t size;        /* usable bytes */
    size_t mapped_size; /* 0 if the block is from malloc() */
};

static struct block_header *get_header(void *memory) {
    return (struct block_header *)memory - 1;
}

/* Rounds `size` up to whole pages, or to a huge page if at least half of it will be used. */
static size_t compute_mapping_size(size_t size) {
    size += sizeof(struct block_header);
    size_t page_size = size % HUGE_PAGE_SIZE >= HUGE_PAGE_SIZE / 2 ? HUGE_PAGE_SIZE
                                                                   : (size_t)sysconf(_SC_PAGESIZE);
    return (size + page_size - 1) / page_size * page_size;
}

static void *init_mapped_block(void *start, size_t length) {
    struct block_header *header = start;
    *header = (struct block_header){length - sizeof *header, length};
    return header + 1;
}

/* Maps a block that is aligned to a huge page, by mapping extra and unmapping the excess. */
static void *map_block(size_t size) {
    size_t length = compute_mapping_size(size);
    char *start = mmap(nullptr, length + HUGE_PAGE_SIZE, PROT_READ | PROT_WRITE,
                       MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    if (start == MAP_FAILED) return nullptr;
    size_t padding = -(uintptr_t)start % HUGE_PAGE_SIZE;
    if (padding) munmap(start, padding);
    munmap(start + padding + length, HUGE_PAGE_SIZE - padding);
    madvise(start + padding, length, MADV_HUGEPAGE);
    return init_mapped_block(start + padding, length);
}

void *ms_alloc(size_t size) {
    if (size > MAX_BLOCK_SIZE) return nullptr;
    if (size >= MIN_MAPPED_SIZE) return map_block(size);
    /* glibc's calloc() bypasses the per-thread cache, so it is slower than malloc() for small
     * blocks. */
    struct block_header *header = malloc(sizeof *header + size);
    if (!header) return nullptr;
    *header = (struct block_header){size, 0};
    return memset(header + 1, 0, size);
}

void *ms_realloc(void *memory, size_t size) {
    if (!memory) return ms_alloc(size);
    struct block_header *header = get_header(memory);
    if (size <= header->size) return memory;
    if (header->mapped_size && size <= MAX_BLOCK_SIZE) {
        size_t length =
            (size + sizeof *header + HUGE_PAGE_SIZE - 1) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE;
        void *moved = mremap(header, header->mapped_size, length, MREMAP_MAYMOVE);
        return moved == MAP_FAILED ? nullptr : init_mapped_block(moved, length);
    }
    void *grown = ms_alloc(size);
    if (!grown) return nullptr;
    memcpy(grown, memory, header->size);
    free(header);
    return grown;
}

void ms_free(void *memory) {
    if (!memory) return;
    struct block_header *header = get_header(memory);
    if (header->mapped_size)
        munmap(header, header->mapped_size);
    else
        free(header);
}

bool ms_array_grow(void *items_pointer, size_t *capacity, size_t min_capacity, size_t item_size) {
    size_t size, count = MS_MAX(MS_MAX(min_capacity, 2 * *capacity), MIN_ARRAY_SIZE / item_size);
    if (ckd_mul(&size, count, item_size)) return false;
    void *items;
    memcpy(&items, items_pointer, sizeof items);
    items = ms_realloc(items, size);
    if (!items) return false;
    memcpy(items_pointer, &items, sizeof items);
    *capacity = count;
    return true;
}
