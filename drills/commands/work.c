#include "drills/bank/bank.h"
#include "drills/commands/study.h"
#include "drills/study/key_table.h"
#include "drills/study/sitting.h"
#include "drills/study/summary.h"

static void say_how_to_go_on(Session *session, const Drill *drill, const GPtrArray *questions,
                             bool finished) {
    if (finished && drill->closing != NULL) {
        terminal_say(STYLE_PLAIN, "\n%s", drill->closing);
    }
    if (finished) {
        study_say_next(session->shelf, drill, questions, session_history(session)->begun);
    }
    if (session->outcomes->len > 0 && !progress_failed(session->progress)) {
        terminal_say(STYLE_DIM,
                     finished
                         ? "\n'floordrill practice' goes on with fresh numbers, weak skills first."
                         : "\nRun the same command to go on from here.");
    }
}

static Exit run(const Call *call) {
    const char *save_path = call_option(call, "save");
    g_autoptr(Shelf) shelf = study_shelf();
    KeySet *key_set = study_open(shelf, call->count > 0 ? call->words[0] : embedded_bank[0].name);
    if (key_set == NULL) {
        return EXIT_NOTHING;
    }
    g_autoptr(GPtrArray) questions =
        bank_select(key_set, call_option(call, "part"), call_option(call, "only"));
    if (questions == NULL) {
        return EXIT_NOTHING;
    }
    g_autoptr(SaveFile) save = save_path != NULL ? save_file_open(save_path) : NULL;
    if (save_path != NULL && save == NULL) {
        return EXIT_NOTHING;
    }
    g_autoptr(Carry) carry = carry_new();
    g_autoptr(Session) session = session_new(g_steal_pointer(&shelf), NULL);
    session->carry = carry;
    session->save = save;
    const bool finished =
        sitting_work(session, key_set, questions, call_option(call, "restart") != NULL);
    if (session->outcomes->len > 0) {
        summary_scores(session, false);
        key_table_show_all(session->outcomes);
    }
    say_how_to_go_on(session, key_set_drill(key_set), questions, finished);
    return save != NULL && save_file_failed(save) ? EXIT_PARTLY : EXIT_DONE;
}

const Command command_work = {
    .name = "",
    .usage = "[DRILL] [OPTION...]",
    .summary = "work a drill on the arithmetic of LLM inference (by default, decode-floor)",
    .most_words = 1,
    .options = {{"part", "A,B", "only these parts", 0},
                {"only", "A1,C2", "only these questions", 0},
                {"restart", NULL, "begin again; the history is kept", 0},
                {"save", "FILE", "keep each first answer in a file to hand in", 0}},
    .run = run,
};
