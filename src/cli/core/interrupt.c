#include "core/interrupt.h"

#include "core/messages.h"
#include <signal.h>
#include <stdatomic.h>
#include <unistd.h>

static void (*_Atomic handlers[CLEANUP_SLOT_COUNT])(void);

static void handle_fatal_signal(int number) {
    for (size_t i = 0; i < COUNT(handlers); i++) {
        void (*const handler)(void) = handlers[i];
        if (handler) handler();
    }
    signal(number, SIG_DFL);
    raise(number);
}

static void install_signal_handlers(void) {
    static const int fatal[] = {SIGHUP,  SIGINT,  SIGQUIT, SIGPIPE, SIGTERM,
                                SIGXCPU, SIGXFSZ, SIGABRT, SIGALRM};
    for (size_t i = 0; i < COUNT(fatal); i++) {
        struct sigaction action;
        /* A signal that is ignored, as under nohup, stays ignored. */
        if (sigaction(fatal[i], nullptr, &action) != 0 || action.sa_handler == SIG_IGN) continue;
        action = (struct sigaction){.sa_handler = handle_fatal_signal};
        sigfillset(&action.sa_mask);
        sigaction(fatal[i], &action, nullptr);
    }
}

void call_on_interrupt(enum cleanup_slot slot, void (*handler)(void)) {
    handlers[slot] = handler;
    install_signal_handlers();
}
