#include "playback/recording.h"

constexpr uint8_t TICK_MARKER = 0;

/* A varint byte holds 7 bits of the value and a continuation bit. */
constexpr unsigned VARINT_BITS = 7;
constexpr uint32_t VARINT_CONTINUATION = 1 << VARINT_BITS;

/* Returns the position after the last byte written. */
static uint8_t *write_zigzag_varint(uint8_t *out, int32_t value) {
    uint32_t bits = (uint32_t)value << 1 ^ -((uint32_t)value >> 31);
    for (; bits >= VARINT_CONTINUATION; bits >>= VARINT_BITS)
        *out++ = (uint8_t)(bits | VARINT_CONTINUATION);
    *out++ = (uint8_t)bits;
    return out;
}

/* Returns the value in two's complement. */
static uint32_t read_zigzag_varint(struct ms_player *player) {
    uint32_t bits = 0, byte = VARINT_CONTINUATION;
    for (unsigned shift = 0; byte & VARINT_CONTINUATION; shift += VARINT_BITS) {
        byte = player->recording->bytes.items[player->read_offset++];
        bits |= (byte & ~VARINT_CONTINUATION) << shift;
    }
    return bits >> 1 ^ -(bits & 1);
}

void ms_recording_append_change(struct ms_recording *recording, enum ms_layer layer, size_t index,
                                int32_t delta) {
    constexpr size_t MAX_CHANGE_SIZE = 11; /* the layer byte and two 5-byte varints */
    if (++recording->change_count > MS_MAX_RECORDED_CHANGES) return;
    recording->out_of_memory |= !MS_RESERVE(&recording->bytes, MAX_CHANGE_SIZE);
    if (recording->out_of_memory) return;
    uint8_t *out = recording->bytes.items + recording->bytes.count;
    *out++ = (uint8_t)(layer + 1);
    out = write_zigzag_varint(out, (int32_t)(index - recording->previous_indices[layer]));
    out = write_zigzag_varint(out, delta);
    recording->bytes.count = (size_t)(out - recording->bytes.items);
    recording->previous_indices[layer] = index;
    if (layer == MS_LAYER_RECORDS)
        recording->record_capacity = MS_MAX(recording->record_capacity, index + 1);
}

void ms_recording_append_tick(struct ms_recording *recording) {
    recording->tick_count++;
    recording->out_of_memory |= !MS_PUSH(&recording->bytes, TICK_MARKER);
}

void ms_recording_free(struct ms_recording *recording) {
    if (!recording) return;
    ms_free(recording->bytes.items);
    ms_free(recording->texts);
    ms_free(recording);
}

bool ms_player_open(struct ms_player *player, const struct ms_maze *maze,
                    const struct ms_recording *recording) {
    const size_t cell_count = (size_t)maze->rows * (size_t)maze->cols;
    const size_t lengths[MS_LAYER_COUNT] = {cell_count, cell_count, recording->record_capacity,
                                            MS_COUNTER_COUNT};
    *player = (struct ms_player){{maze, .texts = recording->texts}, recording};
    for (size_t layer = 0; layer < MS_LAYER_COUNT; layer++)
        if (!(player->snapshot.layers[layer] = ms_alloc(lengths[layer] * sizeof(uint32_t))))
            return false;
    ms_player_seek(player, 0);
    return true;
}

void ms_player_seek(struct ms_player *player, size_t tick) {
    while (player->read_offset < player->recording->bytes.count) {
        const unsigned tag = player->recording->bytes.items[player->read_offset];
        if (tag == TICK_MARKER && player->tick >= tick) return;
        player->read_offset++;
        if (tag == TICK_MARKER) {
            player->tick++;
            continue;
        }
        size_t *index = &player->previous_indices[tag - 1];
        *index = (uint32_t)(*index + read_zigzag_varint(player));
        player->snapshot.layers[tag - 1][*index] += read_zigzag_varint(player);
    }
}

void ms_player_close(struct ms_player *player) {
    for (size_t layer = 0; layer < MS_LAYER_COUNT; layer++)
        ms_free(player->snapshot.layers[layer]);
}
