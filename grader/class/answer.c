#include "grader/class/answer.h"

#include "answers/base/text.h"
#include "answers/passage/passage.h"

const char *answer_trouble(const Answer *answer) {
    static const char *const words[] = {
        [TROUBLE_QUOTE] = "its row has a stray quote",
        [TROUBLE_SPLIT] = "a separator seems to have cut it in two",
        [TROUBLE_SHIFTED] = "a separator seems to have cut an answer in its row in two",
        [TROUBLE_ENCODING] = "it holds characters that cannot be read for certain",
        [TROUBLE_CONFLICT] = "different answers were handed in, and nothing says which is the last",
        [TROUBLE_CHANGED] = "the sheet has other figures for this question than the drill",
        [TROUBLE_MISQUOTED] = "it quotes the question with other figures",
        [TROUBLE_STRAY] = "the question has no answer under a label, but this text may be one",
        [TROUBLE_TWO_ANSWERS] = "its last lines may answer another question, which has no label",
        [TROUBLE_DATE] = "the spreadsheet has made a date or a time of it",
        [TROUBLE_UNCOMPUTED] = "it is a formula that was saved without its value",
        [TROUBLE_ERROR] = "it is a spreadsheet's error, not something that was typed",
        [TROUBLE_FORMAT] = "its number format leaves open which amount is meant",
        [TROUBLE_MERGED] = "merged cells leave open which cell holds the answer",
        [TROUBLE_UNIT] = "a heading or a label names a unit that may not be meant for it",
        [TROUBLE_LEFT_OUT] = "it may be in a part of the file that was left out",
        [TROUBLE_EXPORT] = "the service's export does not show for sure what was typed",
    };
    return words[answer->trouble];
}

const char *answer_caveat(const Answer *answer) {
    static const char *const words[] = {
        [CAVEAT_REMARK] = "the line after it may be its result, or a closing remark",
        [CAVEAT_GOES_ON] = "it is not sure where it ends",
        [CAVEAT_REPEATED] = "the paper answers this question in another place too",
        [CAVEAT_NO_OUTPUT] = "it ends in code that was saved without its output",
        [CAVEAT_PICTURE] = "some of it is in a picture or another file",
        [CAVEAT_FLOATING] = "a floating shape near it may belong to this answer or to another",
        [CAVEAT_MISQUOTED] = "it quotes the question with other figures",
        [CAVEAT_MISNUMBERED] = "its label comes twice, and may be meant for another question",
        [CAVEAT_GUESSED] = "it is not sure that this text answers this question",
    };
    return answer->found != NULL ? words[answer->found->caveat] : NULL;
}

void answer_add_caveat(const Answer *answer, Caveat caveat) {
    if (answer->found != NULL) {
        answer->found->caveat = MAX(answer->found->caveat, caveat);
    }
}

char *answer_place(const Answer *answer) {
    if (answer->found == NULL) {
        return NULL;
    }
    g_autofree char *file = g_filename_display_basename(answer->attempt->source->path);
    g_autofree char *place = answer->found->place != NULL
                                 ? g_strconcat(file, answer->found->place, NULL)
                                 : g_strdup_printf("%s, line %u", file, answer->line);
    return text_safe(place, false);
}

bool answer_is_blank(const Answer *answer) {
    return answer->text == NULL ||
           (answer->trouble == TROUBLE_NONE && passage_text_is_blank(answer->text));
}

const char *answer_other_drill(const Answer *answer) {
    return answer->printed != NULL ? answer->printed->drill : NULL;
}
