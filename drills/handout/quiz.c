#include "drills/handout/quiz.h"

#include "answers/base/text.h"
#include "answers/key/new_figures.h"
#include "answers/key/wording.h"
#include "grader/report/report.h"
#include "grader/service/tag.h"

enum { DRAWS_PER_VERSION = 20 };
G_STATIC_ASSERT(QUIZ_MOST_VERSIONS *DRAWS_PER_VERSION <= TAG_LAST_VERSION);

/* The tag comes early, where it outlasts a report that cuts long texts short. */
static char *text_of(const Key *key, unsigned version) {
    g_autofree char *wording = wording_question(key, NULL);
    g_autofree char *safe = text_safe(wording, true);
    g_autofree char *tag = tag_text(version, key->variant);
    g_autofree char *escaped =
        g_markup_printf_escaped("<p>%s. %s %s</p>", key->question->id, tag, safe);
    GString *html = g_string_new(escaped);
    g_string_replace(html, "\n", "<br>\n", 0);
    g_string_replace(html, "&apos;", "'", 0); /* which older HTML lacks */
    return g_string_free(html, FALSE);
}

void quiz_clear(Quiz *quiz) {
    g_clear_pointer(&quiz->recent, g_hash_table_unref);
}

static Key *draw_version(Quiz *quiz, unsigned version, const Question *question) {
    if (quiz->recent == NULL) {
        quiz->recent = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)new_figures_free);
    }
    NewFigures *recent = g_hash_table_lookup(quiz->recent, GUINT_TO_POINTER(version));
    if (recent == NULL) {
        recent = new_figures_new();
        g_hash_table_insert(quiz->recent, GUINT_TO_POINTER(version), recent);
    }
    return new_figures_next(recent, key_picker_for_version(&quiz->picker, version, question));
}

GPtrArray *quiz_texts(Quiz *quiz, const Question *question) {
    GPtrArray *texts = g_ptr_array_new_with_free_func(g_free);
    g_autoptr(GHashTable) seen = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    const uint64_t wanted = MIN(quiz->versions, variants_count(question));
    for (unsigned version = 1; texts->len < wanted && version <= wanted * DRAWS_PER_VERSION;
         version++) {
        g_autoptr(Key) key = draw_version(quiz, version, question);
        if (g_hash_table_add(seen, g_strdup(key->variant))) {
            g_ptr_array_add(texts, text_of(key, quiz->picker.seed != NULL ? version : 0));
        }
    }
    for (guint i = 0; texts->len < quiz->versions; i++) {
        g_ptr_array_add(texts, g_strdup(texts->pdata[i]));
    }
    return texts;
}

char *quiz_title(const Quiz *quiz) {
    return text_safe(report_title(key_set_drill(quiz->picker.key_set)), false);
}
