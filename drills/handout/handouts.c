#include "drills/handout/handouts.h"

#include "drills/handout/page.h"
#include "grader/report/zip_out.h"
#include "grader/score/printed_text.h"

#define CSV_IDS "(" FILE_KIND_CELL ",){4}"
#define HTML_TO_TITLE "<!DOCTYPE html>\\n(?s:.*?)\\n<article.*>\\n<h1>.*"
#define HTML_ADDITION                                                                              \
    "<!--|</html>(?!\\n\\z)|(?<!</article>\\n|</script>\\n)</body>|(?<!>)</textarea>|"             \
    "<div class=\"line\">(?!</div>\\n</div>)"

const HandoutFormat handouts[] = {
    {.name = "text",
     .summary = "to print",
     .ending = ".txt",
     .worksheet = worksheet_write_text,
     /* An answer stands on a question's line, in its place, or just above or below it. */
     .handout = {.name = "a blank sheet in text",
                 .opening = "(.+\\n)+?(?<!: key\\n|:\\nkey\\n)Student: (?s:.*?)\\n    _{30}\\n",
                 .addition = "\\n\\n {4}(?!_{30}\\n\\n)|(?<!\\n\\n {4}|_)_{25}|\\nYour "
                             "answer|\\nKey: |(?<!\\n\\n)\\z"},
     .key = {.name = "a key in text",
             .opening = "(.+\\n)*?.*\\bkey\\nStudent: (?s:.*?)\\nKey: ",
             .addition = "(?<!\\n\\n)\\z"}},
    {.name = "csv",
     .summary = "to fill in with a spreadsheet",
     .ending = ".csv",
     .begin = worksheet_begin_csv,
     .worksheet = worksheet_write_csv,
     .handout = {.name = "a blank sheet in CSV",
                 .opening = WORKSHEET_CSV_HEADER CSV_IDS "(?!\"?" PRINTED_TEXT_KEY_MARK ")",
                 .addition = "\\n(?!\\z|" CSV_IDS FILE_KIND_CELL ",\\n)"},
     .key = {.name = "a key in CSV",
             .opening = WORKSHEET_CSV_HEADER CSV_IDS "\"?" PRINTED_TEXT_KEY_MARK,
             .addition = "\\n(?!\\z|" CSV_IDS FILE_KIND_CELL "," FILE_KIND_CELL "\\n)"}},
    {.name = "html",
     .summary = "to fill in with a browser, or to print",
     .ending = ".html",
     .begin = page_begin,
     .worksheet = page_write,
     .end = page_end,
     .handout = {.name = "a blank sheet in HTML",
                 .opening = HTML_TO_TITLE "(?<!: key)</h1>",
                 .addition = HTML_ADDITION},
     .key = {.name = "a key in HTML",
             .opening = HTML_TO_TITLE ": key</h1>",
             .addition = HTML_ADDITION}},
    {.name = "moodle",
     .summary = "a quiz's questions, as Moodle XML",
     .quiz = quiz_write_moodle,
     .handout = {.name = "a quiz for Moodle", .opening = "<\\?xml.*\\n<quiz>\\n"}},
    {.name = "qti",
     .summary = "a quiz, as a zip of QTI 1.2 for Canvas",
     .quiz = quiz_write_qti,
     .is_binary = true,
     .handout = {.name = "a quiz in QTI", .opening = ZIP_OUT_OPENING}},
    {0},
};
