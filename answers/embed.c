/* Writes C source for a list of Embedded files. Usage: embed NAME FILE... */
#include "answers/base/file.h"
#include "answers/base/yaml.h"

#include <stdlib.h>

static void write_array(const char *name, int index, const void *bytes, size_t length) {
    printf("static const  unsigned char %s%d[] = {", name, index);
    for (size_t i = 0; i < length; i++) {
        printf("%u,%s", ((const guchar *)bytes)[i], i % 32 == 31 ? "\n" : "");
    }
    puts("0};");
}

static bool write_tree(const char *path, int index, const GString *text) {
    g_autoptr(Faults) faults = faults_new();
    YamlFile *document = yaml_file_parse(path, text->str, text->len, faults);
    if (faults_count(faults) > 0) {
        g_autofree char *message = faults_text(faults);
        g_printerr("%s\n", message);
        return false;
    }
    g_autoptr(GByteArray) tree = yaml_file_pack(document);
    write_array("tree", index, tree->data, tree->len);
    yaml_file_unref(document);
    return true;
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
        const bool is_yaml = file_has_ending(arguments[i], ".yaml");
        if (is_yaml && !write_tree(arguments[i], i, text)) {
            return EXIT_FAILURE;
        }
        write_array("text", i, text->str, text->len);
        g_autofree char *name =
            is_yaml ? file_stem(arguments[i]) : g_path_get_basename(arguments[i]);
        g_autofree char *tree = is_yaml ? g_strdup_printf("tree%d", i) : g_strdup("0");
        g_string_append_printf(entries, "{\"%s\", (const char *)text%d, %zu, %s}, ", name, i,
                               text->len, tree);
    }
    printf("const Embedded %s[] = {%s{0, 0, 0, 0}};\n", arguments[1], entries->str);
    return fflush(stdout) == 0 ? EXIT_SUCCESS : EXIT_FAILURE;
}
