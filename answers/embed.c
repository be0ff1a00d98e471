/* Writes C source for a list of Embedded files. Usage: embed NAME FILE... */
#include "answers/base/file.h"
#include "answers/base/yaml.h"

#include <stdlib.h>

static void write_text(int index, const GString *text) {
    printf("static const unsigned char text%d[] = {", index);
    for (size_t i = 0; i < text->len; i++) {
        printf("%u,%s", (guchar)text->str[i], i % 32 == 31 ? "\n" : "");
    }
    puts("0};");
}

int main(int count, char **arguments) {
    g_autoptr(GString) entries = g_string_new("");
    puts("#include \"answers/base/embedded.h\"");
    for (int i = 2; i < count; i++) {
        g_autoptr(GError) error = NULL;
        g_autoptr(GString) text = file_read(arguments[i], YAML_LARGEST, &error);
        if (text == NULL) {
            g_printerr("%s: %s\n", arguments[i], error->message);
            return EXIT_FAILURE;
        }
        write_text(i, text);
        g_autofree char *name = file_has_ending(arguments[i], ".yaml")
                                    ? file_stem(arguments[i])
                                    : g_path_get_basename(arguments[i]);
        g_string_append_printf(entries, "{\"%s\", (const char *)text%d, %zu}, ", name, i,
                               text->len);
    }
    printf("const Embedded %s[] = {%s{0, 0, 0}};\n", arguments[1], entries->str);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
