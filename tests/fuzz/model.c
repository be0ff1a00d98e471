/* Model files: each input is tried as a GGUF header and as a config.json. */
#include "answers/model/gguf.h"
#include "answers/model/hf.h"
#include "answers/model/shape.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    FILE *file = size > 0 ? fmemopen((void *)data, size, "rb") : NULL;
    if (file == NULL) {
        return 0;
    }
    g_autoptr(GgufHeader) header = gguf_header_read(file, NULL, NULL);
    g_autofree Shape *shape = g_new0(Shape, 1);
    fclose(file);
    if (header != NULL ? gguf_read(header, shape, NULL)
                       : hf_read((const char *)data, size, shape, NULL)) {
        g_strfreev(shape_givens(shape));
    }
    return 0;
}
