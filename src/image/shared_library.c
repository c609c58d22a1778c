#include "image/shared_library.h"

#include <dlfcn.h>
#include <pthread.h>
#include <string.h>

static bool resolve_functions(const struct ms_shared_library *library) {
    void *handle = dlopen(library->soname, RTLD_LAZY);
    if (!handle) return false;
    for (size_t i = 0; library->function_names[i]; i++) {
        const void *address = dlsym(handle, library->function_names[i]);
        if (!address) return false;
        memcpy((char *)library->functions + i * sizeof address, (const void *)&address,
               sizeof address);
    }
    return true;
}

enum ms_status ms_load_library(struct ms_shared_library *library, struct ms_error *error) {
    static pthread_mutex_t lock = PTHREAD_MUTEX_INITIALIZER;
    pthread_mutex_lock(&lock);
    if (!library->is_loaded) library->is_loaded = resolve_functions(library);
    const bool is_loaded = library->is_loaded;
    pthread_mutex_unlock(&lock);
    if (is_loaded) return MS_OK;
    return ms_fail(error, MS_IO_FAILED, "cannot load %s: %s", library->soname, dlerror());
}
