/* A stack of decisions, which `stack` builds and `replay` reads. */
#pragma once

#include <mazesolve/solve.h>
#include <stdlib.h>

/* The headings in which the robot entered and last left a junction. No position is stored. */
struct decision {
    uint8_t arrival, departure;
};

/* Zero-initialize it, and free `items` after use. */
struct decision_stack {
    struct decision *items;
    size_t count, capacity;
};

/* Returns false if out of memory. */
static inline bool push_decision(struct decision_stack *stack, enum ms_direction arrival) {
    if (stack->count == stack->capacity) {
        const size_t capacity = 2 * stack->capacity + 256;
        struct decision *items = realloc(stack->items, capacity * sizeof *items);
        if (!items) return false;
        stack->items = items;
        stack->capacity = capacity;
    }
    stack->items[stack->count++] = (struct decision){.arrival = (uint8_t)arrival};
    return true;
}

static inline struct decision pop_decision(struct decision_stack *stack) {
    return stack->items[--stack->count];
}

static inline struct decision *peek_decision(const struct decision_stack *stack) {
    return &stack->items[stack->count - 1];
}

/* Explores from the start. `stack` must be empty; at the goal it contains the route's decisions. */
enum ms_ending ms_explore_with_stack(struct ms_robot *robot, struct decision_stack *stack);
