/* Cleanup handlers for fatal signals. After they run, the signal still terminates the process. */
#pragma once

enum cleanup_slot { CLEANUP_FILES, CLEANUP_TERMINAL, CLEANUP_SLOT_COUNT };

/* Sets the handler of `slot`. `handler` must be async-signal-safe, or nullptr. */
void call_on_interrupt(enum cleanup_slot slot, void (*handler)(void));
