#include "grader/input/libraries.h"

#include <dlfcn.h>
#include <glib.h>
#include <pthread.h>

static Libzip zip_functions;
static Libxml xml_functions;

static void *found(void *thing) {
    if (thing == NULL) {
        g_error("%s", dlerror());
    }
    return thing;
}

#define FIND(function) *(void **)&functions->function = found(dlsym(library, #function));

static void load_zip(void) {
    void *library = found(dlopen(LIBZIP_SONAME, RTLD_LAZY));
    Libzip *functions = &zip_functions;
    LIBZIP_FUNCTIONS(FIND)
}

static void load_xml(void) {
    void *library = found(dlopen(LIBXML_SONAME, RTLD_LAZY));
    Libxml *functions = &xml_functions;
    LIBXML_FUNCTIONS(FIND)
}

const Libzip *libzip(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_zip);
    return &zip_functions;
}

const Libxml *libxml(void) {
    static pthread_once_t once = PTHREAD_ONCE_INIT;
    pthread_once(&once, load_xml);
    return &xml_functions;
}
