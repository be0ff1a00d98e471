#include "drills/study/session.h"

#include "answers/base/text.h"
#include "answers/mark/feedback.h"

static void free_outcome(gpointer outcome) {
    key_unref(((Outcome *)outcome)->key);
    g_free(outcome);
}

Session *session_new(Shelf *shelf, const char *seed) {
    g_autofree char *random = seed == NULL ? g_uuid_string_random() : NULL;
    Session *session = g_new(Session, 1);
    *session = (Session){.shelf = shelf,
                         .prompt = prompt_new(),
                         .progress = progress_open(),
                         .picker = next_question_new(seed != NULL ? seed : random),
                         .within_problem = carry_new(),
                         .outcomes = g_ptr_array_new_with_free_func(free_outcome)};
    return session;
}

void session_free(Session *session) {
    g_clear_pointer(&session->previous, key_unref);
    g_clear_pointer(&session->history, history_free);
    g_ptr_array_unref(session->outcomes);
    carry_free(session->within_problem);
    next_question_free(session->picker);
    progress_close(session->progress);
    prompt_free(session->prompt);
    shelf_free(session->shelf);
    g_free(session);
}

History *session_history(Session *session) {
    if (session->history == NULL) {
        session->history = history_load(session->progress, session->shelf);
    }
    return session->history;
}

const Skill *session_skill(Session *session, const Key *key) {
    return schedule_find(session_history(session)->schedule,
                         shelved_skill(shelf_of_key(session->shelf, key)));
}

void session_settle(Session *session, Key *key) {
    g_clear_pointer(&session->previous, key_unref);
    session->previous = key_ref(key);
}

bool session_is_within_problem(const Session *session, const Key *key) {
    const GPtrArray *outcomes = session->outcomes;
    const Question *last =
        outcomes->len > 0 ? ((const Outcome *)outcomes->pdata[outcomes->len - 1])->key->question
                          : NULL;
    return last != NULL && last->problem != NULL && last->problem == key->question->problem &&
           last->index < key->question->index;
}

const Carry *session_carry_into(Session *session, const Key *key) {
    if (!session_is_within_problem(session, key)) {
        carry_clear(session->within_problem);
    }
    return session->carry != NULL ? session->carry : session->within_problem;
}

static void count_answer(Session *session, Key *key, const char *answer, const Mark *mark,
                         bool resumed) {
    const Outcome outcome = {key_ref(key), *mark};
    g_ptr_array_add(session->outcomes, g_memdup2(&outcome, sizeof outcome));
    mark_carry_on(key, mark, session->carry != NULL ? session->carry : session->within_problem);
    if (session->save != NULL) {
        save_file_add(session->save, key, answer, resumed);
    }
}

void session_count(Session *session, Key *key, const char *answer) {
    Mark mark;
    mark_answer(key, answer, 0, session->carry, &mark);
    count_answer(session, key, answer, &mark, true);
}

static Record record_of(Session *session, const Key *key) {
    return (Record){.at = schedule_now(),
                    .drill = shelf_name(session->shelf, key->drill),
                    .question = key->question->id,
                    .variant = text_intern(key_variant(key).text),
                    .key = key->text,
                    .skill = shelved_skill(shelf_of_key(session->shelf, key)),
                    .answer = "",
                    .status = "",
                    .mistakes = "",
                    .resumable = session->carry != NULL};
}

void session_store(Session *session, const Reply *reply, Try try) {
    g_autofree char *mistakes = feedback_mistakes(&reply->mark);
    Record record = record_of(session, reply->key);
    record.try = try.try;
    record.answer = reply->answer;
    record.status = mark_status_name(reply->mark.status);
    record.mistakes = mistakes;
    record.hinted = try.hinted;
    record.seconds = (double)(g_get_monotonic_time() - try.started) / G_USEC_PER_SEC;
    record.resumable &= !try.is_aside;
    const bool is_first = try.try == 1;
    if (is_first) {
        /* This may load the history, which must not find the attempt in the store already. */
        history_add(session_history(session), &record);
    }
    progress_add(session->progress, &record);
    progress_keep_words(session->progress);
    if (is_first && !try.is_aside) {
        count_answer(session, reply->key, reply->answer, &reply->mark, false);
    }
}

void session_pass_over(Session *session, Key *key) {
    Record record = record_of(session, key);
    record.try = PROGRESS_PASSED_OVER;
    progress_add(session->progress, &record);
}
