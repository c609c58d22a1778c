#include "image/leptonica.h"

#include <pthread.h>

struct ms_leptonica ms_leptonica;

enum ms_status ms_load_leptonica(struct ms_error *error) {
    static const char *const names[] = {
#define FUNCTION MS_FUNCTION_NAME
#include "image/leptonica.def"
#undef FUNCTION
        nullptr};
    static struct ms_shared_library library = {MS_LEPTONICA_SONAME, names, &ms_leptonica};
    return ms_load_library(&library, error);
}

void ms_set_leptonica_quiet(bool is_quiet) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    static int reference_count, saved_severity;
    pthread_mutex_lock(&lock);
    if (is_quiet && reference_count++ == 0)
        saved_severity = ms_leptonica.setMsgSeverity(L_SEVERITY_NONE);
    if (!is_quiet && --reference_count == 0) ms_leptonica.setMsgSeverity(saved_severity);
    pthread_mutex_unlock(&lock);
}
